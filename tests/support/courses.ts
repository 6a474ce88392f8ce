import { loadTrack } from "../../formats/track/load-track.ts";
import { installedTrackFiles } from "./game.ts";

let last;

/** One of Debian's tracks. Only the last is kept, since all of them together are large. */
export function installedTrack(ident) {
  if (last?.ident !== ident) last = { ident, track: loadTrack(installedTrackFiles(ident)) };
  return last.track;
}
