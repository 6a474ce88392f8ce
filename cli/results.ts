import { existsSync, realpathSync } from "node:fs";
import { resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { DEFAULT_RACE_SETTINGS } from "../formats/race-settings.ts";
import type { RaceRecord } from "../formats/server/race-record.ts";
import { readScoring, type Scoring } from "../formats/server/scoring.ts";
import { listCompounds } from "../formats/tuning/compounds.ts";
import { encodeText } from "../lib/encoding.ts";
import { LIMITS } from "../lib/limits.ts";
import { InputError } from "../lib/problem.ts";
import { classifier, type Placing } from "../season/classification.ts";
import {
  chatText,
  resultTable,
  standingsCsv,
  standingsPage,
  standingsTables,
  type Table,
} from "../season/exports.ts";
import { describeRace, withResults } from "../season/races.ts";
import { readResults } from "../season/read-results.ts";
import { MOST_ROUNDS, NEW_SEASON, readSeason, roundSpec, type Season } from "../season/season.ts";
import { type Standing, standingsOf } from "../season/standings.ts";
import { hintsFor } from "../season/stewards.ts";
import { type FileToSave, replacing, saveFiles } from "../server/safe-save.ts";
import { gameOf, readTextFile, readUserFile } from "./open-track.ts";
import { report, table, wholeNumber } from "./output.ts";
import { openTuning, setsOption } from "./simulation-options.ts";

interface ResultsOptions {
  season?: string;
  points?: Scoring;
  fastestLap?: number;
  drop?: number;
  sets?: number[];
  characteristics?: string;
  page?: string;
  csv?: string;
  chat?: string;
}

/** For people, only the latest races are listed. */
const RACES_LISTED = 20;

function scoringOption(text: string): Scoring {
  const scoring = readScoring(text);
  if (scoring) return scoring;
  throw new InvalidArgumentError("It must be points such as 10,8,6, or the game's scoring text.");
}

async function openSeason(paths: readonly string[], options: ResultsOptions): Promise<Season> {
  const stored = options.season === undefined
    ? { ...NEW_SEASON, name: "Results" }
    : readSeason(readTextFile(options.season).text, options.season);
  const files: RaceRecord[][] = [];
  for (const path of paths) {
    files.push(await readResults(readUserFile(path, LIMITS.resultsBytes), path));
  }
  const { points = stored.scoring, fastestLap = points.fastestLap, drop = stored.dropped } =
    options;
  return { ...withResults(stored, files), scoring: { ...points, fastestLap }, dropped: drop };
}

function resultJson(placing: Placing): object {
  const { result, driver, place, time, points, deducted, disqualified } = placing;
  const finished = result.outcome === "finished";
  return {
    ...result,
    name: driver,
    place,
    time: result.outcome === "untimed" ? null : time,
    finished,
    points: points - deducted,
    disqualified,
  };
}

function standingJson({ place, name, team, points, wins }: Standing): object {
  return { place, name, team, points, wins };
}

function lines({ title, head, rows, notes }: Table): string[] {
  return [title, ...table(head, rows.map((row) => row.map(String))), ...notes, ""];
}

/** Writes each text that was given a path, but never over one of the `inputs`. */
async function writeOutputs(
  inputs: readonly (string | undefined)[],
  command: Command,
  outputs: readonly [path: string | undefined, text: () => string][],
): Promise<void> {
  const read = inputs.map((path) => path && realpathSync(path));
  const files: FileToSave[] = [];
  for (const [path, text] of outputs) {
    if (path === undefined) continue;
    if (existsSync(path) && read.includes(realpathSync(path))) {
      throw new InputError({ file: path, message: "It is one of the inputs. Name another file." });
    }
    files.push(await replacing(resolve(path), encodeText(text())));
  }
  await saveFiles(files, gameOf(command).backups);
}

async function runResults(
  paths: string[],
  options: ResultsOptions,
  command: Command,
): Promise<void> {
  const season = await openSeason(paths, options);
  const compounds = listCompounds(openTuning(options.characteristics, gameOf(command)));
  const standings = standingsOf(season);
  const classify = classifier(season);
  const shared = { settings: { ...DEFAULT_RACE_SETTINGS, allocation: options.sets ?? [] } };
  const races = season.races.map((race) => {
    const round = season.rounds.find((one) => one.race === race.id);
    const { settings } = round ? roundSpec(shared, round) : shared;
    return { race, placings: classify(race), hints: hintsFor(race, settings, compounds) };
  });
  await writeOutputs([...paths, options.season, options.characteristics], command, [
    [options.page, () => standingsPage(season, compounds)],
    [options.csv, () => standingsCsv(standings)],
    [options.chat, () => chatText(season.name, standingsTables(standings))],
  ]);
  report(command, {
    races: races.map(({ race, placings, hints }) => ({
      ...race,
      results: placings.map(resultJson),
      hints,
    })),
    standings: standings.drivers.map(standingJson),
    teams: standings.teams.map(standingJson),
  }, () => [
    ...races.length > RACES_LISTED
      ? [`The latest ${RACES_LISTED} of ${races.length} races`, ""]
      : [],
    ...races.slice(-RACES_LISTED).flatMap(({ race, placings, hints }) => {
      const result = resultTable(describeRace(race), placings, compounds);
      const notes = hints.map(({ driver, message }) => `${driver}. ${message}`);
      return lines({ ...result, notes: [...result.notes, ...notes] });
    }),
    ...standingsTables(standings).flatMap(lines),
  ]);
}

export function addResultsCommand(program: Command): void {
  program.command("results")
    .description("read race results, and add up the standings")
    .argument("<files...>", "a server's databases, replays and players' logs")
    .option("--season <file>", "a season, for its rounds, points, names and penalties")
    .option("--points <list>", "points by place, such as 10,8,6, or the game's text", scoringOption)
    .option("--fastest-lap <points>", "points for the fastest lap", wholeNumber(0, 1000))
    .option("--drop <n>", "how many worst races do not count", wholeNumber(0, MOST_ROUNDS))
    .addOption(setsOption())
    .option("--characteristics <file>", "the tuning that names the compounds")
    .option("--page <file>", "write the standings and results as a web page")
    .option("--csv <file>", "write the standings as CSV")
    .option("--chat <file>", "write the standings as text for a chat")
    .action(runResults);
}
