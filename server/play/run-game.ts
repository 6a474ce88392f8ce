// Runs the game's own program on scratch copies, offline and without a shell.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { open } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { GameLog, type GameRun } from "../../formats/game-log.ts";
import { createScratch, type ScratchContent, scratchIdent } from "./scratch.ts";

const LOG_FILE = "game.log";
const POLL_MILLISECONDS = 25;

export interface GameRace extends ScratchContent {
  program: string;
  laps: number;
  reverse?: boolean;
  karts?: number;
  /** The ident of the player's kart. */
  kart?: string;
  timeTrial?: boolean;
  seed?: number;
  /**
   * Without a screen, the computer drives until the laps are done or this many seconds have
   * passed in the race. The game would otherwise drive on for ever where laps do not count.
   */
  headless?: { raceSeconds: number };
}

export interface RunLimits {
  /** Seconds on the clock. */
  timeLimit: number;
  signal?: AbortSignal;
  /** Called with each line that the game prints. */
  onLine?: (line: string) => void;
}

function argumentsFor(race: GameRace): string[] {
  const { headless, laps, difficulty = 3, karts = 1, seed = 1 } = race;
  return [
    "--no-high-scores",
    `--track=${scratchIdent(race.track.ident)}`,
    `--difficulty=${difficulty}`,
    `--numkarts=${karts}`,
    `--mode=${race.timeTrial ? 1 : 0}`,
    // The game reads a signed number.
    `--seed=${seed | 0}`,
    ...race.reverse ? ["--reverse"] : [],
    ...race.kart ? [`--kart=${race.kart}`] : [],
    ...headless
      ? [
        "--no-graphics",
        "--no-sound",
        "--check-debug",
        `--profile-time=${Math.ceil(headless.raceSeconds)}`,
      ]
      : ["--no-start-screen", `--laps=${laps}`],
  ];
}

/** The named program may be a script that starts the game, so its whole group is ended. */
function killGroup(pid: number): void {
  try {
    process.kill(process.platform === "win32" ? pid : -pid, "SIGKILL");
  } catch {
    // It has ended by itself.
  }
}

/** The lines of a file as it grows, until `hasEnded`. */
async function* follow(path: string, hasEnded: () => boolean): AsyncGenerator<string> {
  while (!existsSync(path) && !hasEnded()) await sleep(POLL_MILLISECONDS);
  if (!existsSync(path)) return;
  await using file = await open(path);
  const decoder = new TextDecoder();
  const buffer = new Uint8Array(1 << 16);
  for (let rest = "";;) {
    const isLast = hasEnded();
    const { bytesRead } = await file.read(buffer);
    const lines = (rest + decoder.decode(buffer.subarray(0, bytesRead), { stream: true }))
      .split("\n");
    rest = lines.pop()!.slice(0, buffer.length);
    yield* lines;
    if (bytesRead > 0) continue;
    if (isLast) return;
    await sleep(POLL_MILLISECONDS);
  }
}

/** Resolves once the game has ended and its scratch folder is gone. */
export async function runGame(race: GameRace, limits: RunLimits): Promise<GameRun> {
  await using scratch = await createScratch(race);
  const log = new GameLog();
  if (limits.signal?.aborted) return { end: "cancelled", status: "", log };
  // The stock game holds back what it prints, and loses it in a crash. Its log file is prompt.
  const logging = [`--stdout=${LOG_FILE}`, `--stdout-dir=${scratch.folder}/`, "--log=nocolor"];
  const child = spawn(race.program, [...logging, ...argumentsFor(race)], {
    cwd: scratch.folder,
    // X looks for its key in the home folder, which is about to be another.
    env: { XAUTHORITY: join(homedir(), ".Xauthority"), ...process.env, ...scratch.env },
    stdio: "ignore",
    detached: process.platform !== "win32",
  });
  await once(child, "spawn");
  let status: string | undefined;
  const exit = once(child, "exit").then(([code, signal]) => status = `${signal ?? code}`);
  const deadline = Date.now() + 1000 * limits.timeLimit;
  const reasonToStop = (): GameRun["end"] | undefined => {
    if (race.headless && log.laps >= race.laps) return "finished";
    if (race.headless && log.fatal) return "crashed";
    if (limits.signal?.aborted) return "cancelled";
    if (status === undefined && Date.now() > deadline) return "time-limit";
  };
  let stopped: GameRun["end"] | undefined;
  const hasEnded = (): boolean => Boolean(status ?? (stopped ??= reasonToStop()));
  try {
    for await (const line of follow(join(scratch.folder, LOG_FILE), hasEnded)) {
      limits.onLine?.(line);
      log.add(line.replaceAll(scratch.folder, "."));
      if ((stopped ??= reasonToStop())) break;
    }
  } finally {
    killGroup(child.pid!);
    await exit;
  }
  const isOrderly = status === "0" || log.stage === "over";
  return { end: stopped ?? (isOrderly ? "closed" : "crashed"), status: status!, log };
}
