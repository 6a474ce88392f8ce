// Puts together what several files say of one race, and finds the round that a race belongs to.
import {
  type DriverResult,
  type RaceRecord,
  type Source,
  SOURCES,
  toMilliseconds,
} from "../formats/server/race-record.ts";
import { folderNameOf, isSameTrack } from "../formats/track/ident.ts";
import { sum, sumOf } from "../lib/maths.ts";
import { counted } from "../lib/words.ts";
import type { Round, Season } from "./season.ts";

/** Seconds. On a real server the three sources agreed to within 0.1. */
const SAME_TIME = 0.3;
/** The database counts a refused stop as a stint, and a log may hold one that a rewind took back. */
const BEST_FOR_LAPS: readonly Source[] = ["replay", "log", "database"];
/** Of the races that belong to no round, a season keeps the latest. */
export const SPARE_RACES = 30;

function rankOf({ sources }: RaceRecord, order: readonly Source[]): number {
  return Math.min(...sources.map((source) => order.indexOf(source)));
}

/** A log spoils every letter outside ASCII, so only the others are compared. */
function plainName(name: string): string {
  return name.replace(/[^!-~]/g, "").toLowerCase();
}

function isSameTime(one: DriverResult, other: DriverResult): boolean {
  return one.outcome === "finished" && other.outcome === "finished" &&
    Math.abs(one.time - other.time) < SAME_TIME;
}

/** For each of `results`, the same driver among `others`. */
function counterparts(
  results: readonly DriverResult[],
  others: readonly DriverResult[],
): Map<DriverResult, DriverResult> {
  const pairs = new Map<DriverResult, DriverResult>();
  const unpaired = new Set(others);
  const tests: ((one: DriverResult, other: DriverResult) => boolean)[] = [
    (one, other) => one.name === other.name,
    isSameTime,
    (one, other) => plainName(one.name) === plainName(other.name),
    (one, other) => one.kart !== undefined && one.kart === other.kart,
  ];
  for (const isSame of tests) {
    for (const result of results.filter((one) => !pairs.has(one))) {
      const found = unpaired.values().find((other) => isSame(result, other));
      if (found && unpaired.delete(found)) pairs.set(result, found);
    }
  }
  return pairs;
}

function isSameRace(one: RaceRecord, other: RaceRecord): boolean {
  if ((one.reverse ?? other.reverse) !== (other.reverse ?? one.reverse)) return false;
  const bothStored = [one, other].every(({ sources }) => sources.includes("database"));
  if (one.laps !== other.laps || (bothStored && one.date !== other.date)) return false;
  const finishers = [...counterparts(one.results, other.results)]
    .filter((pair) => pair.every(({ outcome }) => outcome === "finished"));
  const agreeing = finishers.filter((pair) => isSameTime(...pair));
  return 2 * agreeing.length > finishers.length &&
    agreeing.some(([own, others]) => plainName(own.name) === plainName(others.name));
}

/** A log can lack the last lap, which then follows from the finishing time. */
function withLastLap(result: DriverResult, laps: number): DriverResult {
  const { outcome, time, lapTimes, stints, bestLap = Infinity } = result;
  const rest = toMilliseconds(time - sum(lapTimes));
  const lacksOne = outcome === "finished" && lapTimes.length === laps - 1 && laps > 1;
  if (!lacksOne || rest < bestLap - SAME_TIME) return result;
  const earlier = sumOf(stints.slice(0, -1), (stint) => stint.laps);
  return {
    ...result,
    lapTimes: [...lapTimes, rest],
    stints: stints.map((one) =>
      one === stints.at(-1) ? { ...one, laps: Math.max(0, laps - earlier) } : one
    ),
  };
}

function combined(known: RaceRecord, added: RaceRecord): RaceRecord {
  const [main, second] = rankOf(added, SOURCES) < rankOf(known, SOURCES)
    ? [added, known]
    : [known, added];
  const secondKnowsLaps = rankOf(second, BEST_FOR_LAPS) < rankOf(main, BEST_FOR_LAPS);
  const pairs = counterparts(main.results, second.results);
  const results = main.results.map((result): DriverResult => {
    const other = pairs.get(result) ?? result;
    const isFuller = other.lapTimes.length - result.lapTimes.length;
    const { lapTimes, stints } = isFuller > 0 || (isFuller === 0 && secondKnowsLaps)
      ? other
      : result;
    const bestLap = result.bestLap ?? other.bestLap;
    const whole = {
      ...result,
      bestLap,
      lapTimes,
      stints: stints.length > 0 ? stints : result.stints,
    };
    return withLastLap(whole, main.laps);
  });
  return {
    ...main,
    // Rounds and penalties refer to it.
    id: known.id,
    reverse: main.reverse ?? second.reverse,
    sources: SOURCES.filter((source) => [known, added].some((r) => r.sources.includes(source))),
    results,
  };
}

/** Two records of one race have winners within a second, and so share one of these keys. */
function keysOf({ track, results: [winner] }: RaceRecord): string[] {
  const second = Math.floor(winner?.time ?? 0);
  return [second, second + 1].map((near) => `${folderNameOf(track.toLowerCase())} ${near}`);
}

/** Those without a date come last, in the order that they were read. */
function byDate({ date: one = "~" }: RaceRecord, { date: other = "~" }: RaceRecord): number {
  return one < other ? -1 : Number(one > other);
}

/** Adds the races of one file, oldest first. Reading a file again changes nothing. */
export function mergeRaces(
  known: readonly RaceRecord[],
  added: readonly RaceRecord[],
): RaceRecord[] {
  const merged = new Map(known.map((race) => [race.id, race]));
  const near = Map.groupBy(
    known.flatMap((race) => keysOf(race).map((key) => ({ key, race }))),
    ({ key }) => key,
  );
  const taken = new Set<RaceRecord>();
  for (const race of added) {
    const same = merged.get(race.id) ??
      keysOf(race).flatMap((key) => near.get(key) ?? []).map((found) => found.race)
        .find((other) => !taken.has(other) && isSameRace(other, race));
    if (same) taken.add(same);
    merged.set(same?.id ?? race.id, same ? combined(same, race) : race);
  }
  return [...merged.values()].sort(byDate);
}

/** "hacienda, reverse, 10 laps, 2026-01-11 20:15:00" */
export function describeRace({ track, reverse, laps, date }: RaceRecord): string {
  return [track, reverse && "reverse", counted(laps, "lap"), date].filter(Boolean).join(", ");
}

export function fitsRound(race: RaceRecord, round: Round): boolean {
  return isSameTrack(race.track, round.track.ident) && race.laps === round.laps &&
    (race.reverse ?? round.reverse) === round.reverse;
}

/**
 * Gives each round that has no race one of `candidates`. Where several fit, practice and false
 * starts are passed over: those with the most finishers win, and then the later ones.
 */
export function matchRounds(rounds: readonly Round[], candidates: readonly RaceRecord[]): Round[] {
  const used = new Set(rounds.map(({ race }) => race));
  const finishers = ({ results }: RaceRecord): number =>
    results.filter(({ outcome }) => outcome !== "left").length;
  const open = rounds.filter(({ race }) => race === undefined);
  const found = new Map<Round, string>();
  for (
    const alike of Map.groupBy(open, (r) => `${r.track.ident} ${r.laps} ${r.reverse}`).values()
  ) {
    const fitting = candidates.filter((race) =>
      !used.has(race.id) && fitsRound(race, alike[0]) && finishers(race) > 0
    );
    const best = fitting.toSorted((a, b) => finishers(a) - finishers(b)).slice(-alike.length);
    for (const [at, { id }] of fitting.filter((race) => best.includes(race)).entries()) {
      found.set(alike[at], id);
      used.add(id);
    }
  }
  return rounds.map((round) => found.has(round) ? { ...round, race: found.get(round) } : round);
}

/** A better source may spell a name better, and the penalties must follow it. */
function followNames(season: Season, races: readonly RaceRecord[]): Season["penalties"] {
  return season.penalties.map((penalty) => {
    const [before, after] = [season.races, races]
      .map((list) => list.find(({ id }) => id === penalty.race)?.results ?? []);
    const pair = [...counterparts(before, after)].find(([{ name }]) => name === penalty.driver);
    return pair ? { ...penalty, driver: pair[1].name } : penalty;
  });
}

/** Takes in the races of some files, one list a file, and matches the new ones to rounds. */
export function withResults(season: Season, files: readonly (readonly RaceRecord[])[]): Season {
  const races = files.reduce<RaceRecord[]>(mergeRaces, season.races);
  const known = new Set(season.races.map(({ id }) => id));
  const rounds = matchRounds(season.rounds, races.filter(({ id }) => !known.has(id)));
  return { ...season, races, rounds, penalties: followNames(season, races) };
}

/** Without the older races that nothing refers to, which the server's database still has. */
export function trimmed(season: Season, keep: readonly string[] = []): Season {
  const needed = new Set([
    ...[...season.rounds, ...season.penalties].map(({ race }) => race),
    ...keep,
  ]);
  const spare = new Set(season.races.filter(({ id }) => !needed.has(id)).slice(-SPARE_RACES));
  return {
    ...season,
    races: season.races.filter((race) => needed.has(race.id) || spare.has(race)),
  };
}
