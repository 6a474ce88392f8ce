// Everything that a dedicated server needs for one race, or for the rounds of a season.
import { DATA_FILES } from "../formats/installation.ts";
import {
  EMPTY_SERVER_CONFIG,
  readServerConfig,
  type ServerValues,
  setServerValues,
} from "../formats/server/config.ts";
import { encodeName, safeServerId, serverId } from "../formats/server/names.ts";
import {
  GRAND_PRIX_MODES,
  lobbyCommands,
  needConfigCommand,
  raceValues,
  type ServerRace,
  trackValues,
} from "../formats/server/race.ts";
import { ADDON_PREFIX, folderNameOf } from "../formats/track/ident.ts";
import { encodeText } from "../lib/encoding.ts";
import type { Bytes } from "../lib/files.ts";
import { applyChanges, type NamedText } from "../lib/text.ts";

/** Pass `crypto`. */
export type Entropy = Pick<Crypto, "getRandomValues">;

/** 32 of them, none of which can be taken for another. */
const PASSWORD_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789";
const PASSWORD_LENGTH = 12;
const PROGRAM = "supertuxkart";
const DATA_OPTIONS = { tuning: "--char-file", odds: "--powerup-file" } as const;

export const SERVER_NOTE = "README-server.txt";
export const PIT_SPEED_ADVICE =
  "The pit speed limit follows the difficulty saved in each machine's own config.xml, and not the race's. Set difficulty=\"4\" under RaceSetup there, on the server and for every player.";

export interface ServerSetup {
  config: NamedText;
  /** In the order that they are raced. At least one. */
  races: readonly ServerRace[];
  /** Only where the event does not use the game's own. */
  tuning?: Bytes;
  odds?: Bytes;
}

export interface ServerFiles {
  /** By path, with the tuning and odds under `data/`. The config and the note hold passwords. */
  files: Map<string, Bytes>;
  /** The path of the empty database, which must never replace one that has results. */
  database: string;
  start: string;
  /** How a player starts the game with the same tuning and odds. */
  playerStart: string;
  /** Typed once, to become admin. It holds the password. */
  power: string;
  /** For each race, what the admin types before it. These hold no password. */
  lobby: string[][];
}

export function freshPassword(entropy: Entropy): string {
  const draws = entropy.getRandomValues(new Uint8Array(PASSWORD_LENGTH));
  return Array.from(draws, (draw) => PASSWORD_LETTERS[draw % PASSWORD_LETTERS.length]).join("");
}

/** The game's name for a track on the server, where one that is not installed is an add-on. */
export function identOnServer(ident: string, isInstalled: boolean): string {
  return isInstalled ? ident : ADDON_PREFIX + folderNameOf(ident).replace(/[^\w.-]/g, "_");
}

/** A listed server needs an online account. The others are joined by address, or on the LAN. */
export function listingValues(isListed: boolean): Partial<ServerValues> {
  return { "wan-server": isListed, "validating-player": isListed, "firewalled-server": isListed };
}

/** Sets every setting that decides the first race, and queues the tracks of all. */
export function withRaces(config: NamedText, races: readonly ServerRace[]): NamedText {
  const { values } = readServerConfig(config.text, config.file);
  const changes = setServerValues(config.text, {
    ...raceValues(races[0], GRAND_PRIX_MODES.includes(values["server-mode"])),
    ...trackValues(races.map(({ ident }) => ident)),
    // It also lets the lobby's owner change the race, so it is on only where it is needed.
    ...needConfigCommand(races) && { "server-configurable": true },
  });
  return { ...config, text: applyChanges(config.text, changes) };
}

/** A config that is safe to start as it is. */
export function newServerConfig(
  name: string,
  races: readonly ServerRace[],
  entropy: Entropy,
): NamedText {
  const id = safeServerId(name);
  const changes = setServerValues(EMPTY_SERVER_CONFIG, {
    "server-name": encodeName(name),
    "server-port": 0,
    "server-max-players": 16,
    ...listingValues(false),
    "private-server-password": "",
    "power-password": freshPassword(entropy),
    "power-password-level-2": freshPassword(entropy),
    "gp-track-count": 0,
    "track-voting": false,
    "official-tracks-needed": false,
    "server-configurable": false,
    "use-anti-troll-system": false,
    // Otherwise one player who walks away keeps the race, and its results, open for good.
    "auto-end": true,
    "preserve-on-reset": "mode laps direction queue replay",
    "sql-management": true,
    "database-file": `${id}.db`,
    "store-results": true,
    "records-table-name": `v1_${id}_results`,
    "record-replays": true,
  });
  return withRaces({ file: `${id}.xml`, text: applyChanges(EMPTY_SERVER_CONFIG, changes) }, races);
}

/** The name under which an event's tuning or odds lie beside the game's own. */
export function dataFileName(configFile: string, kind: keyof typeof DATA_OPTIONS): string {
  return `${safeServerId(serverId(configFile))}_${DATA_FILES[kind]}`;
}

function baseName(path: string): string {
  return path.replace(/^.*[\\/]/s, "");
}

function shellWord(word: string): string {
  return /^[\w.=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

function serverNote(made: Omit<ServerFiles, "files">, { races }: ServerSetup): string {
  const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
  return [
    "This folder holds the admin passwords. Do not give it to players.",
    "",
    "BEFORE THE FIRST START",
    "Copy what is under data/ into the game's data folder, and what is under addons/ into its",
    "add-ons folder, if there is any. Players need the same files.",
    PIT_SPEED_ADVICE,
    "",
    "START THE SERVER, IN THIS FOLDER",
    ...indented([made.start]),
    "Players start their game with:",
    ...indented([made.playerStart]),
    "",
    "IN THE LOBBY, ONCE (typing it again gives the rights up)",
    ...indented([made.power]),
    ...made.lobby.flatMap((commands, at) => [
      "",
      races.length > 1 ? `BEFORE ROUND ${at + 1}, ${races[at].ident}` : "BEFORE EACH RACE",
      ...indented(commands),
    ]),
    "",
    `Afterwards drop ${made.database} on Pitwall. It also lists players' addresses, so keep it private.`,
    "",
  ].join("\r\n");
}

export function serverFiles(setup: ServerSetup): ServerFiles {
  const { config, races } = setup;
  const { values } = readServerConfig(config.text, config.file);
  const data = (["tuning", "odds"] as const).flatMap((kind) => {
    const [name, bytes] = [dataFileName(config.file, kind), setup[kind]];
    return bytes ? [{ path: `data/${name}`, bytes, option: `${DATA_OPTIONS[kind]}=${name}` }] : [];
  });
  const options = data.map(({ option }) => option);
  const made = {
    database: baseName(values["database-file"]),
    start: [PROGRAM, shellWord(`--server-config=${baseName(config.file)}`), ...options].join(" "),
    playerStart: [PROGRAM, ...options].join(" "),
    power: `/power ${values["power-password"]}`,
    lobby: races.map((race) => lobbyCommands(race, races)),
  };
  const files = new Map([
    [baseName(config.file), encodeText(config.text)],
    [made.database, new Uint8Array()],
    ...data.map(({ path, bytes }) => [path, bytes] as const),
    [SERVER_NOTE, encodeText(serverNote(made, setup))],
  ]);
  return { ...made, files };
}
