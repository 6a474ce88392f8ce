// A season: a calendar of rounds over the event's shared rules, and the races that were run.
import * as v from "valibot";
import type { EventSpec } from "../event/event.ts";
import { writePolicyFile } from "../formats/policy/edit-file.ts";
import { readPolicyString } from "../formats/policy/read-string.ts";
import {
  keyOf,
  type RaceSettings,
  SETTINGS_SCHEMA,
  wholeNumber,
} from "../formats/race-settings.ts";
import { RACE_RECORD_SCHEMA } from "../formats/server/race-record.ts";
import { DEFAULT_SCORING, SCORING_SYSTEMS } from "../formats/server/scoring.ts";
import { LIMITS, limitSize } from "../lib/limits.ts";
import { readOr } from "../lib/problem.ts";
import { readStored, versionField } from "../lib/stored.ts";

export const SEASON_FILE = "season.json";
export const MOST_ROUNDS = 100;
export const LARGEST_PENALTY = 10_000;
const VERSION = 1;
const KIND = "pitwall-season";

export const PENALTY_KINDS = {
  time: { label: "Time", unit: "s" },
  places: { label: "Places", unit: "places" },
  points: { label: "Points", unit: "points" },
  disqualification: { label: "Disqualification", unit: "" },
} as const;

/** What a round may have for itself, besides its laps, direction and rules. Wildcards go with sets. */
export const OVERRIDES = {
  difficulty: "Difficulty",
  fuelMode: "Fuel",
  globalPowerups: "Global powerups",
  allocation: "Allocation",
} as const;

const { laps, reverse, difficulty, fuelMode, allocation, wildcards, globalPowerups, handicaps } =
  SETTINGS_SCHEMA.entries;

const ROUND_SCHEMA = v.object({
  track: v.object({
    source: v.picklist(["demo", "installed", "dropped"]),
    ident: v.string(),
    name: v.string(),
  }),
  laps,
  reverse,
  /** Where it differs from the shared race settings. */
  overrides: v.partial(
    v.object({ difficulty, fuelMode, allocation, wildcards, globalPowerups, handicaps }),
  ),
  /** A policy string, in place of the shared rules. */
  policy: v.optional(v.string()),
  /** The id of the race that counts for it. */
  race: v.optional(v.string()),
});

const PENALTY_SCHEMA = v.object({
  race: v.string(),
  /** As the name is in that race's results. */
  driver: v.string(),
  kind: keyOf(PENALTY_KINDS),
  amount: v.pipe(v.number(), v.minValue(0), v.maxValue(LARGEST_PENALTY)),
  reason: v.string(),
});

const DRIVER_SCHEMA = v.object({
  name: v.string(),
  /** The other names that they have raced under. */
  aliases: v.array(v.string()),
  team: v.optional(v.string()),
  /** In place of the class of the kart that they drove. */
  kartClass: v.optional(v.string()),
});

const SEASON_SCHEMA = v.object({
  name: v.string(),
  rounds: v.pipe(v.array(ROUND_SCHEMA), v.maxLength(MOST_ROUNDS)),
  scoring: v.object({
    system: keyOf(SCORING_SYSTEMS),
    numbers: v.array(v.pipe(v.number(), v.finite())),
    fastestLap: v.pipe(v.number(), v.finite()),
  }),
  /** How many of each driver's worst rounds do not count. */
  dropped: wholeNumber(0, MOST_ROUNDS),
  /** Only those about whom there is something to say. */
  drivers: v.array(DRIVER_SCHEMA),
  penalties: v.array(PENALTY_SCHEMA),
  /** Oldest first. */
  races: v.array(RACE_RECORD_SCHEMA),
});

export type Season = v.InferOutput<typeof SEASON_SCHEMA>;
export type Round = v.InferOutput<typeof ROUND_SCHEMA>;
export type Penalty = v.InferOutput<typeof PENALTY_SCHEMA>;
export type Driver = v.InferOutput<typeof DRIVER_SCHEMA>;

export const NEW_SEASON: Season = {
  name: "My season",
  rounds: [],
  scoring: DEFAULT_SCORING,
  dropped: 0,
  drivers: [],
  penalties: [],
  races: [],
};

export function isSeasonText(text: string): boolean {
  return /^\s*\{/.test(text) && text.includes(`"${KIND}"`);
}

export function readSeason(text: string, file: string = SEASON_FILE): Season {
  limitSize(text.length, file, LIMITS.xmlCharacters);
  const header = { kind: v.literal(KIND, "not a season"), version: versionField(VERSION) };
  const stored = v.object({ ...header, ...SEASON_SCHEMA.entries });
  const { kind: _kind, version: _version, ...season } = readStored(stored, text, file);
  return season;
}

/** Each round, driver, penalty and result has a line of its own, which keeps a diff readable. */
export function writeSeason(season: Season): string {
  const write = (value: unknown, indent: string, key = ""): string => {
    const inner = `${indent}  `;
    const block = (lines: string[]): string => `\n${inner}${lines.join(`,\n${inner}`)}\n${indent}`;
    if (Array.isArray(value) && value.length > 0) {
      return `[${block(value.map((item) => write(item, inner, key)))}]`;
    }
    if (key !== "" && key !== "races" || Array.isArray(value)) return JSON.stringify(value);
    const fields = Object.entries(value as object).filter(([, field]) => field !== undefined);
    return `{${block(fields.map(([name, field]) => `"${name}": ${write(field, inner, name)}`))}}`;
  };
  return `${write({ kind: KIND, version: VERSION, ...season }, "")}\n`;
}

/** "Round 2: Hacienda, reverse" */
export function roundTitle({ rounds }: Season, at: number): string {
  return `Round ${at + 1}: ${rounds[at].track.name}${rounds[at].reverse ? ", reverse" : ""}`;
}

export function roundSettings(shared: RaceSettings, round: Round): RaceSettings {
  return { ...shared, ...round.overrides, laps: round.laps, reverse: round.reverse };
}

/** The round with those of the changes that are about its own settings, and the other changes. */
export function withRoundSettings(
  round: Round,
  changed: Partial<RaceSettings>,
): [Round, Partial<RaceSettings>] {
  const { laps = round.laps, reverse = round.reverse, ...others } = changed;
  const those = (own: boolean): object =>
    Object.fromEntries(Object.entries(others).filter(([name]) => name in round.overrides === own));
  const overrides = { ...round.overrides, ...those(true) };
  return [{ ...round, laps, reverse, overrides }, those(false)];
}

/** The shared event as this round races it. The caller supplies the round's track and scene. */
export function roundSpec(shared: EventSpec, round: Round): EventSpec {
  const string = round.policy;
  const file = "The round's rules";
  const own = string === undefined
    ? undefined
    : readOr(() => readPolicyString(string, { file }).policy, undefined);
  return {
    ...shared,
    settings: roundSettings(shared.settings, round),
    policy: own ? { file, text: writePolicyFile(own) } : shared.policy,
  };
}
