import { dirname } from "node:path";
import { sortFindings } from "../../checks/finding.ts";
import { runFindings } from "../../checks/track/game-run.ts";
import { Source } from "../../checks/track/source.ts";
import { resolveEvent } from "../../event/event.ts";
import { PLAY_TIME_LIMITS, type PlayReport, type PlayRequest } from "../../event/play.ts";
import { listKarts } from "../../formats/track/karts.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import type { TrackFiles } from "../../lib/files.ts";
import { InputError } from "../../lib/problem.ts";
import { gameSource } from "../disk-source.ts";
import type { GameFolders } from "../find-game.ts";
import { difficultyNumber, fitToBuild, installedBuild } from "./build.ts";
import { runGame } from "./run-game.ts";

/** A test gives up on a driver who averages less than this, in m/s, with seconds a lap to spare. */
const PATIENCE = { speed: 5, spare: 30 };
const KARTS_ON_SCREEN = 4;

export interface Player {
  program: string;
  game: GameFolders;
}

export interface PlayControls {
  signal?: AbortSignal;
  timeLimit?: number;
  /** Called just before the game starts. */
  onStart?: (leftOut: string[]) => void;
}

async function kartOf({ roots }: GameFolders, kartClass: string): Promise<string | undefined> {
  return (await listKarts(gameSource(roots))).find((kart) => kart.kartClass === kartClass)?.ident;
}

/** Races an event in the real game. Resolves when the game has ended. */
export async function playEvent(
  { program, game }: Player,
  files: TrackFiles,
  { spec, headless, karts = KARTS_ON_SCREEN, kartClass, seed }: PlayRequest,
  { signal, timeLimit, onStart }: PlayControls = {},
): Promise<PlayReport> {
  const track = await loadTrack(files);
  if (!track.info.isRaceTrack) {
    throw new InputError({
      file: "track.xml",
      message: "It is not a race track, so it has no laps.",
    });
  }
  const event = resolveEvent(spec, track);
  const { laps, reverse, difficulty, mode } = event.settings;
  const build = await installedBuild(game);
  const { data, rules, leftOut } = fitToBuild(build, spec, event);
  const lapSeconds = (event.course.driveline?.lapLength ?? 0) / PATIENCE.speed + PATIENCE.spare;
  if (build.isMod && !headless) {
    leftOut.push("The game asks for no starting tyre here, and fits its default, which is CHEAT.");
  }
  onStart?.(leftOut);
  const run = await runGame({
    ...{ program, data, rules, laps, reverse, seed },
    roots: game.roots,
    track: { ident: spec.ident ?? files.ident, folder: files.folder },
    difficulty: difficultyNumber(build, difficulty),
    timeTrial: mode === "time-trial",
    kart: kartClass && await kartOf(game, kartClass),
    ...headless
      ? { headless: { raceSeconds: laps * lapSeconds } }
      // The mod's rules are in config-TME/rules of this folder.
      : { karts, userConfig: dirname(dirname(game.rules)) },
  }, { signal, timeLimit: timeLimit ?? PLAY_TIME_LIMITS[headless ? "headless" : "onScreen"] });
  const { crossings } = run.log;
  const scene = new Source("scene", event.scene);
  return {
    finished: run.end === (headless ? "finished" : "closed"),
    cancelled: run.end === "cancelled",
    build: build.isMod ? "mod" : "stock",
    lapTimes: crossings.slice(1).map((time, lap) => time - crossings[lap]),
    findings: sortFindings([...runFindings(run, event.course, scene, headless ? laps : undefined)]),
    leftOut,
  };
}
