import type { TextChange } from "../../lib/text.ts";
import { setAttributes } from "../xml/edit.ts";
import { readXmlRoot } from "../xml/scan.ts";
import { attributeText, firstChild } from "../xml/tree.ts";
import { displayTextOf, flagOf, intOf, listOf, numberOf } from "./attributes.ts";
import type { TrackInfo } from "./track.ts";

export const INFO_FILE = "track.xml";
export const SCENE_FILE = "scene.xml";

export const LICENCE_FILE = /^(?:licen[cs]es?|copying|credits)(?:\.(?:txt|md))?$/i;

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
    smoothNormals: flagOf(root, "smooth-normals") ?? false,
    isDuringDay: flagOf(root, "is-during-day") ?? true,
    hasShadows: flagOf(root, "shadows") ?? true,
    sceneFile: fileName("scene"),
    quadsFile: fileName("quads"),
    graphFile: fileName("graph"),
  };
}

/** What a track maker says of a track. */
export interface TrackDetails
  extends Pick<TrackInfo, "name" | "designer" | "screenshot" | "allowsReverse" | "defaultLaps"> {
  /** The menu's groups, separated by spaces. */
  groups: string;
}

export function readTrackDetails(text: string): TrackDetails {
  return {
    ...readTrackInfo(text),
    groups: attributeText(readXmlRoot(text, INFO_FILE), "groups") ?? "",
  };
}

export function setTrackDetails(text: string, details: Partial<TrackDetails>): TextChange[] {
  const { name, designer, groups, screenshot, allowsReverse, defaultLaps } = details;
  const root = readXmlRoot(text, INFO_FILE, "track");
  const sortKey = /\|.*/s.exec(attributeText(root, "name") ?? "")?.[0] ?? "";
  const values = {
    "name": name && name + sortKey,
    "designer": designer,
    "groups": groups?.trim().split(/[\s,;]+/).join(" "),
    "screenshot": screenshot,
    "reverse": allowsReverse === undefined ? undefined : allowsReverse ? "Y" : "N",
    "default-number-of-laps": defaultLaps?.toString(),
  };
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  // The game reads each byte as a character, and decodes numbered ones only for the designer.
  const numbered = (insert: string): string =>
    insert.replace(/[^\0-~]/gu, (one) => `&#${one.codePointAt(0)};`);
  return setAttributes(root, Object.fromEntries(given) as Record<string, string>)
    .map((change) =>
      designer === undefined ? change : { ...change, insert: numbered(change.insert) }
    );
}
