import { RULE } from "../../formats/policy/vocabulary.ts";
import { driveAlone } from "../driver/drive-laps.ts";
import { createDriver } from "../driver/driver.ts";
import type { LapRecord } from "../kart/logbook.ts";
import { createRace } from "../race/race.ts";
import { planDriver } from "./plan-driver.ts";
import type { Plan } from "./plan.ts";
import { kartOf, statsOf, type StrategySetup } from "./setup.ts";

/**
 * The full simulation driving a plan, alone, without items or pace car, as the lap model assumes.
 * There are fewer laps than the race has if the driver could not finish.
 */
export function drivePlan(setup: StrategySetup, plan: Plan): LapRecord[] {
  const { planner, tuning, settings, driver: choice } = setup;
  const sections = setup.policy.sections.map((section) => ({
    ...section,
    rules: section.rules & RULE.pitTime,
  }));
  const driver = planDriver(plan, createDriver(choice), planner, statsOf(setup));
  return driveAlone(createRace({
    course: planner.course,
    items: planner.items,
    powerups: false,
    tuning,
    settings,
    policy: { sections },
    entrants: [{ ...kartOf(choice, plan.startCompound), driver }],
  }));
}
