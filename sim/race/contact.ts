import { clamp } from "../../formats/maths.ts";
import { type Curve, curveAt } from "../../formats/tuning/curve.ts";
import type { Kart } from "../kart/kart.ts";
import { shoveBody } from "../motion/move.ts";
import { TICK } from "../tick.ts";
import { Vector } from "../vector.ts";
import { passBomb } from "./powerups/attachments.ts";
import { KART_RADIUS_SHARE } from "./powerups/projectile.ts";
import type { Race } from "./race.ts";

/** Against each kart's speed. A collision has the product of the two. */
const RESTITUTION: Curve = [[5, 1], [20, 0.2]];
/** The sideways push after a collision, in N·s, for equal karts that close at full strength. */
const PUSH = 150;
const FULL_PUSH_FROM = 8;
const MIN_PUSH_SHARE = 0.3;
const MASS_RATIO = { low: 0.5, high: 2 };
const SPEED_RATIO = { low: 0.625, high: 1.6 };
/** Karts that overlap part at this many m/s for each metre of it. */
const PARTING_RATE = 6;
const HEARD_FROM = 0.5;
/** Pairs that could touch are listed once in so many ticks. */
const LISTING_TICKS = 8;
const LISTING_MARGIN = 0.5;

function radiusOf({ model }: Kart): number {
  return (model.width + model.length) * KART_RADIUS_SHARE;
}

function isSolid(kart: Kart): boolean {
  return !kart.ghost && !kart.outOfControl;
}

/** Karts shove each other as frictionless balls, by mass. */
export class Contacts {
  readonly #race: Race;
  /** Two karts for each pair. */
  readonly #pairs: Kart[] = [];
  readonly #normal = new Vector();

  constructor(race: Race) {
    this.#race = race;
  }

  step(): void {
    if (this.#race.tick % LISTING_TICKS === 0) this.#listPairs();
    const pairs = this.#pairs;
    for (let at = 0; at < pairs.length; at += 2) this.#collide(pairs[at], pairs[at + 1]);
  }

  #listPairs(): void {
    const { karts } = this.#race;
    this.#pairs.length = 0;
    for (let first = 0; first < karts.length; first++) {
      const a = karts[first];
      for (let second = first + 1; second < karts.length; second++) {
        const b = karts[second];
        const travel = (Math.abs(a.speed) + Math.abs(b.speed)) * LISTING_TICKS * TICK;
        const reach = radiusOf(a) + radiusOf(b) + travel + LISTING_MARGIN;
        if (a.body.position.distanceTo(b.body.position) < reach) this.#pairs.push(a, b);
      }
    }
  }

  #collide(a: Kart, b: Kart): void {
    const normal = this.#normal.setDifference(b.body.position, a.body.position);
    const overlap = radiusOf(a) + radiusOf(b) - normal.length();
    if (overlap <= 0 || !isSolid(a) || !isSolid(b)) return;
    if (normal.flatten(a.body.up).length() === 0) normal.copy(a.body.right);
    normal.normalize();
    const closing = a.body.speed * a.body.forward.dot(normal) + sliding(a, normal) -
      b.body.speed * b.body.forward.dot(normal) - sliding(b, normal);
    const bounce = curveAt(RESTITUTION, Math.abs(a.speed)) *
      curveAt(RESTITUTION, Math.abs(b.speed));
    const change = closing + Math.max(bounce * closing, overlap * PARTING_RATE);
    if (change <= 0) return;
    const impulse = change * a.mass * b.mass / (a.mass + b.mass);
    this.#shove(a, b, -impulse, closing);
    this.#shove(b, a, impulse, closing);
    passBomb(this.#race, a, b);
    if (closing > HEARD_FROM) {
      this.#race.report({ type: "bump", kart: a, other: b, impact: closing });
    }
  }

  /** The impulse along the normal, and then the game's sideways push away from the other kart. */
  #shove(kart: Kart, other: Kart, impulse: number, closing: number): void {
    const { body, mass } = kart;
    const normal = this.#normal;
    const { right } = body;
    const side = (right.dot(normal) < 0 ? -1 : 1) * Math.sign(impulse);
    const aside = closing > HEARD_FROM ? side * sidewaysPush(kart, other, closing) / mass : 0;
    const along = impulse / mass;
    shoveBody(
      body,
      normal.x * along + right.x * aside,
      normal.y * along + right.y * aside,
      normal.z * along + right.z * aside,
    );
  }
}

/** The part of a kart's speed along `direction` that comes from sliding sideways. */
function sliding({ body: { velocity, right } }: Kart, direction: Vector): number {
  return velocity.dot(right) * right.dot(direction);
}

function sidewaysPush(kart: Kart, other: Kart, closing: number): number {
  const masses = clamp(other.mass / kart.mass, MASS_RATIO.low, MASS_RATIO.high);
  const speeds = clamp(Math.abs(other.speed / kart.speed) || 1, SPEED_RATIO.low, SPEED_RATIO.high);
  return PUSH * masses * speeds * clamp(closing / FULL_PUSH_FROM, MIN_PUSH_SHARE, 1);
}
