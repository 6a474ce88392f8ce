// The race on hacienda with its items and the game's AI on mediums, as the real game was timed.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { readSceneItems } from "../formats/track/items.ts";
import { loadTrack } from "../formats/track/load-track.ts";
import { builtInTuning } from "../formats/tuning/built-in.ts";
import { createDryRace } from "../sim/field/dry-run.ts";
import { type ComputerKart, mixedField } from "../sim/field/field.ts";
import type { Race } from "../sim/race/race.ts";
import { buildCourse } from "../sim/track/course.ts";
import { benchTrack, cpuSeconds, GAME_RATE, record, TIMES_THE_GAME } from "./measure.ts";

const SECONDS = 120;
const TURN_SECONDS = 10;
const WARM_UP_RUNS = 2;
const RUNS = 7;
const LONG_RACE = { from: 50, to: 500 };
const UNCHANGING_TYRE = 10;

const track = await loadTrack(await benchTrack("hacienda"));
const event = {
  course: buildCourse(track),
  items: readSceneItems(track.sceneText),
  tuning: builtInTuning(),
  endless: true,
};

function field(karts: number): ComputerKart[] {
  return mixedField({ karts, style: "game", kartClass: karts === 1 ? "medium" : undefined });
}

/** The sizes take turns, so that a change in the machine's load falls on all of them. */
async function ratesOf(sizes: readonly number[]): Promise<number[]> {
  const times = sizes.map(() => Array<number>(WARM_UP_RUNS + RUNS).fill(0));
  for (let seed = 0; seed < WARM_UP_RUNS + RUNS; seed++) {
    const races = sizes.map((karts) => createDryRace({ ...event, seed, field: field(karts) }));
    for (let clock = TURN_SECONDS; clock <= SECONDS; clock += TURN_SECONDS) {
      for (const [at, race] of races.entries()) {
        times[at][seed] += await cpuSeconds(() => race.runUntil(clock));
      }
    }
  }
  return times.map((runs) => SECONDS / runs.slice(WARM_UP_RUNS).sort((a, b) => a - b)[RUNS >> 1]);
}

function heapAtLap(race: Race, lap: number): number {
  while (race.karts[0].lap < lap) race.step();
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  return Deno.memoryUsage().heapUsed;
}

const unit = "simulated s per CPU s";
const [one, eight, twenty] = await ratesOf([1, 8, 20]);
record("One kart", one, unit, { atLeast: TIMES_THE_GAME[1] * GAME_RATE[1] });
record("Eight karts", eight, unit, { atLeast: TIMES_THE_GAME[8] * GAME_RATE[8] });
record("Twenty karts", twenty, unit);
record("Cost of a kart among 20, against one among 8", (8 * eight) / (20 * twenty), "times", {
  atMost: 1.1,
});

const race = createDryRace({ ...event, field: [{ ...field(1)[0], compound: UNCHANGING_TYRE }] });
const early = heapAtLap(race, LONG_RACE.from);
const growth = heapAtLap(race, LONG_RACE.to) - early;
record("Heap growth from lap 50 to lap 500", growth / 1024, "kB", { atMost: 1024 });
