// What the commands that drive a track have in common.
import { type Command, Option } from "commander";
import {
  DEFAULT_RACE_SETTINGS,
  FUEL_MODES,
  type FuelMode,
  MAX_SETS,
  UNLIMITED_SETS,
} from "../formats/race-settings.ts";
import type { TrackItem } from "../formats/track/items.ts";
import { loadTrack } from "../formats/track/load-track.ts";
import { readTrackItems } from "../formats/track/overlay.ts";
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
import { InputError } from "../lib/problem.ts";
import type { GameFolders } from "../server/find-game.ts";
import { requireDriveline } from "../sim/driver/driver.ts";
import { DRIVING_STYLES, type DrivingStyle } from "../sim/driver/styles.ts";
import { buildCourse, type Course } from "../sim/track/course.ts";
import { gameOf, openTrack, readDataFile, readTextFile } from "./open-track.ts";
import { printable, wholeNumber } from "./output.ts";

export interface SimulationOptions {
  characteristics?: string;
  difficulty: Difficulty;
  fuel: FuelMode;
  reverse?: boolean;
  style?: DrivingStyle;
  laps?: number;
  handicap: number;
  seed: number;
}

interface Simulation {
  course: Course;
  tuning: Tuning;
  /** The overlay's, then the scene's. */
  items: TrackItem[];
  settings: { difficulty: Difficulty; fuelMode: FuelMode };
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

export async function openSimulation(
  name: string,
  options: SimulationOptions,
  command: Command,
): Promise<Simulation> {
  const game = gameOf(command);
  const tuning = openTuning(options.characteristics, game);
  const track = await loadTrack((await openTrack(name, game)).files);
  if (options.reverse && !track.info.allowsReverse) {
    throw new InputError({ file: "track.xml", message: "The track cannot be raced in reverse." });
  }
  const course = buildCourse(track, options);
  requireDriveline(course);
  if (!track.groundIsComplete) {
    console.error(printable(`Parts of ${track.ident} are missing, so the figures may be wrong.`));
  }
  const items = readTrackItems(track, readDataFile(game, "overlay"));
  const settings = { difficulty: options.difficulty, fuelMode: options.fuel };
  return { course, tuning, items, settings };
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
