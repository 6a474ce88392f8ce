// A race in whole laps, far quicker than the full simulation. A lap takes as
// long as it did alone, plus what such laps lost in the full simulation's fields, plus the luck of
// one kart in those fields. Items, nitro, traffic, queues and mistakes are thus measured, not assumed.
import { sum, sumOf } from "../../lib/maths.ts";
import type { Random } from "../random.ts";
import { dot, inverse } from "../strategy/response-surface.ts";
import type { Entry, FieldRace } from "./field-race.ts";
import type { LapTerms } from "./lap-terms.ts";

/** The luck of a lap is taken to be at least this share of its time. */
const LEAST_LUCK = 0.002;
/** In the fit, no lap counts as further off than so many times the usual. Its luck is kept whole. */
const FURTHEST = 4;

interface SeenLap {
  terms: readonly number[];
  /** Seconds more than its `baseTime`. */
  lost: number;
}

/** The laps of each kart of each race. */
export function seenLaps(terms: LapTerms, races: readonly FieldRace[]): SeenLap[][] {
  return races.flatMap((race) => {
    const karts = race.map((): SeenLap[] => []);
    for (let lap = 0; lap < terms.laps; lap++) {
      const clocks = race.map(({ lapEnds }) => lap === 0 ? 0 : lapEnds[lap - 1] ?? Infinity);
      terms.begin(race, clocks, lap);
      for (const [kart, { lapEnds }] of race.entries()) {
        if (lap >= lapEnds.length) continue;
        const lost = lapEnds[lap] - clocks[kart] - terms.baseTime(kart);
        karts[kart].push({ terms: [...terms.termsOf(kart)], lost });
      }
    }
    return karts;
  });
}

function normal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random.next())) * Math.cos(2 * Math.PI * random.next());
}

function spreadOf(values: readonly number[]): number {
  const mean = sum(values) / values.length;
  return Math.sqrt(sumOf(values, (value) => (value - mean) ** 2) / values.length) || 0;
}

/** Least squares, with each effect drawn towards its `guess` as far as its `likely` size warrants. */
function fitEffects(
  laps: readonly SeenLap[],
  luck: number,
  likely: readonly number[],
  guess: readonly number[],
): number[] {
  const pulls = likely.map((size) => (luck / size) ** 2);
  const products = pulls.map((pull, row) => pulls.map((_, column) => row === column ? pull : 0));
  const targets = pulls.map((pull, row) => pull * guess[row]);
  for (const { terms, lost } of laps) {
    for (let row = 0; row < terms.length; row++) {
      if (terms[row] === 0) continue;
      targets[row] += terms[row] * lost;
      for (let at = 0; at < terms.length; at++) products[row][at] += terms[row] * terms[at];
    }
  }
  return inverse(products).map((row) => dot(row, targets));
}

/** Seconds added to one kart's lap, which counts from 0. */
export interface Delay {
  kart: number;
  lap: number;
  seconds: number;
}

interface Fit {
  effects: number[];
  /** Seconds that each kart lost beyond the effects, by lap. */
  luck: number[][];
}

function fit(
  { likelyEffects, lapTime }: LapTerms,
  karts: readonly SeenLap[][],
  guess: number[],
): Fit {
  const laps = karts.flat();
  const least = LEAST_LUCK * lapTime;
  const luckBy = (effects: number[]) => ({ terms, lost }: SeenLap): number =>
    lost - dot(effects, terms);
  const rough = laps.map(luckBy(fitEffects(laps, least, likelyEffects, guess)));
  const usual = Math.max(least, spreadOf(rough));
  const tamed = laps.map((lap, at) => ({
    ...lap,
    lost: lap.lost - Math.max(0, rough[at] - FURTHEST * usual),
  }));
  const effects = fitEffects(tamed, usual, likelyEffects, guess);
  return { effects, luck: karts.map((own) => own.map(luckBy(effects))) };
}

export class QuickRace {
  declare readonly terms: LapTerms;
  declare readonly seen: readonly SeenLap[][];
  declare readonly effects: number[];
  readonly #luck: readonly number[][];

  /** It takes over the `luck` of another, at its own size, so that the two draw the same karts. */
  constructor(
    terms: LapTerms,
    seen: readonly SeenLap[][],
    guess = terms.likelyEffects.map(() => 0),
    luck?: readonly number[][],
  ) {
    const fitted = fit(terms, seen, guess);
    const scale = luck && spreadOf(fitted.luck.map(sum)) / spreadOf(luck.map(sum)) || 1;
    this.terms = terms;
    this.seen = seen;
    this.effects = fitted.effects;
    this.#luck = luck?.map((laps) => laps.map((seconds) => scale * seconds)) ?? fitted.luck;
  }

  /** One of the other models that as many full races could as well have given. */
  doubted(random: Random): QuickRace {
    const { terms, seen } = this;
    const drawn = seen.map(() => seen[random.below(seen.length)]);
    const guess = terms.likelyEffects.map((size) => size * normal(random));
    return new QuickRace(terms, drawn, guess, this.#luck);
  }

  /** The finishing times, in grid order. Infinite for a kart that does not finish. */
  run(grid: readonly Entry[], random: Random, delay?: Delay): number[] {
    const { terms, effects } = this;
    // A hit also costs tyres and fuel for later laps, so each kart has the whole race of one seen.
    const luck = grid.map(() => this.#luck[random.below(this.#luck.length)]);
    let clocks = grid.map(() => 0);
    for (let lap = 0; lap < terms.laps; lap++) {
      terms.begin(grid, clocks, lap);
      const next = clocks.slice();
      for (let kart = 0; kart < grid.length; kart++) {
        next[kart] += terms.baseTime(kart) + dot(effects, terms.termsOf(kart)) +
          (luck[kart][lap] ?? 0);
      }
      if (delay?.lap === lap) next[delay.kart] += delay.seconds;
      clocks = next;
    }
    return clocks.map((time, kart) => luck[kart].length < terms.laps ? Infinity : time);
  }
}
