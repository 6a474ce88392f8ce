// Four sprung rays hold the kart up. Its tilt is not simulated: it follows the ground they find.
import { TICK } from "../tick.ts";
import type { Body } from "./body.ts";
import { WHEELS } from "./chassis.ts";

const SPRING_REST = 0.3;
/** Each wheel's spring and dampers, for each kilogram of the kart. */
const STIFFNESS = 450;
const DAMPING = { compression: 15, relaxation: 35 };
const MAX_SPRING_FORCE = 32_000;
/** With less room than this the chassis itself is on the ground. */
const MIN_CLEARANCE = 0.04;
/** It does not tilt onto ground whose normal is less than this against gravity. */
const STEEPEST_TILT = 0.45;
/** The share of its sideways speed that the kart loses to one gripping wheel in a tick. */
const SIDE_GRIP = 0.355 / 4;
const MAX_DOWNFORCE_SPEED = 35;
/** The share of the way to the ground's tilt, or to level in flight, that it turns in a tick. */
const TILT_RATE = { onGround: 0.3, inFlight: 0.02 };
/** In metres: wheels that are this nearly level with each other tilt it no further. */
const SETTLED = 0.002;

/** One tick of springs, grip, gravity and downforce, on the kart's `footing`. */
export function rideOnWheels(body: Body): void {
  const { touching, gripping, clearance } = body.footing;
  body.grounded = touching === WHEELS;
  body.driven = gripping > 0;
  loadSprings(body);
  pullDown(body);
  if (clearance < MIN_CLEARANCE) stopSinking(body);
  followGround(body);
}

function loadSprings(body: Body): void {
  const { velocity, footing: { heights, normals, grips } } = body;
  const mostLoad = MAX_SPRING_FORCE / body.chassis.mass;
  const { x: speedX, y: speedY, z: speedZ } = velocity;
  let driving = 0, pushX = 0, pushY = 0, pushZ = 0;
  for (let wheel = 0, at = 0; wheel < WHEELS; wheel++, at += 3) {
    const x = normals[at], y = normals[at + 1], z = normals[at + 2];
    const rising = speedX * x + speedY * y + speedZ * z;
    const damper = (rising < 0 ? DAMPING.compression : DAMPING.relaxation) * rising;
    const wanted = STIFFNESS * (SPRING_REST - heights[wheel]) - damper;
    if (wanted <= 0) continue;
    const load = wanted < mostLoad ? wanted : mostLoad;
    driving += grips[wheel];
    pushX += x * load, pushY += y * load, pushZ += z * load;
  }
  velocity.set(speedX + pushX * TICK, speedY + pushY * TICK, speedZ + pushZ * TICK);
  body.driveShare = driving / WHEELS;
}

function pullDown(body: Body): void {
  const { chassis, sky, up, right, velocity, footing: { touching, gripping } } = body;
  const gravity = body.course.track.info.gravity - body.lift;
  const pressed = body.grounded && body.lift <= 0
    ? chassis.downforce * Math.min(Math.abs(body.speed), MAX_DOWNFORCE_SPEED)
    : chassis.freeWheelPull * (WHEELS - touching);
  if (gripping === 0) {
    velocity.addScaled(up, -pressed * TICK).addScaled(sky, -gravity * TICK);
    body.slopeAcceleration = 0;
    return;
  }
  // Gripping tyres hold the kart against a sideways slope, and the owner applies the rest.
  const sideways = body.slideTime > 0 ? 0 : velocity.dot(right) * SIDE_GRIP * gripping;
  velocity.addScaled(up, -(pressed + gravity * sky.dot(up)) * TICK).addScaled(right, -sideways);
  body.slopeAcceleration = -gravity * sky.dot(body.forward);
}

function stopSinking({ position, up, velocity, footing: { clearance, normal } }: Body): void {
  position.addScaled(up, MIN_CLEARANCE - clearance);
  if (velocity.dot(normal) < 0) velocity.flatten(normal);
}

function followGround(body: Body): void {
  const { chassis: { wheelSide, wheelAhead }, up, footing: { heights, normal } } = body;
  if (normal.dot(body.sky) < STEEPEST_TILT) up.mix(body.sky, TILT_RATE.inFlight);
  else if (!body.grounded) up.mix(normal, TILT_RATE.onGround);
  else {
    const across = heights[1] + heights[3] - heights[0] - heights[2];
    const along = heights[2] + heights[3] - heights[0] - heights[1];
    if (Math.abs(across) + Math.abs(along) < SETTLED) return;
    const roll = across / (WHEELS * wheelSide);
    const pitch = along / (WHEELS * wheelAhead);
    up.addScaled(body.right, roll * TILT_RATE.onGround)
      .addScaled(body.forward, pitch * TILT_RATE.onGround);
  }
  body.squareUp();
}
