// A compound is one item of every per-compound array, two words and three curves.
import { readList } from "../xml/values.ts";
import { type Attribute, attributeOf } from "./attributes.ts";
import { type CompoundInfo, listCompounds } from "./compounds.ts";
import { setResponseCurve, splice } from "./curve-edits.ts";
import { applyArray } from "./expression.ts";
import { COMPOUND_KEYS_OF_MAY_2025, GENERATIONS } from "./generations.ts";
import { COMPOUND_ATTRIBUTES, compoundValue, curveFinder, kartStats } from "./kart-stats.ts";
import { entryMatches, readCurveEntries, responseKey, RESPONSES } from "./response-curves.ts";
import type { Revision } from "./revision.ts";
import { spellNumber, spellReplacement } from "./spelling.ts";
import { decidingLayer, type KartChoice, type Layer, layersFor, type Tuning } from "./tuning.ts";
import { builtInText, keyInFile, readsAttribute } from "./values.ts";

export const COLOUR = attributeOf("tyres", "defaultColor");
export const LONG_NAMES = attributeOf("tyres", "namesLong");
export const SHORT_NAMES = attributeOf("tyres", "namesShort");

/** In a later layer, the item that leaves a compound as it is. */
export const UNCHANGED_ITEM = "*1";

/** The game gives these ids meanings of its own. */
const FIXED_IDS = [1, 2, 3, 4, 10];
const LONGEST_NAME = 24;

interface ValuePlace {
  layer: Layer;
  id: number;
  attribute: Attribute;
}

/** Replaces one item of a list. A list that is too short repeats its last item to reach it. */
function withItem(list: string, id: number, item: string): string {
  const items = readList(list);
  while (items.length < id) items.push(items.at(-1) ?? item);
  items[id - 1] = item;
  return items.join(" ") + (list.endsWith(" ") ? " " : "");
}

export function itemOf(list: string, id: number): string | undefined {
  const items = readList(list);
  return items[id - 1] ?? items.at(-1);
}

/** Writes `item` as it is, starting the layer's array if it has none. */
export function setCompoundItem(revision: Revision, place: ValuePlace, item: string): void {
  const { tuning } = revision;
  const key = keyInFile(tuning, place.attribute)!;
  const base = revision.text(tuning.base, key) || builtInText(place.attribute);
  const fresh = place.layer.element === tuning.base.element
    ? base
    : readList(base).map(() => UNCHANGED_ITEM).join(" ");
  const list = revision.text(place.layer, key) || fresh;
  revision.set(place.layer, key, withItem(list, place.id, item));
}

export function setCompoundValue(revision: Revision, place: ValuePlace, value: number): void {
  const isBase = place.layer.element === revision.tuning.base.element;
  const item = isBase ? spellNumber(value) : spellReplacement(value);
  const present = revision.text(place.layer, keyInFile(revision.tuning, place.attribute)!);
  const known = applyArray(readList(present)[place.id - 1] ?? "", undefined);
  if (isBase && !known.problem && known.value?.[0] === Math.fround(value)) return;
  setCompoundItem(revision, place, item);
}

/** In every layer that has a say, since the game takes menus and kart tint from different ones. */
export function setCompoundHue(revision: Revision, id: number, hue: number): void {
  for (const layer of new Set([revision.tuning.base, ...revision.layersSetting(COLOUR.key)])) {
    setCompoundValue(revision, { layer, id, attribute: COLOUR }, hue);
  }
}

/** The builds of 2025 have their names fixed. */
export function canRename(tuning: Tuning): boolean {
  return keyInFile(tuning, LONG_NAMES) !== undefined;
}

/** What the game would trip over in a name, if anything. */
export function nameProblem(name: string, taken: readonly string[] = []): string | undefined {
  if (name === "") return "Type a name.";
  if (/\s/.test(name)) return "The game splits names at spaces. Use _ or - instead.";
  if (!/^[A-Za-z]/.test(name)) return "Start with a letter from A to Z.";
  if (!/^[\w+.-]+$/.test(name)) return "Use only A to Z, digits and _ + - .";
  if (name.length > LONGEST_NAME) return `Use at most ${LONGEST_NAME} characters.`;
  return taken.includes(name) ? "Another compound has this name." : undefined;
}

function setWord(revision: Revision, attribute: Attribute, id: number, word: string): void {
  const { tuning } = revision;
  const words = listCompounds(tuning).map((one) =>
    attribute === LONG_NAMES ? one.name : one.shortName
  );
  for (const layer of new Set([tuning.base, ...revision.layersSetting(attribute.key)])) {
    const text = revision.text(layer, attribute.key);
    const list = readList(text).length >= id ? text : words.join(" ");
    revision.set(layer, attribute.key, withItem(list, id, word));
  }
}

export function setShortName(revision: Revision, id: number, name: string): void {
  setWord(revision, SHORT_NAMES, id, name);
}

/** Its curves follow it, as they are filed under its name. No other compound may have `name`. */
export function renameCompound(revision: Revision, id: number, name: string): void {
  const compounds = listCompounds(revision.tuning);
  if (compounds[id - 1].name === name) return;
  setWord(revision, LONG_NAMES, id, name);
  if (GENERATIONS[revision.tuning.generation].packedCurves) return;
  for (const key of RESPONSES.map(responseKey)) {
    for (const layer of revision.layersSetting(key)) {
      revision.set(layer, key, refiled(revision.text(layer, key), compounds, id, name));
    }
  }
}

function refiled(list: string, compounds: CompoundInfo[], id: number, name: string): string {
  const compound = compounds[id - 1];
  const entries = readCurveEntries(list);
  const own = entries.find(({ key }) => entryMatches(key.text, compound));
  if (!own) return list;
  // An entry left over under the new name would come first, so the compound's goes before it.
  const leftOver = entries.find(({ key }) => key.text === name && key.from < own.key.from);
  const isShared = compounds.some((other) => other.id !== id && other.name === own.key.text);
  if (leftOver || isShared) {
    const { from } = (leftOver ?? own).key;
    return splice(list, from, from, `${name}, ${own.points.text}; `);
  }
  return own.key.text === compound.name ? splice(list, own.key.from, own.key.to, name) : list;
}

/** Slots that players cannot choose and that mean nothing special to the game. */
export function freeSlots(compounds: readonly CompoundInfo[]): CompoundInfo[] {
  return compounds.filter(({ id, selectable }) => !selectable && !FIXED_IDS.includes(id));
}

/** Gives slot `to` the values and curves of `from`, in every layer. Names and colour stay. */
function copyCompound(revision: Revision, from: number, to: number): void {
  const { tuning } = revision;
  const keys = COMPOUND_ATTRIBUTES.filter((attribute) => attribute !== COLOUR)
    .flatMap((attribute) => keyInFile(tuning, attribute) ?? []);
  for (const key of new Set([...keys, ...COMPOUND_KEYS_OF_MAY_2025])) {
    for (const layer of revision.layersSetting(key)) {
      const list = revision.text(layer, key);
      revision.set(layer, key, withItem(list, to, itemOf(list, from)!));
    }
  }
  const source = listCompounds(tuning)[from - 1];
  for (const kind of RESPONSES) {
    for (const layer of revision.layersSetting(responseKey(kind))) {
      const curve = curveFinder(tuning, [layer], kind)(source);
      if (curve.length > 0) setResponseCurve(revision, { layer, id: to, kind }, curve);
    }
  }
}

/** Makes `added` a copy of compound `from`, which players can choose. */
export function addCompound(
  revision: Revision,
  from: number,
  added: Omit<CompoundInfo, "selectable">,
): void {
  if (canRename(revision.tuning)) {
    renameCompound(revision, added.id, added.name);
    setShortName(revision, added.id, added.shortName);
  }
  copyCompound(revision, from, added.id);
  setCompoundHue(revision, added.id, added.hue);
}

const LIVES = COMPOUND_ATTRIBUTES.filter(({ property }) => /^m(?:ax|in)Life/.test(property));

/** Both lives, and with them the marks at which bars empty and computer karts pit. */
export function scaleCompoundLives(
  revision: Revision,
  choice: KartChoice,
  id: number,
  factor: number,
): void {
  const { tuning } = revision;
  const compound = kartStats(tuning, choice).compounds[id - 1];
  for (const attribute of LIVES.filter((one) => readsAttribute(tuning, one))) {
    const layer = decidingLayer(layersFor(tuning, choice), attribute.key);
    const life = compoundValue(compound, attribute);
    const scaled = Math.max(Math.sign(life), Math.round(life * factor));
    if (Number.isFinite(scaled)) setCompoundValue(revision, { layer, id, attribute }, scaled);
  }
}
