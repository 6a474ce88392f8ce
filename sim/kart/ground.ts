// What the ground under a kart does to it: slowing, low grip and boost pads.
import type { Surface, Zipper } from "../../formats/track/track.ts";
import type { Kart } from "./kart.ts";
import type { BoostSpec } from "./speed-cap.ts";

const LOW_GRIP_ABOVE = 0.79;
const LOW_GRIP_BELOW = 0.99;
export const PADS_OFF_AT = 0.01;
/** A pad's speed floor from here up is needed to clear a jump, so it is never scaled down. */
const VITAL_FLOOR = 38;

const padBoost: BoostSpec = { speed: 0, gain: 0, force: 0, duration: 0, fadeTime: 0 };

/** Tells the tyres what they are on. */
export function feelGround(kart: Kart): void {
  const { body: { surface }, load, tyres, generation } = kart;
  const fraction = surface === null ? 1 : surface.maxSpeed;
  load.ground = generation.slowGroundWears ? fraction : surface !== null && fraction !== 0 ? 1 : 0;
  tyres.lowGrip = generation.lowGripGround && fraction > LOW_GRIP_ABOVE &&
    fraction < LOW_GRIP_BELOW;
  kart.ground = surface;
}

/** A pad leaves the terrain's slowdown as it was. */
export function reactToGround(kart: Kart): void {
  const { surface } = kart.body;
  if (surface === null || kart.outOfControl) return;
  if (surface.zipper !== null && kart.load.grounded) {
    if (canZip(kart)) boostOn(kart, surface.zipper);
  } else if (surface !== kart.slowedBy) slowOn(kart, surface);
}

/** Zippers and pads do nothing for a kart that is braking or reversing. */
export function canZip({ inputs, speed }: Kart): boolean {
  return !inputs.brake && speed >= 0;
}

function slowOn(kart: Kart, surface: Surface): void {
  const { boosts, generation } = kart;
  const { maxSpeed, slowdownTime } = kart.slowedBy = surface;
  const lowersCap = !generation.lowGripGround || maxSpeed <= LOW_GRIP_ABOVE;
  boosts.terrain.start(lowersCap ? maxSpeed : 1, slowdownTime);
}

function boostOn(kart: Kart, pad: Zipper): void {
  const { zipper, trackzipperfactor: { value: factor } } = kart.stats;
  const floorShare = pad.minSpeed >= VITAL_FLOOR ? 1 : factor > PADS_OFF_AT ? factor : 0;
  kart.speedFloor = Math.max(kart.speedFloor, pad.minSpeed * Math.min(1, floorShare));
  if (factor <= PADS_OFF_AT) return;
  // A negative figure in the material stands for the item zipper's.
  padBoost.speed = factor *
    (pad.maxSpeedIncrease < 0 ? zipper.maxSpeedIncrease : pad.maxSpeedIncrease);
  padBoost.gain = factor * (pad.speedGain < 0 ? zipper.speedGain : pad.speedGain);
  padBoost.force = Math.max(1, factor) * (pad.engineForce < 0 ? zipper.force : pad.engineForce);
  padBoost.duration = pad.duration < 0 ? zipper.duration : pad.duration;
  padBoost.fadeTime = pad.fadeOutTime < 0 ? zipper.fadeOutTime : pad.fadeOutTime;
  const { pad: slot } = kart.boosts;
  const before = slot.ticks;
  kart.boost(slot, padBoost);
  if (slot.ticks > before + 1) kart.report({ type: "boost", kart, source: "pad" });
}
