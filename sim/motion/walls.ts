import { clamp, lerp } from "../../lib/maths.ts";
import { gapToTriangle, TRIANGLE_SIZE } from "../track/triangle.ts";
import { Vector } from "../vector.ts";
import type { Body } from "./body.ts";

/** The centres of the kart's two spheres are this far above its floor. */
const SPHERE_HEIGHT = 0.2;
/** A contact this much from above is a ceiling, and pushes down rather than sideways. */
const CEILING_LIMIT = 0.7;
/** The share of the speed into a wall that comes back, from slow to fast. */
const REBOUND = { slowSpeed: 5, slow: 0.8, fastSpeed: 20, fast: 0.16 };
/** Gentler contacts are a kart resting against a wall, and no hit. */
const MIN_HIT_SPEED = 0.05;
const PUSH_IMPULSE = 4000;
const PUSH_ENGINE_CUT = 2;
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
      centre.copy(body.position).addScaled(up, SPHERE_HEIGHT)
        .addScaled(body.forward, end * chassis.sphereOffset);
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
  bounce(body, wallEnd);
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
  const { chassis: { width, length }, velocity } = body;
  const lever = end * 0.35 * length * normal.dot(body.right);
  const closing = -velocity.dot(normal) - body.spin * lever;
  if (closing <= 0) return;
  const inertia = (width * width + length * length) / 12;
  const impulse = (1 + reboundAt(velocity.length())) * closing / (1 + lever * lever / inertia);
  velocity.addScaled(normal, impulse);
  body.spin += impulse * lever / inertia;
  if (closing > MIN_HIT_SPEED) body.wallHit = Math.max(body.wallHit, closing);
}

function reboundAt(speed: number): number {
  const share = (speed - REBOUND.slowSpeed) / (REBOUND.fastSpeed - REBOUND.slowSpeed);
  return lerp(REBOUND.slow, REBOUND.fast, clamp(share, 0, 1));
}

function react(body: Body, triangle: number): void {
  const { instance, surface } = body.course.collision.partOf(triangle);
  const effect = instance.collision?.effect;
  if (effect === "reset" || surface.collisionReaction === "reset") body.needsRescue = true;
  else if (effect === "explode" || effect === "flatten") body.touched = effect;
  if (surface.collisionReaction !== "push" || body.engineCut > 0) return;
  gap.copy(body.velocity).flatten(body.up).normalize();
  body.velocity.addScaled(gap, -PUSH_IMPULSE / body.chassis.mass);
  body.engineCut = PUSH_ENGINE_CUT;
}
