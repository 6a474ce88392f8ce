// Karts that touch rebound by mass, and the game then pushes them apart sideways.
// PUSH.impulse, SKIN and ABSORBED are fitted to the contacts in tests/race/scenes.ts.
import { type Curve, curveAt } from "../../formats/tuning/curve.ts";
import { clamp, length2, lerp } from "../../lib/maths.ts";
import type { Kart } from "../kart/kart.ts";
import { shoveBody } from "../motion/move.ts";
import { toTicks } from "../tick.ts";
import { Vector } from "../vector.ts";
import { passBomb } from "./powerups/attachments.ts";
import type { RaceState } from "./state.ts";

/** Against each kart's speed. A collision has the product of the two. */
const RESTITUTION: Curve = [[5, 1], [20, 0.2]];
/** The push, in N·s and seconds, between equal karts that meet at `fullFrom` m/s or more. */
const PUSH = { impulse: 80, seconds: 0.1, fullFrom: 8 };
/** What is left of its force and of its length between karts that only lean on each other. */
const LEANING = { force: 0.375, time: 0.6875 };
const MASS_RATIO = { low: 0.5, high: 2 };
const SPEED_RATIO = { low: 0.625, high: 1.6 };
/** A kart is a box whose corners are cut off, by these shares of its width and length. */
const BEVEL = { width: 0.5, length: 0.3 };
/** In metres: boxes this near count as touching, and stop each other after `give` more. */
const SKIN = { reach: 0.1, give: 0.04 };
/** In m/s: this much of a rebound is lost. */
const ABSORBED = 1.2;
/** Karts that overlap part at this many m/s for each metre of it. */
const PARTING_RATE = 6;
const HEARD_FROM = 0.5;

const offset = new Vector();
const normal = new Vector();

function isSolid(kart: Kart): boolean {
  return !kart.ghost && !kart.outOfControl;
}

export function collide(race: RaceState, a: Kart, b: Kart): void {
  const overlap = isSolid(a) && isSolid(b) ? overlapOf(a, b) : 0;
  if (overlap <= 0) return;
  const closing = speedAlong(a, normal) - speedAlong(b, normal);
  const bounce = curveAt(RESTITUTION, Math.abs(a.speed)) *
    curveAt(RESTITUTION, Math.abs(b.speed));
  const change = overlap < SKIN.give ? 0 : Math.max(
    0,
    closing + Math.max(bounce * closing - ABSORBED, (overlap - SKIN.give) * PARTING_RATE),
  );
  const impulse = change * a.mass * b.mass / (a.mass + b.mass);
  shove(a, normal, -impulse);
  shove(b, normal, impulse);
  pushAside(a, b);
  pushAside(b, a);
  passBomb(race, a, b);
  if (closing > HEARD_FROM) race.report({ type: "bump", kart: a, other: b, impact: closing });
}

/** In metres, and 0 or less if they are apart. It leaves the way out for `b` in `normal`. */
function overlapOf(a: Kart, b: Kart): number {
  const { position, right, forward, up } = a.body;
  offset.setDifference(b.body.position, position);
  const cos = Math.abs(b.body.forward.dot(forward));
  const sin = Math.abs(b.body.forward.dot(right));
  const width =
    (a.model.width + cos * b.model.width + sin * (1 - BEVEL.length) * b.model.length) / 2 +
    SKIN.reach;
  const length = (a.model.length + cos * b.model.length + sin * b.model.width) / 2 + SKIN.reach;
  const aside = offset.dot(right);
  const ahead = offset.dot(forward);
  const atSide = width - Math.abs(aside);
  const atEnd = length - Math.abs(ahead);
  if (atSide <= 0 || atEnd <= 0 || Math.abs(offset.dot(up)) > width) return 0;
  const cut = { x: BEVEL.length * length, z: BEVEL.width * width };
  const atCorner = (atSide * cut.x + atEnd * cut.z - cut.x * cut.z) / length2(cut.x, cut.z);
  const overlap = Math.min(atSide, atEnd, atCorner);
  const x = overlap === atEnd ? 0 : cut.x;
  const z = overlap === atSide ? 0 : cut.z;
  normal.copy(right).scale(aside < 0 ? -x : x).addScaled(forward, ahead < 0 ? -z : z).normalize();
  return overlap;
}

function speedAlong(
  { body: { speed, forward, velocity, right } }: Kart,
  direction: Vector,
): number {
  return speed * forward.dot(direction) + velocity.dot(right) * right.dot(direction);
}

function shove({ body, mass }: Kart, { x, y, z }: Vector, impulse: number): void {
  shoveBody(body, x * impulse / mass, y * impulse / mass, z * impulse / mass);
}

/** A kart is pushed again as soon as its last push is over, so leaning on another costs speed. */
function pushAside(kart: Kart, other: Kart): void {
  if (kart.pushTicks > 0) return;
  const { position, velocity, right } = kart.body;
  const masses = clamp(other.mass / kart.mass, MASS_RATIO.low, MASS_RATIO.high);
  const speeds = clamp(Math.abs(other.speed / kart.speed) || 1, SPEED_RATIO.low, SPEED_RATIO.high);
  const violence = Math.min(1, velocity.distanceTo(other.body.velocity) / PUSH.fullFrom);
  const time = lerp(LEANING.time, 1, violence);
  const side = offset.setDifference(position, other.body.position).dot(right) < 0 ? -1 : 1;
  shove(
    kart,
    right,
    side * PUSH.impulse * masses * speeds * lerp(LEANING.force, 1, violence) * time,
  );
  kart.pushTicks = toTicks(PUSH.seconds * time);
}
