import { InputError } from "../../lib/problem.ts";
import { ADDON_PREFIX } from "./ident.ts";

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
