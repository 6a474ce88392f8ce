import { radians } from "../../lib/maths.ts";
import { TICK } from "../tick.ts";
import type { Body } from "./body.ts";
import { CannonShot } from "./cannon.ts";
import { findFooting } from "./footing.ts";
import { followsOpenRoad } from "./open-road.ts";
import { collideWithWalls } from "./walls.ts";
import { rideOnWheels } from "./wheels.ts";

/** The share of a wall's spin that is left after each tick. */
const SPIN_KEPT = 0.77;
const MIN_SPIN = 1e-3;
/** A tick's move is cut into pieces of at most this share of the wall radius. */
const MAX_STRIDE = 0.8;
const MAX_STRIDES = 16;
/** With no ground below, a kart is lost this far under the track or from its quad. */
const LOST = { below: 17, away: 25 };
const OVERTURNED = { alignment: Math.cos(radians(60)), speed: 3 };
const SHOVE_SLIDE_TIME = 0.1;

/**
 * Moves a kart for one tick at its `speed`, after turning it right by `turn` radians. `twist` is
 * the part of that which does not come from the wheels, so the path follows it a little late.
 */
export function moveBody(body: Body, turn: number, twist = 0): void {
  body.wallHit = 0;
  body.ticksSinceWall++;
  body.touched = null;
  if (body.script) {
    if (!body.script.advance(body)) body.script = null;
    return;
  }
  if (body.driven) steerAndDrive(body, turn, twist);
  if (body.spin !== 0) applySpin(body);
  travel(body);
  rideOnWheels(body);
  readSpeed(body);
  if (body.slideTime > 0) body.slideTime = Math.max(body.slideTime - TICK, 0);
  if (body.engineCut > 0) body.engineCut = Math.max(body.engineCut - TICK, 0);
  const cannon = body.progress.follow(body);
  if (cannon?.flight && cannon.wall) body.script = new CannonShot(body, cannon.wall, cannon.flight);
  else if (isStranded(body)) body.needsRescue = true;
}

/** Adds a velocity from outside, such as another kart's. The tyres let go for a moment. */
export function shoveBody(body: Body, x: number, y: number, z: number): void {
  if (body.script) return;
  if (body.driven) steerAndDrive(body, 0, 0);
  body.velocity.set(body.velocity.x + x, body.velocity.y + y, body.velocity.z + z);
  body.slideTime = SHOVE_SLIDE_TIME;
  readSpeed(body);
}

/** The velocity turns with the kart: the speed that a turn costs is the owner's to take off. */
function steerAndDrive(body: Body, turn: number, twist: number): void {
  const { velocity, forward, right, up, speed } = body;
  const sideways = velocity.dot(right) - speed * twist;
  const upwards = velocity.dot(up);
  rotate(body, turn);
  velocity.x = forward.x * speed + right.x * sideways + up.x * upwards;
  velocity.y = forward.y * speed + right.y * sideways + up.y * upwards;
  velocity.z = forward.z * speed + right.z * sideways + up.z * upwards;
}

function applySpin(body: Body): void {
  rotate(body, body.spin * TICK);
  body.spin = Math.abs(body.spin) < MIN_SPIN ? 0 : body.spin * SPIN_KEPT;
}

function rotate({ forward, right }: Body, angle: number): void {
  // Series for the sine and cosine: exact enough for one tick, and the same on every engine.
  const squared = angle * angle;
  const sin = angle - angle * squared * (1 / 6);
  const cos = 1 - squared * (1 / 2 - squared * (1 / 24));
  const { x, y, z } = forward;
  forward.x = x * cos + right.x * sin;
  forward.y = y * cos + right.y * sin;
  forward.z = z * cos + right.z * sin;
  right.x = right.x * cos - x * sin;
  right.y = right.y * cos - y * sin;
  right.z = right.z * cos - z * sin;
}

/** Moves it as far as walls allow, and finds its footing there. */
function travel(body: Body): void {
  const { chassis, position, velocity } = body;
  const seconds = body.grounded ? TICK * chassis.travelShare : TICK;
  const needed = velocity.length() * seconds / (MAX_STRIDE * chassis.wallRadius);
  const strides = needed > 1 ? Math.min(Math.ceil(needed), MAX_STRIDES) : 1;
  for (let stride = 0; stride < strides; stride++) {
    position.addScaled(velocity, seconds / strides);
    if (strides === 1 && followsOpenRoad(body)) return;
    body.nearby.gather(position, chassis.reach);
    if (body.surroundings !== null) body.surroundings.meet(body);
    collideWithWalls(body);
  }
  body.footing.ticksLeft = 0;
  findFooting(body);
}

function readSpeed(body: Body): void {
  const ahead = body.velocity.dot(body.forward);
  body.speed = body.driven ? ahead : (ahead < 0 ? -1 : 1) * body.velocity.length();
}

function isStranded(body: Body): boolean {
  const { course, place, position, surface, up } = body;
  if (surface === null) {
    if (position.y < course.collision.tree.bottom - LOST.below) return true;
    return place !== null && position.distanceTo(place.node.middle) > LOST.away;
  }
  if (surface.reset && body.grounded) return true;
  if (!place || Math.abs(body.speed) >= OVERTURNED.speed) return false;
  const [x, y, z] = place.node.normal;
  return course.track.info.autoRescue && !surface.hasGravity &&
    up.x * x + up.y * y + up.z * z < OVERTURNED.alignment;
}
