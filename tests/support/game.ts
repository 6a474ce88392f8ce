import { join } from "node:path";
import { folderSource, gameSource } from "../../server/disk-source.ts";
import { GAME } from "./needs.ts";

let game;

/** The `TrackFiles` of one of Debian's tracks. */
export function installedTrackFiles(ident) {
  game ??= gameSource([GAME]);
  return { ident, folder: folderSource(join(GAME, "tracks", ident)), game };
}
