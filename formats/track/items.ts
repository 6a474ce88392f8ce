import { lineFinder } from "../../lib/text.ts";
import type { Vec3 } from "../../lib/vec3.ts";
import { attributeText, type XmlElement } from "../xml/tree.ts";
import { readFloat } from "../xml/values.ts";
import { flagOf, intOf } from "./attributes.ts";
import { SCENE_FILE } from "./info.ts";
import { sceneRoot } from "./scene-root.ts";

/** By the element's name. */
export const ITEM_KINDS = {
  "tyre-change": { label: "Tyre changer" },
  "item": { label: "Gift box" },
  "banana": { label: "Banana" },
  "small-nitro": { label: "Small nitro" },
  "big-nitro": { label: "Big nitro" },
  "easter-egg": { label: "Easter egg" },
} as const;

export type ItemKind = keyof typeof ITEM_KINDS;

/** The `compound` of a fuel pump. Higher ones swap the kart. */
export const FUEL_COMPOUND = 123;

/** Refuelling takes at least this many seconds, whatever the stop time. */
export const SHORTEST_FUEL_STOP = 2;

/** The highest `compound` and `stop-time` that work online, where each travels as one byte. */
export const LARGEST_PIT_VALUE = 255;

/** Write an item this far above the ground it is meant for, so that it is sure to land there. */
export const HEIGHT_ABOVE_GROUND = 0.3;

/** An item without a readable `y` falls from here. */
export const DEFAULT_HEIGHT = 1000;

export type ItemOrigin = "scene" | "overlay";

/** An item with the values that the game reads, which for a rough file are not those written. */
export interface TrackItem {
  kind: ItemKind;
  /** Where it is dropped from. */
  position: Vec3;
  /** False keeps it exactly at `position`. */
  drop: boolean;
  /** It exists only in capture the flag. */
  ctf: boolean;
  /** −1 if missing or unreadable, and on other kinds than `tyre-change`. */
  compound: number;
  /** Whole seconds. */
  stopTime: number;
  /** The game never reads it. May be empty or repeated. */
  id: string;
  /** The id of the object that it moves with, or empty. */
  attached: string;
  origin: ItemOrigin;
  line: number;
  /** Its place in the text it was read from, and only in that text. */
  element: XmlElement;
}

export function isItemKind(name: string): name is ItemKind {
  return Object.hasOwn(ITEM_KINDS, name);
}

/** A tyre changer, fuel pump or kart swap. */
export function isPitItem(item: Pick<TrackItem, "kind">): boolean {
  return item.kind === "tyre-change";
}

export function existsInRaces(item: Pick<TrackItem, "kind" | "ctf">): boolean {
  return !item.ctf && item.kind !== "easter-egg";
}

/** The items directly inside `parent`, in file order. */
export function readItemsIn(
  parent: XmlElement,
  origin: ItemOrigin,
  lineAt: (offset: number) => number,
): TrackItem[] {
  return parent.children.flatMap((element): TrackItem[] => {
    const kind = element.name;
    if (!isItemKind(kind)) return [];
    const coordinate = (name: string): number | undefined =>
      readFloat(attributeText(element, name));
    const pit = isPitItem({ kind }) ? element : undefined;
    return [{
      kind,
      position: [coordinate("x") ?? 0, coordinate("y") ?? DEFAULT_HEIGHT, coordinate("z") ?? 0],
      drop: flagOf(element, "drop") ?? true,
      ctf: flagOf(element, "ctf") ?? false,
      compound: intOf(pit, "compound") ?? -1,
      stopTime: intOf(pit, "stop-time") ?? 0,
      id: attributeText(element, "id") ?? "",
      attached: attributeText(element, "attached") ?? "",
      origin,
      line: lineAt(element.start),
      element,
    }];
  });
}

/** Includes those that no race has: filter with `existsInRaces`. */
export function readSceneItems(text: string, file = SCENE_FILE): TrackItem[] {
  return readItemsIn(sceneRoot(text, file), "scene", lineFinder(text));
}

/** What a suggested pit row holds, and the names that its items get. */
export const ROW = [
  { id: "soft", compound: 2 },
  { id: "medium", compound: 3 },
  { id: "hard", compound: 4 },
  { id: "fuel", compound: FUEL_COMPOUND },
];

/** Those that an earlier suggestion added, if all of them are still there. */
export function suggestedRowIn<Item extends TrackItem>(items: readonly Item[]): Item[] {
  const found = ROW.flatMap(({ id, compound }) =>
    items.find((item) => item.id === id && item.compound === compound) ?? []
  );
  return found.length === ROW.length ? found : [];
}
