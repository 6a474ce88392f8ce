// The balancer's jobs, for the shown race or for a round on any track.
import { resolveEvent } from "../../event/event.ts";
import {
  type Balance,
  balance,
  type BalanceOptions,
  sketchRace,
} from "../../sim/balance/balance.ts";
import type { Change } from "../../sim/balance/changes.ts";
import { sharedLives } from "../../sim/balance/shared-lives.ts";
import type { Sketch } from "../../sim/balance/sketch.ts";
import { PitPlanner } from "../../sim/pits/planner.ts";
import type { StrategySetup } from "../../sim/strategy/setup.ts";
import type { Report } from "./question.ts";
import { eventFor, type RoundQuestion } from "./season.ts";
import type { PlanQuestion } from "./strategy.ts";

export type RaceQuestion = PlanQuestion | RoundQuestion;

async function setupFor(question: RaceQuestion): Promise<StrategySetup> {
  const event = "ref" in question
    ? await eventFor(question)
    : resolveEvent(question.spec, question.track);
  return { ...event, planner: new PitPlanner(event.course, event.items), driver: question.driver };
}

export async function balanceRace(
  question: RaceQuestion & BalanceOptions,
  report: Report,
): Promise<Balance> {
  return balance(await setupFor(question), question, report);
}

export async function sketchRound(question: RaceQuestion & BalanceOptions): Promise<Sketch> {
  return sketchRace(await setupFor(question), question);
}

export function chooseLives(
  { sketches, goal, levers }: BalanceOptions & { sketches: Sketch[] },
): Change[] {
  return sharedLives(sketches, goal, levers);
}
