// A race that was run, as the server's database, a replay or a player's log tells it.
import * as v from "valibot";
import { LIMITS } from "../../lib/limits.ts";
import { wholeNumber } from "../race-settings.ts";

const SECONDS = v.pipe(v.number(), v.finite(), v.minValue(0));
const LAPS = wholeNumber(0, LIMITS.laps);

/** The game estimates a time when it ends the race early. A log may know only the place. */
const OUTCOMES = ["finished", "estimated", "untimed", "left"] as const;
/** The most exact first. */
export const SOURCES = ["database", "replay", "log"] as const;

const RESULT_SCHEMA = v.object({
  name: v.string(),
  /** For one who left, the last moment that is known. If untimed, that of the kart ahead. */
  time: SECONDS,
  outcome: v.picklist(OUTCOMES),
  /** A stint's laps are those that were ended on it, so a stop on lap 1 leaves one of none. */
  stints: v.array(v.object({ compound: v.number(), laps: LAPS })),
  /** Empty if only the database is known. */
  lapTimes: v.pipe(v.array(SECONDS), v.maxLength(LIMITS.laps)),
  bestLap: v.optional(SECONDS),
  kart: v.optional(v.string()),
  kartClass: v.optional(v.string()),
  handicap: v.optional(v.number()),
  /** From 1. */
  grid: v.optional(v.number()),
});

export const RACE_RECORD_SCHEMA = v.object({
  id: v.string(),
  track: v.string(),
  laps: LAPS,
  /** A log does not say. */
  reverse: v.optional(v.boolean()),
  /** When it ended, as `YYYY-MM-DD HH:MM:SS` or only the day. */
  date: v.optional(v.string()),
  sources: v.array(v.picklist(SOURCES)),
  /** As they crossed the line, before any penalty. */
  results: v.array(RESULT_SCHEMA),
});

export type RaceRecord = v.InferOutput<typeof RACE_RECORD_SCHEMA>;
export type DriverResult = v.InferOutput<typeof RESULT_SCHEMA>;
export type Stint = DriverResult["stints"][number];
export type Source = typeof SOURCES[number];

export function toMilliseconds(seconds: number): number {
  return Number(seconds.toFixed(3));
}

function byFinish(one: DriverResult, other: DriverResult): number {
  const left = Number(one.outcome === "left") - Number(other.outcome === "left");
  if (left !== 0 || one.outcome !== "left") return left || one.time - other.time;
  return other.lapTimes.length - one.lapTimes.length || other.time - one.time;
}

/** Sorts results, and tells apart drivers who have the same name. */
export function classified(results: readonly DriverResult[]): DriverResult[] {
  const taken = new Map<string, number>();
  return results.toSorted(byFinish).map((result) => {
    const count = (taken.get(result.name) ?? 0) + 1;
    taken.set(result.name, count);
    return count === 1 ? result : { ...result, name: `${result.name} (${count})` };
  });
}
