// Follow the leader: the first kart leads, and a countdown puts the others out one by one.
import { LIMITS } from "../../lib/limits.ts";
import type { Kart } from "../kart/kart.ts";
import { TICK, toTicks } from "../tick.ts";

/** The leader, and two to choose between. */
export const FEWEST_TO_FOLLOW = 3;
/** In seconds, as the game ships them. The last is repeated. */
const INTERVALS = [30, 20, 10];
/** Added whenever the leader is blown up or rescued. */
const LEADER_DELAY = 5;

/** How a kart's race ended: `last` and `ahead` of the leader are why it was put out. */
export type Fate = "leader" | "winner" | "last" | "ahead";

function intervalAfter(eliminations: number): number {
  return INTERVALS[Math.min(eliminations, INTERVALS.length - 1)];
}

/** How long a field takes if nothing happens to its leader. */
export function followingSeconds(karts: number): number {
  return karts < FEWEST_TO_FOLLOW ? 0 : intervalAfter(karts - 3) + followingSeconds(karts - 1);
}

/** The leader starts from pole, and the rest from the back of a full grid. */
export function followingSlot(index: number, karts: number): number {
  return index === 0 ? 0 : LIMITS.karts - karts + index;
}

export class Eliminations {
  readonly leader: Kart;
  /** By kart, and null while it races. */
  readonly fates: (Fate | null)[];
  /** So many karts are still in, the leader included. They are at the head of the order. */
  remaining: number;
  #ticksLeft = toTicks(intervalAfter(0));
  #leaderIsDown = false;

  /** It moves karts within `order`, which starts as the grid. */
  constructor(readonly order: Kart[]) {
    this.leader = order[0];
    this.fates = order.map(() => null);
    this.remaining = order.length;
  }

  get secondsLeft(): number {
    return this.#ticksLeft * TICK;
  }

  /** Who would go if the countdown ended now. */
  get atRisk(): Kart {
    const { order } = this;
    return order[order[0] === this.leader ? this.remaining - 1 : 0];
  }

  /** One tick, with the order up to date. `end` is called for each kart whose race ends. */
  step(end: (kart: Kart) => void): void {
    const { leader, order } = this;
    if (this.remaining === 0) return;
    const isDown = leader.stunTicks > 0 || leader.body.animation === "rescue";
    if (isDown && !this.#leaderIsDown) this.#ticksLeft += toTicks(LEADER_DELAY);
    this.#leaderIsDown = isDown;
    if (--this.#ticksLeft > 0) return;
    end(this.#classify(this.atRisk, order[0] === leader ? "last" : "ahead"));
    this.#ticksLeft = toTicks(intervalAfter(order.length - this.remaining));
    if (this.remaining >= FEWEST_TO_FOLLOW) return;
    end(this.#classify(order[Number(order[0] === leader)], "winner"));
    end(this.#classify(leader, "leader"));
  }

  /** Gives a kart the last of the places that are still open. */
  #classify(kart: Kart, fate: Fate): Kart {
    const { order } = this;
    order.splice(order.indexOf(kart), 1);
    order.splice(--this.remaining, 0, kart);
    order.forEach((each, at) => each.position = at + 1);
    this.fates[kart.index] = fate;
    return kart;
  }
}
