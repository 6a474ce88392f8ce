// How an item is shown, in 3D, on the minimap and in lists. It loads no three.js.
import { FUEL_COMPOUND, isPitItem, ITEM_KINDS, type TrackItem } from "../../formats/track/items.ts";
import {
  compoundColour,
  type CompoundInfo,
  compoundLabel,
  compoundWithId,
} from "../../formats/tuning/compounds.ts";
import type { ItemShape } from "./item-shapes.ts";

export interface ItemLook {
  shape: ItemShape;
  colour: string;
  name: string;
  /** Shown on the colour. Only pit items have one, and only they are labelled. */
  letter: string;
}

const PLAIN_LOOKS = {
  "item": { shape: "box", colour: "#25b4f0" },
  "banana": { shape: "banana", colour: "#f7d433" },
  "small-nitro": { shape: "smallNitro", colour: "#4d7dff" },
  "big-nitro": { shape: "bigNitro", colour: "#4d7dff" },
  "easter-egg": { shape: "egg", colour: "#f59ad0" },
} as const;

const PUMP: ItemLook = { shape: "pump", colour: "#a56be8", name: "Fuel", letter: "F" };
const KART_SWAP: ItemLook = { shape: "changer", colour: "#f0f0f0", name: "Kart swap", letter: "K" };
const BROKEN: ItemLook = { shape: "changer", colour: "#909090", name: "No compound", letter: "?" };

export function itemLook(
  { kind, compound }: Pick<TrackItem, "kind" | "compound">,
  compounds: readonly CompoundInfo[],
): ItemLook {
  if (kind !== "tyre-change") {
    return { ...PLAIN_LOOKS[kind], name: ITEM_KINDS[kind].label, letter: "" };
  }
  if (compound < 1) return BROKEN;
  if (compound >= FUEL_COMPOUND) return compound === FUEL_COMPOUND ? PUMP : KART_SWAP;
  const fitted = compoundWithId(compounds, compound);
  return {
    shape: "changer",
    colour: compoundColour(fitted),
    name: compoundLabel(fitted),
    letter: fitted.shortName.slice(0, 2),
  };
}

/** `Soft · 10 s`, or just the name of an item without a stop. */
export function itemCaption(item: Pick<TrackItem, "kind" | "stopTime">, look: ItemLook): string {
  return isPitItem(item) ? `${look.name} · ${item.stopTime} s` : look.name;
}
