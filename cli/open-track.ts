import { realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Command } from "commander";
import { demoTrackFiles } from "../demo/demo-track.ts";
import { DEMO_IDENT } from "../demo/name.ts";
import { DATA_FILES } from "../formats/installation.ts";
import { findTrackFolder } from "../formats/track/folder.ts";
import { ADDON_PREFIX } from "../formats/track/ident.ts";
import { decodeText } from "../lib/encoding.ts";
import { type Bytes, memorySource, type TrackFiles } from "../lib/files.ts";
import { LIMITS, limitSize } from "../lib/limits.ts";
import { InputError } from "../lib/problem.ts";
import { entriesOf, folderSource, gameSource } from "../server/disk-source.ts";
import {
  findDataFile,
  findGame,
  type GameFolders,
  identOf,
  installedTracks,
} from "../server/find-game.ts";

const TRACK_FILE = /^(?:track|scene)\.xml$/i;

export interface OpenedTrack {
  files: TrackFiles;
  /** Where it is on disk. Null for a zip or the demo, which cannot be changed in place. */
  folder: string | null;
}

export interface TextFile {
  file: string;
  text: string;
}

export function gameOf(command: Command): GameFolders {
  return findGame(command.optsWithGlobals().game ?? []);
}

export function readUserFile(path: string, limit: number): Bytes {
  const info = statSync(path, { throwIfNoEntry: false });
  const refuse = (message: string): InputError => new InputError({ file: path, message });
  if (!info) throw refuse("There is no such file.");
  if (info.isDirectory()) throw refuse("It is a folder, not a file.");
  limitSize(info.size, path, limit);
  return Deno.readFileSync(path);
}

export function readTextFile(file: string): TextFile {
  return { file, text: decodeText(readUserFile(file, LIMITS.xmlCharacters)) };
}

/** The installed game's own overlay, tuning or odds, if it has that file. */
export function readDataFile(game: GameFolders, kind: keyof typeof DATA_FILES): TextFile | null {
  const path = findDataFile(game, DATA_FILES[kind]);
  return path ? readTextFile(path) : null;
}

/** Undefined for an ident, also when a folder of that name, which is no track, happens to be here. */
export function statTrack(track: string, game: GameFolders): Stats | undefined {
  const onDisk = statSync(track, { throwIfNoEntry: false });
  const hidesTrack = onDisk?.isDirectory() && !isTrackFolder(track) &&
    (track === "demo" || installedTracks(game).has(track));
  return hidesTrack ? undefined : onDisk;
}

/** `track` is a folder, a zip, the ident of an installed track, or `demo`. */
export async function openTrack(track: string, game: GameFolders): Promise<OpenedTrack> {
  const assets = game.roots.length > 0 ? gameSource(game.roots) : null;
  const onDisk = statTrack(track, game);
  if (onDisk?.isFile() && !/\.xml$/i.test(track)) {
    const { readZip } = await import("../lib/zip.ts");
    const entries = await readZip(readUserFile(track, LIMITS.zipBytes), track);
    const { ident, files } = findTrackFolder(entries, basename(track));
    return { files: { ident, folder: memorySource(files), game: assets }, folder: null };
  }
  if (!onDisk && ["demo", DEMO_IDENT].includes(track)) {
    return { files: demoTrackFiles(), folder: null };
  }
  const folder = onDisk ? namedFolder(track, onDisk.isFile()) : installedFolder(track, game);
  const files = { ident: identOf(game, folder), folder: folderSource(folder), game: assets };
  return { files, folder };
}

export function isTrackFolder(path: string): boolean {
  return entriesOf(path).some(({ name }) => TRACK_FILE.test(name));
}

/** A folder that is a link keeps its own name, since that is what the game calls the track. */
function namedFolder(path: string, isFile: boolean): string {
  if (isFile && !TRACK_FILE.test(basename(path))) {
    const message = "It is not a track. Name the track's folder or zip.";
    throw new InputError({ file: path, message });
  }
  const folder = resolve(isFile ? dirname(path) : path);
  if (isTrackFolder(folder)) return join(realpathSync(dirname(folder)), basename(folder));
  throw new InputError({ file: path, message: "It has no track.xml, so it is not a track." });
}

function installedFolder(ident: string, game: GameFolders): string {
  const tracks = installedTracks(game);
  const wanted = ident.trim().toLowerCase();
  const folder = tracks.get(ident) ??
    [...tracks].find(([known]) => [wanted, ADDON_PREFIX + wanted].includes(known.toLowerCase()))
      ?.[1];
  if (folder) return folder;
  const message = game.roots.length > 0
    ? "It is not a folder, a zip or an installed track."
    : "It is not a folder or a zip, and no game was found. Name its data folder with --game.";
  throw new InputError({ file: ident, message });
}
