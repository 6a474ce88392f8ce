// The strategy's jobs. They share a thread, which keeps whatever a change has left valid.
import { resolveEvent } from "../../event/event.ts";
import type { Run } from "../../formats/run-log.ts";
import { isPitItem } from "../../formats/track/items.ts";
import type { LapRecord } from "../../sim/kart/logbook.ts";
import { PitPlanner } from "../../sim/pits/planner.ts";
import { type Chances, chancesOf } from "../../sim/race-day/chances.ts";
import { type Lineup, lineupOf } from "../../sim/race-day/contestants.ts";
import { type Crowd, type FieldRace, raceField } from "../../sim/race-day/field-race.ts";
import type { RaceItem } from "../../sim/race/pickup.ts";
import { type DriverFactors, ModelBuilder } from "../../sim/strategy/build-model.ts";
import { asDriven, rankDrives } from "../../sim/strategy/driven.ts";
import { fitRun, type RunFit } from "../../sim/strategy/fit-run.ts";
import { LegTimer } from "../../sim/strategy/leg-timer.ts";
import {
  forcesLongStints,
  measure,
  type Measurements,
  measurePace,
  pitTimeOf,
} from "../../sim/strategy/measurements.ts";
import { type Outcome, type Outlook, outlookOf } from "../../sim/strategy/outlook.ts";
import { drivePlan } from "../../sim/strategy/plan-driver.ts";
import type { Plan } from "../../sim/strategy/plan.ts";
import { type Impossible, predict, type Prediction } from "../../sim/strategy/predict.ts";
import {
  alwaysForbidden,
  type DriverChoice,
  racingCompounds,
  statsOf,
  type StrategySetup,
} from "../../sim/strategy/setup.ts";
import { type WinnerMap, winnerMap } from "../../sim/strategy/winner-map.ts";
import type { EventQuestion, Report } from "./question.ts";

export interface PlanQuestion extends EventQuestion {
  driver: DriverChoice;
  factors: DriverFactors;
}

export interface RaceDayQuestion extends PlanQuestion {
  crowd: Crowd;
  /** The user's plan, which races too. */
  own: Plan | null;
  seed: number;
}

export interface Planned {
  outlook: Outlook;
  /** What has changed since the sample laps. Other curves and lives leave those laps right. */
  changed: "kart" | "response" | null;
}

/** The share of a first answer's time that goes to the sample laps. */
const MEASURING = 0.6;
/** The names, in a kart's stats, of what only decides how the tyres respond to wear. */
const RESPONSE = /^(?:curves|name|shortName|hue)$|Life|Transfer|Constant/;

let routes: { key: string; planner: PitPlanner } | undefined;
let measured: { key: string; text: string; kart: string; measurements: Measurements } | undefined;

function shapesRoutes(item: RaceItem): boolean {
  return isPitItem(item) || item.kind === "banana";
}

function setupOf({ spec, track, driver }: PlanQuestion): StrategySetup & { items: RaceItem[] } {
  const event = resolveEvent(spec, track);
  const items = event.items.filter(shapesRoutes)
    .map(({ kind, position, drop, compound, stopTime }) => ({
      kind,
      position,
      drop,
      compound,
      stopTime,
    }));
  const key = JSON.stringify(items);
  if (routes?.key !== key || routes.planner.course !== event.course) {
    routes = { key, planner: new PitPlanner(event.course, items) };
    measured = undefined;
  }
  const others = event.items.filter((item) => !shapesRoutes(item));
  return { ...event, items: [...items, ...others], planner: routes.planner, driver };
}

/** All that the measurements depend on, apart from the routes and the tuning's numbers. */
function measurementKey(setup: StrategySetup): string {
  const { policy, settings: { difficulty, fuelMode }, driver } = setup;
  const rules = [alwaysForbidden(policy), [...new Set(policy.sections.map(pitTimeOf))].sort()];
  const compounds = racingCompounds(statsOf(setup)).map(({ id }) => id);
  return JSON.stringify([
    difficulty,
    fuelMode,
    driver,
    rules,
    compounds,
    forcesLongStints(setup),
  ]);
}

function kartKey(setup: StrategySetup): string {
  return JSON.stringify(statsOf(setup), (name, value) => RESPONSE.test(name) ? undefined : value);
}

/** Laps that were measured under an earlier tuning are used again, unless `afresh`. */
function builderFor(question: PlanQuestion, report?: Report, afresh = false): ModelBuilder {
  const setup = setupOf(question);
  const [key, { text }] = [measurementKey(setup), setup.tuning];
  if (measured?.key !== key || (afresh && measured.text !== text)) {
    const pace = measurePace(setup, (done) => report?.(MEASURING * done));
    measured = { key, text, kart: kartKey(setup), measurements: measure(setup, pace) };
  }
  return new ModelBuilder(setup, measured.measurements, question.factors);
}

export function plan(question: PlanQuestion & { afresh: boolean }, report: Report): Planned {
  const builder = builderFor(question, report, question.afresh);
  const { kart, text } = measured!;
  return {
    outlook: outlookOf(builder, (done) => report(MEASURING + (1 - MEASURING) * done)),
    changed: kart !== kartKey(builder.setup)
      ? "kart"
      : text !== builder.setup.tuning.text
      ? "response"
      : null,
  };
}

export function predictPlan(question: PlanQuestion & { plan: Plan }): Prediction | Impossible {
  return predict(new LegTimer(builderFor(question).build()), question.plan);
}

export function drive(question: PlanQuestion & { plan: Plan }): LapRecord[] {
  return drivePlan(setupOf(question), question.plan);
}

/** `drives` are those of the outlook's contenders. */
export function rank(
  question: PlanQuestion & { outlook: Outlook; drives: LapRecord[][] },
): Outlook {
  return rankDrives(builderFor(question), question.outlook, question.drives);
}

export function compareDrive(
  question: PlanQuestion & { estimate: Prediction; laps: LapRecord[] },
): Outcome | null {
  return asDriven(builderFor(question), question.estimate, question.laps);
}

export function lineup(question: RaceDayQuestion & { leaders: Outcome[] }): Lineup {
  return lineupOf(builderFor(question), question.leaders, question.crowd.karts, question.own);
}

export function fieldRace(
  question: RaceDayQuestion & { plans: Plan[]; lapTime: number },
): FieldRace {
  return raceField(setupOf(question), question, question.crowd, question.seed);
}

export function chances({ lineup, races }: { lineup: Lineup; races: FieldRace[] }): Chances {
  return chancesOf(lineup, races);
}

export function map(question: PlanQuestion): WinnerMap {
  return winnerMap(builderFor(question));
}

export function fit(question: PlanQuestion & { run: Run }): RunFit {
  return fitRun(builderFor(question), question.run);
}
