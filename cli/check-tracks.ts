// `check` on a track, or on a folder of tracks.
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { Finding } from "../checks/finding.ts";
import { checkTrack } from "../checks/track/check-track.ts";
import type { RaceChoices } from "../checks/track/race.ts";
import { type SurveyOptions, surveyTrack, type TrackSurvey } from "../checks/track/survey.ts";
import { DEFAULT_RACE_SETTINGS, type FuelMode } from "../formats/race-settings.ts";
import { kartIdents } from "../formats/track/karts.ts";
import { loadTrack } from "../formats/track/load-track.ts";
import type { Track } from "../formats/track/track.ts";
import { readLane } from "../lane/description.ts";
import { unreadableLane } from "../lane/findings.ts";
import { fitLane } from "../lane/fit.ts";
import { LANE_FILE } from "../lane/names.ts";
import { laneItems } from "../lane/plan.ts";
import { readTexts } from "../lane/texts.ts";
import { withoutLane } from "../lane/track.ts";
import { encodeText } from "../lib/encoding.ts";
import { attempt, InputError, readOr } from "../lib/problem.ts";
import { entriesOf, gameSource } from "../server/disk-source.ts";
import type { GameFolders } from "../server/find-game.ts";
import { installedSwitches } from "../server/game-switches.ts";
import { buildCourse } from "../sim/track/course.ts";
import { withPaths } from "./findings.ts";
import { openPolicy } from "./open-policy.ts";
import {
  isTrackFolder,
  type OpenedTrack,
  openTrack,
  readDataFile,
  readTextFile,
  statTrack,
} from "./open-track.ts";
import { printable } from "./output.ts";
import { openTuning } from "./simulation-options.ts";

const CLEAR_LINE = "\r\x1b[K";

export interface CheckReport {
  findings: Finding[];
  /** Checks that could not run on this input, and why. */
  leftOut?: string[];
  /** For a folder of tracks. */
  tracks?: TrackSurvey[];
}

export interface RaceOptions {
  characteristics?: string;
  policy?: string;
  overlay?: string;
  laps?: number;
  fuel?: FuelMode;
}

export async function raceChoices(options: RaceOptions, game: GameFolders): Promise<RaceChoices> {
  const { laps = DEFAULT_RACE_SETTINGS.laps, fuel = DEFAULT_RACE_SETTINGS.fuelMode } = options;
  return {
    tuning: openTuning(options.characteristics, game),
    policy: openPolicy(options.policy),
    settings: { ...DEFAULT_RACE_SETTINGS, laps, fuelMode: fuel },
    karts: game.roots.length > 0 ? kartIdents(gameSource(game.roots)) : undefined,
    switches: await installedSwitches(game),
  };
}

/** The tracks and zips directly inside a folder, or inside its `tracks/` if it is the game's. */
function tracksIn(folder: string): string[] {
  const parent = existsSync(join(folder, "tracks")) && !isTrackFolder(join(folder, "tracks"))
    ? join(folder, "tracks")
    : folder;
  return entriesOf(parent).map(({ name }) => join(parent, name)).sort()
    .filter((path) => /\.zip$/i.test(path) || isTrackFolder(path));
}

/** What stands in the way of the track's pit lane, if it has one. */
async function laneFindings({ files }: OpenedTrack, track: Track): Promise<Finding[]> {
  if (!files.folder.paths.includes(LANE_FILE)) return [];
  const texts = await readTexts(files.folder, track.info);
  const lane = attempt(() => readLane(texts.lane!));
  if (lane instanceof InputError) return [unreadableLane(lane.problem)];
  // An export drops the lane, and leaves its description behind.
  if (laneItems(track.sceneText).length === 0) return [];
  // What else cannot be read, the track's own checks name.
  const fit = readOr(() => fitLane(buildCourse(withoutLane(track, texts)), lane.plan), "");
  return typeof fit === "string" ? [] : fit.findings;
}

export async function checkTracksAt(
  path: string,
  game: GameFolders,
  options: RaceOptions,
): Promise<CheckReport> {
  const overlay = options.overlay ? readTextFile(options.overlay) : readDataFile(game, "overlay");
  const choices = { ...await raceChoices(options, game), overlay: overlay ?? undefined };
  const isFolder = statTrack(path, game)?.isDirectory();
  if (isFolder && !isTrackFolder(path)) return await checkFolder(path, game, choices);
  const opened = await openTrack(path, game);
  const track = await loadTrack(opened.files);
  const { findings, leftOut } = checkTrack({ track, ...choices });
  const ofLane = await laneFindings(opened, track);
  return { findings: withPaths([...findings, ...ofLane], path, opened), leftOut };
}

function showProgress(text: string): void {
  if (Deno.stderr.isTerminal()) Deno.stderr.writeSync(encodeText(CLEAR_LINE + printable(text)));
  else if (text) console.error(printable(text));
}

async function checkFolder(
  folder: string,
  game: GameFolders,
  choices: SurveyOptions,
): Promise<CheckReport> {
  const paths = tracksIn(folder);
  if (paths.length === 0) {
    const message = "It has no track.xml, and no tracks or zips inside it either.";
    throw new InputError({ file: folder, message });
  }
  const tracks: TrackSurvey[] = [];
  for (const path of paths) {
    showProgress(`Checking ${basename(path)} (${tracks.length + 1} of ${paths.length})`);
    let opened: OpenedTrack | undefined;
    let ofLane: Finding[] = [];
    const survey = await surveyTrack(basename(path), async () => {
      opened = await openTrack(path, game);
      const track = await loadTrack(opened.files);
      ofLane = await laneFindings(opened, track);
      return track;
    }, choices);
    tracks.push({ ...survey, findings: withPaths([...survey.findings, ...ofLane], path, opened) });
  }
  showProgress("");
  // A mistake in the overlay or in a shared library is found with every track that it affects.
  const distinct = new Map(
    tracks.flatMap(({ findings }) => findings)
      .map((finding) => [`${finding.file}:${finding.line}:${finding.message}`, finding]),
  );
  const leftOut = tracks.filter(({ isRace }) => isRace)
    .flatMap(({ ident, leftOut }) => leftOut.map((reason) => `${ident}: ${reason}`));
  return { findings: [...distinct.values()], leftOut, tracks };
}
