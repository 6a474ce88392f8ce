import type { Kart } from "../../kart/kart.ts";
import type { PitDriver } from "../../pits/pit-driver.ts";
import type { Race } from "../race.ts";
import { Bearing, isWithin, type Sector } from "./bearing.ts";
import { OVERSHOOT } from "./second-try.ts";

/** Metres short of the item at which to wait: the first in line, the second, and each one more. */
const WAITING = { first: 2.2, second: 6, spacing: 2.2 };
const KART_AHEAD: Sector = { reach: 20, halfWidth: 1.2, spread: 0.05 };
const FOLLOWING_GAP = 2.2;
/** In m/s². */
const GENTLE_BRAKING = 4;
/** In m/s. Braking below this would engage reverse. */
const CREEP = 0.5;
/** After waiting, a kart has this long to get going before it may count as stuck. */
const RESTART_SECONDS = 2;
/** It stops being polite after this long on one trip, so that no knot of karts lasts for ever. */
const PATIENCE_SECONDS = 120;
const COUNTING_TICKS = 6;

const queues = new WeakMap<Kart, PitQueue>();

/** A changer serves one kart and is then gone for a moment, so drivers line up for it. */
export class PitQueue {
  readonly #bearing = new Bearing();
  /** The item that it is in line for, and how far from it. */
  #item: number | undefined;
  #metres = Infinity;
  /** Karts before it in the line. */
  #before = 0;
  #turnedInAt = 0;
  #waitedAt = -Infinity;

  constructor(readonly pits: PitDriver) {}

  /** Takes speed out of the controls. A kart that `goesBack` for an item is first in line. */
  wait(kart: Kart, race: Race, goesBack: boolean): void {
    const { controls, speed } = kart;
    this.#item = undefined;
    if (!this.pits.inPits) this.#turnedInAt = race.clock;
    if (!this.pits.inPits || kart.ghost || race.clock > this.#turnedInAt + PATIENCE_SECONDS) return;
    queues.set(kart, this);
    this.#metres = this.pits.metresToGo;
    if (goesBack || this.#metres >= -OVERSHOOT) this.#item = this.pits.nextItem;
    const limit = Math.min(this.#speedInLine(kart, race), this.#speedInTraffic(kart, race));
    if (speed >= limit) {
      controls.throttle = 0;
      controls.brake ||= speed > limit + CREEP;
      this.#waitedAt = race.clock;
    }
    if (race.clock < this.#waitedAt + RESTART_SECONDS) controls.rescue = false;
  }

  #speedInLine(kart: Kart, { karts, pickups, tick }: Race): number {
    const item = this.#item;
    if (item === undefined) return Infinity;
    if (tick % COUNTING_TICKS === 0) this.#before = this.#countBefore(karts);
    const before = this.#before;
    const straight = this.pits.planner.positions[item].distanceTo(kart.body.position);
    const metres = Math.max(this.#metres, straight);
    if (before > 0) return stoppingSpeed(metres - WAITING.second - (before - 1) * WAITING.spacing);
    const isAway = pickups.away.some(({ index }) => index === item);
    return isAway ? stoppingSpeed(metres - WAITING.first) : Infinity;
  }

  #countBefore(karts: readonly Kart[]): number {
    let before = 0;
    for (const other of karts) {
      const queue = queues.get(other);
      if (queue && queue.#item === this.#item && queue.#metres < this.#metres) before++;
    }
    return before;
  }

  /** It may always creep, which parts karts that are in each other's way. */
  #speedInTraffic(kart: Kart, { neighbours }: Race): number {
    const bearing = this.#bearing;
    let limit = Infinity;
    for (const other of neighbours.of(kart)) {
      if (other.ghost || !bearing.measure(kart, other.body.position)) continue;
      if (!isWithin(bearing, KART_AHEAD)) continue;
      const away = Math.max(0, other.speed * other.body.forward.dot(kart.body.forward));
      limit = Math.min(limit, away + stoppingSpeed(bearing.ahead - FOLLOWING_GAP));
    }
    return Math.max(limit, 2 * CREEP);
  }
}

function stoppingSpeed(metres: number): number {
  return Math.sqrt(2 * GENTLE_BRAKING * Math.max(0, metres));
}
