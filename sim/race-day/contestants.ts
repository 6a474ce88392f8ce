// The plans that meet on race day, each driven alone first.
import { type Policy, sectionIndexAt } from "../../formats/policy/policy.ts";
import { hasRule } from "../../formats/policy/vocabulary.ts";
import type { ModelBuilder } from "../strategy/build-model.ts";
import { asDriven } from "../strategy/driven.ts";
import { type Leg, stopLap } from "../strategy/lap-model.ts";
import { LegTimer } from "../strategy/leg-timer.ts";
import type { Outcome } from "../strategy/outlook.ts";
import type { PitSite } from "../strategy/pit-sites.ts";
import { drivePlan } from "../strategy/plan-driver.ts";
import { type Plan, planKey } from "../strategy/plan.ts";
import { predict } from "../strategy/predict.ts";
import { searchPlans } from "../strategy/search.ts";
import { locate } from "../track/place.ts";

/** So many of the best plans race. The rest of the list is too far behind to learn from. */
const LEADERS = 4;

export interface Contestant {
  /** `pace-car` is the best plan if a stop just before a pace car lap costs next to nothing. */
  origin: "leader" | "pace-car" | "own";
  alone: Outcome;
}

/** A lap that begins behind the pace car. */
export interface PaceCarLap {
  /** From 1, like the next. */
  lap: number;
  /** The last on which a stop is made before the limiter closes the pits. Null if there is none. */
  lastStopLap: number | null;
  /** Seconds from one kart's release to the next. */
  gap: number;
  /** Lapped karts get their laps back, while the others wait. */
  unlapping: boolean;
}

export interface Lineup {
  contestants: Contestant[];
  paceCars: PaceCarLap[];
  /** The best plan's mean lap, in seconds. */
  lapTime: number;
  /** The share of racing speed that is left behind the pace car. */
  crawl: number;
  /** Seconds that a stop for tyres loses on an empty track. Null if nobody can stop. */
  stopLoss: number | null;
}

function paceCarSections(policy: Policy, laps: number): Policy["sections"] {
  return policy.sections.filter((section, index) =>
    hasRule(section, "paceCar") && section.startLap > 0 && section.startLap < laps &&
    sectionIndexAt(policy, section.startLap) === index
  );
}

/** The leg that ends with the last visit to the pits that is over the whole row before a line. */
function lastChance(
  { setup: { planner }, measured }: ModelBuilder,
  legs: Leg[],
  line: number,
): number {
  const driveline = planner.course.driveline!;
  const endsPastLine = ({ at, items }: PitSite): boolean =>
    [...items.values()].some((item) =>
      locate(driveline, planner.positions[item].toVec3()).distance / driveline.lapLength < at - 0.5
    );
  return legs.findLastIndex(({ to, stop }, leg) =>
    stop?.tyres.some(Number.isFinite) &&
    to + Number(endsPastLine(measured.sites[leg % measured.sites.length])) < line
  );
}

/** `leaders` have been driven, and are best first. */
export function lineupOf(
  builder: ModelBuilder,
  leaders: readonly Outcome[],
  karts: number,
  own?: Plan | null,
): Lineup {
  const { setup, measured, stats } = builder;
  const model = builder.build();
  const lapTime = leaders[0].time / model.laps;
  const crawl = Math.min(1, stats.pitSpeedLimit * lapTime / measured.pace.distance);
  const sections = paceCarSections(setup.policy, model.laps);
  const cheap = sections.map(({ startLap }) => lastChance(builder, model.legs, startLap));
  const legs = model.legs.map(({ stop, ...leg }, index): Leg => ({
    ...leg,
    stop: stop && cheap.includes(index)
      ? {
        tyres: stop.tyres.map((loss) => loss * crawl),
        tyresAndFuel: stop.tyresAndFuel.map((loss) => loss * crawl),
        fuel: stop.fuel * crawl,
      }
      : stop,
  }));
  const underPaceCar = cheap.some((leg) => leg >= 0)
    ? searchPlans({ ...model, legs }, { bestOnly: true }).plans[0]?.plan
    : undefined;

  const chosen = new Map<string, Contestant>();
  const enter = (origin: Contestant["origin"], plan?: Plan | null): void => {
    if (!plan || chosen.size >= karts || chosen.has(planKey(plan))) return;
    const estimate = predict(new LegTimer(model), plan);
    if ("cause" in estimate) return;
    const alone = leaders.find((one) => planKey(one.plan) === planKey(plan)) ??
      asDriven(builder, estimate, drivePlan(setup, plan));
    if (alone) chosen.set(planKey(plan), { origin, alone });
  };
  enter("leader", leaders[0].plan);
  enter("own", own);
  enter("pace-car", underPaceCar);
  for (const { plan } of leaders.slice(1, LEADERS)) enter("leader", plan);

  const losses = model.legs.flatMap(({ stop }) => stop?.tyres ?? []).filter(Number.isFinite);
  return {
    contestants: [...chosen.values()],
    paceCars: sections.map((section, at) => ({
      lap: section.startLap + 1,
      lastStopLap: cheap[at] < 0 ? null : stopLap(model.legs[cheap[at]]),
      gap: section.paceCarGap,
      unlapping: hasRule(section, "unlapping"),
    })),
    lapTime,
    crawl,
    stopLoss: losses[0] ?? null,
  };
}
