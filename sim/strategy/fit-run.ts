// Fits the lap model to a real driver's log, by one factor on pace and one on wear.
import type { Run } from "../../formats/run-log.ts";
import { median, sumOf } from "../../lib/maths.ts";
import { AS_THE_COMPUTER, type DriverFactors, ModelBuilder } from "./build-model.ts";
import { paceBetween } from "./lap-model.ts";

const WEAR_FACTORS = Array.from({ length: 81 }, (_, step) => 2 ** ((step - 40) / 12));
const FEWEST_LAPS = 3;
/** A log does not say where on the lap a stop was made. */
const WEAR_AFTER_STOP = 0.5;

/** A lap is an incident if it is this share off the trend, and so many times the usual miss. */
const INCIDENT = { share: 0.05, usualMisses: 5 };

export interface RunFit {
  /** Null when the log has too few laps to go by. */
  factors: DriverFactors | null;
  /** For each logged lap. Null for those that say nothing of pace: the start, and around stops. */
  predicted: (number | null)[];
  fitted: (number | null)[];
  /** Laps, from 1, that a crash or the like put far off the others. They are set aside. */
  incidents: number[];
  /** Root mean square, in seconds a lap, without the incidents. */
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

type Times = (number | null)[];

/** The trend is the one that most laps lie near, however far off the others are. */
function incidentsOf(run: Run, trends: readonly Times[]): number[] {
  const missesOf = (times: Times): { lap: number; miss: number }[] => {
    const ratios = times.flatMap((time, lap) =>
      time ? { lap, ratio: run.laps[lap].time / time } : []
    );
    const pace = median(ratios.map(({ ratio }) => ratio));
    return ratios.map(({ lap, ratio }) => ({ lap: lap + 1, miss: Math.abs(ratio / pace - 1) }));
  };
  const candidates = trends.map(missesOf);
  const costs = candidates.map((laps) => sumOf(laps, ({ miss }) => Math.min(miss, INCIDENT.share)));
  const laps = candidates[costs.indexOf(Math.min(...costs))];
  const usual = median(laps.map(({ miss }) => miss));
  const limit = Math.max(INCIDENT.share, INCIDENT.usualMisses * usual);
  return laps.filter(({ miss }) => miss > limit).map(({ lap }) => lap);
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
  const trends = WEAR_FACTORS.map(timesWith);
  const incidents = incidentsOf(run, trends);
  const aside = new Set(incidents);
  const counted = (times: Times): Times =>
    times.map((time, lap) => aside.has(lap + 1) ? null : time);
  const errorBefore = errorOf(run, counted(predicted));
  let best: RunFit = {
    factors: null,
    predicted,
    fitted: predicted,
    incidents,
    errorBefore,
    errorAfter: errorBefore,
  };
  if (counted(predicted).filter((time) => time !== null).length < FEWEST_LAPS) return best;
  for (const [step, wear] of WEAR_FACTORS.entries()) {
    const times = counted(trends[step]);
    const sumOver = (term: (time: number, logged: number) => number): number =>
      times.reduce(
        (sum: number, time, lap) => sum + (time ? term(time, run.laps[lap].time) : 0),
        0,
      );
    const pace = sumOver((time, logged) => time * logged) / sumOver((time) => time * time);
    const fitted = trends[step].map((time) => time && time * pace);
    const errorAfter = errorOf(run, counted(fitted));
    if (!best.factors || errorAfter < best.errorAfter) {
      best = { ...best, factors: { pace, wear }, fitted, errorAfter };
    }
  }
  return best;
}
