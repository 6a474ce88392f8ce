import { readXmlRoot } from "../xml/scan.ts";
import { attributeText, firstChild } from "../xml/tree.ts";
import { displayTextOf, flagOf, intOf, listOf, numberOf } from "./attributes.ts";
import type { TrackInfo } from "./track.ts";

export const INFO_FILE = "track.xml";
export const SCENE_FILE = "scene.xml";

const DEFAULT_LAPS = 3;

/** Reads track.xml. */
export function readTrackInfo(text: string, file = INFO_FILE): TrackInfo {
  const root = readXmlRoot(text, file, "track");
  const mode = firstChild(root, "mode");
  const fileName = (name: string): string => (mode && attributeText(mode, name)) || `${name}.xml`;
  const isArena = flagOf(root, "arena") || flagOf(root, "soccer") || false;
  const laps = intOf(root, "default-number-of-laps") ?? 0;
  return {
    name: displayTextOf(root, "name").split("|")[0].trim(),
    designer: displayTextOf(root, "designer"),
    version: intOf(root, "version") ?? 0,
    screenshot: attributeText(root, "screenshot") ?? "",
    music: listOf(root, "music").filter(Boolean),
    isRaceTrack: !(isArena || flagOf(root, "cutscene") || flagOf(root, "internal")),
    isArena,
    allowsReverse: !isArena && (flagOf(root, "reverse") ?? false),
    defaultLaps: laps > 0 ? laps : DEFAULT_LAPS,
    gravity: numberOf(root, "gravity") ?? 9.80665,
    autoRescue: flagOf(root, "auto-rescue") ?? !isArena,
    isDuringDay: flagOf(root, "is-during-day") ?? true,
    sceneFile: fileName("scene"),
    quadsFile: fileName("quads"),
    graphFile: fileName("graph"),
  };
}
