import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Command } from "commander";
import { type Finding, hasErrors } from "../checks/finding.ts";
import { checkServerConfig } from "../checks/server/check-config.ts";
import { DATA_FILES } from "../formats/installation.ts";
import { readOdds } from "../formats/odds/read.ts";
import { readPolicy } from "../formats/policy/read.ts";
import { DEFAULT_RACE_SETTINGS, MAX_WILDCARDS } from "../formats/race-settings.ts";
import {
  readServerConfig,
  SERVER_DEFAULTS,
  type ServerValues,
  setServerValues,
} from "../formats/server/config.ts";
import { safeServerId } from "../formats/server/names.ts";
import { configuredTracks, grandPrixValues, type ServerRace } from "../formats/server/race.ts";
import { folderNameOf } from "../formats/track/ident.ts";
import { isPitItem } from "../formats/track/items.ts";
import { loadTrack } from "../formats/track/load-track.ts";
import { readTrackItems } from "../formats/track/overlay.ts";
import { listCompounds } from "../formats/tuning/compounds.ts";
import { decodeText, encodeLike, encodeText } from "../lib/encoding.ts";
import { type Bytes, isClutter } from "../lib/files.ts";
import { LIMITS } from "../lib/limits.ts";
import { InputError, readOr } from "../lib/problem.ts";
import { applyChanges, type NamedText } from "../lib/text.ts";
import { roundSpec } from "../season/season.ts";
import {
  identOnServer,
  listingValues,
  newServerConfig,
  SERVER_NOTE,
  serverFiles,
  withRaces,
} from "../season/server-files.ts";
import { type GameFolders, installedTracks } from "../server/find-game.ts";
import { replacing, saveFiles } from "../server/safe-save.ts";
import { findingJson, findingLine } from "./findings.ts";
import { openPolicy } from "./open-policy.ts";
import { gameOf, openTrack, readDataFile, readTextFile, readUserFile } from "./open-track.ts";
import { EXIT, report, wholeNumber } from "./output.ts";
import {
  openCalendar,
  openTuning,
  setsOption,
  type SimulationOptions,
  withSimulationOptions,
} from "./simulation-options.ts";

interface ServerOptions extends SimulationOptions {
  out: string;
  name?: string;
  policy?: string;
  odds?: string;
  sets?: number[];
  wildcards: number;
  globalPowerups?: boolean;
  allowCheat?: boolean;
  grandPrix?: number;
  listed?: boolean;
  port?: number;
}

interface Venue {
  name: string;
  ident: string;
  defaultLaps: number;
  pits: number;
  /** By path in the server's folder. None for a track that is installed. */
  files: [string, Bytes][];
}

async function openVenue(name: string, reverse: boolean, game: GameFolders): Promise<Venue> {
  const { files, folder } = await openTrack(name, game);
  const track = await loadTrack(files);
  if (reverse && !track.info.allowsReverse) {
    throw new InputError({ file: name, message: "The track cannot be raced in reverse." });
  }
  const isInstalled = installedTracks(game).get(files.ident) === folder;
  const ident = identOnServer(files.ident, isInstalled);
  const paths = isInstalled ? [] : files.folder.paths.filter((path) => !isClutter(path));
  const copy = async (path: string): Promise<[string, Bytes]> => [
    `addons/tracks/${folderNameOf(ident)}/${path}`,
    await files.folder.read(path),
  ];
  return {
    name: track.info.name,
    ident,
    defaultLaps: track.info.defaultLaps,
    pits:
      readTrackItems({ ...track, ident }, readDataFile(game, "overlay")).filter(isPitItem).length,
    files: await Array.fromAsync(paths, copy),
  };
}

/** The name and rounds of a season's file. Undefined for a track. */
/** A config that is already there keeps its passwords, and whatever else its owner has set. */
function configFor(name: string, races: ServerRace[], options: ServerOptions): NamedText {
  const file = `${safeServerId(name)}.xml`;
  const config = existsSync(join(options.out, file))
    ? withRaces({ file, text: readTextFile(join(options.out, file)).text }, races)
    : newServerConfig(name, races, crypto);
  const asked: Partial<ServerValues> = {
    ...options.listed && listingValues(true),
    ...options.port !== undefined && { "server-port": options.port },
    ...options.grandPrix !== undefined && grandPrixValues(options.grandPrix, races[0]),
  };
  return { file, text: applyChanges(config.text, setServerValues(config.text, asked)) };
}

async function runServer(target: string, options: ServerOptions, command: Command): Promise<void> {
  const game = gameOf(command);
  const compounds = listCompounds(openTuning(options.characteristics, game));
  const policy = openPolicy(options.policy);
  const [tuning, odds] = [options.characteristics, options.odds]
    .map((path) => path === undefined ? path : readUserFile(path, LIMITS.xmlCharacters));
  if (odds) readOdds(decodeText(odds), options.odds!);
  const { difficulty, fuel: fuelMode, wildcards, reverse = false, sets: allocation = [] } = options;
  const shared = {
    ...DEFAULT_RACE_SETTINGS,
    ...{ difficulty, fuelMode, allocation, wildcards, reverse },
    globalPowerups: options.globalPowerups ?? false,
    banCheat: !options.allowCheat,
  };
  const selectable = compounds.filter((compound) => compound.selectable).map(({ name }) => name);
  if (allocation.length > selectable.length) {
    const message = `It has more numbers than the tuning has compounds: ${selectable.join(", ")}.`;
    throw new InputError({ file: "--sets", message });
  }

  const calendar = openCalendar(target);
  const venues: Venue[] = [];
  const races: ServerRace[] = [];
  for (const round of calendar?.rounds ?? [undefined]) {
    const venue = await openVenue(round?.track.ident ?? target, round?.reverse ?? reverse, game);
    const event = { settings: { ...shared, laps: options.laps ?? venue.defaultLaps } };
    const spec = round ? roundSpec(event, round) : { ...event, policy: undefined };
    const own = spec.policy ? readPolicy(spec.policy.text) : policy;
    venues.push(venue);
    races.push({ ident: venue.ident, settings: spec.settings, policy: own, compounds });
  }

  const config = configFor(options.name ?? calendar?.name ?? venues[0].name, races, options);
  const path = resolve(options.out, config.file);
  const pits = new Map(venues.map((venue) => [venue.ident, venue.pits]));
  const findings = checkServerConfig({ ...config, file: path }, { compounds, pits, races });
  if (hasErrors(findings)) {
    Deno.exitCode = EXIT.errorsFound;
    const json = { files: [], commands: [], findings: findings.map(findingJson) };
    return report(command, json, () => [...findings.map(findingLine), "Nothing was written."]);
  }

  const made = serverFiles({ config, races, tuning, odds });
  const files = new Map([...made.files, ...venues.flatMap((venue) => venue.files)]);
  const overlay = readDataFile(game, "overlay");
  if (overlay) files.set(`data/${DATA_FILES.overlay}`, encodeText(overlay.text));
  if (existsSync(path)) files.set(config.file, encodeLike(Deno.readFileSync(path), config.text));
  if (existsSync(join(options.out, made.database))) files.delete(made.database);
  const toSave = await Array.fromAsync(files, async ([name, bytes]) => ({
    ...await replacing(resolve(options.out, name), bytes),
    secret: [config.file, made.database, SERVER_NOTE].includes(name),
  }));
  await saveFiles(toSave, game.backups);
  report(command, {
    config: path,
    files: [...files.keys()].map((name) => resolve(options.out, name)),
    start: made.start,
    commands: [made.power, ...made.lobby.flat()],
    findings: findings.map(findingJson),
  }, () => [
    `Wrote ${path}`,
    "",
    decodeText(made.files.get(SERVER_NOTE)!).replaceAll("\r", ""),
    ...findings.map(findingLine),
  ]);
}

/** Checks a config against the installed game's tracks, and the tuning that is named or installed. */
export async function serverFindings(
  config: NamedText,
  game: GameFolders,
  { characteristics }: { characteristics?: string },
): Promise<Finding[]> {
  const values = readOr(() => readServerConfig(config.text, config.file).values, SERVER_DEFAULTS);
  const installed = installedTracks(game);
  const pits = new Map<string, number>();
  for (const ident of new Set(configuredTracks(values))) {
    if (installed.has(ident)) pits.set(ident, (await openVenue(ident, false, game)).pits);
  }
  const compounds = listCompounds(openTuning(characteristics, game));
  return checkServerConfig(config, { compounds, pits });
}

export function addServerCommand(program: Command): void {
  withSimulationOptions(program.command("server"))
    .description("write a dedicated server's files for a track, or for a season's .json file")
    .requiredOption("--out <folder>", "where to write them; passwords and results there are kept")
    .option("--name <name>", "the server's name; by default the track's or the season's")
    .option("--policy <file-or-string>", "the item policy; normal by default")
    .option("--odds <file>", "a powerup.xml to race with")
    .addOption(setsOption())
    .option("--wildcards <n>", "wildcards for each kart", wholeNumber(0, MAX_WILDCARDS), 0)
    .option("--global-powerups", "each box holds one item, the same for everyone")
    .option("--allow-cheat", "let players use the CHEAT tyre")
    .option("--grand-prix <races>", "hold a grand prix, not single races", wholeNumber(0, 255))
    .option("--listed", "list it on the internet, which needs an online account")
    .option("--port <n>", "the server's port; 2759 by default", wholeNumber(1, 65535))
    .action(runServer);
}
