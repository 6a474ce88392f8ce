// What the commands that drive a track have in common.
import { type Command, Option } from "commander";
import { hasErrors } from "../checks/finding.ts";
import type { EventQuestion } from "../editor/worker/question.ts";
import { eventFindings } from "../event/check-event.ts";
import { type EventSpec, type ResolvedEvent, resolveEvent } from "../event/event.ts";
import { readOdds, readOddsFile } from "../formats/odds/read.ts";
import {
  DEFAULT_RACE_SETTINGS,
  FUEL_MODES,
  type FuelMode,
  MAX_SETS,
  type RaceSettings,
  UNLIMITED_SETS,
} from "../formats/race-settings.ts";
import { loadTrack } from "../formats/track/load-track.ts";
import type { Track } from "../formats/track/track.ts";
import { builtInTuning } from "../formats/tuning/built-in.ts";
import {
  DIFFICULTIES,
  type Difficulty,
  MAX_HANDICAP,
  readTuning,
  StockTuningError,
  type Tuning,
} from "../formats/tuning/tuning.ts";
import { LIMITS } from "../lib/limits.ts";
import { attempt, InputError, readOr } from "../lib/problem.ts";
import type { NamedText } from "../lib/text.ts";
import { isSeasonText, readSeason, type Round, roundSpec, type Season } from "../season/season.ts";
import type { GameFolders } from "../server/find-game.ts";
import { installedSwitches } from "../server/game-switches.ts";
import { requireDriveline } from "../sim/driver/driver.ts";
import { DRIVING_STYLES, type DrivingStyle } from "../sim/driver/styles.ts";
import { findingJson, findingLine, withPaths } from "./findings.ts";
import { policyInput } from "./open-policy.ts";
import { gameOf, openTrack, readDataFile, readTextFile } from "./open-track.ts";
import { EXIT, printable, report, wholeNumber } from "./output.ts";

export interface SimulationOptions {
  characteristics?: string;
  difficulty: Difficulty;
  fuel: FuelMode;
  reverse?: boolean;
  style?: DrivingStyle;
  laps?: number;
  handicap: number;
  seed: number;
  // The rest are options of some commands only.
  mode?: RaceSettings["mode"];
  policy?: string;
  odds?: string;
  sets?: number[];
  globalPowerups?: boolean;
  allowCheat?: boolean;
}

/** Adds the track argument and the options of `SimulationOptions`. */
export function withSimulationOptions(command: Command): Command {
  const choice = (flags: string, help: string, choices: readonly string[]): Option =>
    new Option(flags, help).choices(choices);
  const { difficulty, fuelMode } = DEFAULT_RACE_SETTINGS;
  return command.argument("<track>", "a folder, a zip, an installed track's ident, or demo")
    .option(
      "--characteristics <file>",
      "a kart_characteristics.xml; by default the installed mod's, or else the built-in tuning",
    )
    .addOption(
      choice("--difficulty <level>", "the race's difficulty", DIFFICULTIES).default(difficulty),
    )
    .addOption(choice("--fuel <mode>", "the fuel mode", Object.keys(FUEL_MODES)).default(fuelMode))
    .addOption(choice("--style <style>", "how the computer drives", Object.keys(DRIVING_STYLES)))
    .option("--laps <n>", "the track's own number by default", wholeNumber(1, LIMITS.laps))
    .option("--handicap <level>", "each kart's handicap", wholeNumber(0, MAX_HANDICAP), 0)
    .option("--reverse", "race the track backwards")
    .option("--seed <n>", "decides all that is left to chance", wholeNumber(0, 2 ** 32 - 1), 1);
}

/** The tyre allocation, as a list of numbers. */
export function setsOption(): Option {
  return new Option("--sets <counts>", "sets of each compound, such as 2,1,-1 (-1 is unlimited)")
    .argParser((text) => text.trim().split(/[\s,;]+/).map(wholeNumber(UNLIMITED_SETS, MAX_SETS)));
}

/** The event that the options describe. A file that is not named is the installed game's own. */
export async function specOf(
  options: SimulationOptions,
  game: GameFolders,
  { info }: Track,
): Promise<EventSpec> {
  const { reverse = false, globalPowerups = false, sets: allocation = [] } = options;
  if (reverse && !info.allowsReverse) {
    throw new InputError({ file: "track.xml", message: "The track cannot be raced in reverse." });
  }
  const fileOf = (kind: "tuning" | "odds" | "overlay", named?: string): NamedText | undefined =>
    named === undefined ? readDataFile(game, kind) ?? undefined : readTextFile(named);
  const spec = {
    tuning: fileOf("tuning", options.characteristics),
    odds: fileOf("odds", options.odds),
    overlay: fileOf("overlay"),
    policy: options.policy === undefined ? undefined : policyInput(options.policy),
    switches: await installedSwitches(game),
    settings: {
      ...DEFAULT_RACE_SETTINGS,
      ...{ reverse, globalPowerups, allocation },
      laps: options.laps ?? Math.min(info.defaultLaps, LIMITS.laps),
      difficulty: options.difficulty,
      mode: options.mode ?? DEFAULT_RACE_SETTINGS.mode,
      fuelMode: options.fuel,
      banCheat: !options.allowCheat,
    },
  };
  // What was named must be what is driven, and not give way to a default.
  const { tuning, odds } = spec;
  const refusal = options.characteristics && attempt(() => readTuning(tuning!.text, tuning!.file));
  if (refusal instanceof StockTuningError) throw refusal;
  if (options.odds && readOr(() => readOddsFile(odds!.text, odds!.file).stockLayout, false)) {
    readOdds(odds!.text, odds!.file);
  }
  return spec;
}

/**
 * With the findings for the command's JSON, and the question for workers. Null once an error has
 * been reported instead.
 */
export async function openEvent(
  name: string,
  options: SimulationOptions,
  command: Command,
  round?: Round,
): Promise<ResolvedEvent & { findings: object[]; question: EventQuestion } | null> {
  const game = gameOf(command);
  const opened = await openTrack(name, game);
  const track = await loadTrack(opened.files);
  const shared = await specOf(
    { ...options, reverse: round?.reverse ?? options.reverse },
    game,
    track,
  );
  const spec = round ? roundSpec(shared, round) : shared;
  const event = resolveEvent(spec, track);
  requireDriveline(event.course);
  const found = eventFindings(spec, track).map((finding) =>
    [spec.tuning, spec.odds, spec.policy].some((one) => one?.file === finding.file)
      ? finding
      : withPaths([finding], name, opened)[0]
  );
  const findings = found.map(findingJson);
  if (hasErrors(found)) {
    Deno.exitCode = EXIT.errorsFound;
    const error = "The game would not race this as written, so there are no figures.";
    report(command, { error, findings }, () => [...found.map(findingLine), error]);
    return null;
  }
  for (const finding of found) console.error(printable(findingLine(finding)));
  if (!track.groundIsComplete) {
    console.error(printable(`Parts of ${track.ident} are missing, so the figures may be wrong.`));
  }
  return { ...event, findings, question: { spec, track, trackKey: name } };
}

/** Undefined for an argument that names a track, and not a season's file. */
export function openCalendar(path: string): Season | undefined {
  if (!/\.json$/i.test(path)) return undefined;
  const { text, file } = readTextFile(path);
  const season = isSeasonText(text) ? readSeason(text, file) : undefined;
  if (season?.rounds.length) return season;
  throw new InputError({ file, message: "It is not a season with at least one round." });
}

/** The named file, or else the installed mod's. The stock game's has no tyres, and is passed over. */
export function openTuning(file: string | undefined, game: GameFolders): Tuning {
  const source = file === undefined ? readDataFile(game, "tuning") : readTextFile(file);
  try {
    return source ? readTuning(source.text, source.file) : builtInTuning();
  } catch (error) {
    if (file === undefined && error instanceof StockTuningError) return builtInTuning();
    throw error;
  }
}

export function findClass(tuning: Tuning, typed: string): string {
  const classes = [...tuning.classes.keys()];
  const found = classes.find((name) => name.toLowerCase() === typed.trim().toLowerCase());
  if (found) return found;
  const message = `There is no class "${typed}". The classes are ${classes.join(", ")}.`;
  throw new InputError({ file: tuning.file, message });
}
