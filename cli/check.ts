import { existsSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Command, Option } from "commander";
import { countOf, hasErrors, sortFindings } from "../checks/finding.ts";
import { checkOddsFile } from "../checks/odds/check-odds.ts";
import { checkPolicyFile, isMeantAsPolicy } from "../checks/policy/check-file.ts";
import { checkOverlay, checkSceneAlone } from "../checks/track/check-texts.ts";
import { checkTuningFile } from "../checks/tuning/check-tuning.ts";
import { DATA_FILES } from "../formats/installation.ts";
import { ODDS_ROOT } from "../formats/odds/read.ts";
import { POLICY_ROOT } from "../formats/policy/read.ts";
import { FUEL_MODES } from "../formats/race-settings.ts";
import { SERVER_ROOT } from "../formats/server/config.ts";
import { INFO_FILE, SCENE_FILE } from "../formats/track/info.ts";
import { scanShared } from "../formats/track/scene-root.ts";
import { writtenName } from "../formats/xml/nesting.ts";
import { readXmlRoot } from "../formats/xml/scan.ts";
import { LIMITS } from "../lib/limits.ts";
import { InputError } from "../lib/problem.ts";
import { gameSource } from "../server/disk-source.ts";
import { type GameFolders, installedTracks } from "../server/find-game.ts";
import { type CheckReport, checkTracksAt, raceChoices, type RaceOptions } from "./check-tracks.ts";
import { findingJson, findingLine } from "./findings.ts";
import { gameOf, readTextFile, type TextFile } from "./open-track.ts";
import { EXIT, report, table, wholeNumber } from "./output.ts";
import { serverFindings } from "./server.ts";

interface FileKind {
  root: string;
  /** What the game calls the file. It tells the kind when the root is too broken to. */
  fileName?: string;
  check(
    input: TextFile,
    game: GameFolders,
    options: RaceOptions,
  ): CheckReport | Promise<CheckReport>;
}

const POLICY_FILE: FileKind = {
  root: POLICY_ROOT,
  check: ({ text, file }, _game, { laps, fuel }) => ({
    findings: checkPolicyFile(text, file, { laps, ...fuel && { fuelMode: fuel } }),
  }),
};

const FILE_KINDS: readonly FileKind[] = [
  {
    root: "scene",
    fileName: SCENE_FILE,
    check: async (input, game, options) => checkSceneAlone(input, await raceChoices(options, game)),
  },
  {
    root: "overlay",
    fileName: DATA_FILES.overlay,
    check: async (input, game, options) =>
      checkOverlay(input, {
        ...await raceChoices(options, game),
        installed: game.roots.length > 0 ? [...installedTracks(game).keys()] : [],
      }),
  },
  {
    root: "characteristics",
    fileName: DATA_FILES.tuning,
    check: ({ text, file }) => ({ findings: checkTuningFile(text, file) }),
  },
  {
    root: ODDS_ROOT,
    fileName: DATA_FILES.odds,
    check: ({ text, file }, { roots }) => ({
      findings: checkOddsFile(text, file, roots.length > 0 ? gameSource(roots) : null),
    }),
  },
  {
    root: SERVER_ROOT,
    check: async (input, game, options) => ({
      findings: await serverFindings(input, game, options),
    }),
  },
  POLICY_FILE,
];

function kindOf({ text, file }: TextFile): FileKind | undefined {
  const { root } = scanShared(text, file);
  const rootName = root && writtenName(text, root).toLowerCase();
  return FILE_KINDS.find((kind) => kind.root === rootName) ??
    FILE_KINDS.find((kind) => kind.fileName === basename(file).toLowerCase()) ??
    (isMeantAsPolicy(text) ? POLICY_FILE : undefined);
}

function checkPath(
  path: string,
  game: GameFolders,
  options: RaceOptions,
): CheckReport | Promise<CheckReport> {
  const onDisk = statSync(path, { throwIfNoEntry: false });
  const isFile = onDisk ? onDisk.isFile() && !/\.zip$/i.test(path) : /\.xml$/i.test(path);
  if (!isFile) return checkTracksAt(path, game, options);
  const input = readTextFile(path);
  const kind = kindOf(input);
  if (kind) return kind.check(input, game, options);
  if (existsSync(join(dirname(path), INFO_FILE))) {
    return checkTracksAt(dirname(path), game, options);
  }
  const { name } = readXmlRoot(input.text, path);
  throw new InputError({ file: path, message: `Pitwall does not edit <${name}> files.` });
}

function printReport(command: Command, checked: CheckReport): void {
  const byRule = [...Map.groupBy(checked.findings, ({ rule }) => rule)];
  const most = LIMITS.listedFindings;
  const findings = sortFindings(byRule.flatMap(([, all]) => all.slice(0, most)));
  const leftOut = [
    ...checked.leftOut ?? [],
    ...byRule.filter(([, all]) => all.length > most)
      .map(([rule, all]) => `${all.length - most} more findings of ${rule}.`),
  ];
  const tracks = checked.tracks?.map(({ ident, name, isRace, pits, findings }) => ({
    ...{ ident, name, isRace, pits },
    errors: countOf(findings, "error"),
    warnings: countOf(findings, "warning"),
  }));
  const rows = tracks?.map(({ ident, isRace, pits, errors, warnings }) => [
    ident,
    isRace ? `${pits}` : "-",
    `${errors}`,
    `${warnings}`,
  ]);
  // The table says which tracks have pits, so the notes that say the same are left to the JSON.
  const shown = tracks ? findings.filter(({ severity }) => severity !== "note") : findings;
  report(command, { findings: findings.map(findingJson), leftOut, tracks }, () => [
    ...rows ? [...table(["Track", "Pit items", "Errors", "Warnings"], rows), ""] : [],
    ...shown.length > 0 ? shown.map(findingLine) : ["No problems found."],
    ...leftOut.map((reason) => `Left out: ${reason}`),
  ]);
  if (hasErrors(checked.findings)) Deno.exitCode = EXIT.errorsFound;
}

export function addCheckCommand(program: Command): void {
  program.command("check")
    .description("list what the game would misread, ignore or crash on")
    .argument(
      "<path>",
      "a track, a folder of tracks, or a scene, overlay, policy, tuning, odds or server file",
    )
    .option("--characteristics <file>", "the tuning to check pits against")
    .option("--policy <policy>", "the item policy to check pits against, as a file or a string")
    .option("--overlay <file>", "the overlay database to use with a track; by default the game's")
    .option("--laps <n>", "the race's length", wholeNumber(1, LIMITS.laps))
    .addOption(new Option("--fuel <mode>", "the fuel mode").choices(Object.keys(FUEL_MODES)))
    .action(async (path: string, options: RaceOptions, command: Command) => {
      printReport(command, await checkPath(path, gameOf(command), options));
    });
}
