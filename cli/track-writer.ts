// Opens a track for `lane` and `reapply`, and saves it: in place, or as a whole copy.
import { existsSync, realpathSync, statSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import type { Command } from "commander";
import { fingerprint } from "../formats/installation.ts";
import { INFO_FILE, readTrackInfo } from "../formats/track/info.ts";
import { loadTrack } from "../formats/track/load-track.ts";
import type { Track } from "../formats/track/track.ts";
import { readLane } from "../lane/description.ts";
import { laneFile } from "../lane/files.ts";
import { GENERATED_FILES } from "../lane/names.ts";
import { pathsOf, readTexts, ROLES, type TrackTexts } from "../lane/texts.ts";
import { withoutLane } from "../lane/track.ts";
import type { LaneSite } from "../lane/trial.ts";
import { decodeText, encodeLike, encodeText } from "../lib/encoding.ts";
import { type Bytes, sameBytes } from "../lib/files.ts";
import { InputError } from "../lib/problem.ts";
import { entriesOf } from "../server/disk-source.ts";
import { type FileToSave, replacing, saveFiles } from "../server/safe-save.ts";
import { raceChoices } from "./check-tracks.ts";
import { gameOf, type OpenedTrack, openTrack, readDataFile, readTextFile } from "./open-track.ts";

export interface WriteOptions {
  out?: string;
  characteristics?: string;
}

export interface TrackToWrite {
  opened: OpenedTrack;
  site: LaneSite;
  /** Where it will be written. */
  folder: string;
  isInPlace: boolean;
  backups: string;
}

export async function openToWrite(
  name: string,
  options: WriteOptions,
  command: Command,
): Promise<TrackToWrite> {
  const game = gameOf(command);
  const opened = await openTrack(name, game);
  const own = opened.folder && realpathSync(opened.folder);
  const { out = own } = options;
  if (out === null) {
    const message = "It cannot be changed in place. Name a folder for the new track with --out.";
    throw new InputError({ file: name, message });
  }
  const folder = existsSync(out) ? realpathSync(out) : resolve(out);
  const loaded = await loadTrack(opened.files);
  if (folder !== own) refuseUnsafeCopy(folder, own, loaded);
  const texts = await readTexts(opened.files.folder, loaded.info);
  const site = {
    ...await raceChoices(options, game),
    track: withoutLane(loaded, texts),
    texts,
    overlay: readDataFile(game, "overlay") ?? undefined,
  };
  return { opened, site, folder, isInPlace: folder === own, backups: game.backups };
}

/** `--out` may replace an earlier copy of the same track, and nothing else. */
function refuseUnsafeCopy(folder: string, own: string | null, { info }: Track): void {
  const refuse = (message: string): never => {
    throw new InputError({ file: folder, message });
  };
  if (own && folder.startsWith(own + sep)) refuse("It is inside the track. Name a folder outside.");
  if (statSync(folder, { throwIfNoEntry: false })?.isFile()) refuse("It is a file, not a folder.");
  if (entriesOf(folder).length === 0) return;
  const theirs = join(folder, INFO_FILE);
  const name = existsSync(theirs) && readTrackInfo(readTextFile(theirs).text, theirs).name;
  if (name !== info.name) {
    refuse(
      "It holds something other than this track, so --out leaves it alone. Name a new folder.",
    );
  }
}

/** All or none. Resolves with the paths of the files that differ from the track's as it was opened. */
export async function writeTrack(target: TrackToWrite, texts: TrackTexts): Promise<string[]> {
  const { opened: { files: { folder: source } }, site, folder, isInPlace } = target;
  const original = (path: string): Promise<Bytes> | null =>
    source.paths.includes(path) ? source.read(path) : null;
  const paths = pathsOf(site.track.info, source.paths);
  const wanted = new Map<string, Bytes | null>();
  const opened = new Map<string, Bytes | null>();
  for (const role of ROLES) {
    const [bytes, text] = [await original(paths[role]), texts[role]];
    if (bytes && decodeText(bytes) !== site.texts[role]) {
      const message = "It has changed on disk since it was opened, and was left as it is.";
      throw new InputError({ file: paths[role], message });
    }
    opened.set(paths[role], bytes);
    wanted.set(
      paths[role],
      text === null ? null : bytes ? encodeLike(bytes, text) : encodeText(text),
    );
  }
  const lane = texts.lane === null ? null : readLane(texts.lane);
  for (const path of GENERATED_FILES) {
    opened.set(path, await original(path));
    wanted.set(path, lane && laneFile(lane, path));
  }
  const changed = [...wanted].filter(([path, bytes]) => {
    const old = opened.get(path)!;
    return old && bytes ? !sameBytes(old, bytes) : old !== bytes;
  });
  for (const path of isInPlace ? [] : source.paths) {
    if (!wanted.has(path)) wanted.set(path, await source.read(path));
  }
  const files: FileToSave[] = [];
  for (const [name, bytes] of wanted) {
    const path = join(folder, name);
    const old = opened.get(name);
    const expected = old ? await fingerprint(old) : null;
    files.push(isInPlace ? { path, bytes, expected } : await replacing(path, bytes));
  }
  await saveFiles(files, target.backups);
  return changed.map(([name]) => join(folder, name));
}
