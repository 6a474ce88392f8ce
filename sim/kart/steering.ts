import { approach } from "../../lib/maths.ts";
import { shoveBody } from "../motion/move.ts";
import { TICK } from "../tick.ts";
import type { Kart } from "./kart.ts";

/** The tyres are given this share of the curvature that the steering asks for. */
const WEAR_CURVATURE = 0.872281;

/** Smooths the steering, runs the skid and sets the wheel angle. */
export function steerKart(kart: Kart): void {
  const { skid, load, inputs, speed, stats } = kart;
  smoothSteering(kart);
  const wasIdle = skid.state === "idle";
  skid.step(inputs, kart.steer, speed, load.grounded);
  if (wasIdle && skid.state === "skidding") jump(kart);
  if (skid.earned > 0) giveSkidBonus(kart, skid.earned - 1);
  slowWhileSkidding(kart);

  const asked = skid.steering * availableCurvature(kart);
  load.curvature = WEAR_CURVATURE * Math.abs(asked);
  load.skidding = skid.factor > 1 || (skid.retro && inputs.brake && inputs.throttle === 0);
  load.skidLevel = skid.level;
  kart.wheelAngle = kart.tank.steering(kart.tyres.steering(asked * kart.wheelbase)) *
    (1 + load.brakePressure * (stats.turn.brakeMultiplier - 1));
}

function smoothSteering(kart: Kart): void {
  const { steer, inputs, stats: { turn } } = kart;
  if (inputs.steer === steer) return;
  const returning = (inputs.steer - steer) * steer < 0;
  const time = returning ? turn.timeResetSteer : kart.steerTime.at(Math.abs(steer));
  kart.steer = time > 0 ? approach(steer, inputs.steer, TICK / time) : inputs.steer;
}

/** Below the skid's minimum speed the game turns the curve over, so slowing no longer tightens. */
function availableCurvature(kart: Kart): number {
  const { speed, skid, stats } = kart;
  const lock = kart.lockCurvature(speed);
  if (skid.state !== "skidding" || speed >= stats.skid.minSpeed || lock === 0) return lock;
  return kart.lockCurvature(stats.skid.minSpeed) ** 2 / lock;
}

/** The hop is only drawn, unless the tuning gives it a real time in the air. */
function jump({ body, stats, load }: Kart): void {
  const rise = body.course.track.info.gravity * stats.skid.physicalJumpTime / 2;
  if (rise > 0 && load.grounded) {
    shoveBody(body, body.up.x * rise, body.up.y * rise, body.up.z * rise);
  }
}

function giveSkidBonus(kart: Kart, index: number): void {
  const { bonusSpeed, bonusForce, bonusTime, fadeOutTime } = kart.stats.skid;
  const { skids } = kart.boosts;
  const speed = bonusSpeed[index] ?? 0;
  kart.boost(skids[Math.min(index, skids.length - 1)], {
    speed,
    gain: speed / 2,
    force: bonusForce[index] ?? 0,
    duration: bonusTime[index] ?? 0,
    fadeTime: fadeOutTime[index] ?? 0,
  });
  kart.report({ type: "boost", kart, source: "skid" });
}

function slowWhileSkidding({ skid, boosts, stats }: Kart): void {
  const { slowdown, fadeIn, fadeOut } = stats.skid;
  if (slowdown < 1 && skid.state === "skidding") {
    boosts.skidding.start(slowdown, fadeIn, fadeOut + 3 * TICK);
  }
}
