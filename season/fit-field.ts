// Fits the lap model to the drivers of a real race.
import type { Run } from "../formats/run-log.ts";
import type { DriverResult, RaceRecord } from "../formats/server/race-record.ts";
import { median } from "../lib/maths.ts";
import { AS_THE_COMPUTER, type DriverFactors, ModelBuilder } from "../sim/strategy/build-model.ts";
import { fitRun } from "../sim/strategy/fit-run.ts";
import { outlookOf } from "../sim/strategy/outlook.ts";

function runOf({ name, stints, lapTimes }: DriverResult, track: string): Run {
  const laps: Run["laps"] = lapTimes.map((time) => ({ time }));
  let lap = 0;
  for (const [at, { compound }] of stints.entries()) {
    if (at > 0 && laps[lap]) laps[lap].change = { compound, stopTime: 0 };
    lap += stints[at].laps;
  }
  return { driver: name, track, startCompound: stints[0]?.compound ?? 0, laps, repeats: 0 };
}

/** The middle of the field. With too few lap times, its pace alone. Null if nobody finished. */
export function fitField(
  { setup, measured }: ModelBuilder,
  race: RaceRecord,
): DriverFactors | null {
  const builder = new ModelBuilder(setup, measured, AS_THE_COMPUTER);
  const finishers = race.results.filter(({ outcome }) => outcome === "finished");
  const fits = finishers.flatMap((one) => fitRun(builder, runOf(one, race.track)).factors ?? []);
  if (fits.length > 0) {
    return {
      pace: median(fits.map(({ pace }) => pace)),
      wear: median(fits.map(({ wear }) => wear)),
    };
  }
  const [best] = outlookOf(builder).plans;
  if (!best || finishers.length === 0) return null;
  // Stops take as long for anyone, so only the driving is scaled.
  const stopped = best.stops.reduce((sum, { loss }) => sum + loss, 0);
  const driven = median(finishers.map(({ time }) => time)) - stopped;
  return driven > 0 ? { pace: driven / (best.time - stopped), wear: 1 } : null;
}
