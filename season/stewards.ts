// What the data shows that a steward should look at, and who is the same driver.
import { allocatedSets, type RaceSettings } from "../formats/race-settings.ts";
import type { DriverResult, RaceRecord } from "../formats/server/race-record.ts";
import { type CompoundInfo, compoundLabel, isCheat } from "../formats/tuning/compounds.ts";
import { formatTime } from "../lib/numbers.ts";
import { counted } from "../lib/words.ts";
import { driversByName } from "./classification.ts";
import type { Driver, Season } from "./season.ts";

export interface Hint {
  /** As the name is in the race's results. */
  driver: string;
  /** Can serve as the reason for a penalty. */
  message: string;
}

/** No tyre or tow gains this much on the next best driver, so a part of the lap was left out. */
const SUSPECT_LAP_SHARE = 0.85;

function* tyreHints(
  race: RaceRecord,
  { stints }: DriverResult,
  settings: RaceSettings,
  compounds: readonly CompoundInfo[],
): Generator<string> {
  // The database also starts a stint at a stop that the game refused.
  const isSure = race.sources.some((source) => source !== "database");
  for (const { compound, sets } of allocatedSets(settings, compounds)) {
    const used = stints.filter((stint) => stint.compound === compound.id).length;
    if (used > 0 && isCheat(compound)) yield `Drove a stint on the ${compound.name} tyre.`;
    else if (sets >= 0 && used > sets + settings.wildcards) {
      const name = compoundLabel(compound).toLowerCase();
      yield `${isSure ? "Used" : "Used or stopped for"} ${counted(used, "set")} of ${name}, ` +
        `with ${sets} allotted.`;
    }
  }
  for (const id of new Set(stints.map(({ compound }) => compound))) {
    if (!compounds[id - 1]?.selectable) yield `Drove on compound ${id}, which is not on offer.`;
  }
}

/** `next` is the second best of the drivers' best laps. */
function* timeHints(result: DriverResult, next = 0): Generator<string> {
  const { outcome, bestLap } = result;
  if (outcome === "estimated") {
    yield bestLap === undefined
      ? "Completed no lap, but is classified with an estimated time."
      : "Had not finished when the race was ended. The time is an estimate.";
  }
  if (outcome === "untimed") {
    yield "The log has lost laps. The database or the replay has the time.";
  }
  if (bestLap !== undefined && bestLap < SUSPECT_LAP_SHARE * next) {
    yield `Set a lap of ${formatTime(bestLap)}, where nobody else beat ${formatTime(next)}.`;
  }
}

export function hintsFor(
  race: RaceRecord,
  settings: RaceSettings,
  compounds: readonly CompoundInfo[],
): Hint[] {
  const [, next] = race.results.flatMap(({ bestLap }) => bestLap ?? []).sort((a, b) => a - b);
  return race.results.flatMap((result) =>
    [...tyreHints(race, result, settings, compounds), ...timeHints(result, next)]
      .map((message) => ({ driver: result.name, message }))
  );
}

/** Everyone who has raced or is listed, by the name that they have in the standings. */
export function allDrivers(season: Season): Driver[] {
  const listed = driversByName(season);
  const names = new Set(season.races.flatMap(({ results }) => results.map(({ name }) => name)));
  const others = [...names].filter((name) => !listed.has(name));
  return [...season.drivers, ...others.map((name) => ({ name, aliases: [] }))]
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** Lists `driver` in place of those that had any of these names. */
export function withDriver(season: Season, driver: Driver): Season {
  const names = [driver.name, ...driver.aliases];
  const others = season.drivers.filter(({ name }) => !names.includes(name));
  return { ...season, drivers: [...others, driver] };
}

/** Two who were in one race cannot be one driver. */
export function haveMet({ races }: Season, one: Driver, other: Driver): boolean {
  return races.some(({ results }) =>
    [one, other].every((driver) =>
      results.some(({ name }) => name === driver.name || driver.aliases.includes(name))
    )
  );
}

export function mergeDrivers(season: Season, kept: Driver, merged: Driver): Season {
  const aliases = [...kept.aliases, merged.name, ...merged.aliases];
  const [team, kartClass] = [kept.team ?? merged.team, kept.kartClass ?? merged.kartClass];
  return withDriver(season, { name: kept.name, aliases, team, kartClass });
}

/** Pairs whose names differ only in case, accents, punctuation or a clan's tag. */
export function likelySame(season: Season): [Driver, Driver][] {
  const core = ({ name }: Driver): string =>
    name.replace(/\[.*?\]|\(\D*?\)/g, "").normalize("NFKD").replace(/[^\p{L}\p{N}]/gu, "")
      .toLowerCase() || name;
  return [...Map.groupBy(allDrivers(season), core).values()].flatMap(([first, ...rest]) =>
    rest.filter((other) => !haveMet(season, first, other))
      .map((other): [Driver, Driver] => [first, other])
  );
}
