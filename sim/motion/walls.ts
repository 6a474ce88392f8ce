import type { Instance } from "../../formats/track/track.ts";
import { clamp, lerp } from "../../lib/maths.ts";
import { gapToTriangle, TRIANGLE_SIZE } from "../track/triangle.ts";
import { Vector } from "../vector.ts";
import type { Body } from "./body.ts";
import { SPHERE_HEIGHT } from "./chassis.ts";
import type { LooseObject } from "./loose-object.ts";

/** A contact this much from above is a ceiling, and pushes down rather than sideways. */
const CEILING_LIMIT = 0.7;
/** The share of the speed into a wall that comes back, from slow to fast. */
const REBOUND = { slowSpeed: 5, slow: 0.8, fastSpeed: 20, fast: 0.16 };
/** Gentler contacts are a kart resting against a wall, and no hit. */
const MIN_HIT_SPEED = 0.05;
const PUSH_IMPULSE = 4000;
const PUSH_ENGINE_CUT = 2;
/** A kart's nose sends loose objects this much less to the side than a sphere: fitted to the mod. */
const BLUNTNESS = 0.3;
/** A corner needs one push for each of its walls. */
const MAX_PUSHES = 3;

const centre = new Vector();
const gap = new Vector();
const normal = new Vector();

/** Pushes the kart out of the walls among its nearby triangles, and bounces it off them. */
export function collideWithWalls(body: Body): void {
  if (isClearOfPlanes(body)) return;
  for (let pushes = 0; pushes < MAX_PUSHES; pushes++) {
    if (!pushOutOfDeepest(body)) return;
  }
}

/** The quick test that settles most ticks: neither sphere reaches any nearby triangle's plane. */
function isClearOfPlanes({ nearby, chassis, position, up, forward }: Body): boolean {
  const { triangles, count, mesh: { planes } } = nearby;
  const { wallRadius, sphereOffset } = chassis;
  const x = position.x + up.x * SPHERE_HEIGHT;
  const y = position.y + up.y * SPHERE_HEIGHT;
  const z = position.z + up.z * SPHERE_HEIGHT;
  const { x: aheadX, y: aheadY, z: aheadZ } = forward;
  for (let index = 0; index < count; index++) {
    const at = 4 * triangles[index];
    const middle = planes[at] * x + planes[at + 1] * y + planes[at + 2] * z - planes[at + 3];
    const lean = planes[at] * aheadX + planes[at + 1] * aheadY + planes[at + 2] * aheadZ;
    if (Math.abs(middle) - Math.abs(lean) * sphereOffset < wallRadius) return false;
  }
  return true;
}

function pushOutOfDeepest(body: Body): boolean {
  const { nearby, chassis, up } = body;
  const { corners } = nearby.mesh;
  const floor = body.position.dot(up);
  let nearest = chassis.wallRadius - 1e-6;
  let wall = -1;
  let wallEnd = 0;
  for (let index = 0; index < nearby.count; index++) {
    const at = nearby.triangles[index] * TRIANGLE_SIZE;
    if (isBelow(corners, at, up, floor)) continue;
    for (let end = -1; end <= 1; end += 2) {
      sphereAt(body, end);
      if (nearby.mesh.distanceToPlane(nearby.triangles[index], centre) >= nearest) continue;
      const distance = gapToTriangle(corners, at, centre, gap);
      // What is lower than the floor passes under the kart, and is for the wheels to climb.
      if (!(distance < nearest && distance > 0) || gap.dot(up) > SPHERE_HEIGHT) continue;
      nearest = distance;
      wall = nearby.triangles[index];
      wallEnd = end;
      normal.copy(gap).scale(1 / distance);
    }
  }
  if (wall < 0) return false;
  if (body.driven && normal.dot(up) > -CEILING_LIMIT) normal.flatten(up).normalize();
  body.position.addScaled(normal, chassis.wallRadius - nearest);
  const wallVelocity = nearby.mesh.velocityOf(wall);
  if (wallVelocity) giveWay(body, wallEnd, wallVelocity);
  else bounce(body, wallEnd);
  react(body, wall);
  return true;
}

function isBelow(corners: Float32Array, at: number, up: Vector, level: number): boolean {
  for (let corner = at; corner < at + TRIANGLE_SIZE; corner += 3) {
    const height = corners[corner] * up.x + corners[corner + 1] * up.y + corners[corner + 2] * up.z;
    if (height >= level) return false;
  }
  return true;
}

/** A frictionless impulse at the front (1) or rear (-1) axle, which also turns the kart. */
function bounce(body: Body, end: number): void {
  const closing = closingSpeed(body, end);
  if (closing <= 0) return;
  pushAxle(body, end, (1 + reboundAt(body.velocity.length())) * closing / yieldOf(body, end));
  if (closing <= MIN_HIT_SPEED) return;
  body.wallHit = Math.max(body.wallHit, closing);
  body.ticksSinceWall = 0;
}

/** Objects do not throw a kart back, and the game does not count touching one as a crash. */
function giveWay(body: Body, end: number, wallVelocity: Vector): void {
  const closing = closingSpeed(body, end) + wallVelocity.dot(normal);
  if (closing > 0) pushAxle(body, end, closing / yieldOf(body, end));
}

/** Shares out the push between a kart and a loose object. False if they do not touch. */
export function knock(body: Body, object: LooseObject): boolean {
  const { chassis: { mass, wallRadius }, position } = body;
  const [rear, front] = [-1, 1].map((end) => object.gapTo(sphereAt(body, end), gap));
  const depth = wallRadius - Math.min(rear, front);
  if (depth <= 0) return false;
  const end = rear < front ? -1 : 1;
  const isInside = object.gapTo(sphereAt(body, end), gap) === 0;
  normal.setDifference(centre, isInside ? object.frame.origin : gap).flatten(body.up);
  normal.addScaled(body.right, -BLUNTNESS * normal.dot(body.right)).normalize();
  const closing = closingSpeed(body, end) + object.velocityAt(gap, centre).dot(normal);
  const [ours, theirs] = [yieldOf(body, end) / mass, object.yieldAt(gap, normal)];
  const impulse = Math.max(closing, 0) * (1 + object.looseness.restitution) / (ours + theirs);
  pushAxle(body, end, impulse / mass);
  object.push(gap, normal, -impulse);
  const share = mass / (mass + object.looseness.mass);
  object.frame.origin.addScaled(normal, -depth * share);
  position.addScaled(normal, depth * (1 - share));
  feelEffect(body, object.instance);
  return true;
}

function sphereAt({ position, up, forward, chassis }: Body, end: number): Vector {
  return centre.copy(position).addScaled(up, SPHERE_HEIGHT)
    .addScaled(forward, end * chassis.sphereOffset);
}

function leverOf({ chassis, right }: Body, end: number): number {
  return end * 0.35 * chassis.length * normal.dot(right);
}

/** For each kilogram. */
function inertiaOf({ chassis: { width, length } }: Body): number {
  return (width * width + length * length) / 12;
}

/** Of an axle, against `normal`. */
function closingSpeed(body: Body, end: number): number {
  return -body.velocity.dot(normal) - body.spin * leverOf(body, end);
}

/** How many times as fast as the whole kart an axle gives way along `normal`. */
function yieldOf(body: Body, end: number): number {
  const lever = leverOf(body, end);
  return 1 + lever * lever / inertiaOf(body);
}

function pushAxle(body: Body, end: number, gain: number): void {
  body.velocity.addScaled(normal, gain);
  body.spin += gain * leverOf(body, end) / inertiaOf(body);
}

function reboundAt(speed: number): number {
  const share = (speed - REBOUND.slowSpeed) / (REBOUND.fastSpeed - REBOUND.slowSpeed);
  return lerp(REBOUND.slow, REBOUND.fast, clamp(share, 0, 1));
}

function feelEffect(body: Body, { collision }: Instance): void {
  const effect = collision?.effect;
  if (effect === "reset") body.needsRescue = true;
  else if (effect === "explode" || effect === "flatten") body.touched = effect;
}

function react(body: Body, triangle: number): void {
  const { instance, surface } = body.course.collision.partOf(triangle);
  if (surface.collisionReaction === "reset") body.needsRescue = true;
  else feelEffect(body, instance);
  if (surface.collisionReaction !== "push" || body.engineCut > 0) return;
  gap.copy(body.velocity).flatten(body.up).normalize();
  body.velocity.addScaled(gap, -PUSH_IMPULSE / body.chassis.mass);
  body.engineCut = PUSH_ENGINE_CUT;
}
