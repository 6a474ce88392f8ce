import { INPUT } from "../../formats/policy/vocabulary.ts";
import { clamp } from "../../lib/maths.ts";
import type { Kart } from "../kart/kart.ts";

const EVERYTHING = ~0;

/** Turns a kart's `controls` into the `inputs` that the policy and the pace car leave of them. */
export function readInputs(kart: Kart): void {
  const { controls, inputs, rules, outOfControl } = kart;
  const allowed = ~(outOfControl ? EVERYTHING : rules.forbiddenInputs);
  inputs.throttle = outOfControl ? 0 : clamp(controls.throttle, 0, 1) || 0;
  inputs.steer = outOfControl ? 0 : clamp(controls.steer, -1, 1) || 0;
  inputs.brake = controls.brake && (allowed & INPUT.brake) !== 0;
  inputs.nitro = controls.nitro && (allowed & INPUT.nitro) !== 0;
  inputs.skid = controls.skid && (allowed & INPUT.skid) !== 0;
  inputs.lookBack = controls.lookBack && (allowed & INPUT.lookBack) !== 0;
  inputs.fire = controls.fire && (allowed & INPUT.fire) !== 0;
  inputs.rescue = controls.rescue && (allowed & INPUT.rescue) !== 0;
  if (!rules.pace.controlled) return;
  inputs.throttle = rules.pace.braked ? 0 : 1;
  inputs.brake = rules.pace.braked && kart.speed > 0;
}
