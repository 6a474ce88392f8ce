import { approach, clamp } from "../../lib/maths.ts";
import { Aim, isWithin, type Sector } from "../driver/aim.ts";
import type { ComputerDriver } from "../driver/driver.ts";
import type { RacingPilot } from "../driver/racing-pilot.ts";
import type { Kart } from "../kart/kart.ts";
import type { MovingObjects } from "../motion/moving-objects.ts";
import { NEIGHBOURHOOD } from "../race/neighbours.ts";
import type { Pickup } from "../race/pickup.ts";
import type { RaceState } from "../race/state.ts";
import { Vector, ZERO } from "../vector.ts";

const TRAFFIC: Sector = { reach: NEIGHBOURHOOD, halfWidth: 1.6, spread: 0.05 };
const HAZARDS: Sector = { reach: 25, halfWidth: 1.4, spread: 0.04 };
/**
 * The game's AI looks at the nearest prize within `reach` metres and `noticed` radians of its aim,
 * and turns for it within `chased`. With a boost running it notices no more than it would chase.
 */
const PRIZES = { reach: 30, noticed: 0.7, chased: 0.3 };
const AHEAD: Sector = { reach: 25, halfWidth: 8, spread: 1 };
/** In metres, between the line that it drives and a banana. */
const CLEARANCE = 1.7;
/** A kart is in the way when it would be reached within this time. */
const CATCH_SECONDS = 1.5;
const TAILGATING = 3;
const ALONGSIDE = { ahead: 2.5, aside: 2.5 };
/** It keeps `gap` metres from a kart in its path, closing each metre more at `closing` m/s. */
const GIVING_WAY = { halfWidth: 1.2, gap: 2, closing: 2.5, slowest: 4 };
/** It tries its path so many seconds ahead, with a ball this high and large, in metres. */
const OBJECTS = { seconds: [0.3, 0.6, 0.9], height: 0.5, reach: 1.2, slowing: 0.7 };
const MAX_OFFSET = 2.5;
/** Metres by which one decision moves the aim: past an obstacle, and back to the line. */
const SWERVE = 0.9;
const RETURN = 0.3;
const FLICK = { seconds: 0.6, clearance: 1.5, gain: 4 };
/** It passes on the other side rather than go within this of the road's edge. */
const EDGE_MARGIN = 1.5;

/** Chooses how far from its own line a driver aims: round karts and bananas, and towards boxes. */
export class Lane {
  /** In metres, positive to the right. */
  offset = ZERO;
  /** Added to the steering, to miss something that the aim alone would not. */
  flick = ZERO;
  /** In m/s. Karts that lean on each other cannot steer, so the one behind gives way. */
  speedLimit = Infinity;
  /** What it makes straight for, off the racing line. */
  prize: Pickup | null = null;
  readonly #bearing = new Aim();
  readonly #point = new Vector();
  /** How far ahead the nearest thing worth reacting to is, and the move that it calls for. */
  #nearest = Infinity;
  #move = ZERO;

  decide(kart: Kart, race: RaceState, driver: ComputerDriver): void {
    const { racingPilot: pilot, roadAim } = driver;
    this.#nearest = Infinity;
    this.flick = 0;
    this.speedLimit = Infinity;
    const pickups = race.pickups.inSight(kart);
    if (pilot) this.#watchLine(kart, pickups, pilot);
    else this.#watchHazards(kart, pickups);
    if (!kart.ghost) this.#watchKarts(kart, race.neighbours.of(kart));
    const seesObjects = driver.wary && kart.body.surroundings?.areFar === false;
    if (race.objects && seesObjects) this.#watchObjects(kart, race.objects, pilot);
    if (driver.needsSpeed) this.speedLimit = Infinity;
    this.prize = !pilot && roadAim ? this.#choosePrize(kart, pickups, roadAim) : null;
    this.offset = this.#nearest === Infinity
      ? approach(this.offset, 0, RETURN)
      : clamp(this.offset + this.#move, -MAX_OFFSET, MAX_OFFSET);
  }

  #watchKarts(kart: Kart, karts: readonly Kart[]): void {
    const bearing = this.#bearing;
    for (let at = 0; at < karts.length; at++) {
      const other = karts[at];
      if (other.ghost || !bearing.measure(kart, other.body.position)) continue;
      const { ahead, right: aside } = bearing;
      const closing = kart.speed - other.speed;
      if (ahead > 0 && Math.abs(aside) < GIVING_WAY.halfWidth && !other.outOfControl) {
        const limit = other.speed + GIVING_WAY.closing * (ahead - GIVING_WAY.gap);
        this.speedLimit = clamp(limit, GIVING_WAY.slowest, this.speedLimit);
      }
      if (
        isWithin(bearing, TRAFFIC) && closing > 0 && ahead < TAILGATING + closing * CATCH_SECONDS
      ) {
        this.#dodge(kart, closing);
      } else if (Math.abs(ahead) < ALONGSIDE.ahead && Math.abs(aside) < ALONGSIDE.aside) {
        this.#react(0);
      }
    }
  }

  /** Steers round what will be in its path as it gets there, or else lets that go by. */
  #watchObjects(kart: Kart, objects: MovingObjects, pilot: RacingPilot | null): void {
    const { body, speed } = kart;
    const point = this.#point;
    const blocks = (seconds: number, aside: number): boolean => {
      if (pilot) pilot.cursor.pointAhead(speed * seconds, point);
      else point.copy(body.position).addScaled(body.forward, speed * seconds);
      point.addScaled(body.right, aside).addScaled(body.up, OBJECTS.height);
      return objects.blocks(point, OBJECTS.reach, seconds) !== null;
    };
    const own = pilot ? this.offset : 0;
    const seconds = OBJECTS.seconds.find((seconds) => blocks(seconds, own));
    if (seconds === undefined) return;
    const towardsMiddle = (body.place?.sideways ?? 0) > 0 ? -1 : 1;
    const side = [towardsMiddle, -towardsMiddle]
      .find((side) => !blocks(seconds, own + side * MAX_OFFSET));
    if (side === undefined) this.speedLimit = Math.max(GIVING_WAY.slowest, OBJECTS.slowing * speed);
    else {
      if (pilot) pilot.mustShift = true;
      this.#bearing.ahead = speed * seconds;
      this.#react(side * SWERVE);
    }
  }

  #watchHazards(kart: Kart, pickups: readonly Pickup[]): void {
    const bearing = this.#bearing;
    const bend = kart.yawRate / Math.max(kart.speed, 1);
    for (let at = 0; at < pickups.length; at++) {
      const pickup = pickups[at];
      if (!bearing.measure(kart, pickup.position) || !pickup.present) continue;
      // In a bend, what matters is how far it is from the kart's arc.
      bearing.right -= bend * bearing.ahead * bearing.ahead / 2;
      if (!isPrize(pickup, kart) && isWithin(bearing, HAZARDS)) this.#dodge(kart, kart.speed);
    }
  }

  #choosePrize(kart: Kart, pickups: readonly Pickup[], roadAim: Vector): Pickup | null {
    const { position } = kart.body;
    const bearing = this.#bearing.at(kart, roadAim);
    const aimAngle = Math.atan2(bearing.right, bearing.ahead);
    const noticed = kart.cap > kart.stats.engine.maxSpeed || kart.skid.level > 0
      ? PRIZES.chased
      : PRIZES.noticed;
    let reach = Math.min(PRIZES.reach, roadAim.distanceTo(position));
    let prize = null;
    for (const pickup of pickups) {
      const gap = pickup.position.distanceTo(position);
      if (gap >= reach || !pickup.present || !isPrize(pickup, kart)) continue;
      if (!bearing.measure(kart, pickup.position)) continue;
      const angle = Math.abs(Math.atan2(bearing.right, bearing.ahead) - aimAngle);
      if (angle > noticed) continue;
      reach = gap;
      prize = angle < PRIZES.chased ? pickup : null;
    }
    // Whatever is in the way comes first.
    return this.#nearest < reach ? null : prize;
  }

  /** On the racing line it knows where it will be. The nearest hazard comes before any prize. */
  #watchLine(kart: Kart, pickups: readonly Pickup[], pilot: RacingPilot): void {
    const bearing = this.#bearing;
    pilot.mustShift = false;
    for (const pickup of pickups) {
      const { position } = pickup;
      if (!pickup.present || !bearing.measure(kart, position) || !isWithin(bearing, AHEAD)) {
        continue;
      }
      const aside = pilot.sideOfLine(position);
      if (isPrize(pickup, kart)) {
        const isWorthIt = !pilot.mustShift && Math.abs(aside) < MAX_OFFSET && pilot.isOnStraight;
        if (isWorthIt) this.#react(aside - this.offset);
      } else if (Math.min(Math.abs(aside), Math.abs(aside - this.offset)) < CLEARANCE) {
        if (!pilot.mustShift) this.#nearest = Infinity;
        pilot.mustShift = true;
        this.#react(pilot.shiftPast(position, CLEARANCE) - this.offset);
      }
    }
  }

  #dodge(kart: Kart, closing: number): void {
    const { ahead, right: aside } = this.#bearing;
    const side = this.#wayRound(kart);
    this.#react(side * SWERVE);
    if (ahead > closing * FLICK.seconds) return;
    const run = kart.speed * ahead / closing;
    const curvature = 2 * Math.max(0, FLICK.clearance + side * aside) / (run * run);
    this.flick = side * Math.min(1, FLICK.gain * curvature / kart.curvature(kart.speed) || 0);
  }

  #react(move: number): void {
    if (this.#bearing.ahead >= this.#nearest) return;
    this.#nearest = this.#bearing.ahead;
    this.#move = move;
  }

  /** +1 to pass on the right of what was last measured, and -1 on its left. */
  #wayRound({ body: { place } }: Kart): number {
    const { right: aside } = this.#bearing;
    const side = aside > 0 ? -1 : 1;
    if (place === null) return side;
    const room = place.node.width / 2 - side * (place.sideways + aside);
    return room < EDGE_MARGIN ? -side : side;
  }
}

function isPrize(pickup: Pickup, { attachment }: Kart): boolean {
  if (pickup.isGum) return attachment.type === "gum-shield";
  return pickup.kind !== "banana" && pickup.kind !== "tyre-change";
}
