// Events to plan, on the demo track unless another is given.
import { demoTrackFiles } from "../../demo/demo-track.ts";
import { NORMAL_POLICY } from "../../formats/policy/policy.ts";
import { DEFAULT_RACE_SETTINGS } from "../../formats/race-settings.ts";
import { readSceneItems } from "../../formats/track/items.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { PitPlanner } from "../../sim/pits/planner.ts";
import { ModelBuilder } from "../../sim/strategy/build-model.ts";
import { measure } from "../../sim/strategy/measurements.ts";
import { DEFAULT_DRIVER } from "../../sim/strategy/setup.ts";
import { buildCourse } from "../../sim/track/course.ts";

export async function plannerOf(files) {
  const track = await loadTrack(files);
  return new PitPlanner(buildCourse(track), readSceneItems(track.sceneText));
}

let demo;
export const demoPlanner = () => demo ??= plannerOf(demoTrackFiles());

export function setupOf(planner, settings, { policy = NORMAL_POLICY, ...driver } = {}) {
  return {
    planner,
    policy,
    tuning: builtInTuning(),
    settings: { ...DEFAULT_RACE_SETTINGS, ...settings },
    driver: { ...DEFAULT_DRIVER, ...driver },
  };
}

export function builderOf(...event) {
  const setup = setupOf(...event);
  return new ModelBuilder(setup, measure(setup));
}
