// The compound slots: how many there are, their names, and the lists that hold one item for each.
import { attributeOf } from "../../formats/tuning/attributes.ts";
import { COLOUR, LONG_NAMES, SHORT_NAMES } from "../../formats/tuning/compound-edits.ts";
import { BUILT_IN_SLOTS, isCheat } from "../../formats/tuning/compounds.ts";
import { applyArray } from "../../formats/tuning/expression.ts";
import { COMPOUND_ATTRIBUTES } from "../../formats/tuning/kart-stats.ts";
import { applyString, combine } from "../../formats/tuning/tuning.ts";
import { readList } from "../../formats/xml/values.ts";
import type { Combination } from "./combination.ts";
import { quoted, type Remedy, tagOf } from "./report.ts";

const SLOT_COUNT = attributeOf("tyres", "compoundNumber");

export function checkSlots(kart: Combination): void {
  const count = Math.trunc(kart.stats.tyres.compoundNumber);
  if (count !== BUILT_IN_SLOTS.count) {
    const rule = count < 1 ? "tuning-no-slots" : "tuning-slot-count";
    const details = count < 1 ? kart.useDefault(SLOT_COUNT) : {};
    kart.add(rule, SLOT_COUNT, `There are ${count} compound slots, not ten.`, details);
  }
  if (count >= 1) checkArrays(kart, count);
  checkNameLists(kart);
  if (!kart.stats.compounds.some((compound) => compound.selectable && !isCheat(compound))) {
    const what = "Every compound but the cheat is hidden.";
    kart.add("tuning-no-compound", COLOUR, what, kart.useDefault(COLOUR));
  }
}

/** In every layer at once, since relative lists must keep the length of the one before. */
function resize(
  key: string,
  count: number,
  filler: (items: string[], at: number) => string,
): Remedy {
  return {
    label: `Make it ${count} items`,
    edit: (revision) => {
      for (const layer of revision.layersSetting(key)) {
        const items = revision.text(layer, key).trim().split(/\s+/);
        const resized = Array.from({ length: count }, (_, at) => items[at] ?? filler(items, at));
        revision.set(layer, key, resized.join(" "));
      }
    },
  };
}

function checkArrays(kart: Combination, count: number): void {
  for (const attribute of COMPOUND_ATTRIBUTES) {
    const key = kart.keyOf(attribute);
    if (attribute.since && key === attribute.key && !kart.layers[0].values.has(key)) continue;
    const length = combine(kart.layers, key, applyArray)?.length ?? count;
    if (length === count) continue;
    const filler = (items: string[]): string => attribute === COLOUR ? "-1" : items.at(-1)!;
    const fix = count <= kart.stats.compounds.length ? resize(key, count, filler) : undefined;
    const what = `${tagOf(key)} has ${length} items for ${count} compounds.`;
    kart.add(length < count ? "tuning-short-array" : "tuning-long-array", attribute, what, { fix });
  }
}

function checkNameLists(kart: Combination): void {
  const { compounds } = kart.stats;
  for (const attribute of [LONG_NAMES, SHORT_NAMES]) {
    const text = combine(kart.layers, attribute.key, applyString);
    const words = readList(text);
    if (text === undefined || (words.length === compounds.length && !words.includes(""))) continue;
    const what = words.includes("")
      ? `${tagOf(attribute.key)} has a leading or doubled space.`
      : `${tagOf(attribute.key)} has ${words.length} words for ${compounds.length} compounds.`;
    const fix = resize(attribute.key, compounds.length, (_, at) => `C${at + 1}`);
    kart.add("tuning-name-count", attribute, what, { fix });
  }
  if (kart.stats.generation !== "current") return;
  for (const { id, name } of compounds) {
    const isRepeat = compounds.some((other) => other.id < id && other.name === name);
    if (!isRepeat && !/^[+-]?\d|[,;]/.test(name)) continue;
    const problem = isRepeat ? "names an earlier compound too" : "cannot be the key of a curve";
    kart.add("tuning-bad-name", LONG_NAMES, `Compound ${id}: ${quoted(name)} ${problem}.`, {}, id);
  }
}
