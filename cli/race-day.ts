// The `--race-day` half of the strategy command.
import { type Command, InvalidArgumentError, Option } from "commander";
import type { CompoundInfo } from "../formats/tuning/compounds.ts";
import { readTypedNumber } from "../lib/numbers.ts";
import type { Chances } from "../sim/race-day/chances.ts";
import type { Lineup } from "../sim/race-day/contestants.ts";
import { CROWD_LIMITS, DEFAULT_CROWD } from "../sim/race-day/field-race.ts";
import {
  basisText,
  chanceText,
  cheapStopText,
  ORIGINS,
  placesText,
} from "../sim/race-day/wording.ts";
import { writePlan } from "../sim/strategy/plan.ts";
import { table, wholeNumber } from "./output.ts";

export interface RaceDay {
  lineup: Lineup;
  chances: Chances;
}

function numberWithin({ min, max }: { min: number; max: number }): (text: string) => number {
  return (text) => {
    const value = readTypedNumber(text.replace(/%\s*$/, ""));
    if (value !== undefined && value >= min && value <= max) return value;
    throw new InvalidArgumentError(`It must be a number from ${min} to ${max}.`);
  };
}

/** Adds the options of a `Crowd`. Any of them asks for a race day. */
export function withRaceDayOptions(command: Command): Command {
  const { karts, paceSpread, mistakes } = CROWD_LIMITS;
  const options = [
    new Option("--race-day", "also race the leading plans against each other, on all cores"),
    new Option("--karts <n>", "the size of race day's field")
      .argParser(wholeNumber(karts.min, karts.max)).default(DEFAULT_CROWD.karts),
    new Option("--pace-spread <percent>", "top speed, from the slowest driver to the fastest")
      .argParser(numberWithin(paceSpread)).default(DEFAULT_CROWD.paceSpread),
    new Option("--mistakes <n>", "each driver's mistakes in ten laps")
      .argParser(numberWithin(mistakes)).default(DEFAULT_CROWD.mistakes),
    new Option("--no-items", "race without boxes, bananas and nitro cans"),
    new Option(
      "--odds <file>",
      "a powerup.xml; by default the installed mod's, or else its defaults",
    ),
    new Option("--plan <text>", 'a plan of your own to race too, such as "S, 8 M 50%"'),
  ];
  for (const option of options) command.addOption(option.implies({ raceDay: true }));
  return command;
}

export function raceDayJson({ lineup, chances }: RaceDay, known: readonly CompoundInfo[]): object {
  const plans = lineup.contestants.map(({ origin, alone: { plan, stints } }, at) => ({
    text: writePlan(plan, known),
    origin,
    stints,
    ...chances.plans[at],
  }));
  return { ...chances, plans: plans.sort((a, b) => b.win - a.win) };
}

export function raceDayLines(
  { lineup, chances }: RaceDay,
  known: readonly CompoundInfo[],
): string[] {
  const rows = lineup.contestants.map((one, at) => ({ ...one, chance: chances.plans[at] }))
    .sort((a, b) => b.chance.win - a.chance.win).map(({ origin, alone, chance }) => [
      chanceText(chance),
      placesText(chance),
      writePlan(alone.plan, known) + (ORIGINS[origin] && ` (${ORIGINS[origin].toLowerCase()})`),
    ]);
  return [
    `Race day, ${chances.plans[0].places.length} karts`,
    "",
    ...table(["Chance to win", "Finishes", "Plan"], rows),
    "",
    ...chances.cheapStops.map(cheapStopText),
    basisText(chances),
  ];
}
