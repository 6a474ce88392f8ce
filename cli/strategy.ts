import { type Command, Option } from "commander";
import { spread, type Workers } from "../editor/jobs.ts";
import { runRaceDay } from "../editor/run-race-day.ts";
import type { RaceDayQuestion } from "../editor/worker/strategy.ts";
import { type CompoundInfo, compoundLabel } from "../formats/tuning/compounds.ts";
import { TUX_CLASS } from "../formats/tuning/tuning.ts";
import { formatGap } from "../lib/numbers.ts";
import { InputError } from "../lib/problem.ts";
import { counted } from "../lib/words.ts";
import { PitPlanner } from "../sim/pits/planner.ts";
import type { Chances } from "../sim/race-day/chances.ts";
import { lineupOf } from "../sim/race-day/contestants.ts";
import type { Crowd } from "../sim/race-day/field-race.ts";
import { chanceText } from "../sim/race-day/wording.ts";
import { AS_THE_COMPUTER, ModelBuilder } from "../sim/strategy/build-model.ts";
import { drivenOutlook, rankDrives } from "../sim/strategy/driven.ts";
import { LegTimer } from "../sim/strategy/leg-timer.ts";
import { measure } from "../sim/strategy/measurements.ts";
import { type Outlook, outlookOf, totalText } from "../sim/strategy/outlook.ts";
import { type Plan, readPlan, writePlan } from "../sim/strategy/plan.ts";
import { explain, predict } from "../sim/strategy/predict.ts";
import { DEFAULT_DRIVER, type StrategySetup } from "../sim/strategy/setup.ts";
import { report, table } from "./output.ts";
import { type RaceDay, raceDayJson, raceDayLines, withRaceDayOptions } from "./race-day.ts";
import {
  findClass,
  openEvent,
  setsOption,
  type SimulationOptions,
  withSimulationOptions,
} from "./simulation-options.ts";
import { withWorkers } from "./workers.ts";

interface StrategyOptions extends SimulationOptions, Crowd {
  class: string;
  estimate?: boolean;
  raceDay?: boolean;
  plan?: string;
}

/** A worker compiles the simulation and finds the routes anew, which pays from this many laps. */
const WORTH_SPREADING = 400;

async function driven(
  workers: Workers,
  builder: ModelBuilder,
  question: RaceDayQuestion,
  spreadAnyway = false,
): Promise<Outlook> {
  const outlook = outlookOf(builder);
  const { contenders, laps } = outlook;
  if (!spreadAnyway && contenders.length * laps < WORTH_SPREADING) {
    return drivenOutlook(builder, outlook);
  }
  const inputs = contenders.map(({ plan }) => ({ ...question, plan }));
  return rankDrives(builder, outlook, await spread(workers, "drive", inputs));
}

function ownPlan(builder: ModelBuilder, text: string): Plan {
  const plan = readPlan(text, builder.compounds);
  const estimate = predict(new LegTimer(builder.build()), plan);
  if (!("cause" in estimate)) return plan;
  throw new InputError({ file: "plan", message: explain(estimate, builder.stats.compounds) });
}

/** Null if no plan was driven to the finish. On a terminal, it says how far it has got. */
async function raced(
  workers: Workers,
  builder: ModelBuilder,
  question: RaceDayQuestion,
  { driven, plans }: Outlook,
): Promise<RaceDay | null> {
  if (!driven) return null;
  const lineup = lineupOf(builder, plans, question.crowd.karts, question.own);
  const onChances = (chances: Chances): void => {
    if (!Deno.stderr.isTerminal()) return;
    const wins = chances.plans.map(chanceText).join(", ");
    console.error(`After ${counted(chances.fullRaces, "race")}: ${wins}`);
  };
  return { lineup, chances: await runRaceDay(workers, question, lineup, { onChances }) };
}

function planTable(outlook: Outlook, compounds: readonly CompoundInfo[]): string[] {
  return table(
    [outlook.driven ? "Driven" : "Estimate", "Gap", "Start, then each stop's lap"],
    outlook.plans.map((one, rank) => [
      totalText(one, outlook),
      rank === 0 ? "best" : formatGap(one.gap, 1) + (one.level ? " level" : ""),
      writePlan(one.plan, compounds) +
      (one.runsDryOnLap ? ` (runs dry on lap ${one.runsDryOnLap})` : "") +
      (one.driven?.asPlanned === false
        ? ` (driven as ${writePlan({ ...one.plan, stops: one.stops }, compounds)})`
        : ""),
    ]),
  );
}

function compoundLine({ compounds }: Outlook, known: readonly CompoundInfo[]): string {
  const gaps = compounds.map(({ gap }, at) =>
    `${compoundLabel(known[at])} ${gap === null ? "none" : gap ? formatGap(gap, 1) : "wins"}`
  );
  return `Best plan with over half its laps on: ${gaps.join(", ")}.`;
}

async function runStrategy(
  name: string,
  options: StrategyOptions,
  command: Command,
): Promise<void> {
  const event = await openEvent(name, options, command);
  if (!event) return;
  const { track: { ident, info }, settings: { laps }, findings } = event;
  const { style = DEFAULT_DRIVER.style, handicap } = options;
  const setup: StrategySetup = {
    ...event,
    planner: new PitPlanner(event.course, event.items),
    driver: { kartClass: findClass(event.tuning, options.class), handicap, style },
  };
  const builder = new ModelBuilder(setup, measure(setup));
  const { karts, paceSpread, mistakes, items, seed } = options;
  const question: RaceDayQuestion = {
    ...event.question,
    driver: setup.driver,
    factors: AS_THE_COMPUTER,
    crowd: { karts, paceSpread, mistakes, items },
    own: options.plan === undefined ? null : ownPlan(builder, options.plan),
    seed,
  };
  const { outlook, day } = await withWorkers(async (workers) => {
    if (options.estimate) return { outlook: outlookOf(builder), day: null };
    const outlook = await driven(workers, builder, question, options.raceDay);
    return { outlook, day: options.raceDay && await raced(workers, builder, question, outlook) };
  });
  const { plans, error, range, limitations } = outlook;
  const strategies = plans.map((one) => ({ ...one, simulatedTime: one.driven && one.time }));
  const compounds = outlook.compounds.map(({ compound, gap }) => ({ compound, gap }));
  const notes = limitations.map(({ message }) => message);
  const json = { ident, laps, style, error, range, notes, strategies, compounds, findings };
  const raceDay = day ? raceDayJson(day, builder.compounds) : undefined;
  report(command, { ...json, raceDay }, () => [
    `${info.name}: ${laps} laps, ${style} style`,
    "",
    ...plans.length > 0
      ? [...planTable(outlook, builder.compounds), "", compoundLine(outlook, builder.compounds)]
      : ["No tyre is left to start on.", ""],
    `Times are ${
      outlook.driven ? "driven in the full simulation by" : "estimates for"
    } one kart alone. ` +
    `Plans within ${error.toFixed(1)} s are level.`,
    ...notes,
    ...builder.measured.sites.length === 0 ? ["`place --auto` suggests a row of pits."] : [],
    ...day ? ["", ...raceDayLines(day, builder.compounds)] : [],
  ]);
}

export function addStrategyCommand(program: Command): void {
  withRaceDayOptions(withSimulationOptions(program.command("strategy")))
    .description("rank the best pit plans for a race")
    .option("--policy <file-or-string>", "the race's item policy")
    .option("--class <name>", "the kart's class", TUX_CLASS)
    .addOption(setsOption())
    .option("--allow-cheat", "plan with the CHEAT tyre too")
    .addOption(
      new Option("--estimate", "rank by the quick estimates, without driving the plans").conflicts(
        "raceDay",
      ),
    )
    .addOption(new Option("--verify").hideHelp())
    .action(runStrategy);
}
