// Every plan that the strategy page would show, against the full simulation driving it.
import { NORMAL_POLICY } from "../formats/policy/policy.ts";
import { DEFAULT_RACE_SETTINGS } from "../formats/race-settings.ts";
import { readSceneItems } from "../formats/track/items.ts";
import { loadTrack } from "../formats/track/load-track.ts";
import { builtInTuning } from "../formats/tuning/built-in.ts";
import { DRIVING_STYLES, type DrivingStyle } from "../sim/driver/styles.ts";
import { PitPlanner } from "../sim/pits/planner.ts";
import { ModelBuilder } from "../sim/strategy/build-model.ts";
import { measure } from "../sim/strategy/measurements.ts";
import { outlookOf } from "../sim/strategy/outlook.ts";
import { drivePlan } from "../sim/strategy/plan-driver.ts";
import { DEFAULT_DRIVER, type StrategySetup } from "../sim/strategy/setup.ts";
import { buildCourse } from "../sim/track/course.ts";
import { benchTrack, record } from "./measure.ts";

const RACE_LAPS = [5, 10, 20, 50];

/** `error` is in percent. `outside` is for an estimate that is shown as a range. */
function missesOf(setup: StrategySetup): { error: number; outside?: boolean }[] {
  const { plans, range } = outlookOf(new ModelBuilder(setup, measure(setup)));
  return plans.map(({ plan, time }) => {
    const ratio = drivePlan(setup, plan).at(-1)!.endTime / time;
    const outside = range ? ratio < range[0] || ratio > range[1] : undefined;
    return { error: 100 * Math.abs(1 / ratio - 1), outside };
  });
}

for (const name of Deno.args.length > 0 ? Deno.args : ["demo"]) {
  const track = await loadTrack(await benchTrack(name));
  const planner = new PitPlanner(buildCourse(track), readSceneItems(track.sceneText));
  for (const style of Object.keys(DRIVING_STYLES) as DrivingStyle[]) {
    for (const fuelMode of ["off", "on"] as const) {
      const misses = RACE_LAPS.flatMap((laps) =>
        missesOf({
          planner,
          tuning: builtInTuning(),
          policy: NORMAL_POLICY,
          settings: { ...DEFAULT_RACE_SETTINGS, laps, fuelMode },
          driver: { ...DEFAULT_DRIVER, style },
        })
      );
      const errors = misses.map(({ error }) => error).sort((a, b) => a - b);
      const race = `${track.ident}, ${style}, fuel ${fuelMode}`;
      record(`${race}, median of ${errors.length} plans`, errors[errors.length >> 1], "%");
      record(`${race}, worst`, errors.at(-1)!, "%", { atMost: 1 });
      if (misses.every(({ outside }) => outside === undefined)) continue;
      const outside = misses.filter((miss) => miss.outside ?? miss.error > 3);
      record(`${race}, drives outside their range`, outside.length, "", { atMost: 0 });
    }
  }
}
