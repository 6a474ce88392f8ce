export const TICKS_PER_SECOND = 120;

/** The length of one simulation step, in seconds. */
export const TICK = 1 / TICKS_PER_SECOND;

/** A computer driver looks at the road and the race once in so many ticks: a glance. */
export const GLANCE_TICKS = 6;
/** In seconds. */
export const GLANCE = GLANCE_TICKS * TICK;

/** Whole ticks in a duration, cut short in 32-bit arithmetic as the game does. */
export function toTicks(seconds: number): number {
  return Math.trunc(Math.fround(Math.fround(seconds) * TICKS_PER_SECOND));
}
