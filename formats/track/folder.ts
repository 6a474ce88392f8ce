import { decodeText } from "../../lib/encoding.ts";
import type { FileSource } from "../../lib/files.ts";
import { InputError } from "../../lib/problem.ts";
import type { TrackCard } from "../installation.ts";
import { ADDON_PREFIX } from "./ident.ts";
import { INFO_FILE, readTrackInfo, SCENE_FILE } from "./info.ts";
import { isPitItem, readSceneItems } from "./items.ts";

interface TrackFolder<File> {
  /** A guess, since neither a zip nor a dropped folder tells where the game will install it. */
  ident: string;
  files: Map<string, File>;
}

/** Finds the track among the files of a zip or dropped folder called `name`, at any depth. */
export function findTrackFolder<File>(
  files: ReadonlyMap<string, File>,
  name: string,
): TrackFolder<File> {
  const folders = [...files.keys()]
    .filter((path) => /(?:^|\/)track\.xml$/i.test(path))
    .map((path) => path.slice(0, -"track.xml".length))
    .sort((a, b) => a.length - b.length);
  const [prefix] = folders;
  if (prefix === undefined) {
    throw new InputError({ file: name, message: "It has no track.xml, so it is not a track." });
  }
  if (!folders.every((folder) => folder.startsWith(prefix))) {
    const message = `It holds ${folders.length} tracks. Open them one at a time.`;
    throw new InputError({ file: name, message });
  }
  const inside = [...files].filter(([path]) => path.startsWith(prefix));
  return {
    ident: ADDON_PREFIX + (prefix.split("/").at(-2) ?? name.replace(/\.zip$/i, "")),
    files: new Map(inside.map(([path, file]) => [path.slice(prefix.length), file])),
  };
}

/** A broken file must not hide its track from the list: opening the track explains the fault. */
export async function describeCard(ident: string, read: FileSource["read"]): Promise<TrackCard> {
  const info = await read(INFO_FILE).then(decodeText).then(readTrackInfo).catch(() => null);
  const items = await read(info?.sceneFile ?? SCENE_FILE).then(decodeText).then(readSceneItems)
    .catch(() => []);
  return {
    ident,
    name: info?.name || ident,
    designer: info?.designer ?? "",
    screenshot: info?.screenshot || null,
    pitCount: items.filter(isPitItem).length,
    isRace: info?.isRaceTrack ?? true,
  };
}
