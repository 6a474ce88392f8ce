import type { Kart } from "../kart/kart.ts";
import { TICK } from "../tick.ts";

/** The lists are made again once in so many ticks. */
const LISTING_TICKS = 12;
/** In metres: as far as a driver looks for traffic. */
export const NEIGHBOURHOOD = 20;
/** Karts that could come this much closer than their lengths allow are tested for contact. */
const CONTACT_MARGIN = 0.5;

/** Which karts are near each other, so that a tick does not have to compare all with all. */
export class Neighbours {
  /** Two karts for each pair that could touch before the next listing. */
  readonly pairs: Kart[] = [];
  readonly #karts: readonly Kart[];
  readonly #lists: readonly Kart[][];

  constructor(karts: readonly Kart[]) {
    this.#karts = karts;
    this.#lists = karts.map(() => []);
  }

  /** The others within the neighbourhood, or within the reach of a wake. */
  of(kart: Kart): readonly Kart[] {
    return this.#lists[kart.index];
  }

  step(tick: number): void {
    const karts = this.#karts;
    if (tick % LISTING_TICKS !== 0 || karts.length === 1) return;
    let reach = NEIGHBOURHOOD;
    this.pairs.length = 0;
    for (const kart of karts) {
      const { length, baseSpeed } = kart.stats.slipstream;
      reach = Math.max(reach, kart.model.length + length * kart.speed / baseSpeed || 0);
      this.#lists[kart.index].length = 0;
    }
    for (let first = 1; first < karts.length; first++) {
      for (let second = 0; second < first; second++) {
        this.#compare(karts[second], karts[first], reach);
      }
    }
  }

  #compare(a: Kart, b: Kart, reach: number): void {
    const travel = (Math.abs(a.speed) + Math.abs(b.speed)) * LISTING_TICKS * TICK;
    const gap = a.body.position.distanceTo(b.body.position);
    if (gap > reach + Math.abs(a.speed - b.speed) * LISTING_TICKS * TICK) return;
    this.#lists[a.index].push(b);
    this.#lists[b.index].push(a);
    if (gap - travel < (a.model.length + b.model.length) / 2 + CONTACT_MARGIN) {
      this.pairs.push(a, b);
    }
  }
}
