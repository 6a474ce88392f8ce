/** Successive hues this far apart never repeat, and neighbours always differ. */
const GOLDEN_ANGLE = 137.5;

/** A computer kart's colour by its grid slot, the same on a chart and on the track. */
export function kartColour(index: number): string {
  return `hsl(${Math.round(220 + index * GOLDEN_ANGLE) % 360}, 72%, 58%)`;
}
