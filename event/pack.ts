// An event pack is a zip of changed files, laid out as the game's own folders are.
import * as v from "valibot";
import { DATA_FILES } from "../formats/installation.ts";
import { type RaceSettings, SETTINGS_SCHEMA } from "../formats/race-settings.ts";
import { ADDON_PREFIX, folderNameOf } from "../formats/track/ident.ts";
import { decodeText, encodeText } from "../lib/encoding.ts";
import type { Bytes } from "../lib/files.ts";
import { InputError } from "../lib/problem.ts";
import { readStored, versionField } from "../lib/stored.ts";

export type DataKind = keyof typeof DATA_FILES;

export interface NamedTrack {
  source: "demo" | "installed" | "dropped";
  ident: string;
  name: string;
}

export interface PackedTrack extends NamedTrack {
  /** By path in the track's folder: none, the changed ones, or the whole track. */
  files: ReadonlyMap<string, Bytes>;
}

export interface EventPack {
  name: string;
  settings: RaceSettings;
  policy: { name: string; bytes: Bytes };
  data: ReadonlyMap<DataKind, Bytes>;
  /** The event's own comes first, and then those of a season's other rounds. */
  tracks: readonly PackedTrack[];
  /** The text of a season's calendar. */
  season?: string;
  /** The `fingerprint` of every file that decides the race, packed or not, by its path in a pack. */
  fingerprints: Readonly<Record<string, string>>;
}

export const RULES_FOLDER = "config-TME/rules/";
export const DATA_FOLDER = "data/";
export const DATA_KINDS = Object.keys(DATA_FILES) as readonly DataKind[];
const MANIFEST = "pitwall-event.json";
const CALENDAR = "pitwall-season.json";
const VERSION = 2;

export const TRACK_SCHEMA = v.object({
  source: v.picklist(["demo", "installed", "dropped"]),
  ident: v.string(),
  name: v.string(),
});

const MANIFEST_SCHEMA = v.object({
  version: versionField(1, VERSION),
  name: v.string(),
  policyFile: v.string(),
  settings: SETTINGS_SCHEMA,
  track: TRACK_SCHEMA,
  otherTracks: v.optional(v.array(TRACK_SCHEMA), []),
  fingerprints: v.optional(v.record(v.string(), v.string()), {}),
});

export function trackFolder({ source, ident }: NamedTrack): string {
  const isAddOn = source !== "installed" || ident.startsWith(ADDON_PREFIX);
  const folder = folderNameOf(ident).replace(/^\.|^$|[\\/:*?"<>|\p{Cc}]/gu, "_");
  return `${isAddOn ? "addons/" : DATA_FOLDER}tracks/${folder}/`;
}

/** The files for the game and the one that restores the event, by path in the zip. */
export function packFiles(pack: EventPack): Map<string, Bytes> {
  const { name, settings, policy, data, tracks, season, fingerprints } = pack;
  const [track, ...otherTracks] = tracks.map(({ source, ident, name }) => ({
    source,
    ident,
    name,
  }));
  const manifest = {
    version: VERSION,
    name,
    policyFile: policy.name,
    settings,
    track,
    otherTracks,
    fingerprints,
  };
  return new Map([
    [RULES_FOLDER + policy.name, policy.bytes],
    ...[...data].map(([kind, bytes]) => [DATA_FOLDER + DATA_FILES[kind], bytes] as const),
    ...tracks.flatMap((one) =>
      [...one.files].map(([path, bytes]) => [trackFolder(one) + path, bytes] as const)
    ),
    ...season ? [[CALENDAR, encodeText(season)] as const] : [],
    [MANIFEST, encodeText(`${JSON.stringify(manifest, null, 2)}\n`)],
  ]);
}

/** People unpack a zip and pack it again, which puts it all inside a folder. */
function manifestPath(files: ReadonlyMap<string, unknown>): string | undefined {
  return files.keys().find((path) => path === MANIFEST || path.endsWith(`/${MANIFEST}`));
}

export function isPack(files: ReadonlyMap<string, unknown>): boolean {
  return manifestPath(files) !== undefined;
}

function inside(files: ReadonlyMap<string, Bytes>, folder: string): Map<string, Bytes> {
  const found = files.entries().filter(([path]) => path.startsWith(folder));
  return new Map(found.map(([path, bytes]) => [path.slice(folder.length), bytes]));
}

export function readPack(entries: ReadonlyMap<string, Bytes>, file: string): EventPack {
  const files = inside(entries, manifestPath(entries)?.slice(0, -MANIFEST.length) ?? "");
  const needed = (path: string): Bytes => {
    const bytes = files.get(path);
    if (bytes) return bytes;
    throw new InputError({ file, message: `The event pack has no ${path}.` });
  };
  const { name, policyFile, settings, track, otherTracks, fingerprints } = readStored(
    MANIFEST_SCHEMA,
    decodeText(needed(MANIFEST)),
    file,
  );
  const data = DATA_KINDS.flatMap((kind) => {
    const bytes = files.get(DATA_FOLDER + DATA_FILES[kind]);
    return bytes ? [[kind, bytes] as const] : [];
  });
  const policy = { name: policyFile, bytes: needed(RULES_FOLDER + policyFile) };
  const tracks = [track, ...otherTracks].map((one) => ({
    ...one,
    files: inside(files, trackFolder(one)),
  }));
  const season = files.has(CALENDAR) && { season: decodeText(files.get(CALENDAR)!) };
  return { name, settings, policy, data: new Map(data), tracks, fingerprints, ...season };
}
