import { type Command, InvalidArgumentError, Option } from "commander";
import { balanceSeason } from "../editor/balance/season.ts";
import type { PlanQuestion } from "../editor/worker/strategy.ts";
import { writePolicy } from "../formats/policy/write.ts";
import { type CompoundInfo, listCompounds } from "../formats/tuning/compounds.ts";
import { TUX_CLASS } from "../formats/tuning/tuning.ts";
import { LIMITS } from "../lib/limits.ts";
import { formatGap, formatTime, readTypedNumber } from "../lib/numbers.ts";

import { roundTitle, type Season } from "../season/season.ts";
import { type Balance, balance, type BalanceOptions } from "../sim/balance/balance.ts";
import {
  type Change,
  changedPolicy,
  changedSettings,
  DEFAULT_LEVERS,
  type Lever,
  LEVERS,
} from "../sim/balance/changes.ts";
import { DEFAULT_GOAL, type Goal, MOST_PLANS, MOST_STOPS } from "../sim/balance/goal.ts";
import * as words from "../sim/balance/words.ts";
import { PitPlanner } from "../sim/pits/planner.ts";
import { AS_THE_COMPUTER } from "../sim/strategy/build-model.ts";
import { writePlan } from "../sim/strategy/plan.ts";
import { DEFAULT_DRIVER, type DriverChoice } from "../sim/strategy/setup.ts";
import { report, table, wholeNumber } from "./output.ts";
import {
  findClass,
  openCalendar,
  openEvent,
  setsOption,
  type SimulationOptions,
  withSimulationOptions,
} from "./simulation-options.ts";
import { withWorkers } from "./workers.ts";

interface Options extends SimulationOptions {
  class: string;
  plans: number;
  gap: Pick<Goal, "gap" | "unit">;
  compounds: Goal["compounds"];
  stops?: [number, number];
  levelClasses?: boolean;
  levers: Lever[];
}

type OpenedEvent = NonNullable<Awaited<ReturnType<typeof openEvent>>>;

function readGap(text: string): Options["gap"] {
  const gap = readTypedNumber(text.replace(/[%s]\s*$/i, "")) ?? 0;
  if (gap > 0) return { gap, unit: /s\s*$/i.test(text) ? "s" : "%" };
  throw new InvalidArgumentError("It must be a percentage above 0, or seconds such as 5s.");
}

function readStops(text: string): [number, number] {
  const [least, most = least, ...more] = text.split("-").map(wholeNumber(0, MOST_STOPS));
  if (least <= most && more.length === 0) return [least, most];
  throw new InvalidArgumentError("It must be a number, or a range such as 1-2.");
}

function readLevers(text: string): Lever[] {
  const names = text.toLowerCase().split(/[\s,;]+/).filter((name) => name && name !== "none");
  if (names.every((name) => Object.hasOwn(LEVERS, name))) return names as Lever[];
  throw new InvalidArgumentError(`The levers are ${Object.keys(LEVERS).join(", ")}, or none.`);
}

function wishOf({ plans, gap, compounds, stops, levelClasses, levers }: Options): BalanceOptions {
  const goal = { plans, ...gap, compounds, stops: stops ?? null, classes: levelClasses ?? false };
  return { goal, levers };
}

function driverOf({ tuning }: OpenedEvent, options: Options): DriverChoice {
  const { style = DEFAULT_DRIVER.style, handicap } = options;
  return { kartClass: findClass(tuning, options.class), handicap, style };
}

function changesJson(changes: readonly Change[], compounds: readonly CompoundInfo[]): object[] {
  return changes.map((change) => ({
    ...change,
    text: words.describeChange(change, compounds),
    needsFile: LEVERS[change.lever].file !== null,
  }));
}

function changeLines(changes: readonly Change[], compounds: readonly CompoundInfo[]): string[] {
  return changes.map((change) => `- ${words.describeChange(change, compounds)}`);
}

/** The race as it then stands, as values for the options of the other commands. */
function optionsAfter(event: OpenedEvent, changes: readonly Change[]): Record<string, unknown> {
  const { settings, tuning, policy } = event;
  const after = { ...settings, ...changedSettings(settings, listCompounds(tuning), changes) };
  const { laps, allocation } = after;
  return {
    laps,
    ...allocation.length > 0 && { sets: allocation.join() },
    policy: writePolicy(changedPolicy(policy, changes)),
  };
}

function raceJson(event: OpenedEvent, race: Balance, goal: Goal): object {
  const { met, changes, strategies, classes, notes } = race;
  return {
    ident: event.track.ident,
    met,
    verdict: words.verdictText(race, goal),
    changes: changesJson(changes, listCompounds(event.tuning)),
    ...optionsAfter(event, changes),
    strategies: strategies.map((one) => ({ ...one, simulatedTime: one.driven && one.time })),
    classes,
    notes,
    findings: event.findings,
  };
}

function raceLines(event: OpenedEvent, race: Balance, goal: Goal): string[] {
  const compounds = listCompounds(event.tuning);
  const rows = race.strategies.map(({ time, gap, plan }, rank) => [
    formatTime(time, 1),
    rank === 0 ? "best" : formatGap(gap, 1),
    writePlan(plan, compounds),
  ]);
  const options = Object.entries(optionsAfter(event, race.changes))
    .map(([name, value]) => `--${name}=${name === "policy" ? `"${value}"` : value}`);
  return [
    words.verdictText(race, goal),
    ...changeLines(race.changes, compounds),
    "",
    ...table(["Time", "Gap", "Start, then each stop's lap"], rows),
    "",
    ...words.footnotes(race),
    ...race.changes.length > 0 ? [`As options: ${options.join(" ")}`] : [],
  ];
}

async function runSeason(season: Season, options: Options, command: Command): Promise<void> {
  const events: OpenedEvent[] = [];
  for (const round of season.rounds) {
    const event = await openEvent(round.track.ident, options, command, round);
    if (!event) return;
    events.push(event);
  }
  const wish = wishOf(options);
  const questions = events.map((event): PlanQuestion => (
    { ...event.question, driver: driverOf(event, options), factors: AS_THE_COMPUTER }
  ));
  const { shared, rounds } = await withWorkers((all) => balanceSeason(all, questions, wish));
  const compounds = listCompounds(events[0].tuning);
  const json = {
    met: rounds.every(({ met }) => met),
    goal: wish.goal,
    changes: changesJson(shared, compounds),
    rounds: rounds.map((race, at) => raceJson(events[at], race, wish.goal)),
  };
  report(command, json, () => [
    words.seasonText(rounds, shared),
    ...changeLines(shared, compounds),
    words.filesNote(shared),
    ...rounds.flatMap((
      race,
      at,
    ) => ["", roundTitle(season, at), ...raceLines(events[at], race, wish.goal)]),
  ]);
}

async function runBalance(target: string, options: Options, command: Command): Promise<void> {
  const season = openCalendar(target);
  if (season) return runSeason(season, options, command);
  const event = await openEvent(target, options, command);
  if (!event) return;
  const wish = wishOf(options);
  const planner = new PitPlanner(event.course, event.items);
  const race = balance({ ...event, planner, driver: driverOf(event, options) }, wish);
  report(command, { goal: wish.goal, ...raceJson(event, race, wish.goal) }, () => [
    `${event.track.info.name}: ${event.settings.laps} laps`,
    "",
    ...raceLines(event, race, wish.goal),
    ...race.changes.length > 0 ? [words.filesNote(race.changes)] : [],
  ]);
}

export function addBalanceCommand(program: Command): void {
  const { plans, gap, unit, compounds } = DEFAULT_GOAL;
  withSimulationOptions(program.command("balance"))
    .description("propose the smallest changes that meet a goal, for a track or a season.json")
    .option("--policy <file-or-string>", "the race's item policy")
    .option("--class <name>", "the kart's class", TUX_CLASS)
    .addOption(setsOption())
    .option("--allow-cheat", "plan with the CHEAT tyre too")
    .option(
      "--plans <n>",
      "plans on different mixes of compounds",
      wholeNumber(1, MOST_PLANS),
      plans,
    )
    .addOption(
      new Option("--gap <percent>", "how near the winner they are; 5s means seconds")
        .argParser(readGap).default({ gap, unit }, `${gap}`),
    )
    .addOption(
      new Option("--compounds <n>", "how many compounds they use together").default(compounds)
        .argParser((text) =>
          /^\s*all\s*$/i.test(text) ? "all" : wholeNumber(1, LIMITS.compounds)(text)
        ),
    )
    .option("--stops <range>", "their number of tyre stops, such as 1-2", readStops)
    .option("--level-classes", "bring the kart classes within the gap too")
    .addOption(
      new Option("--levers <names>", `what may change, of ${Object.keys(LEVERS).join(", ")}`)
        .argParser(readLevers).default(DEFAULT_LEVERS, "all but laps"),
    )
    .action(runBalance);
}
