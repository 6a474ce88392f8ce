// Runs a race day on all cores, for the page and the command line alike.
import type { Chances } from "../sim/race-day/chances.ts";
import type { Lineup } from "../sim/race-day/contestants.ts";
import type { FieldRace } from "../sim/race-day/field-race.ts";
import { spread, type Workers } from "./jobs.ts";
import type { RaceDayQuestion } from "./worker/strategy.ts";

/** It stops when every chance to win is known to within this. */
export const WANTED_MARGIN = 0.05;
/**
 * Full races. The chances are worked out after the first, and then whenever their number has grown
 * by `growth`. With fewer than `fewest`, a margin is itself too unsure to stop by.
 */
const RACES = { fewest: 12, most: 210, growth: 1.5 };

interface RaceDayOptions {
  signal?: AbortSignal;
  /** `done` is a guess, from 0 to 1. */
  onChances?: (chances: Chances, done: number) => void;
}

export function widestMargin({ plans }: Chances): number {
  return Math.max(...plans.map(({ margin }) => margin));
}

/** Races count in the order of their seeds, so the answer is the same on any number of cores. */
export async function runRaceDay(
  workers: Workers,
  question: RaceDayQuestion,
  lineup: Lineup,
  { signal, onChances }: RaceDayOptions = {},
): Promise<Chances> {
  const plans = lineup.contestants.map(({ alone }) => alone.plan);
  const inputs = Array.from({ length: RACES.most }, (_, race) => ({
    ...question,
    plans,
    lapTime: lineup.lapTime,
    seed: question.seed * RACES.most + race,
  }));
  const races: FieldRace[] = [];
  const enough = new AbortController();
  let [wanted, latest]: [number, Chances?] = [1];
  let updating = Promise.resolve();
  const update = async (): Promise<void> => {
    while (!enough.signal.aborted && inputs.slice(0, wanted).every((_, race) => races[race])) {
      const input = { lineup, races: races.slice(0, wanted) };
      latest = await workers.run("chances", input, { signal, thread: "race day" });
      // A margin shrinks with the square root of the races.
      const needed = wanted * (widestMargin(latest) / WANTED_MARGIN) ** 2;
      const done = wanted / Math.min(RACES.most, Math.max(RACES.fewest, needed));
      onChances?.(latest, Math.min(1, done));
      if (done >= 1) enough.abort();
      wanted = Math.min(RACES.most, Math.ceil(wanted * RACES.growth));
    }
  };
  try {
    await spread(workers, "fieldRace", inputs, {
      signal: AbortSignal.any([enough.signal, signal ?? []].flat()),
      onResult: (race, index) => {
        races[index] = race;
        return updating = updating.then(update);
      },
    });
  } catch (error) {
    if (!enough.signal.aborted) throw error;
  }
  return latest!;
}
