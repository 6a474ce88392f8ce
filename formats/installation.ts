// What the local server tells the page about the game on this machine.
import { toHex } from "@exodus/bytes/hex.js";
import type { GameSwitches } from "./game-switches.ts";

/** The files of the game's data folder that Pitwall edits. */
export const DATA_FILES = {
  overlay: "track_overlay_database.xml",
  tuning: "kart_characteristics.xml",
  odds: "powerup.xml",
} as const;

/** A name that both the game's menu and its `/itempolicypreset` command can reach. */
export const POLICY_FILE_NAME = /^[\w-]{1,100}\.xml$/;

/** A folder that the server offers: shared assets, the data files, policy files, or one track. */
export type Place = "assets" | "data" | "rules" | `track:${string}`;

export interface FileAddress {
  place: Place;
  path: string;
}

export interface TrackCard {
  ident: string;
  name: string;
  designer: string;
  /** A path in the track's folder. */
  screenshot: string | null;
  /** Changers and pumps in its scene. */
  pitCount: number;
  /** False for arenas, soccer fields and cutscenes. */
  isRace: boolean;
}

export interface Installation {
  roots: string[];
  /** The game's program, if the server can start it. */
  program?: string;
  /** Those of `DATA_FILES` that exist. */
  dataFiles: string[];
  switches?: GameSwitches;
}

export interface Backup {
  id: string;
  /** When the file was replaced, in milliseconds since 1970. */
  time: number;
}

export interface FileStatus {
  pathOnDisk: string;
  writable: boolean;
  /** Newest first. */
  backups: Backup[];
}

/** Names the content of a file, so that a save can tell whether it has changed on disk. */
export async function fingerprint(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  return toHex(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)));
}
