// The overlay database adds items to tracks without touching their files. Each child of its root is
// one track's entry, and is named by the track's ident.
import { lineFinder, type NamedText } from "../../lib/text.ts";
import { DATA_FILES } from "../installation.ts";
import { firstChild, type XmlElement } from "../xml/tree.ts";
import { readItemsIn, readSceneItems, type TrackItem } from "./items.ts";
import { scanShared } from "./scene-root.ts";
import type { Track } from "./track.ts";

export const OVERLAY_FILE = DATA_FILES.overlay;

export const EMPTY_OVERLAY = "<overlay>\n</overlay>\n";

/** Why an ident cannot name an entry, or null if it can. */
export function identProblem(ident: string): string | null {
  if (ident === "") return "Give the track's ident, which is the name of its folder.";
  if (/[ \t\r\n\0<>/]|^[?!]/.test(ident)) {
    return "The game cannot find an entry whose ident holds a space, <, > or /, or starts with ? or !. Rename the track's folder, or save to its scene.";
  }
  return null;
}

/** The entry that the game uses, which is the first of exactly that name. */
export function findOverlayEntry(
  text: string,
  ident: string,
  file: string = OVERLAY_FILE,
): XmlElement | undefined {
  const { root } = scanShared(text, file);
  return root ? firstChild(root, ident) : undefined;
}

export function readOverlayItems(
  text: string,
  ident: string,
  file: string = OVERLAY_FILE,
): TrackItem[] {
  const entry = findOverlayEntry(text, ident, file);
  return entry ? readItemsIn(entry, "overlay", lineFinder(text)) : [];
}

/** The whole database. The track's own ident picks the entry unless another is given. */
export interface OverlayText extends NamedText {
  ident?: string;
}

/** All of a track's items in the order that the game creates them: the overlay's come first. */
export function readTrackItems(
  track: Pick<Track, "ident" | "sceneText" | "info">,
  overlay?: OverlayText | null,
): TrackItem[] {
  const added = overlay
    ? readOverlayItems(overlay.text, overlay.ident ?? track.ident, overlay.file)
    : [];
  return added.concat(readSceneItems(track.sceneText, track.info.sceneFile));
}
