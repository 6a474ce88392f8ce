// Dynamic programming over stints. Plans are told apart by how many sets of each compound they
// use, which both enforces the allocation and makes the runners-up really different.
import type { OnProgress } from "../on-progress.ts";
import {
  type ByLevel,
  levelAfterPump,
  mostQuarters,
  stepForwards,
  type Visit,
  visitBefore,
  visitCost,
} from "./fuel-steps.ts";
import { stopLap } from "./lap-model.ts";
import type { LegTimer } from "./leg-timer.ts";
import type { Plan, Stop } from "./plan.ts";

/** With sets to spare, a stint ends once stopping earlier would have saved this many seconds. */
const HOPELESS = 600;

/** In seconds. Where not every plan can be followed, those nearest to their quota come first. */
const PER_LAP_OWED = 1e4;

interface Guide {
  /** From `timeToGo`, with the same prices. */
  toGo: readonly ByLevel[];
  prices: readonly number[];
  /** Only plans that drive so many laps on one tyre are wanted, and only the best of them. */
  quota?: { tyre: number; laps: number };
}

interface Finishers {
  /** Best first. The bound of each is its total, less the standing start. */
  arrivals: Arrival[];
  /** Whether nothing that was dropped on the way could have beaten the first. */
  proven: boolean;
}

function leastSum(a: ByLevel, b: ByLevel): number {
  let least = Infinity;
  for (let level = 0; level < a.length; level++) least = Math.min(least, a[level] + b[level]);
  return least;
}

/** Drives one new set from each of `starts`, and offers a change of tyres after every leg. */
function driveStints(
  timer: LegTimer,
  { toGo, prices, quota }: Guide,
  starts: readonly Arrival[],
  tyre: number,
  lists: readonly Shortlist[],
): void {
  const { model } = timer;
  const setsToSpare = model.tyres.every(({ sets }) => sets === Infinity);
  let stints = starts.filter(({ used }) => used[tyre] < model.tyres[tyre].sets).map((from) => {
    const counted = !quota || model.tyres[tyre].sets < Infinity;
    const used = usedSets(from.used.with(tyre, from.used[tyre] + Number(counted)), !quota);
    // The guide charges for sets still to be used, so those left in the allocation are paid back.
    const refund = prices.reduce(
      (sum, price, at) => price > 0 ? sum + price * (model.tyres[at].sets - used.counts[at]) : sum,
      0,
    );
    return { from, used, refund, spent: from.spent.slice(), best: Infinity };
  });
  let spare: ByLevel = new Float64Array(timer.levels);
  for (let leg = starts[0].leg; leg < model.legs.length && stints.length > 0; leg++) {
    const visit = visitBefore(model, leg, tyre, leg === starts[0].leg);
    if (visit.withoutFuel === Infinity) return;
    const times = timer.times(tyre, starts[0].leg, leg);
    const finishes = leg === model.legs.length - 1;
    const lapsDone = Math.round(model.legs[leg].to);
    const paid = tyre === quota?.tyre ? lapsDone - Math.round(model.legs[starts[0].leg].from) : 0;
    for (const stint of stints) {
      const owed = Math.max(0, stint.from.owed - paid);
      if (owed > model.laps - lapsDone) {
        stints = stints.filter((other) => other !== stint);
        continue;
      }
      const after = spare;
      stepForwards(model.fuel, visit, model.legs[leg].burn, times, stint.spent, after);
      spare = stint.spent;
      stint.spent = after as Float64Array<ArrayBuffer>;
      const bound = leastSum(after, toGo[leg + 1]) - (finishes ? 0 : stint.refund);
      lists[leg + 1].offer(stint.from, tyre, stint.used, owed, after, bound + PER_LAP_OWED * owed);
      stint.best = Math.min(stint.best, bound);
      if (setsToSpare && bound < Infinity && bound > stint.best + HOPELESS) {
        stints = stints.filter((other) => other !== stint);
      }
    }
  }
}

/** `width` is how many combinations of sets are followed from each leg. */
export function searchStints(
  timer: LegTimer,
  guide: Guide,
  width: number,
  onProgress?: OnProgress,
): Finishers {
  const { legs, tyres } = timer.model;
  const lists = guide.toGo.map((_, leg) => new Shortlist(leg, width));
  const spent = new Float64Array(timer.levels).fill(Infinity).fill(0, -1);
  const [used, owed] = [tyres.map(() => 0), guide.quota?.laps ?? 0];
  const grid: Arrival = { leg: 0, used, kinds: [], owed, spent, last: [], bound: 0 };
  for (let leg = 0; leg < legs.length; leg++) {
    const starts = leg === 0 ? [grid] : lists[leg].trim();
    if (starts.length > 0) {
      tyres.forEach((_, tyre) => driveStints(timer, guide, starts, tyre, lists));
    }
    onProgress?.(1 - (1 - leg / legs.length) ** 2);
  }
  const arrivals = lists[legs.length].trim();
  const best = arrivals[0]?.bound ?? Infinity;
  return { arrivals, proven: lists.every(({ lowestDropped }) => lowestDropped >= best - 1e-6) };
}

/** Finds the level that a stint began with, and the quarters taken before each of its legs. */
function retraceStint(timer: LegTimer, end: Arrival, endLevel: number): [number, number[]] {
  const { model } = timer;
  const { from, tyre } = end.last[endLevel];
  const visitAt = (leg: number): Visit => visitBefore(model, leg, tyre, leg === from.leg);
  const rows = [from.spent];
  for (let leg = from.leg; leg < end.leg - 1; leg++) {
    const after = new Float64Array(timer.levels);
    const times = timer.times(tyre, from.leg, leg);
    stepForwards(model.fuel, visitAt(leg), model.legs[leg].burn, times, rows.at(-1)!, after);
    rows.push(after);
  }
  const taken: number[] = [];
  let level = endLevel;
  for (let leg = end.leg - 1; leg >= from.leg; leg--) {
    const [visit, times] = [visitAt(leg), timer.times(tyre, from.leg, leg)];
    let best = { total: Infinity, before: 0, quarters: 0 };
    for (let quarters = 0; quarters <= mostQuarters(visit); quarters++) {
      const [spent, cost] = [rows[leg - from.leg], visitCost(model.fuel, visit, quarters)];
      for (let before = 0; before < spent.length; before++) {
        const start = levelAfterPump(model.fuel, before, quarters);
        const total = spent[before] + cost + times[start];
        const arrives = Math.max(0, start - model.legs[leg].burn) === level;
        if (arrives && total < best.total) best = { total, before, quarters };
      }
    }
    level = best.before;
    taken[leg - from.leg] = best.quarters;
  }
  return [level, taken];
}

export function planOf(timer: LegTimer, finish: Arrival): Plan {
  const { legs, tyres } = timer.model;
  const stops: Stop[] = [];
  let level = finish.spent.indexOf(Math.min(...finish.spent));
  let startCompound = 0;
  for (let end = finish; end.leg > 0;) {
    const { from, tyre } = end.last[level];
    startCompound = tyres[tyre].compound;
    const [startLevel, taken] = retraceStint(timer, end, level);
    for (let leg = end.leg - 1; leg >= Math.max(1, from.leg); leg--) {
      const stop: Stop = { lap: stopLap(legs[leg - 1]) };
      if (leg === from.leg) stop.compound = startCompound;
      if (taken[leg - from.leg] > 0) stop.refuelQuarters = taken[leg - from.leg];
      if (stop.compound || stop.refuelQuarters) stops.push(stop);
    }
    [end, level] = [from, startLevel];
  }
  return { startCompound, stops: stops.reverse() };
}

/** The quickest ways to reach the start of one leg having used a given number of each set. */
interface Arrival {
  leg: number;
  /** In the order of the model's tyres. */
  used: readonly number[];
  /** Laps of the quota that are still to be driven. */
  owed: number;
  /** Of its `UsedSets`. */
  kinds: number[];
  spent: ByLevel;
  /** By fuel level: where the last stint began, and on which tyre. */
  last: { from: Arrival; tyre: number }[];
  /** No plan through here can finish sooner. */
  bound: number;
}

/** Keeps the most promising arrivals at one leg, and the best of each kind however it ranks. */
class Shortlist {
  /** The lowest bound that was turned away. A plan at least as quick is proven the best. */
  lowestDropped = Infinity;
  readonly #arrivals = new Map<string, Arrival>();
  #cutOff = Infinity;
  readonly #bestOfKind: number[] = [];

  constructor(private readonly leg: number, private readonly width: number) {}

  offer(
    from: Arrival,
    tyre: number,
    used: UsedSets,
    owed: number,
    spent: ByLevel,
    bound: number,
  ): void {
    if (bound === Infinity) return;
    let leads = false;
    for (const kind of used.kinds) {
      if (bound >= this.#bestOfKind[kind]) continue;
      this.#bestOfKind[kind] = bound;
      leads = true;
    }
    if (bound > this.#cutOff && !leads) {
      this.lowestDropped = Math.min(this.lowestDropped, bound);
      return;
    }
    const key = owed > 0 ? `${used.key} ${owed}` : used.key;
    const arrival = this.#arrivals.get(key) ?? this.#add(key, used, owed, spent.length);
    arrival.bound = Math.min(arrival.bound, bound);
    const { spent: least, last } = arrival;
    const stint = { from, tyre };
    for (let level = 0; level < spent.length; level++) {
      if (spent[level] >= least[level]) continue;
      least[level] = spent[level];
      last[level] = stint;
    }
    if (this.#arrivals.size > 2 * (this.width + this.#bestOfKind.length)) this.trim();
  }

  /** The arrivals that are kept, best first. */
  trim(): Arrival[] {
    const ranked = [...this.#arrivals].sort(([, a], [, b]) => a.bound - b.bound);
    const kindsSeen = new Set<number>();
    const kept: Arrival[] = [];
    for (const [rank, [key, arrival]] of ranked.entries()) {
      const kindsBefore = kindsSeen.size;
      for (const kind of arrival.kinds) kindsSeen.add(kind);
      if (rank === this.width - 1) this.#cutOff = arrival.bound;
      if (rank < this.width || kindsSeen.size > kindsBefore) kept.push(arrival);
      else {
        this.#arrivals.delete(key);
        this.lowestDropped = Math.min(this.lowestDropped, arrival.bound);
      }
    }
    return kept;
  }

  #add(key: string, { counts: used, kinds }: UsedSets, owed: number, levels: number): Arrival {
    const spent = new Float64Array(levels).fill(Infinity);
    const arrival = {
      leg: this.leg,
      used,
      kinds,
      owed,
      spent,
      last: Array(levels),
      bound: Infinity,
    };
    this.#arrivals.set(key, arrival);
    return arrival;
  }
}

interface UsedSets {
  counts: readonly number[];
  key: string;
  /** For each tyre, two kinds of plan: those that use it, and those that use nothing else. */
  kinds: number[];
}

function usedSets(counts: readonly number[], withKinds: boolean): UsedSets {
  const tyres = counts.flatMap((count, tyre) => withKinds && count > 0 ? [tyre] : []);
  const kinds = tyres.map((tyre) => 2 * tyre);
  if (tyres.length === 1) kinds.push(2 * tyres[0] + 1);
  return { counts, key: counts.join(), kinds };
}
