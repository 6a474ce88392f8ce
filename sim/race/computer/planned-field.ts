import { NORMAL_POLICY } from "../../../formats/policy/policy.ts";
import { DEFAULT_RACE_SETTINGS } from "../../../formats/race-settings.ts";
import { TUX_CLASS } from "../../../formats/tuning/tuning.ts";
import type { OnProgress } from "../../on-progress.ts";
import { PitPlanner } from "../../pits/planner.ts";
import { ModelBuilder } from "../../strategy/build-model.ts";
import { measure } from "../../strategy/measurements.ts";
import { callsOf } from "../../strategy/plan-driver.ts";
import { searchPlans } from "../../strategy/search.ts";
import type { StrategySetup } from "../../strategy/setup.ts";
import type { ComputerKart, EventOptions } from "./field.ts";

/** Karts of one kind spread over the plans that are within this share of the best one's time. */
const WORTH_TRYING = 0.02;

type Tyres = Pick<ComputerKart, "compound" | "calls">;

/**
 * The same karts with starting tyres and stops from the strategy search. Each kind of kart and
 * driver is measured once, which takes about a second.
 */
export function plannedField(
  field: readonly ComputerKart[],
  { course, items = [], tuning, policy = NORMAL_POLICY, settings }: EventOptions,
  onProgress?: OnProgress,
): ComputerKart[] {
  const planner = new PitPlanner(course, items);
  const event = { planner, tuning, policy, settings: { ...DEFAULT_RACE_SETTINGS, ...settings } };
  const plansByKind = new Map<string, Tyres[]>();
  return field.map((kart, at) => {
    const { model, handicap = 0, style } = kart;
    const driver = { kartClass: model?.kartClass ?? TUX_CLASS, handicap, style };
    const kind = JSON.stringify(driver);
    const [plan, ...others] = plansByKind.get(kind) ?? goodPlans({ ...event, driver });
    plansByKind.set(kind, [...others, plan]);
    onProgress?.((at + 1) / field.length);
    return { ...kart, ...plan };
  });
}

/** Best first. Where the search finds nothing, the kart takes any set that it may, and stays out. */
function goodPlans(setup: StrategySetup): Tyres[] {
  const measured = measure(setup);
  const { plans } = searchPlans(new ModelBuilder(setup, measured).build());
  if (plans.length === 0) return [{ compound: 0, calls: [] }];
  return plans.filter(({ time }) => time <= plans[0].time * (1 + WORTH_TRYING)).map(({ plan }) => ({
    compound: plan.startCompound,
    calls: callsOf(plan, measured.sites, setup.planner),
  }));
}
