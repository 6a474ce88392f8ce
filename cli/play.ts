import type { Command } from "commander";
import { hasErrors, sortFindings } from "../checks/finding.ts";
import { eventFindings } from "../event/check-event.ts";
import { PLAY_TIME_LIMITS, type PlayReport } from "../event/play.ts";
import { writePolicyFile } from "../formats/policy/edit-file.ts";
import { loadTrack } from "../formats/track/load-track.ts";
import { LIMITS } from "../lib/limits.ts";
import { formatTime } from "../lib/numbers.ts";
import { counted } from "../lib/words.ts";
import { findGame, type GameFolders } from "../server/find-game.ts";
import { endSignal } from "../server/play/launcher.ts";
import { playEvent } from "../server/play/play-event.ts";
import { dataBeside, findProgram } from "../server/play/program.ts";
import { findingJson, findingLine, withPaths } from "./findings.ts";
import { openPolicy } from "./open-policy.ts";
import { openTrack } from "./open-track.ts";
import { EXIT, printable, report, wholeNumber } from "./output.ts";
import {
  findClass,
  openTuning,
  setsOption,
  type SimulationOptions,
  specOf,
  withSimulationOptions,
} from "./simulation-options.ts";

const DAY = 24 * 3600;

interface PlayOptions extends SimulationOptions {
  headless?: boolean;
  program?: string;
  timeLimit?: number;
  karts?: number;
  class?: string;
  items: boolean;
}

export const PROGRAM_OPTION = [
  "--program <file>",
  "the game's program; by default the one beside its data, or on PATH",
] as const;

/** A program that is named without its data folder brings the one beside it. */
export function gameAndProgram(command: Command): { game: GameFolders; program?: string } {
  const { game: roots, program: named } = command.optsWithGlobals();
  const own = named && !Deno.env.get("SUPERTUXKART_DATADIR") && dataBeside(named);
  const game = findGame(roots ?? (own ? [own] : []));
  return { game, program: findProgram(named, game.roots) };
}

function outcomeLines({ finished, cancelled, lapTimes }: PlayReport, isTest: boolean): string[] {
  if (cancelled) return ["Cancelled."];
  if (!finished || !isTest) return [];
  const times = lapTimes.map((time) => formatTime(time)).join(", ");
  return [`The game counted ${counted(lapTimes.length, "lap")}: ${times}`];
}

async function play(name: string, options: PlayOptions, command: Command): Promise<void> {
  const { game, program } = gameAndProgram(command);
  if (game.roots.length === 0) {
    throw new Error("No game was found. Name its data folder with --game.");
  }
  if (!program) throw new Error("The game's program was not found. Name it with --program.");
  const opened = await openTrack(name, game);
  const track = await loadTrack(opened.files);
  const { headless = false, karts, seed, timeLimit } = options;
  const described = await specOf(options, game, track);
  // The game has its own tuning and odds, unless others are named.
  const spec = {
    ...described,
    tuning: options.characteristics ? described.tuning : undefined,
    odds: options.odds ? described.odds : undefined,
    policy: { file: "policy", text: writePolicyFile(openPolicy(options.policy)) },
  };
  const kartClass = options.class &&
    findClass(openTuning(options.characteristics, game), options.class);
  const unused = [
    ...options.style ? ["--style"] : [],
    ...options.handicap > 0 ? ["--handicap"] : [],
    ...options.items ? [] : ["--no-items"],
    ...headless && karts ? ["--karts"] : [],
  ].map((option) => `The game is started without ${option}, which it cannot be given.`);
  using signal = endSignal();
  const onStart = (leftOut: string[]): void => {
    for (const reason of [...leftOut, ...unused]) console.error(printable(`Left out: ${reason}`));
  };
  const request = { spec, headless, karts, kartClass, seed };
  const played = await playEvent({ program, game }, opened.files, request, {
    signal,
    timeLimit,
    onStart,
  });
  // The game says only that it failed. The checks may know why.
  const causes = hasErrors(played.findings) ? eventFindings(spec, track) : [];
  const findings = withPaths(
    sortFindings([...played.findings, ...causes.filter(({ severity }) => severity === "error")]),
    name,
    opened,
  );
  const leftOut = [...played.leftOut, ...unused];
  report(command, { ...played, program, findings: findings.map(findingJson), leftOut }, () => [
    ...outcomeLines(played, headless),
    ...findings.map(findingLine),
  ]);
  if (!played.finished || hasErrors(findings)) Deno.exitCode = EXIT.errorsFound;
}

export function addPlayCommand(program: Command): void {
  const { headless, onScreen } = PLAY_TIME_LIMITS;
  withSimulationOptions(program.command("play"))
    .description("start a race in the real game, from scratch copies and offline")
    .option("--headless", "let the game's computer drive without a screen, and report its log")
    .option(...PROGRAM_OPTION)
    .option(
      "--time-limit <seconds>",
      `end the game after this long; ${headless} without a screen, and ${onScreen} with one`,
      wholeNumber(1, DAY),
    )
    .option("--karts <n>", "the size of the field on screen", wholeNumber(1, LIMITS.karts))
    .option("--policy <file-or-string>", "the item policy; normal by default")
    .option("--odds <file>", "a powerup.xml; by default the installed one")
    .option("--class <name>", "the class of your kart")
    .addOption(setsOption())
    .option("--no-items", "leave out boxes, bananas and nitro cans")
    .option("--global-powerups", "each box holds one item, the same for everyone")
    .action(play);
}
