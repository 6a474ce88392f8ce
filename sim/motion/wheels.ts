// Four sprung rays hold the kart up. Its tilt is not simulated: it follows the ground they find.
import { clamp } from "../../lib/maths.ts";
import { TICK } from "../tick.ts";
import { Ray } from "../track/collision.ts";
import { Vector } from "../vector.ts";
import type { Body } from "./body.ts";
import { GroundScan, MIDDLE, PROBE_LIFT, WHEELS } from "./ground-scan.ts";

const SPRING_REST = 0.3;
/** Each wheel's spring and dampers, for each kilogram of the kart. */
const STIFFNESS = 450;
const DAMPING = { compression: 15, relaxation: 35 };
const MAX_SPRING_FORCE = 32_000;
/** With less room than this the chassis itself is on the ground. */
const MIN_CLEARANCE = 0.04;
/** Wheels grip where the ground's normal is at least this much against gravity. */
export const GRIP_LIMIT = 0.85;
/** A face whose normal is less than this along the kart's up is a wall, and carries no wheel. */
const GROUND_LIMIT = 0.5;
/** It does not tilt onto ground whose normal is less than this against gravity. */
const STEEPEST_TILT = 0.45;
/** The share of its sideways speed that the kart loses to one gripping wheel in a tick. */
const SIDE_GRIP = 0.355 / 4;
const MAX_DOWNFORCE_SPEED = 35;
/** The share of the way to the ground's tilt, or to level in flight, that it turns in a tick. */
const TILT_RATE = { onGround: 0.3, inFlight: 0.02 };

const ray = new Ray();
const push = new Vector();
const normal = new Vector();
const scan = new GroundScan();
/** The wheels on the ground, with their mean height and normal. The normal is zero in flight. */
const contact = { touching: 0, gripping: 0, clearance: NaN, normal: new Vector() };

/** Finds the ground, and then applies one tick of springs, grip, gravity and downforce. */
export function rideOnWheels(body: Body): void {
  const { velocity, right } = body;
  scan.run(body);
  findTerrain(body);
  const { touching, gripping } = loadSprings(body);
  body.grounded = touching === WHEELS;
  body.driven = gripping > 0;
  pullDown(body, touching);
  if (body.slideTime <= 0) velocity.addScaled(right, -velocity.dot(right) * SIDE_GRIP * gripping);
  if (touching > 0) stopSinking(body);
  followGround(body);
}

/** The ground under the kart's middle gives its material and its gravity, however far below. */
function findTerrain(body: Body): void {
  const { collision } = body.course;
  let triangle = scan.triangles[MIDDLE];
  body.altitude = scan.heights[MIDDLE];
  // A moving object has a material only if it is marked as driveable.
  if (
    triangle >= collision.firstGuest && !collision.partOf(triangle).instance.collision!.driveable
  ) {
    triangle = -1;
  }
  if (triangle < 0) {
    ray.direction.copy(body.up).scale(-1);
    ray.origin.copy(body.position).addScaled(body.up, PROBE_LIFT);
    collision.cast(ray, Infinity, body.nearby.layers);
    triangle = ray.triangle;
    body.altitude = ray.distance - PROBE_LIFT;
  }
  const surface = body.surface = triangle < 0 ? null : collision.partOf(triangle).surface;
  if (surface !== null && surface.hasGravity) body.sky.copy(normalOf(body, triangle));
  else body.sky.set(0, 1, 0);
}

/** On the kart's side of the triangle. */
function normalOf({ course, up }: Body, triangle: number): Vector {
  course.collision.normalOf(triangle, normal);
  return normal.dot(up) < 0 ? normal.scale(-1) : normal;
}

function wheelNormal(body: Body, wheel: number): Vector {
  const { course: { smoothNormals }, up } = body;
  if (smoothNormals === null) return normalOf(body, scan.triangles[wheel]);
  smoothNormals.at(scan.triangles[wheel], scan.us[wheel], scan.vs[wheel], normal);
  return normal.dot(up) < 0 ? normal.scale(-1) : normal;
}

function loadSprings(body: Body): typeof contact {
  const { velocity } = body;
  const isFlat = body.course.smoothNormals === null;
  const { triangles, heights } = scan;
  const mostLoad = MAX_SPRING_FORCE / body.chassis.mass;
  let touching = 0, gripping = 0, driving = 0, clearance = 0;
  let pushX = 0, pushY = 0, pushZ = 0, sumX = 0, sumY = 0, sumZ = 0;
  // Wheels mostly share a triangle, and on a flat one all that follows from its normal.
  let known = -1, x = 0, y = 0, z = 0, damper = 0, carries = false, grips = false;
  for (let wheel = 0; wheel < WHEELS; wheel++) {
    const triangle = triangles[wheel];
    if (triangle < 0) continue;
    if (triangle !== known) {
      ({ x, y, z } = wheelNormal(body, wheel));
      if (isFlat) known = triangle;
      const rising = velocity.dot(normal);
      damper = (rising < 0 ? DAMPING.compression : DAMPING.relaxation) * rising;
      carries = normal.dot(body.up) >= GROUND_LIMIT;
      grips = normal.dot(body.sky) >= GRIP_LIMIT;
    }
    if (!carries) continue;
    const load = clamp(STIFFNESS * (SPRING_REST - heights[wheel]) - damper, 0, mostLoad);
    touching++;
    if (grips) gripping++;
    if (grips && load > 0) driving++;
    clearance += heights[wheel];
    sumX += x, sumY += y, sumZ += z;
    pushX += x * load, pushY += y * load, pushZ += z * load;
  }
  velocity.addScaled(push.set(pushX, pushY, pushZ), TICK);
  body.driveShare = driving / WHEELS;
  contact.normal.set(sumX, sumY, sumZ).normalize();
  contact.touching = touching;
  contact.gripping = gripping;
  contact.clearance = clearance / touching;
  return contact;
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

function stopSinking({ position, up, velocity }: Body): void {
  if (contact.clearance >= MIN_CLEARANCE) return;
  position.addScaled(up, MIN_CLEARANCE - contact.clearance);
  if (velocity.dot(contact.normal) < 0) velocity.flatten(contact.normal);
}

function followGround(body: Body): void {
  const { chassis: { wheelSide, wheelAhead }, up } = body;
  const { heights } = scan;
  if (contact.normal.dot(body.sky) < STEEPEST_TILT) up.mix(body.sky, TILT_RATE.inFlight);
  else if (!body.grounded) up.mix(contact.normal, TILT_RATE.onGround);
  else {
    const roll = (heights[1] + heights[3] - heights[0] - heights[2]) / (WHEELS * wheelSide);
    const pitch = (heights[2] + heights[3] - heights[0] - heights[1]) / (WHEELS * wheelAhead);
    up.addScaled(body.right, roll * TILT_RATE.onGround)
      .addScaled(body.forward, pitch * TILT_RATE.onGround);
  }
  body.squareUp();
}
