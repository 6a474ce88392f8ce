import type { OnProgress } from "../on-progress.ts";
import { type ByLevel, stepBackwards, visitBefore } from "./fuel-steps.ts";
import type { LapModel } from "./lap-model.ts";
import { LegTimer } from "./leg-timer.ts";
import type { Plan } from "./plan.ts";
import { planOf, searchStints } from "./stint-search.ts";

/** Steps of one fuel level over one leg: for the first attempt, and at most for a wider one. */
const USUAL_WORK = 3e6;
const MOST_WORK = 2e8;
/** Enough to follow every plan with a quota of laps, in a race of 50 with fuel. */
const QUOTA_WORK = 6e6;
const WIDEST_USUAL = 48;
const PRICE_RANGE = { low: 0.05, high: 5000, halvings: 9 };

export interface FoundPlan {
  plan: Plan;
  time: number;
}

interface Search {
  /** Best first. No two use the same number of sets of every compound. */
  plans: FoundPlan[];
  /** False only where a long race under a tight allocation was too large to search in full. */
  proven: boolean;
  /** The best plan that drives at least so many laps on one of the model's tyres. */
  bestWith: (tyre: number, laps: number) => Plan | undefined;
}

interface SearchOptions {
  /** Only the winner is wanted. */
  bestOnly?: boolean;
  onProgress?: OnProgress;
}

/** Sets used by the best plan if fuel and allocation did not count, and each set had a price. */
function setsWanted(model: LapModel): (prices: readonly number[]) => readonly number[] {
  const timer = new LegTimer({
    ...model,
    fuel: { ...model.fuel, levelsPerQuarter: 0 },
    legs: model.legs.map((leg) => ({ ...leg, burn: 0 })),
  });
  return (prices) => {
    const toGo = timeToGo(timer, prices);
    const used = prices.map(() => 0);
    for (let leg = 0; leg < model.legs.length;) {
      const next = nextStint(timer, toGo, prices, leg);
      used[next.tyre]++;
      leg = next.end;
    }
    return used;
  };
}

function nextStint(
  timer: LegTimer,
  toGo: readonly Float64Array[],
  prices: readonly number[],
  first: number,
): { tyre: number; end: number } {
  const { legs, tyres } = timer.model;
  let best = { total: Infinity, tyre: 0, end: legs.length };
  for (const [tyre, { canStart }] of tyres.entries()) {
    let spent = prices[tyre] + (legs[first - 1]?.stop?.tyres[tyre] ?? (canStart ? 0 : Infinity));
    for (let leg = first; leg < legs.length; leg++) {
      spent += timer.times(tyre, first, leg)[0];
      const total = spent + toGo[leg + 1][0];
      if (total < best.total) best = { total, tyre, end: leg + 1 };
    }
  }
  return best;
}

/**
 * A price in seconds for each limited compound, at which about its allocation would be used. Any
 * prices give a valid bound; good ones keep the search from spending its scarce sets first.
 */
function pricesOfSets(model: LapModel): number[] {
  const prices = model.tyres.map(() => 0);
  if (model.tyres.every(({ sets }) => sets === Infinity)) return prices;
  const wanted = setsWanted(model);
  for (let sweep = 0; sweep < 3; sweep++) {
    const used = wanted(prices);
    for (const [tyre, { sets }] of model.tyres.entries()) {
      if (used[tyre] <= sets) continue;
      let [low, high] = [Math.max(prices[tyre], PRICE_RANGE.low), PRICE_RANGE.high];
      for (let step = 0; step < PRICE_RANGE.halvings; step++) {
        const price = Math.sqrt(low * high);
        if (wanted(prices.with(tyre, price))[tyre] > sets) low = price;
        else high = price;
      }
      prices[tyre] = high;
    }
  }
  return prices;
}

export function searchPlans(model: LapModel, { bestOnly, onProgress }: SearchOptions = {}): Search {
  const timer = new LegTimer(model);
  const prices = pricesOfSets(model);
  const guide = { prices, toGo: timeToGo(timer, prices, (done) => onProgress?.(0.15 * done)) };
  const workPerWidth = model.tyres.length * (timer.levels + 4) * model.legs.length ** 2 / 2;
  const usualWidth = Math.min(WIDEST_USUAL, Math.ceil(USUAL_WORK / workPerWidth) + 3);
  const bestWith = (tyre: number, laps: number): Plan | undefined => {
    const width = Math.ceil(QUOTA_WORK / workPerWidth);
    const [finish] = searchStints(timer, { ...guide, quota: { tyre, laps } }, width).arrivals;
    return finish && planOf(timer, finish);
  };
  for (let width = bestOnly ? 1 : usualWidth;; width *= 4) {
    const progress = (done: number): void | undefined => onProgress?.(0.15 + 0.85 * done);
    const { arrivals, proven } = searchStints(timer, guide, width, progress);
    if (!proven && 4 * width * workPerWidth <= MOST_WORK) continue;
    const plans = arrivals.slice(0, bestOnly ? 1 : undefined).map((finish) => ({
      plan: planOf(timer, finish),
      time: model.startLoss + finish.bound,
    }));
    return { plans, proven, bestWith };
  }
}

/**
 * The least time from fitting new tyres before each leg to the finish, by fuel level, if sets were
 * unlimited but each cost its `price` in seconds. The last row is the finish itself.
 */
export function timeToGo(
  timer: LegTimer,
  prices: readonly number[],
  onProgress?: OnProgress,
): ByLevel[] {
  const { model, levels } = timer;
  const { legs, fuel } = model;
  const toGo = Array.from(
    { length: legs.length + 1 },
    () => new Float64Array(levels).fill(Infinity),
  );
  toGo[legs.length].fill(0);
  const after = new Float64Array(levels);
  const before = new Float64Array(levels);
  for (let first = legs.length - 1; first >= 0; first--) {
    for (let tyre = 0; tyre < model.tyres.length; tyre++) {
      if (visitBefore(model, first, tyre, true).withoutFuel === Infinity) continue;
      before.fill(Infinity);
      for (let leg = legs.length - 1; leg >= first; leg--) {
        const changing = toGo[leg + 1];
        for (let level = 0; level < levels; level++) {
          after[level] = Math.min(before[level], changing[level]);
        }
        const visit = visitBefore(model, leg, tyre, leg === first);
        stepBackwards(fuel, visit, legs[leg].burn, timer.times(tyre, first, leg), after, before);
      }
      for (let level = 0; level < levels; level++) {
        toGo[first][level] = Math.min(toGo[first][level], before[level] + prices[tyre]);
      }
    }
    onProgress?.((1 - first / legs.length) ** 2);
  }
  return toGo;
}
