// Holds an event against a goal: by the lap model's estimates, and then by driving the plans.
import { isCheat } from "../../formats/tuning/compounds.ts";
import type { LapRecord } from "../kart/logbook.ts";
import type { ModelBuilder } from "../strategy/build-model.ts";
import { canBeDriven, rankDrives } from "../strategy/driven.ts";
import { type Outlook, outlookOf, type RankedPlan } from "../strategy/outlook.ts";
import { drivePlan } from "../strategy/plan-driver.ts";
import { planKey } from "../strategy/plan.ts";
import { lapsByCompound } from "../strategy/predict.ts";
import { type Goal, Judge, mixOf, shortfallOf, type Standing } from "./goal.ts";

/** A plan whose estimate is within this many of the model's errors of the best may really win. */
const THREAT_ERRORS = 1.5;

export interface Verdict {
  builder: ModelBuilder;
  outlook: Outlook;
  standing: Standing;
  /** The winner and the plans that count towards the goal, best first. */
  plans: RankedPlan[];
}

/** Judges the plans that the Strategy page lists, so that it shows what was promised. */
export function verdictOf(
  builder: ModelBuilder,
  goal: Goal,
  outlook = outlookOf(builder),
): Verdict {
  const { compounds } = builder;
  const judge = new Judge(goal, compounds.map((compound) => !isCheat(compound)));
  const [least, most] = goal.stops ?? [0, Infinity];
  const judged = outlook.plans.map((plan) => {
    const lapsOn = lapsByCompound(plan.stints);
    const mix = mixOf(compounds.map(({ id }) => lapsOn.get(id) ?? 0), outlook.laps);
    const stops = plan.stints.length - 1;
    judge.add(plan.time, mix, false, stops);
    return { plan, mix: stops >= least && stops <= most ? mix : -1 };
  });
  const standing = judge.standing();
  const counted = standing.mixes.map((mix) => judged.find((one) => one.mix === mix)!.plan);
  const plans = [...new Set([...outlook.plans.slice(0, 1), ...counted])];
  return { builder, outlook, standing, plans };
}

/** Drives the plans that count and, if those meet the goal, every other that might beat them. */
export function proved(estimate: Verdict, goal: Goal): Verdict {
  const { builder, outlook } = estimate;
  if (!canBeDriven(builder.factors)) return estimate;
  const drives = new Map<string, LapRecord[]>();
  const afterDriving = (plans: Outlook["contenders"]): Verdict => {
    for (const { plan } of plans) {
      if (!drives.has(planKey(plan))) drives.set(planKey(plan), drivePlan(builder.setup, plan));
    }
    const contenders = outlook.contenders.filter(({ plan }) => drives.has(planKey(plan)));
    const laps = contenders.map(({ plan }) => drives.get(planKey(plan))!);
    const ranked = rankDrives(builder, { ...outlook, contenders }, laps);
    return verdictOf(builder, goal, ranked.driven ? ranked : { ...ranked, plans: [] });
  };
  const first = afterDriving(estimate.plans);
  if (shortfallOf(first.standing, goal) > 0) return first;
  const threat = estimate.standing.time + THREAT_ERRORS * outlook.error;
  return afterDriving(outlook.contenders.filter(({ time }) => time <= threat));
}
