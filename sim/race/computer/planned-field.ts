import { NORMAL_POLICY } from "../../../formats/policy/policy.ts";
import { DEFAULT_RACE_SETTINGS } from "../../../formats/race-settings.ts";
import { TUX_CLASS } from "../../../formats/tuning/tuning.ts";
import type { OnProgress } from "../../on-progress.ts";
import type { DriverChoice } from "../../strategy/setup.ts";
import { type ComputerKart, type EventOptions, plannerFor } from "./field.ts";
import { Strategist, type TyrePlan } from "./strategist.ts";

function driverOf({ model, handicap = 0, style }: ComputerKart): DriverChoice {
  return { kartClass: model?.kartClass ?? TUX_CLASS, handicap, style };
}

/** The same karts with starting tyres and stops. Those of one kind spread over its good plans. */
export function plannedField(
  field: readonly ComputerKart[],
  { course, items = [], tuning, policy = NORMAL_POLICY, settings }: EventOptions,
  onProgress?: OnProgress,
): ComputerKart[] {
  if (field.length === 0) return [];
  const strategist = new Strategist({
    planner: plannerFor(course, items),
    tuning,
    policy,
    settings: { ...DEFAULT_RACE_SETTINGS, ...settings },
    // Its laps are the steadiest, so the fewest samples do.
    driver: driverOf(field.find(({ style }) => style === "smooth") ?? field[0]),
  }, (share) => onProgress?.(share / 2));
  const plansByKind = new Map<string, TyrePlan[]>();
  return field.map((kart, at) => {
    const driver = driverOf(kart);
    const kind = JSON.stringify(driver);
    const [plan, ...others] = plansByKind.get(kind) ?? strategist.goodPlans(driver);
    plansByKind.set(kind, [...others, plan]);
    onProgress?.((1 + (at + 1) / field.length) / 2);
    return { ...kart, ...plan };
  });
}
