// The strategy search, on Hacienda with a row of pits beside its start straight.
import { NORMAL_POLICY } from "../formats/policy/policy.ts";
import { DEFAULT_RACE_SETTINGS } from "../formats/race-settings.ts";
import { loadTrack } from "../formats/track/load-track.ts";
import { builtInTuning } from "../formats/tuning/built-in.ts";
import { PitPlanner } from "../sim/pits/planner.ts";
import type { RaceItem } from "../sim/race/pickup.ts";
import { ModelBuilder } from "../sim/strategy/build-model.ts";
import { measure, type Measurements } from "../sim/strategy/measurements.ts";
import { outlookOf } from "../sim/strategy/outlook.ts";
import { DEFAULT_DRIVER, type StrategySetup } from "../sim/strategy/setup.ts";
import { buildCourse } from "../sim/track/course.ts";
import { benchTrack, cpuSeconds, record } from "./measure.ts";

/** Ten laps of 40.87 s, at the game's 363 simulated seconds per CPU second. */
const GAME_TEN_LAPS = Number((10 * 40.87 / 363).toFixed(3));
const PITS: RaceItem[] = [2, 3, 4, 123].map((compound, place) => ({
  kind: "tyre-change",
  compound,
  stopTime: compound === 123 ? 5 : 10,
  position: [-12, 2, 8 + 8 * place],
}));

const track = await loadTrack(await benchTrack("hacienda"));

/** Copies, so that nothing worked out for one run is used by the next. */
const loaded = Array.from({ length: 9 }, () => structuredClone(track));

function plan(laps: number, allocation: number[] = []): [StrategySetup, Measurements] {
  const setup: StrategySetup = {
    planner: new PitPlanner(buildCourse(loaded.pop()!), PITS),
    tuning: builtInTuning(),
    policy: NORMAL_POLICY,
    settings: { ...DEFAULT_RACE_SETTINGS, laps, allocation, fuelMode: "on" },
    driver: DEFAULT_DRIVER,
  };
  const measured = measure(setup);
  const { limitations } = outlookOf(new ModelBuilder(setup, measured));
  if (limitations.some(({ about }) => about === "pits")) throw new Error(limitations[0].message);
  return [setup, measured];
}

const fifty = { atMost: GAME_TEN_LAPS };
record("50 laps with fuel, first run of the process", await cpuSeconds(() => plan(50)), "s", fifty);
record("50 laps with fuel, later runs", await cpuSeconds(() => plan(50), 5), "s", fifty);
record("500 laps with fuel", await cpuSeconds(() => plan(500)), "s", { atMost: 10 });
record(
  "500 laps with fuel and 12 sets each",
  await cpuSeconds(() => plan(500, [12, 12, 12])),
  "s",
  { atMost: 10 },
);
const [setup, measured] = plan(50);
const afterEdit = await cpuSeconds(() => outlookOf(new ModelBuilder(setup, measured)), 5);
record("50 laps with fuel, after a curve has changed", afterEdit, "s", { atMost: 0.5 });
