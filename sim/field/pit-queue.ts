import { INPUT } from "../../formats/policy/vocabulary.ts";
import { clamp } from "../../lib/maths.ts";
import { Aim, isWithin, type Sector } from "../driver/aim.ts";
import { overrule } from "../kart/controls.ts";
import type { Kart } from "../kart/kart.ts";
import type { PitDriver } from "../pits/pit-driver.ts";
import type { RaceState } from "../race/state.ts";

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

/** An item has been missed once the kart is this many metres past it. */
const OVERSHOOT = 1;
/** After this many seconds, or this many metres from the item, it leaves it for the next lap. */
const GIVES_UP = { seconds: 20, metres: 30 };
/** In m/s, either way. */
const SHUNTING_SPEED = 4;
/** In shares of full lock: it backs up until the item is within the first, and again past the second. */
const LOCK = { goesOn: 0.6, backsUp: 1.1 };
/** So close to straight ahead, in metres, an item is taken without any steering. */
const IN_PATH = 0.4;
const STEERING_GAIN = 2;

const queues = new WeakMap<Kart, PitQueue>();

/** A changer serves one kart and is then gone for a moment, so drivers line up for it. */
export class PitQueue {
  readonly pits: PitDriver;
  readonly #bearing = new Aim();
  /** The item that it is in line for, and how far from it. */
  #item: number | undefined;
  #metres = Infinity;
  #turnedInAt = 0;
  #waitedAt = -Infinity;

  constructor(pits: PitDriver) {
    this.pits = pits;
  }

  /** Takes speed out of the controls. A kart that `goesBack` for an item is first in line. */
  wait(kart: Kart, race: RaceState, goesBack: boolean): void {
    const { controls, speed } = kart;
    this.#item = undefined;
    if (!this.pits.inPits) this.#turnedInAt = race.clock;
    if (!this.pits.inPits || kart.ghost || race.clock > this.#turnedInAt + PATIENCE_SECONDS) return;
    queues.set(kart, this);
    this.#metres = this.pits.metresToGo;
    if (goesBack || this.#metres >= -OVERSHOOT) this.#item = this.pits.nextItem;
    const limit = Math.min(this.#speedInLine(kart, race), this.#speedInTraffic(kart, race));
    if (speed >= limit) {
      overrule(kart).throttle = 0;
      controls.brake ||= speed > limit + CREEP;
      this.#waitedAt = race.clock;
    }
    if (race.clock < this.#waitedAt + RESTART_SECONDS) controls.rescue = false;
  }

  #speedInLine(kart: Kart, { karts, pickups }: RaceState): number {
    const item = this.#item;
    if (item === undefined) return Infinity;
    const before = this.#countBefore(karts);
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
  #speedInTraffic(kart: Kart, { neighbours }: RaceState): number {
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

/** Backs up for a changer or pump that the kart was pushed past, as a player would. */
export class SecondTry {
  readonly #aim = new Aim();
  #item: number | undefined;
  #deadline = 0;
  #backing = false;

  /** False, with the controls untouched, when there is nothing to go back for. */
  drive(kart: Kart, { clock }: RaceState, { nextItem, metresToGo, planner }: PitDriver): boolean {
    const overshot = metresToGo < -OVERSHOOT ? nextItem : undefined;
    if (overshot !== this.#item) this.#deadline = clock + GIVES_UP.seconds;
    this.#item = overshot;
    if (overshot === undefined || clock > this.#deadline || !canGoBack(kart)) return false;
    const position = planner.positions[overshot];
    if (position.distanceTo(kart.body.position) > GIVES_UP.metres) return false;
    this.#shunt(kart, this.#aim.at(kart, position));
    return true;
  }

  #shunt(kart: Kart, { ahead, right, curvature }: Aim): void {
    const { controls, speed } = kart;
    const steering = curvature / kart.curvature(SHUNTING_SPEED) || 0;
    const tooTight = Math.abs(steering) > (this.#backing ? LOCK.goesOn : LOCK.backsUp);
    const backing = this.#backing = ahead < 0 || (tooTight && Math.abs(right) > IN_PATH);
    controls.skid = controls.nitro = controls.rescue = false;
    controls.brake = backing ? speed > -SHUNTING_SPEED : speed > SHUNTING_SPEED + 1;
    controls.throttle = !backing && speed < SHUNTING_SPEED ? 1 : 0;
    // In reverse, the nose swings away from the side that is steered to.
    controls.steer = clamp(STEERING_GAIN * steering * (ahead < 0 ? 0 : Math.sign(speed)), -1, 1);
  }
}

function canGoBack({ rules, body, pit }: Kart): boolean {
  return body.animation === null && !pit.choosing && !rules.pace.limited &&
    (rules.forbiddenInputs & INPUT.brake) === 0;
}
