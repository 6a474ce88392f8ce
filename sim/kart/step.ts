// One tick of one kart, in the game's order: `prepareKart`, then items, then `moveKart`.
import { INPUT } from "../../formats/policy/vocabulary.ts";
import { clamp, lerp } from "../../lib/maths.ts";
import { moveBody } from "../motion/move.ts";
import { TICK, toTicks } from "../tick.ts";
import { type Controls, idleControls } from "./controls.ts";
import { brakePressure, driveAcceleration, isParking, resist } from "./engine.ts";
import { feelGround, reactToGround } from "./ground.ts";
import type { Kart } from "./kart.ts";
import { FUEL_STEP } from "./pit-stop.ts";
import { steerKart } from "./steering.ts";

/** The share of a change in steering that the heading takes up in a tick, fitted to recorded turns. */
const YAW_RESPONSE = 0.23;
const AT_REST_BELOW = 0.2;
const CRASH_PAUSE_TICKS = toTicks(2);
/** With `game-engine-speed-uncap`, the cap holds only under a slowdown stronger than this. */
const UNCAPPED_FROM = 0.98;

const IDLE = idleControls();
const KEYS = ["brake", "nitro", "skid", "lookBack", "fire", "rescue"] as const;

/** The speed and ground that the driver and the rest of this tick go by. */
export function senseKart(kart: Kart): void {
  const { body, load } = kart;
  const still = Math.abs(body.speed) < AT_REST_BELOW || body.animation === "rescue";
  load.speed = kart.speed = still ? 0 : body.speed;
  load.grounded = kart.grounded;
  if (body.surface !== kart.ground) feelGround(kart);
}

/** Pedals, steering, wear and the cap. */
export function prepareKart(kart: Kart): void {
  const { inputs, load, boosts, stats, pit } = kart;
  kart.nitro.step(inputs.nitro && !pit.choosing, load.grounded, boosts.nitro, stats);
  kart.brakeTime = inputs.brake && kart.speed > 0 ? kart.brakeTime + TICK : 0;
  load.brakePressure = brakePressure(kart.brakeTime, stats.engine.timeFullBrake);
  load.throttle = inputs.throttle;
  load.zipper = boosts.zipper.active;
  kart.acceleration = kart.pushTicks > 0 ? 0 : driveAcceleration(kart);
  steerKart(kart);
  if (pit.choosing) refuel(kart);
  kart.tyres.use(load, kart.tank, stats);
  updateCap(kart);
  reactToGround(kart);
}

function refuel(kart: Kart): void {
  const { pit, tank } = kart;
  if (pit.ticks > 0) return pit.choose(kart.inputs.nitro, tank.capacity);
  const carriesOver = kart.generation.fuelChoiceCarriesOver;
  const chosen = pit.closePump(tank.stats.stopRate, carriesOver ? FUEL_STEP * tank.capacity : 0);
  if (carriesOver) pit.choose(kart.inputs.nitro, tank.capacity);
  const litres = Math.min(chosen, tank.capacity - tank.litres);
  tank.setLitres(tank.litres + chosen);
  kart.log.addFuel(litres, chosen, pit.secondsLeft);
  kart.report({ type: "refuelled", kart, litres, chosen });
  if (pit.ticks === 0) kart.report({ type: "stop-over", kart });
}

function updateCap(kart: Kart): void {
  const { pit } = kart;
  kart.boosts.age();
  const stopEnds = pit.ticks > 0 && --pit.ticks === 0;
  kart.cap = kart.currentCap();
  if (!stopEnds) return;
  if (!kart.limited) kart.cap *= kart.stats.tyres.pitSpeedFraction;
  if (!pit.choosing) kart.report({ type: "stop-over", kart });
}

/** The game moves the kart first, and only then applies the wheels' forces and the cap. */
export function moveKart(kart: Kart): void {
  const { body, boosts } = kart;
  kart.yawRate = lerp(kart.yawRate, kart.speed * kart.wheelAngle / kart.wheelbase, YAW_RESPONSE);
  if (kart.pushTicks > 0) {
    kart.pushTicks--;
    kart.yawRate = 0;
  }
  const steered = kart.yawRate + kart.skid.exitRate;
  const yawRate = boosts.gum.ticks > 0 ? steered + kart.gumTwist : steered;
  moveBody(
    body,
    kart.stunTicks > 0 ? 0 : (yawRate + kart.extraYawRate) * TICK,
    kart.skid.exitRate * TICK,
  );
  if (kart.stunTicks > 0) body.speed = 0;
  else if (body.driven) body.speed = speedAfterForces(kart, steered);
  kart.speedFloor = 0;
  if (kart.crashTicks > 0) kart.crashTicks--;
  if (body.wallHit > 0 && kart.crashTicks === 0) crash(kart);
}

function speedAfterForces(kart: Kart, yawRate: number): number {
  const { body, cap, speedFloor } = kart;
  if (kart.speed === 0 && speedFloor === 0 && isParking(kart)) return 0;
  const damped = kart.load.grounded ? body.speed * kart.damping : body.speed;
  const pushed = damped + (kart.acceleration * body.driveShare + body.slopeAcceleration) * TICK;
  const speed = resist(kart, pushed, yawRate);
  if (speedFloor > 0 && speed < speedFloor) return speedFloor;
  if (!body.grounded || Math.abs(speed) <= cap || isUncapped(kart)) return speed;
  return Math.sign(speed) * Math.max(cap, speedFloor);
}

function isUncapped({ stats, boosts, limited }: Kart): boolean {
  return stats.friction.gameEngineSpeedUncap && boosts.slow >= UNCAPPED_FROM && !limited;
}

function crash(kart: Kart): void {
  const { wallPenaltyTime, wallPenaltyFadeInTime, wallPenaltySlowdownFraction } =
    kart.stats.friction;
  kart.crashTicks = CRASH_PAUSE_TICKS;
  kart.tyres.crash(kart.generation.crashFollowsWear ? Math.min(1, kart.load.wearMultiplier) : 1);
  if (toTicks(wallPenaltyTime) > 0) {
    kart.boosts.wall.start(wallPenaltySlowdownFraction, wallPenaltyFadeInTime, wallPenaltyTime);
  }
  kart.log.tally.wallHits++;
  kart.report({ type: "wall", kart, impact: kart.body.wallHit });
}

/** Turns a kart's `controls` into the `inputs` that the policy and the pace car leave of them. */
export function readInputs(kart: Kart): void {
  const { controls, inputs, rules, outOfControl } = kart;
  inputs.throttle = clamp(controls.throttle, 0, 1) || 0;
  inputs.steer = clamp(controls.steer, -1, 1) || 0;
  inputs.brake = controls.brake;
  inputs.nitro = controls.nitro;
  inputs.skid = controls.skid;
  inputs.lookBack = controls.lookBack;
  inputs.fire = controls.fire;
  inputs.rescue = controls.rescue;
  if (outOfControl) Object.assign(inputs, IDLE);
  else if (rules.forbiddenInputs !== 0) forbid(inputs, rules.forbiddenInputs);
  if (!rules.pace.controlled) return;
  inputs.throttle = rules.pace.braked ? 0 : 1;
  inputs.brake = rules.pace.braked && kart.speed > 0;
}

function forbid(inputs: Controls, forbidden: number): void {
  for (const key of KEYS) if (forbidden & INPUT[key]) inputs[key] = false;
}
