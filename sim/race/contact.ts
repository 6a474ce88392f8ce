import { type Curve, curveAt } from "../../formats/tuning/curve.ts";
import { clamp } from "../../lib/maths.ts";
import type { Kart } from "../kart/kart.ts";
import { shoveBody } from "../motion/move.ts";
import { Vector } from "../vector.ts";
import { passBomb } from "./powerups/attachments.ts";
import type { RaceState } from "./state.ts";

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

const normal = new Vector();

function isSolid(kart: Kart): boolean {
  return !kart.ghost && !kart.outOfControl;
}

/** Karts shove each other as frictionless balls, by mass. */
export function collide(race: RaceState, a: Kart, b: Kart): void {
  normal.setDifference(b.body.position, a.body.position);
  const overlap = a.radius + b.radius - normal.length();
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
  shove(a, b, -impulse, closing);
  shove(b, a, impulse, closing);
  passBomb(race, a, b);
  if (closing > HEARD_FROM) {
    race.report({ type: "bump", kart: a, other: b, impact: closing });
  }
}

/** The impulse along the normal, and then the game's sideways push away from the other kart. */
function shove(kart: Kart, other: Kart, impulse: number, closing: number): void {
  const { body, mass } = kart;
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

/** The part of a kart's speed along `direction` that comes from sliding sideways. */
function sliding({ body: { velocity, right } }: Kart, direction: Vector): number {
  return velocity.dot(right) * right.dot(direction);
}

function sidewaysPush(kart: Kart, other: Kart, closing: number): number {
  const masses = clamp(other.mass / kart.mass, MASS_RATIO.low, MASS_RATIO.high);
  const speeds = clamp(Math.abs(other.speed / kart.speed) || 1, SPEED_RATIO.low, SPEED_RATIO.high);
  return PUSH * masses * speeds * clamp(closing / FULL_PUSH_FROM, MIN_PUSH_SHARE, 1);
}
