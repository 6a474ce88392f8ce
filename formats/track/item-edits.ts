// Edits to the items of a scene or of an overlay entry. Items must have been read from `text`.
import { formatDecimal } from "../../lib/numbers.ts";
import { InputError } from "../../lib/problem.ts";
import type { TextChange } from "../../lib/text.ts";
import {
  appendChildren,
  elementsWrittenBy,
  indentOf,
  insertLines,
  newlineOf,
  removeAttribute,
  removeElement,
  setAttributes,
  writeEmptyElement,
} from "../xml/edit.ts";
import { closingTagAt, nestingProblems } from "../xml/nesting.ts";
import { readXmlRoot } from "../xml/scan.ts";
import { attributeText, firstChild, type XmlElement } from "../xml/tree.ts";
import { readFloat } from "../xml/values.ts";
import { intOf } from "./attributes.ts";
import { SCENE_FILE } from "./info.ts";
import { FUEL_COMPOUND, isPitItem, type TrackItem } from "./items.ts";
import { identProblem, OVERLAY_FILE } from "./overlay.ts";
import { scanShared } from "./scene-root.ts";

export type ItemValues = Partial<Omit<TrackItem, "origin" | "line" | "element">>;

export type NewItem = ItemValues & Pick<TrackItem, "kind" | "position">;

/** Which kind of file the text is, and for an overlay whose entry is meant. */
type ItemTarget = { origin: "scene" } | { origin: "overlay"; ident: string };

/** Soft, in the game's own tuning. */
export const DEFAULT_COMPOUND = 2;

const ENTRY_INDENT = "    ";

/** Typical of the mod's own tracks. */
export function defaultStopTime(compound: number): number {
  return compound === FUEL_COMPOUND ? 5 : 10;
}

function wholeNumber(value: number): string {
  return formatDecimal(Math.round(value));
}

export function writeItem(item: NewItem): string {
  const { compound = DEFAULT_COMPOUND, stopTime = defaultStopTime(compound) } = item;
  const [x, y, z] = item.position.map((part) => formatDecimal(part));
  return writeEmptyElement(item.kind, {
    ...isPitItem(item) && { compound: wholeNumber(compound), "stop-time": wholeNumber(stopTime) },
    ...item.id && { id: item.id },
    ...{ x, y, z },
    ...item.drop === false && { drop: "false" },
    ...item.ctf && { ctf: "true" },
    ...item.attached && { attached: item.attached },
  });
}

/** Refuses a file that the game would refuse, since nothing added to it would ever appear. */
function usableRoot(text: string, file: string, name: string): XmlElement {
  const { root, quirks } = scanShared(text, file);
  if (root?.name !== name) return readXmlRoot(text, file, name);
  if (!quirks.some(({ kind, element }) => kind === "cut-short" && element === root)) return root;
  throw new InputError({ file, message: `The file ends inside its <${name}> tag.` });
}

/** Creates an overlay's entry if it has none. Throws an `InputError` for an unusable file or ident. */
export function addItems(
  text: string,
  target: ItemTarget,
  items: readonly NewItem[],
): TextChange[] {
  if (items.length === 0) return [];
  const lines = items.map(writeItem);
  if (target.origin === "scene") {
    return [appendChildren(text, usableRoot(text, SCENE_FILE, "scene"), lines)];
  }
  const trouble = identProblem(target.ident);
  if (trouble) throw new InputError({ file: OVERLAY_FILE, message: trouble });
  const root = usableRoot(text, OVERLAY_FILE, "overlay");
  const entry = firstChild(root, target.ident);
  if (!entry) return [addEntry(text, root, target.ident, lines)];
  const last = entry.children.at(-1);
  // By custom `<dt>` ends an entry.
  if (last?.name !== "dt") return [appendChildren(text, entry, lines)];
  return [insertIndented(text, last.start, indentOf(text, last.start), lines)];
}

function insertIndented(text: string, at: number, indent: string, lines: string[]): TextChange {
  return insertLines(text, at, lines.map((line) => indent + line + newlineOf(text)).join(""));
}

/** A new entry goes before the comment that ends the game's own file. */
function addEntry(text: string, root: XmlElement, ident: string, items: string[]): TextChange {
  const last = root.children.at(-1);
  const indent = (last && indentOf(text, last.start)) || ENTRY_INDENT;
  const lines = [`<${ident}>`, ...items.map((item) => indent + item), `</${ident}>`];
  if (root.closeStart === null || (last && last.end > root.closeStart)) {
    return appendChildren(text, root, lines);
  }
  const contentEnd = last?.end ?? root.tagEnd;
  const comment = /^(\s*\n[ \t]*)<!--[^<>]*-->\s*$/.exec(text.slice(contentEnd, root.closeStart));
  const at = comment ? contentEnd + comment[1].length : root.closeStart;
  return insertIndented(text, at, indent, lines);
}

/** Of an item that was left open only the tag goes, and not the elements that it swallowed. */
export function deleteItems(text: string, items: readonly TrackItem[]): TextChange[] {
  const { leftOpen } = nestingProblems(text, scanShared(text, SCENE_FILE));
  const openStarts = new Set(leftOpen.values().map((element) => element.start));
  return items.map(({ element }) =>
    removeElement(
      text,
      openStarts.has(element.start) ? { ...element, end: element.tagEnd } : element,
    )
  );
}

/** Moves, retypes or sets values. What already reads as wanted keeps its spelling. */
export function updateItem(text: string, item: TrackItem, values: ItemValues): TextChange[] {
  const { element } = item;
  const kind = values.kind ?? item.kind;
  const lostPitValues = isPitItem(item) && !isPitItem({ kind })
    ? element.attributes.filter(({ name }) => name === "compound" || name === "stop-time")
    : [];
  return [
    ...renameElement(text, element, kind),
    ...lostPitValues.map((attribute) => removeAttribute(text, attribute)),
    ...setAttributes(element, changedAttributes(item, { ...values, kind })),
  ];
}

function changedAttributes(
  item: TrackItem,
  values: ItemValues & Pick<TrackItem, "kind">,
): Record<string, string> {
  const attributes: Record<string, string> = {};
  values.position?.forEach((value, axis) => {
    const name = "xyz"[axis];
    if (readFloat(attributeText(item.element, name)) === value) return;
    attributes[name] = formatDecimal(value);
  });
  if (isPitItem(values)) {
    const isNew = !isPitItem(item);
    const compound = values.compound ?? (isNew ? DEFAULT_COMPOUND : undefined);
    const stopTime = values.stopTime ?? (isNew ? defaultStopTime(compound!) : undefined);
    for (const [name, value] of [["compound", compound], ["stop-time", stopTime]] as const) {
      if (value === undefined || intOf(item.element, name) === value) continue;
      attributes[name] = wholeNumber(value);
    }
  }
  for (const name of ["drop", "ctf", "id", "attached"] as const) {
    const value = values[name];
    if (value !== undefined && value !== item[name]) attributes[name] = String(value);
  }
  return attributes;
}

export function renameElement(text: string, element: XmlElement, name: string): TextChange[] {
  if (name === element.name) return [];
  const from = element.start + 1;
  const opening = { from, to: from + element.name.length, insert: name };
  const closing = element.closeStart === null ? null : closingTagAt(text, element.closeStart);
  return closing?.name === element.name
    ? [opening, { from: closing.start, to: closing.end, insert: `</${name}>` }]
    : [opening];
}

/** Of the items read after `changes` were applied, those that the changes wrote. */
export function itemsAddedBy<Item extends TrackItem>(
  changes: readonly TextChange[],
  items: readonly Item[],
): Item[] {
  const starts = new Set(elementsWrittenBy(changes));
  return items.filter(({ element }) => starts.has(element.start));
}
