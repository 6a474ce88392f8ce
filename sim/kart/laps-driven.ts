import type { Kart } from "./kart.ts";

/** Such as 2.4, and a little under 0 on the grid. The track must have a driveline. */
export function lapsDriven({ body, lap }: Kart): number {
  return lap - body.laps.completed + body.raceDistance / body.place!.driveline.lapLength;
}
