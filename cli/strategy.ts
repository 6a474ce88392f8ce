import type { Command } from "commander";
import { DEFAULT_RACE_SETTINGS } from "../formats/race-settings.ts";
import type { CompoundInfo } from "../formats/tuning/compounds.ts";
import { TUX_CLASS } from "../formats/tuning/tuning.ts";
import { LIMITS } from "../lib/limits.ts";
import { formatGap, formatTime } from "../lib/numbers.ts";
import { PitPlanner } from "../sim/pits/planner.ts";
import { ModelBuilder } from "../sim/strategy/build-model.ts";
import { measure } from "../sim/strategy/measurements.ts";
import { outlookOf, type RankedPlan } from "../sim/strategy/outlook.ts";
import { drivePlan } from "../sim/strategy/plan-driver.ts";
import { writePlan } from "../sim/strategy/plan.ts";
import { DEFAULT_DRIVER, type StrategySetup } from "../sim/strategy/setup.ts";
import { openPolicy } from "./open-policy.ts";
import { report, table } from "./output.ts";
import {
  findClass,
  openSimulation,
  setsOption,
  type SimulationOptions,
  withSimulationOptions,
} from "./simulation-options.ts";

interface StrategyOptions extends SimulationOptions {
  policy?: string;
  class: string;
  sets?: number[];
  allowCheat?: boolean;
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
  const policy = openPolicy(options.policy);
  const { course, tuning, items, settings } = await openSimulation(name, options, command);
  const { ident, info } = course.track;
  const { style = DEFAULT_DRIVER.style, handicap, sets: allocation = [] } = options;
  const laps = options.laps ?? Math.min(info.defaultLaps, LIMITS.laps);
  const setup: StrategySetup = {
    planner: new PitPlanner(course, items),
    tuning,
    policy,
    settings: {
      ...DEFAULT_RACE_SETTINGS,
      ...settings,
      laps,
      allocation,
      banCheat: !options.allowCheat,
    },
    driver: { kartClass: findClass(tuning, options.class), handicap, style },
  };
  const builder = new ModelBuilder(setup, measure(setup));
  const { plans, error, limitations } = outlookOf(builder);
  const strategies = options.verify ? plans.map((plan) => verified(setup, plan)) : plans;
  const notes = limitations.map(({ message }) => message);
  report(command, { ident, laps, style, error, notes, strategies }, () => [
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
