// One kart alone on hacienda in each driving style, from the first cold lap to the steady rate.
import { loadTrack } from "../formats/track/load-track.ts";
import { builtInTuning } from "../formats/tuning/built-in.ts";
import { requireDriveline } from "../sim/driver/driver.ts";
import { racingLineOf } from "../sim/driver/racing-line.ts";
import { DRIVING_STYLES, type DrivingStyle } from "../sim/driver/styles.ts";
import { driveLaps } from "../sim/race/solo.ts";
import { buildCourse } from "../sim/track/course.ts";
import { benchTrack, cpuSeconds, GAME_RATE, record, TIMES_THE_GAME } from "./measure.ts";

const LAPS = 12;
const RUNS = 7;
const UNIT = "simulated s per CPU s";

const course = buildCourse(await loadTrack(await benchTrack("hacienda")));
const tuning = builtInTuning();

async function rateOf(style: DrivingStyle, runs: number): Promise<number> {
  let simulated = 0;
  const seconds = await cpuSeconds(() => {
    simulated = driveLaps({ course, tuning, style, settings: { laps: LAPS } }).at(-1)!.endTime;
  }, runs);
  return simulated / seconds;
}

record(`The first ${LAPS} laps, compiling included`, await rateOf("game", 1), UNIT);
const lineSeconds = await cpuSeconds(() => racingLineOf(course, requireDriveline(course)));
record("Working out the racing line", lineSeconds, "s");
for (const style of Object.keys(DRIVING_STYLES) as DrivingStyle[]) {
  record(DRIVING_STYLES[style].label, await rateOf(style, RUNS), UNIT, {
    atLeast: TIMES_THE_GAME[1] * GAME_RATE[1],
  });
}
