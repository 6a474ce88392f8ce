// Four sprung rays hold the kart up. Its tilt is not simulated: it follows the ground they find.
import { TICK } from "../tick.ts";
import { Ray } from "../track/collision.ts";
import { rayDistance, TRIANGLE_SIZE, triangleNormal } from "../track/triangle.ts";
import { Vector } from "../vector.ts";
import type { Body } from "./body.ts";

/** Rays start this far above the kart's floor, so that a hard landing cannot pass them. */
const RAY_LIFT = 0.3;
const SPRING_REST = 0.3;
/** A wheel touches ground that is within this of the floor. */
const WHEEL_REACH = 0.59;
/** Each wheel's spring and dampers, for each kilogram of the kart. */
const STIFFNESS = 450;
const DAMPING = { compression: 15, relaxation: 35 };
const MAX_SPRING_FORCE = 32_000;
/** With less room than this the chassis itself is on the ground. */
const MIN_CLEARANCE = 0.04;
/** Wheels grip where the ground's normal is at least this much against gravity. */
const GRIP_LIMIT = 0.85;
/** A face whose normal is less than this along the kart's up is a wall, and carries no wheel. */
const GROUND_LIMIT = 0.5;
/** The share of its sideways speed that the kart loses to one gripping wheel in a tick. */
const SIDE_GRIP = 0.355 / 4;
const MAX_DOWNFORCE_SPEED = 35;
/** The share of the way to the ground's tilt, or to level in flight, that it turns in a tick. */
const TILT_RATE = { onGround: 0.3, inFlight: 0.02 };
/** Where the wheels are, as shares of the kart's width and length: all inside its wall spheres. */
const WHEEL_SIDE = 0.35;
const WHEEL_AHEAD = 0.3;
const WHEELS = 4;

const ray = new Ray();
const push = new Vector();
const groundNormal = new Vector();
const tilt = new Vector();

/** Finds the ground under the kart's middle, which gives its material and its gravity. */
export function findTerrain(body: Body): void {
  const { collision, kartLayers } = body.course;
  ray.direction.copy(body.up).scale(-1);
  ray.origin.copy(body.position).addScaled(body.up, RAY_LIFT);
  const found = castNearby(body) || collision.cast(ray, Infinity, kartLayers);
  const surface = found ? collision.partOf(ray.triangle).surface : null;
  body.surface = surface;
  body.altitude = ray.distance - RAY_LIFT;
  if (surface !== null && surface.hasGravity) body.sky.copy(ray.normal);
  else body.sky.set(0, 1, 0);
}

/** One tick of springs, grip, gravity and downforce. */
export function rideOnWheels(body: Body): void {
  const { chassis, up, velocity } = body;
  const side = WHEEL_SIDE * chassis.width;
  const ahead = WHEEL_AHEAD * chassis.length;
  let touching = 0, gripping = 0, clearance = 0, roll = 0, pitch = 0;
  push.set(0, 0, 0);
  groundNormal.set(0, 0, 0);
  ray.direction.copy(up).scale(-1);
  for (let wheel = 0; wheel < WHEELS; wheel++) {
    const right = (wheel & 1) * 2 - 1;
    const front = (wheel & 2) - 1;
    ray.origin.copy(body.position).addScaled(up, RAY_LIFT).addScaled(body.right, right * side)
      .addScaled(body.forward, front * ahead);
    if (!castNearby(body) || ray.normal.dot(up) < GROUND_LIMIT) continue;
    const height = ray.distance - RAY_LIFT;
    touching++;
    if (ray.normal.dot(body.sky) >= GRIP_LIMIT) gripping++;
    clearance += height;
    roll += right * height;
    pitch += front * height;
    groundNormal.addScaled(ray.normal, 1);
    push.addScaled(ray.normal, springAcceleration(body, height));
  }
  body.grounded = touching === WHEELS;
  body.driven = gripping > 0;
  velocity.addScaled(push, TICK);
  pullDown(body, touching);
  if (body.slideTime <= 0) {
    velocity.addScaled(body.right, -velocity.dot(body.right) * SIDE_GRIP * gripping);
  }
  if (touching === 0) return tiltTowards(body, body.sky, TILT_RATE.inFlight);
  groundNormal.normalize();
  stopSinking(body, clearance / touching);
  if (!body.grounded) return tiltTowards(body, groundNormal, TILT_RATE.onGround);
  tilt.copy(up).addScaled(body.right, roll / (WHEELS * side))
    .addScaled(body.forward, pitch / (WHEELS * ahead));
  tiltTowards(body, tilt, TILT_RATE.onGround);
}

function castNearby({ nearby }: Body): boolean {
  const { corners } = nearby.mesh;
  ray.triangle = -1;
  ray.distance = RAY_LIFT + WHEEL_REACH;
  for (let at = 0; at < nearby.count; at++) {
    const triangle = nearby.triangles[at];
    const distance = rayDistance(corners, triangle * TRIANGLE_SIZE, ray.origin, ray.direction);
    if (distance >= ray.distance) continue;
    ray.distance = distance;
    ray.triangle = triangle;
  }
  if (ray.triangle < 0) return false;
  triangleNormal(corners, ray.triangle * TRIANGLE_SIZE, ray.normal);
  if (ray.normal.dot(ray.direction) > 0) ray.normal.scale(-1);
  return true;
}

function springAcceleration(body: Body, height: number): number {
  const rising = body.velocity.dot(ray.normal);
  const damping = rising < 0 ? DAMPING.compression : DAMPING.relaxation;
  const acceleration = STIFFNESS * (SPRING_REST - height) - damping * rising;
  return Math.min(Math.max(acceleration, 0), MAX_SPRING_FORCE / body.chassis.mass);
}

function pullDown(body: Body, touching: number): void {
  const { chassis, sky, up, velocity } = body;
  const gravity = body.course.track.info.gravity - body.lift;
  const pressed = body.grounded && body.lift <= 0
    ? chassis.downforce * Math.min(Math.abs(body.speed), MAX_DOWNFORCE_SPEED)
    : chassis.freeWheelPull * (WHEELS - touching);
  velocity.addScaled(up, -pressed * TICK);
  // Gripping tyres hold the kart against a sideways slope, and the owner applies the rest.
  if (body.driven) velocity.addScaled(up, -gravity * sky.dot(up) * TICK);
  else velocity.addScaled(sky, -gravity * TICK);
  body.slopeAcceleration = body.driven ? -gravity * sky.dot(body.forward) : 0;
}

function stopSinking(body: Body, clearance: number): void {
  if (clearance >= MIN_CLEARANCE) return;
  body.position.addScaled(body.up, MIN_CLEARANCE - clearance);
  if (body.velocity.dot(groundNormal) < 0) body.velocity.flatten(groundNormal);
}

function tiltTowards(body: Body, normal: Vector, share: number): void {
  body.up.mix(normal, share);
  body.squareUp();
}
