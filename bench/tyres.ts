// What one step of a drag on the tyre page costs, and how soon the race beside it follows.
import { checkTuning } from "../checks/tuning/check-tuning.ts";
import { NORMAL_POLICY } from "../formats/policy/policy.ts";
import { DEFAULT_RACE_SETTINGS } from "../formats/race-settings.ts";
import { loadTrack } from "../formats/track/load-track.ts";
import { readTrackItems } from "../formats/track/overlay.ts";
import { builtInTuning, builtInTuningText } from "../formats/tuning/built-in.ts";
import { setResponseCurve } from "../formats/tuning/curve-edits.ts";
import { kartStats } from "../formats/tuning/kart-stats.ts";
import { revise } from "../formats/tuning/revision.ts";
import { readTuning, type Tuning } from "../formats/tuning/tuning.ts";
import { applyChanges } from "../lib/text.ts";
import { PitPlanner } from "../sim/pits/planner.ts";
import { ModelBuilder } from "../sim/strategy/build-model.ts";
import { measure } from "../sim/strategy/measurements.ts";
import { type Outlook, outlookOf } from "../sim/strategy/outlook.ts";
import { DEFAULT_DRIVER } from "../sim/strategy/setup.ts";
import { buildCourse } from "../sim/track/course.ts";
import { benchTrack, cpuSeconds, record } from "./measure.ts";

const RUNS = 21;
const SOFT = 2;

function dragged(tuning: Tuning): Tuning {
  const { topspeed } = kartStats(tuning).compounds[SOFT - 1].curves;
  const curve = topspeed.with(-1, [100, topspeed.at(-1)![1] + 0.001]);
  const place = { layer: tuning.base, id: SOFT, kind: "topspeed" } as const;
  const changes = revise(tuning, (revision) => setResponseCurve(revision, place, curve));
  return readTuning(applyChanges(tuning.text, changes));
}

async function milliseconds(job: () => unknown, runs = RUNS): Promise<number> {
  return 1000 * await cpuSeconds(job, runs);
}

let tuning = builtInTuning();
record(
  "edit a point and read the file again",
  await milliseconds(() => tuning = dragged(tuning)),
  "ms",
);
record(
  "check a whole tuning",
  await milliseconds(() => checkTuning(readTuning(builtInTuningText()))),
  "ms",
);

const track = await loadTrack(await benchTrack("demo"));
const planner = new PitPlanner(buildCourse(track, { reverse: false }), readTrackItems(track));
for (const [laps, fuelMode] of [[10, "off"], [30, "on"]] as const) {
  const settings = { ...DEFAULT_RACE_SETTINGS, laps, fuelMode };
  const setup = { planner, tuning, policy: NORMAL_POLICY, settings, driver: DEFAULT_DRIVER };
  const measured = measure(setup);
  const replan = (): Outlook =>
    outlookOf(new ModelBuilder({ ...setup, tuning: dragged(tuning) }, measured));
  record(`follow a drag, ${laps} laps with fuel ${fuelMode}`, await milliseconds(replan, 5), "ms", {
    atMost: 250,
  });
  record("drive the sample laps again", await milliseconds(() => measure(setup), 1), "ms");
}
