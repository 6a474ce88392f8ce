// The forces along a kart's path.
import type { KartStats } from "../../formats/tuning/kart-stats.ts";
import { approach } from "../../lib/maths.ts";
import { TICK } from "../tick.ts";
import type { Kart } from "./kart.ts";
import type { Tyres } from "./tyres.ts";

/** Each of two axles is given the whole force, split between front and rear. */
const AXLES = 2;
/** The game offsets the chassis damping by a force of this times speed and mass. */
const DAMPING_OFFSET = 39.33 / 350;
const REVERSE_FORCE = 2;
const RECOVERY_FORCE = 4;
const BRAKE_FORCE = 4000;
const BRAKE_SPEED_OFFSET = 10;
/** Near a standstill the brakes take at most this share of the speed in a tick. */
const MOST_BRAKED_SHARE = 0.35;
const BRAKE_RAMP_BASE = 0.35;
const PARKING_BRAKE = 20;
const PARKING_BELOW = 5;
/** Per second: how firmly the wheels resist sliding sideways, fitted to recorded turns. */
const SIDE_GRIP = 50;

export function brakePressure(heldSeconds: number, timeToFull: number): number {
  if (heldSeconds === 0) return 0;
  if (heldSeconds >= timeToFull) return 1;
  return Math.min(1, heldSeconds * (BRAKE_RAMP_BASE + (1 - BRAKE_RAMP_BASE) / timeToFull));
}

/** The gear at a speed, from 0. Past the last switch point it is the number of gears. */
function gearAt({ gear, engine }: KartStats, speed: number): number {
  let index = 0;
  const { switchRatio } = gear;
  while (index < switchRatio.length && speed > switchRatio[index] * engine.maxSpeed) index++;
  return index;
}

/** The force at full throttle, in N. */
function engineForce(kart: Kart): number {
  const { stats, boosts } = kart;
  if (boosts.gum.ticks > 0) return 0;
  const { powerIncrease } = stats.gear;
  const gear = gearAt(stats, kart.speed);
  const boost = kart.limited ? 0 : boosts.force;
  const unworn = gear < powerIncrease.length
    ? stats.engine.power * powerIncrease[gear] + boost
    : stats.engine.power + 2 * boost;
  return kart.tyres.force(unworn) * (boosts.nitro.full ? stats.nitro.engineMult : 1) *
    (boosts.electro.full ? stats.electro.engineMult : 1);
}

/** In m/s²: what full throttle in the first gear would give a kart on `tyres`. */
export function pullAtCrawl({ stats, mass }: Kart, tyres: Tyres): number {
  return AXLES * tyres.force(stats.engine.power * (stats.gear.powerIncrease[0] ?? 1)) / mass;
}

function driveForce(kart: Kart): number {
  const { inputs, speed, stats } = kart;
  if (kart.body.engineCut > 0) return 0;
  // Nitro drives the kart even off the throttle.
  const throttle = inputs.throttle === 0 && kart.nitro.burning ? 1 : inputs.throttle;
  if (throttle > 0) {
    const halved = inputs.skid && stats.skid.visualTime === 0 &&
      kart.generation.instantSkidHalvesDrive;
    return throttle * engineForce(kart) * (speed < 0 ? RECOVERY_FORCE : 1) * (halved ? 0.5 : 1);
  }
  const reverses = inputs.brake && speed <= 0 &&
    -speed < stats.engine.maxSpeedReverseRatio * kart.cap;
  return reverses ? -REVERSE_FORCE * engineForce(kart) : 0;
}

/** Signed like the speed. */
function dragForce({ speed, stats, attachment }: Kart): number {
  const { dragCoefficient, dragExponent } = stats.friction;
  const size = Math.abs(speed);
  // The square root is several times quicker than the general power.
  const rise = dragExponent === 1.5 ? Math.sqrt(size) : size && size ** (dragExponent - 1);
  const parachute = attachment.type === "parachute" ? stats.parachute.friction : 1;
  return dragCoefficient * speed * rise * parachute;
}

/** From the engine and the air, in m/s². The chassis damping is not included. */
export function driveAcceleration(kart: Kart): number {
  const { mass, stats, boosts } = kart;
  // An anchor's weight is damped like the rest, but nothing offsets that.
  const offset = DAMPING_OFFSET * kart.speed * (stats.mass.value + kart.tank.realMass);
  const force = driveForce(kart) - dragForce(kart) + offset;
  const penalty = boosts.wall.ticks > 0 ? stats.friction.wallPenaltyEngineMultiplier : 1;
  return AXLES * force * penalty / mass;
}

export function isParking({ inputs, speed, nitro }: Kart): boolean {
  return inputs.throttle === 0 && !inputs.brake && !nitro.burning &&
    Math.abs(speed) < PARKING_BELOW;
}

/** In m/s², at a speed of `size`. Full `strength` is the kart's brake factor. */
export function brakeDeceleration({ mass }: Kart, strength: number, size: number): number {
  return BRAKE_FORCE * strength / (mass * (size + BRAKE_SPEED_OFFSET));
}

/** What is left of a speed after one tick of the brakes and of the tyres' scrub in a turn. */
export function resist(kart: Kart, speed: number, yawRate: number): number {
  const size = Math.abs(speed);
  const scrub = size * yawRate * yawRate / SIDE_GRIP;
  const strength = isParking(kart)
    ? PARKING_BRAKE
    : kart.stats.engine.brakeFactor * kart.load.brakePressure;
  if (strength === 0) return approach(speed, 0, scrub * TICK);
  const brake = brakeDeceleration(kart, strength, size);
  return approach(speed, 0, Math.min(brake * TICK, size * MOST_BRAKED_SHARE) + scrub * TICK);
}
