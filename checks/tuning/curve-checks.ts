// Response curves as they are stored: entries of a named list, or ranges of a packed curve.
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { type CompoundInfo, compoundLabel, listCompounds } from "../../formats/tuning/compounds.ts";
import type { Curve } from "../../formats/tuning/curve.ts";
import { setResponseCurve, splice, withBothEnds } from "../../formats/tuning/curve-edits.ts";
import { applyCurve } from "../../formats/tuning/expression.ts";
import { GENERATIONS } from "../../formats/tuning/generations.ts";
import { curveFinder } from "../../formats/tuning/kart-stats.ts";
import { responseAttribute } from "../../formats/tuning/response.ts";
import {
  type CurveEntry,
  entryMatches,
  NEW_PERCENT,
  packedOffset,
  readCurveEntries,
  readEntryPoints,
  responseKey,
  type ResponseKind,
  RESPONSES,
  unpackCurve,
} from "../../formats/tuning/response-curves.ts";
import { allLayers, type Layer } from "../../formats/tuning/tuning.ts";
import { fieldOf, quoted, type Remedy, type Report, rewrite, valueRange } from "./report.ts";

interface StoredCurves {
  layer: Layer;
  kind: ResponseKind;
  key: string;
  text: string;
}

const MEDIUM_ID = 3;
const ODD_SPACE = /[^\S \t\r\n]/g;

export function checkCurves(report: Report): void {
  const { tuning } = report;
  const compounds = listCompounds(tuning);
  const check = GENERATIONS[tuning.generation].packedCurves ? checkPacked : checkNamed;
  for (const kind of RESPONSES) {
    const key = responseKey(kind);
    for (const layer of allLayers(tuning)) {
      const text = layer.values.get(key)?.value;
      if (text) check(report, { layer, kind, key, text }, compounds);
    }
  }
}

function curveName(compound: CompoundInfo, { kind }: StoredCurves): string {
  return `${compoundLabel(compound)}'s ${responseAttribute(kind).label.toLowerCase()} curve`;
}

function redraw(label: string, { layer, kind }: StoredCurves, id: number, curve: Curve): Remedy {
  return { label, edit: (revision) => setResponseCurve(revision, { layer, id, kind }, curve) };
}

function standIn(stored: StoredCurves, id: number): Remedy {
  const { base } = builtInTuning();
  const curve = curveFinder(builtInTuning(), [base], stored.kind)(listCompounds()[MEDIUM_ID - 1]);
  return redraw("Give it the default medium's curve", stored, id, curve);
}

function checkPacked(report: Report, stored: StoredCurves, compounds: CompoundInfo[]): void {
  const { value: packed, problem } = applyCurve(stored.text, undefined);
  if (!packed || problem) return;
  const xs = new Set(packed.map(([x]) => x));
  for (const compound of compounds) {
    const { id, selectable } = compound;
    const missing = [0, NEW_PERCENT].filter((life) => !xs.has(packedOffset(id) + life));
    if (missing.length === 0 || !selectable) continue;
    const what = `${curveName(compound, stored)} has no point at ${missing.join("% or ")}%.`;
    const fix = redraw("Add the ends", stored, id, unpackCurve(packed, id));
    const details = { field: fieldOf(stored.key, id), fix };
    report.add("tuning-curve-ends", valueRange(stored.layer, stored.key), what, details);
  }
}

function checkNamed(report: Report, stored: StoredCurves, compounds: CompoundInfo[]): void {
  checkSpaces(report, stored);
  const entries = readCurveEntries(stored.text);
  const unused = new Set(entries);
  // A lost semicolon or a broken name list hides curves that are there.
  const hasOtherCause = entries.some(({ rest }) => rest?.trim()) ||
    report.hasErrorIn("tyres.names-long");
  for (const compound of compounds) {
    const entry = entries.find((one) => entryMatches(one.key.text, compound));
    if (entry) {
      unused.delete(entry);
      checkEntry(report, stored, entry, compound);
    } else if ((compound.selectable || compound.id === 1) && !hasOtherCause) {
      const nearly = entries.find((one) =>
        one.key.text.toLowerCase() === compound.name.toLowerCase()
      );
      if (nearly) unused.delete(nearly);
      reportMissing(report, stored, compound, nearly);
    }
  }
  if (!hasOtherCause) {
    for (const entry of unused) {
      reportUnused(report, stored, entry, compounds);
    }
  }
}

/** Text copied from a web page or a chat has spaces that look right and that the game keeps. */
function checkSpaces(report: Report, { layer, key, kind, text }: StoredCurves): void {
  const from = text.search(ODD_SPACE);
  if (from < 0) return;
  const name = responseAttribute(kind).label.toLowerCase();
  const what = `The ${name} curves hold a no-break or other special space.`;
  const fix = rewrite("Use plain spaces", layer, key, text.replace(ODD_SPACE, " "));
  const range = valueRange(layer, key, { from, to: from + 1 });
  report.add("tuning-malformed-curve", range, what, { field: key, fix });
}

function reportMissing(
  report: Report,
  stored: StoredCurves,
  compound: CompoundInfo,
  nearly?: CurveEntry,
): void {
  const { layer, key, text } = stored;
  const field = fieldOf(key, compound.id);
  const commaless = text.matchAll(/(?<=^|;)(\s*)([^\s,;:]+):?(?=\s[^,;]*(?:;|$))/g)
    .find(([, , word]) => entryMatches(word, compound));
  if (commaless) {
    const { 0: whole, 1: lead, 2: word, index } = commaless;
    const [from, to] = [index + lead.length, index + whole.length];
    const fix = rewrite("Add the comma", layer, key, splice(text, from, to, `${word},`));
    const what = `${curveName(compound, stored)} has no comma after its name.`;
    return report.add("tuning-missing-curve", valueRange(layer, key, { from, to }), what, {
      field,
      fix,
    });
  }
  const fix = nearly
    ? rewrite(
      `Rename it to ${compound.name}`,
      layer,
      key,
      splice(text, nearly.key.from, nearly.key.to, compound.name),
    )
    : standIn(stored, compound.id);
  const details = { field, fix };
  const state = nearly
    ? `filed under ${quoted(nearly.key.text)}, and letter case counts`
    : "missing";
  const what = `${curveName(compound, stored)} is ${state}.`;
  report.add("tuning-missing-curve", valueRange(layer, key), what, details);
}

function reportUnused(
  report: Report,
  { layer, key, text }: StoredCurves,
  entry: CurveEntry,
  compounds: CompoundInfo[],
): void {
  const isTwin = compounds.some((compound) => entryMatches(entry.key.text, compound));
  const meant = compounds.find(({ name }) => name.toLowerCase() === entry.key.text.toLowerCase());
  const what = isTwin
    ? `An earlier entry already gives ${quoted(entry.key.text)} its curve.`
    : `No compound is called ${quoted(entry.key.text)}.`;
  const [label, to, insert] = meant && !isTwin
    ? [`Rename it to ${meant.name}`, entry.key.to, meant.name]
    : ["Remove it", entry.end + 1, ""];
  const fix: Remedy = {
    label,
    edit: (revision) => revision.set(layer, key, splice(text, entry.key.from, to, insert)),
  };
  report.add("tuning-unused-curve", valueRange(layer, key, entry.key), what, { field: key, fix });
}

function checkEntry(
  report: Report,
  stored: StoredCurves,
  entry: CurveEntry,
  compound: CompoundInfo,
): void {
  const { layer, key, text } = stored;
  const name = curveName(compound, stored);
  const range = valueRange(layer, key, entry.points.text ? entry.points : entry.key);
  const field = fieldOf(key, compound.id);
  const { value: curve = [], problem } = readEntryPoints(entry.points.text);
  const respell = (label: string, points: string): Remedy =>
    rewrite(label, layer, key, splice(text, entry.points.from, entry.end, points));
  if (entry.rest?.trim() || (problem && problem !== "points-out-of-order")) {
    const fix = respell("Respell it", mendPunctuation(text.slice(entry.points.from, entry.end)));
    const what = `${name} has a broken point, a decimal comma or no ; at its end.`;
    report.add("tuning-malformed-curve", range, what, { field, fix });
  } else if (problem) {
    const items = entry.points.text.split(/\s+/);
    const sorted = items.toSorted((a, b) => Number.parseFloat(a) - Number.parseFloat(b));
    const fix = respell("Sort the points", sorted.join(" "));
    report.add("tuning-curve-order", range, `${name} has points out of order.`, { field, fix });
  } else if (curve.length === 0) {
    const fix = standIn(stored, compound.id);
    report.add("tuning-empty-curve", range, `${name} has no points.`, { field, fix });
  } else if (curve[0][0] > 0 || curve.at(-1)![0] < NEW_PERCENT) {
    const fix = redraw("Add the ends", stored, compound.id, withBothEnds(curve));
    const what = `${name} does not run from 0% to 100%.`;
    report.add("tuning-curve-ends", range, what, { field, fix, severity: "note" });
  }
}

/** Makes decimal commas points, drops commas between pairs and ends an entry before the next key. */
function mendPunctuation(points: string): string {
  const pieces = points.replace(/(?<=\d),(?=\d)/g, ".").split(/(\s+)/);
  return pieces.map((piece, at) => {
    const next = pieces[at + 2];
    if (!piece.includes(":")) return piece;
    return piece.replace(/,$/, "") + (next?.endsWith(",") && !next.includes(":") ? ";" : "");
  }).join("");
}
