import { type Command, Option } from "commander";
import { spread } from "../editor/jobs.ts";
import type { PlanQuestion } from "../editor/worker/strategy.ts";
import { type CompoundInfo, compoundLabel } from "../formats/tuning/compounds.ts";
import { TUX_CLASS } from "../formats/tuning/tuning.ts";
import { formatGap } from "../lib/numbers.ts";
import { PitPlanner } from "../sim/pits/planner.ts";
import { AS_THE_COMPUTER, ModelBuilder } from "../sim/strategy/build-model.ts";
import { drivenOutlook, rankDrives } from "../sim/strategy/driven.ts";
import { measure } from "../sim/strategy/measurements.ts";
import { type Outlook, outlookOf, totalText } from "../sim/strategy/outlook.ts";
import { writePlan } from "../sim/strategy/plan.ts";
import { DEFAULT_DRIVER, type StrategySetup } from "../sim/strategy/setup.ts";
import { report, table } from "./output.ts";
import {
  findClass,
  openEvent,
  setsOption,
  type SimulationOptions,
  withSimulationOptions,
} from "./simulation-options.ts";
import { withWorkers } from "./workers.ts";

interface StrategyOptions extends SimulationOptions {
  class: string;
  estimate?: boolean;
}

/** A worker compiles the simulation and finds the routes anew, which pays from this many laps. */
const WORTH_SPREADING = 400;

async function driven(
  builder: ModelBuilder,
  outlook: Outlook,
  question: PlanQuestion,
): Promise<Outlook> {
  const { contenders, laps } = outlook;
  if (contenders.length * laps < WORTH_SPREADING) return drivenOutlook(builder, outlook);
  const inputs = contenders.map(({ plan }) => ({ ...question, plan }));
  return rankDrives(builder, outlook, await withWorkers((all) => spread(all, "drive", inputs)));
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
  const question = { ...event.question, driver: setup.driver, factors: AS_THE_COMPUTER };
  const estimated = outlookOf(builder);
  const outlook = options.estimate ? estimated : await driven(builder, estimated, question);
  const { plans, error, range, limitations } = outlook;
  const strategies = plans.map((one) => ({ ...one, simulatedTime: one.driven && one.time }));
  const compounds = outlook.compounds.map(({ compound, gap }) => ({ compound, gap }));
  const notes = limitations.map(({ message }) => message);
  const json = { ident, laps, style, error, range, notes, strategies, compounds, findings };
  report(command, json, () => [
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
  ]);
}

export function addStrategyCommand(program: Command): void {
  withSimulationOptions(program.command("strategy"))
    .description("rank the best pit plans for a race")
    .option("--policy <file-or-string>", "the race's item policy")
    .option("--class <name>", "the kart's class", TUX_CLASS)
    .addOption(setsOption())
    .option("--allow-cheat", "plan with the CHEAT tyre too")
    .option("--estimate", "rank by the quick estimates, without driving the plans")
    .addOption(new Option("--verify").hideHelp())
    .action(runStrategy);
}
