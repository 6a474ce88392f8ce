// The settings of a server's config that decide the race, and the lobby commands that change them.
import { LIMITS } from "../../lib/limits.ts";
import { clamp } from "../../lib/maths.ts";
import { readOr } from "../../lib/problem.ts";
import type { TextChange } from "../../lib/text.ts";
import { NORMAL_POLICY, type Policy } from "../policy/policy.ts";
import { readPolicyString } from "../policy/read-string.ts";
import { policyCommand, writePolicy } from "../policy/write.ts";
import {
  allottedText,
  allowsCheat,
  DEFAULT_RACE_SETTINGS,
  DIFFICULTY_LABELS,
  FUEL_MODES,
  type FuelMode,
  MAX_SETS,
  MAX_WILDCARDS,
  type RaceSettings,
  UNLIMITED_SETS,
} from "../race-settings.ts";
import type { CompoundInfo } from "../tuning/compounds.ts";
import { DIFFICULTIES } from "../tuning/tuning.ts";
import { type ServerValues, setServerValues } from "./config.ts";

/** The lap count travels in one byte. */
export const MOST_LAPS_ONLINE = 255;

export interface ServerRace {
  /** The game's name for the track, as it is installed on the server. */
  ident: string;
  settings: RaceSettings;
  policy: Policy;
  /** Every slot of the tuning. */
  compounds: readonly CompoundInfo[];
}

const FUEL_NUMBERS = Object.keys(FUEL_MODES) as FuelMode[];
/** The game's numbers for a race, then for a time trial. */
export const SINGLE_RACE_MODES = [3, 4];
export const GRAND_PRIX_MODES = [0, 1];

function words(text: string): string[] {
  return text.split(" ").filter((word) => word !== "");
}

/** As the game reads it: a number ends at the first other character, and no number is unlimited. */
export function readAllocation(text: string): { allocation: number[]; wildcards: number } {
  const [sets, wildcards] = text.split(";");
  const allocation = words(sets).slice(0, LIMITS.compounds).map((word) => Number.parseInt(word));
  return {
    allocation: allocation.map((count) => count >= 0 ? Math.min(count, MAX_SETS) : UNLIMITED_SETS),
    wildcards: clamp(Number.parseInt(wildcards) || 0, 0, MAX_WILDCARDS),
  };
}

/** The tracks that it names, in the order that they are raced. */
export function configuredTracks(values: ServerValues): string[] {
  // Braces hold one race, whose track is left to a filter or a vote.
  const lists = [values["tracks-queue"], values["cyclic-tracks-queue"]]
    .flatMap((queue) =>
      words(queue.replace(/\{ *([^ {}]+) *\}|\{[^{}]*\}/g, (_, one) => one ?? "%"))
    );
  const allowed = words(values["only-played-tracks"]);
  const named = lists.length > 0 ? lists : allowed[0] === "not" ? [] : allowed;
  // The rest are filters, such as `%0`.
  return named.filter((word) => /^[^%{}]+$/.test(word));
}

/** What the config leaves to the players' vote, or to another file, stays as it is in `rest`. */
export function configuredSettings(
  values: ServerValues,
  rest: RaceSettings = DEFAULT_RACE_SETTINGS,
): RaceSettings {
  const [laps, direction] = [values["fixed-lap-count"], values["fixed-direction"]];
  const isTimeTrial = [SINGLE_RACE_MODES[1], GRAND_PRIX_MODES[1]].includes(values["server-mode"]);
  return {
    ...rest,
    ...readAllocation(values["tyre-alloc"]),
    laps: laps > 0 ? Math.min(laps, LIMITS.laps) : rest.laps,
    reverse: direction < 0 ? rest.reverse : direction > 0,
    difficulty: DIFFICULTIES[clamp(values["server-difficulty"], 0, DIFFICULTIES.length - 1)],
    fuelMode: FUEL_NUMBERS[clamp(values["fuel-mode"], 0, FUEL_NUMBERS.length - 1)],
    banCheat: values["ban-cheat-tyre"],
    globalPowerups: values["item-preview"],
    mode: isTimeTrial ? "time-trial" : "normal",
    online: true,
  };
}

/** One that cannot be read counts as normal rules. The checks say why. */
export function configuredPolicy(values: ServerValues): Policy {
  return readOr(() => readPolicyString(values["item-policy"], { file: "" }).policy, NORMAL_POLICY);
}

function modeOf({ mode }: RaceSettings, isGrandPrix: boolean): number {
  return (isGrandPrix ? GRAND_PRIX_MODES : SINGLE_RACE_MODES)[Number(mode === "time-trial")];
}

/** For a grand prix of that many races, or with 0 for single races. */
export function grandPrixValues(count: number, { settings }: ServerRace): Partial<ServerValues> {
  return { "gp-track-count": count, "server-mode": modeOf(settings, count > 0) };
}

export function raceValues(race: ServerRace, isGrandPrix = false): Partial<ServerValues> {
  const { settings, policy, compounds } = race;
  return {
    "server-mode": modeOf(settings, isGrandPrix),
    "server-difficulty": DIFFICULTIES.indexOf(settings.difficulty),
    "fixed-lap-count": settings.laps,
    "fixed-direction": Number(settings.reverse),
    "fuel-mode": FUEL_NUMBERS.indexOf(settings.fuelMode),
    "tyre-alloc": allottedText(settings, compounds),
    "ban-cheat-tyre": !allowsCheat(settings, compounds),
    "item-preview": settings.globalPowerups,
    "item-policy": writePolicy(policy),
  };
}

export function trackValues(idents: readonly string[]): Partial<ServerValues> {
  return {
    "tracks-queue": "",
    "cyclic-tracks-queue": idents.join(" "),
    "only-played-tracks": [...new Set(idents)].join(" "),
  };
}

/** Only the settings in which `after` differs from `before`, so that the rest keep their bytes. */
export function changeRace(text: string, before: ServerRace, after: ServerRace): TextChange[] {
  const old = new Map(Object.entries(raceValues(before)));
  const changed = Object.entries(raceValues(after)).filter(([name, is]) => old.get(name) !== is);
  return setServerValues(text, Object.fromEntries(changed));
}

/** The settings that stand in the way of these races. One that is left to a vote does not. */
export function unmetSettings(values: ServerValues, races: readonly ServerRace[]): string[] {
  const [first] = races;
  const settings = configuredSettings(values, first.settings);
  const own = new Map(
    Object.entries(raceValues({ ...first, settings, policy: configuredPolicy(values) })),
  );
  const named = configuredTracks(values);
  const lacksTrack = named.length > 0 && races.some(({ ident }) => !named.includes(ident));
  return [
    ...Object.entries(raceValues(first)).filter(([name, is]) => own.get(name) !== is).map((
      [name],
    ) => name),
    ...lacksTrack ? ["its tracks"] : [],
    ...needConfigCommand(races) && !values["server-configurable"] ? ["server-configurable"] : [],
  ];
}

/** What `/config` sets. A server takes it only if it is configurable. */
export function configCommand(race: ServerRace): string {
  const { mode, difficulty, fuelMode, globalPowerups } = race.settings;
  return [
    "/config",
    mode === "time-trial" ? "tt" : "normal",
    DIFFICULTY_LABELS[difficulty].toLowerCase(),
    `fuel_${fuelMode}`,
    `item_preview_${globalPowerups ? "on" : "off"}`,
    `"alloc:${allottedText(race.settings, race.compounds).replace("; ", ";")}"`,
  ].join(" ");
}

/** Whether these races differ in something that only `/config` can change. */
export function needConfigCommand(races: readonly ServerRace[]): boolean {
  return new Set(races.map(configCommand)).size > 1;
}

/** What an admin types before `race`, which is one of `races`. */
export function lobbyCommands(race: ServerRace, races: readonly ServerRace[] = [race]): string[] {
  const { ident, settings, policy } = race;
  return [
    ...needConfigCommand(races) ? [configCommand(race)] : [],
    ...races.length > 1 ? ["/queue clear", `/queue push ${ident}`] : [],
    `/length = ${settings.laps}`,
    `/direction ${Number(settings.reverse)}`,
    // The policy's state is not reset between races, so it is sent before each one.
    policyCommand(policy),
    "/replay 1",
  ];
}
