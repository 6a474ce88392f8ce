// What the game asks for when a race is set up. None of it is part of the item policy.
import * as v from "valibot";
import { LIMITS } from "../lib/limits.ts";
import { readStored, versionField } from "../lib/stored.ts";
import { type CompoundInfo, isCheat } from "./tuning/compounds.ts";
import { type Difficulty, MAX_HANDICAP } from "./tuning/tuning.ts";

export const DIFFICULTY_LABELS: Readonly<Record<Difficulty, string>> = {
  easy: "Novice",
  casual: "Casual",
  medium: "Intermediate",
  hard: "Expert",
  best: "SuperTux",
};

/** In the order of the game's numbers for them, 0 to 2. */
export const FUEL_MODES = {
  off: { label: "Off", help: "Nothing is burnt, and pumps are hidden." },
  weightless: { label: "Weightless", help: "Fuel is burnt, but a full tank is no slower." },
  on: { label: "On", help: "Fuel is burnt, and its weight costs speed and steering." },
} as const;

/** The simulation drives a lap trial as a race over the set laps. */
export const RACE_MODES = {
  "normal": "Normal race",
  "time-trial": "Time trial",
  "lap-trial": "Lap trial",
  "follow-the-leader": "Follow the leader",
} as const;

export type FuelMode = keyof typeof FUEL_MODES;
type RaceMode = keyof typeof RACE_MODES;

export const SETTINGS_FILE = "race-settings.json";
export const UNLIMITED_SETS = -1;
export const MAX_SETS = 50;
export const MAX_WILDCARDS = 10;
const VERSION = 2;

export interface RaceSettings {
  laps: number;
  reverse: boolean;
  difficulty: Difficulty;
  fuelMode: FuelMode;
  /** Sets of each selectable compound, in id order. Compounds past the end are unlimited. */
  allocation: readonly number[];
  wildcards: number;
  /** Keeps players off the testing tyre, which never slows. A server moves them to another. */
  banCheat: boolean;
  /** A compound with no sets left is fitted worn, instead of refused. Set in stk_config.xml. */
  allocationPenalties: boolean;
  /** Each box shows its contents, which are the same for everyone. */
  globalPowerups: boolean;
  mode: RaceMode;
  /** On a server, rather than offline against the game's own drivers. Only the checks care. */
  online: boolean;
  /** By kart class, the level that its drivers are asked to choose. No server enforces it. */
  handicaps?: Readonly<Record<string, number>>;
}

export const DEFAULT_RACE_SETTINGS: RaceSettings = {
  laps: 10,
  reverse: false,
  difficulty: "best",
  fuelMode: "off",
  allocation: [],
  wildcards: 0,
  banCheat: true,
  allocationPenalties: false,
  globalPowerups: false,
  mode: "normal",
  online: true,
};

export function wholeNumber(min: number, max: number): v.GenericSchema<number> {
  return v.pipe(v.number(), v.integer(), v.minValue(min), v.maxValue(max));
}

export function keyOf<Key extends string>(table: Record<Key, unknown>): v.GenericSchema<Key> {
  return v.picklist(Object.keys(table) as Key[]);
}

export const SETTINGS_SCHEMA = v.object({
  laps: wholeNumber(1, LIMITS.laps),
  reverse: v.boolean(),
  difficulty: keyOf(DIFFICULTY_LABELS),
  fuelMode: keyOf(FUEL_MODES),
  allocation: v.pipe(v.array(wholeNumber(UNLIMITED_SETS, MAX_SETS)), v.maxLength(LIMITS.compounds)),
  wildcards: wholeNumber(0, MAX_WILDCARDS),
  // Version 1 had no ban.
  banCheat: v.optional(v.boolean(), false),
  allocationPenalties: v.boolean(),
  globalPowerups: v.boolean(),
  mode: keyOf(RACE_MODES),
  online: v.boolean(),
  handicaps: v.optional(v.record(v.string(), wholeNumber(0, MAX_HANDICAP))),
});

export function readRaceSettings(text: string, file = SETTINGS_FILE): RaceSettings {
  const version = versionField(1, VERSION);
  const stored = v.object({ version, ...SETTINGS_SCHEMA.entries });
  const { version: _, ...settings } = readStored(stored, text, file);
  return settings;
}

export function writeRaceSettings(settings: RaceSettings): string {
  return `${JSON.stringify({ version: VERSION, ...settings }, null, 2)}\n`;
}

/** `place` counts the selectable compounds from 0, in id order. */
export function setsAllowed(settings: RaceSettings, place: number): number {
  return settings.allocation[place] ?? UNLIMITED_SETS;
}

/** The game's text form, such as `2 1 -1 0; 1`. */
export function allocationText(settings: RaceSettings, selectableCompounds: number): string {
  const sets = Array.from({ length: selectableCompounds }, (_, at) => setsAllowed(settings, at));
  return `${sets.join(" ")}; ${settings.wildcards}`;
}

/** The sets of each selectable compound, with none of a banned one. */
export function allocatedSets(
  settings: RaceSettings,
  compounds: readonly CompoundInfo[],
): { compound: CompoundInfo; sets: number }[] {
  return compounds.filter(({ selectable }) => selectable).map((compound, place) => ({
    compound,
    sets: settings.banCheat && isCheat(compound) ? 0 : setsAllowed(settings, place),
  }));
}

/** As a server gets it, with no sets of a banned compound. */
export function allottedText(settings: RaceSettings, compounds: readonly CompoundInfo[]): string {
  const allocation = allocatedSets(settings, compounds).map(({ sets }) => sets);
  return allocationText({ ...settings, allocation }, allocation.length);
}

/** Whether players may race on a CHEAT compound. Allotting no sets of it counts as a ban. */
export function allowsCheat(settings: RaceSettings, compounds: readonly CompoundInfo[]): boolean {
  return allocatedSets(settings, compounds)
    .some(({ compound, sets }) => isCheat(compound) && sets !== 0);
}
