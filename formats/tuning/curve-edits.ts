// Writes one compound's response curve, in the file's own layout and spelling.
import { newlineOf } from "../xml/edit.ts";
import { type CompoundInfo, listCompounds } from "./compounds.ts";
import { type Curve, curveAt, type CurvePoint } from "./curve.ts";
import { applyCurve } from "./expression.ts";
import { GENERATIONS } from "./generations.ts";
import {
  type CurveEntry,
  entryMatches,
  NEW_PERCENT,
  packedOffset,
  readCurveEntries,
  readEntryPoints,
  responseKey,
  type ResponseKind,
} from "./response-curves.ts";
import type { Revision } from "./revision.ts";
import { spellCurve, spellNumber, spellReplacement } from "./spelling.ts";
import type { Layer } from "./tuning.ts";

interface CurvePlace {
  layer: Layer;
  id: number;
  kind: ResponseKind;
}

const PADDED_DIGITS = 3;

/** `curve` needs a point or more, in order of life. No other compound's curve changes. */
export function setResponseCurve(revision: Revision, place: CurvePlace, curve: Curve): void {
  const { tuning } = revision;
  const key = responseKey(place.kind);
  // A layer that sets these curves at all must restate every compound.
  const text = revision.text(place.layer, key) || revision.text(tuning.base, key);
  const compounds = listCompounds(tuning);
  const written = GENERATIONS[tuning.generation].packedCurves
    ? withPackedCurve(text, place.id, compounds.length, curve)
    : withNamedCurve(text, compounds[place.id - 1], compounds, curve);
  revision.set(place.layer, key, written);
}

function pointKey([x, y]: CurvePoint): string {
  return `${Math.fround(x)}:${Math.fround(y)}`;
}

/** The text of each well-formed point, so that those that stay keep their spelling. */
function spellingsIn(text: string, read: (item: string) => Curve | undefined): Map<string, string> {
  const items = text.match(/\S+/g) ?? [];
  return new Map(items.flatMap((item) => read(item)?.map((p) => [pointKey(p), item]) ?? []));
}

function withPackedCurve(text: string, id: number, count: number, curve: Curve): string {
  const packed = applyCurve(text, undefined).value ?? [];
  const first = packedOffset(id);
  const last = first + NEW_PERCENT;
  const before = packed.filter(([x]) => x < first);
  const after = packed.filter(([x]) => x > last);
  // A neighbour without a point at its own end blends into this range, so it gets one.
  if (id > 1 && (before.at(-1)?.[0] ?? -1) < first - 1) {
    before.push([first - 1, curveAt(packed, first - 1)]);
  }
  if (id < count && (after[0]?.[0] ?? Infinity) > last + 1) {
    after.unshift([last + 1, curveAt(packed, last + 1)]);
  }
  const own = withBothEnds(curve).map(([x, y]): CurvePoint => [first + x, y]);
  const spellings = spellingsIn(text, (item) => cleanly(applyCurve(item, undefined)));
  const spell = text.startsWith("000:") ? spellPadded : spellPackedPoint;
  const items = [...before, ...own, ...after].map((p) => spellings.get(pointKey(p)) ?? spell(p));
  return items.join(" ") + (text.endsWith(" ") ? " " : "");
}

function cleanly(
  { value, problem }: { value: Curve | undefined; problem?: string },
): Curve | undefined {
  return problem ? undefined : value;
}

/** Cut or extended to run from exactly 0 to exactly 100. */
export function withBothEnds(curve: Curve): Curve {
  const points = curve.filter(([x]) => x >= 0 && x <= NEW_PERCENT);
  if (points[0]?.[0] !== 0) points.unshift([0, curveAt(curve, 0)]);
  if (points.at(-1)![0] !== NEW_PERCENT) points.push([NEW_PERCENT, curveAt(curve, NEW_PERCENT)]);
  return points;
}

function spellPackedPoint([x, y]: CurvePoint): string {
  return `${spellNumber(x)}:${spellReplacement(y)}`;
}

/** `030:0.350`, as the mod's own files have it. */
function spellPadded([x, y]: CurvePoint): string {
  const [whole, decimals = ""] = spellReplacement(y).split(".");
  const paddedX = spellNumber(x).replace(/^\d+/, (digits) => digits.padStart(PADDED_DIGITS, "0"));
  return `${paddedX}:${whole}.${decimals.padEnd(PADDED_DIGITS, "0")}`;
}

function withNamedCurve(
  list: string,
  compound: CompoundInfo,
  compounds: readonly CompoundInfo[],
  curve: Curve,
): string {
  const entries = readCurveEntries(list);
  const entryOf = (one: CompoundInfo): CurveEntry | undefined =>
    entries.find(({ key }) => entryMatches(key.text, one));
  const entry = entryOf(compound);
  if (!entry) {
    const isOwnName = compounds.every((other) =>
      other === compound || other.name !== compound.name
    );
    const key = isOwnName && /^[A-Za-z][^,;:]*$/.test(compound.name) ? compound.name : compound.id;
    return withEntryAtEnd(list, entries.at(-1), `${key}, ${spellCurve(curve)};`);
  }
  if (compounds.some((other) => other !== compound && entryOf(other) === entry)) {
    return splice(list, entry.key.from, entry.key.from, `${compound.id}, ${spellCurve(curve)}; `);
  }
  const { text, from, to } = entry.points;
  const spellings = spellingsIn(text, (item) => cleanly(readEntryPoints(item)));
  const gaps = text.match(/\s+/g) ?? [];
  const items = curve.map((point, at) =>
    (at === 0 ? "" : gaps[at - 1] ?? " ") + (spellings.get(pointKey(point)) ?? spellCurve([point]))
  );
  return splice(list, from, entry.rest === undefined ? to : entry.end, items.join(""));
}

/** On a line of its own, indented like the last entry, if that is how the list is laid out. */
function withEntryAtEnd(list: string, last: CurveEntry | undefined, entry: string): string {
  if (!last) return entry;
  const lead = list.slice(list.slice(0, last.key.from).trimEnd().length, last.key.from);
  const gap = /[\r\n]/.test(lead) ? newlineOf(lead) + lead.split(/[\r\n]/).at(-1) : " ";
  if (list[last.end] === ";") return splice(list, last.end + 1, last.end + 1, gap + entry);
  const end = list.trimEnd().length;
  return splice(list, end, end, `;${gap}${entry}`);
}

export function splice(text: string, from: number, to: number, insert: string): string {
  return text.slice(0, from) + insert + text.slice(to);
}
