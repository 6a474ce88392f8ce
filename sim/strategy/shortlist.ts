import type { ByLevel } from "./fuel-steps.ts";

/** The quickest ways to reach the start of one leg having used a given number of each set. */
export interface Arrival {
  leg: number;
  /** In the order of the model's tyres. */
  used: readonly number[];
  spent: ByLevel;
  /** By fuel level: where the last stint began, and on which tyre. */
  from: Arrival[];
  tyre: number[];
  /** No plan through here can finish sooner. */
  bound: number;
}

/** Keeps the most promising arrivals at one leg, and the best of each kind however it ranks. */
export class Shortlist {
  /** The lowest bound that was turned away. A plan at least as quick is proven the best. */
  lowestDropped = Infinity;
  readonly #arrivals = new Map<string, Arrival>();
  #cutOff = Infinity;
  readonly #bestOfKind: number[] = [];

  constructor(private readonly leg: number, private readonly width: number) {}

  offer(from: Arrival, tyre: number, used: UsedSets, spent: ByLevel, bound: number): void {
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
    const arrival = this.#arrivals.get(used.key) ?? this.#add(used, spent.length);
    arrival.bound = Math.min(arrival.bound, bound);
    for (let level = 0; level < spent.length; level++) {
      if (spent[level] >= arrival.spent[level]) continue;
      arrival.spent[level] = spent[level];
      arrival.from[level] = from;
      arrival.tyre[level] = tyre;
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
      for (const kind of usedSets(arrival.used).kinds) kindsSeen.add(kind);
      if (rank === this.width - 1) this.#cutOff = arrival.bound;
      if (rank < this.width || kindsSeen.size > kindsBefore) kept.push(arrival);
      else {
        this.#arrivals.delete(key);
        this.lowestDropped = Math.min(this.lowestDropped, arrival.bound);
      }
    }
    return kept;
  }

  #add({ key, counts }: UsedSets, levels: number): Arrival {
    const spent = new Float64Array(levels).fill(Infinity);
    const arrival = { leg: this.leg, used: counts, spent, from: [], tyre: [], bound: Infinity };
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

export function usedSets(counts: readonly number[]): UsedSets {
  const tyres = counts.flatMap((count, tyre) => count > 0 ? [tyre] : []);
  const kinds = tyres.map((tyre) => 2 * tyre);
  if (tyres.length === 1) kinds.push(2 * tyres[0] + 1);
  return { counts, key: counts.join(), kinds };
}
