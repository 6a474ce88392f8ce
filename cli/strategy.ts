import type { Command } from "commander";
import type { CompoundInfo } from "../formats/tuning/compounds.ts";
import { TUX_CLASS } from "../formats/tuning/tuning.ts";
import { formatGap, formatTime } from "../lib/numbers.ts";
import { PitPlanner } from "../sim/pits/planner.ts";
import { ModelBuilder } from "../sim/strategy/build-model.ts";
import { measure } from "../sim/strategy/measurements.ts";
import { outlookOf, type RankedPlan } from "../sim/strategy/outlook.ts";
import { drivePlan } from "../sim/strategy/plan-driver.ts";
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

interface StrategyOptions extends SimulationOptions {
  class: string;
  verify?: boolean;
}

/** `simulatedTime` is null if the driver could not finish. */
type Strategy = RankedPlan & { simulatedTime?: number | null };

function verified(setup: StrategySetup, ranked: RankedPlan): Strategy {
  const laps = drivePlan(setup, ranked.plan);
  return { ...ranked, simulatedTime: laps[setup.settings.laps - 1]?.endTime ?? null };
}

function planTable(strategies: readonly Strategy[], compounds: readonly CompoundInfo[]): string[] {
  const simulated = ({ simulatedTime: time }: Strategy): string[] =>
    time === undefined ? [] : [time === null ? "-" : formatTime(time, 1)];
  const checked = strategies[0]?.simulatedTime === undefined ? [] : ["Simulated"];
  return table(
    ["Estimate", ...checked, "Gap", "Start, then each stop's lap"],
    strategies.map((strategy, rank) => [
      formatTime(strategy.time, 1),
      ...simulated(strategy),
      rank === 0 ? "best" : strategy.level ? "level" : formatGap(strategy.gap, 1),
      writePlan(strategy.plan, compounds) +
      (strategy.runsDryOnLap ? ` (runs dry on lap ${strategy.runsDryOnLap})` : ""),
    ]),
  );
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
  const { plans, error, limitations } = outlookOf(builder);
  const strategies = options.verify ? plans.map((plan) => verified(setup, plan)) : plans;
  const notes = limitations.map(({ message }) => message);
  report(command, { ident, laps, style, error, notes, strategies, findings }, () => [
    `${info.name}: ${laps} laps, ${style} style`,
    "",
    ...plans.length > 0
      ? planTable(strategies, builder.compounds)
      : ["No tyre is left to start on."],
    "",
    `Times are estimates. Plans within ${error.toFixed(1)} s are level.`,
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
    .option("--verify", "also drive each plan in the full simulation")
    .action(runStrategy);
}
