// Fits the lap model to a real driver's log, by one factor on pace and one on wear.
import type { Run } from "../../formats/run-log.ts";
import { sumOf } from "../../lib/maths.ts";
import { AS_THE_COMPUTER, type DriverFactors, ModelBuilder } from "./build-model.ts";
import { paceBetween } from "./lap-model.ts";

const WEAR_FACTORS = Array.from({ length: 81 }, (_, step) => 2 ** ((step - 40) / 12));
const FEWEST_LAPS = 3;
/** A log does not say where on the lap a stop was made. */
const WEAR_AFTER_STOP = 0.5;

export interface RunFit {
  /** Null when the log has too few laps to go by. */
  factors: DriverFactors | null;
  /** For each logged lap. Null for those that say nothing of pace: the start, and around stops. */
  predicted: (number | null)[];
  fitted: (number | null)[];
  /** Root mean square, in seconds a lap. */
  errorBefore: number;
  errorAfter: number;
}

interface Stint {
  compound: number | null;
  wear: number;
  clean: boolean;
}

function tyresByLap({ startCompound, laps }: Run): Stint[] {
  let [compound, wear]: [number | null, number] = [startCompound, 0];
  return laps.map(({ change }, lap) => {
    const during = { compound, wear, clean: lap > 0 && !change && !laps[lap - 1].change };
    [compound, wear] = change ? [change.compound, WEAR_AFTER_STOP] : [compound, wear + 1];
    return during;
  });
}

function errorOf(run: Run, times: readonly (number | null)[]): number {
  const misses = times.flatMap((time, lap) => time === null ? [] : [time - run.laps[lap].time]);
  return Math.sqrt(sumOf(misses, (miss) => miss * miss) / (misses.length || 1));
}

export function fitRun({ setup, measured }: ModelBuilder, run: Run): RunFit {
  const builder = new ModelBuilder(setup, measured, AS_THE_COMPUTER);
  const tyres = tyresByLap(run);
  const longest = run.laps.length * WEAR_FACTORS.at(-1)!;
  const timesWith = (wearFactor: number): (number | null)[] =>
    tyres.map(({ compound: id, wear, clean }) => {
      const compound = builder.compounds.find((known) => known.id === id);
      if (!compound || !clean) return null;
      const [, halfTank] = builder.stintTables(compound, longest).elapsed;
      return paceBetween(halfTank, wear * wearFactor, (wear + 1) * wearFactor);
    });
  const predicted = timesWith(1);
  const errorBefore = errorOf(run, predicted);
  let best: RunFit = {
    factors: null,
    predicted,
    fitted: predicted,
    errorBefore,
    errorAfter: errorBefore,
  };
  if (predicted.filter((time) => time !== null).length < FEWEST_LAPS) return best;
  for (const wear of WEAR_FACTORS) {
    const times = timesWith(wear);
    const sumOver = (term: (time: number, logged: number) => number): number =>
      times.reduce(
        (sum: number, time, lap) => sum + (time ? term(time, run.laps[lap].time) : 0),
        0,
      );
    const pace = sumOver((time, logged) => time * logged) / sumOver((time) => time * time);
    const fitted = times.map((time) => time && time * pace);
    const errorAfter = errorOf(run, fitted);
    if (!best.factors || errorAfter < best.errorAfter) {
      best = { ...best, factors: { pace, wear }, fitted, errorAfter };
    }
  }
  return best;
}
