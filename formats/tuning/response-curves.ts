// Response curves are stored as a list of named entries, or in older files packed into one curve.
import { readList } from "../xml/values.ts";
import type { CompoundInfo } from "./compounds.ts";
import { type Curve, curveAt, type CurvePoint } from "./curve.ts";
import { type Outcome, readOperand, type ValueProblem } from "./expression.ts";

export const RESPONSES = ["topspeed", "traction", "turning"] as const;
export type ResponseKind = (typeof RESPONSES)[number];

export const NEW_PERCENT = 100;
const PACKED_STRIDE = 101;

export function responseKey(kind: ResponseKind): string {
  return `tyres.response-curve-${kind}`;
}

/** A piece of a text without the blanks around it. */
interface Span {
  text: string;
  from: number;
  to: number;
}

/** `SOFT, 0:0.4 100:1.2;` */
export interface CurveEntry {
  key: Span;
  points: Span;
  /** Whatever follows a second comma, which the game ignores. */
  rest: string | undefined;
  /** The `;` after it, or the end of the list. */
  end: number;
}

function spanOf(text: string, offset: number): Span {
  const from = offset + text.length - text.trimStart().length;
  const trimmed = text.trim();
  return { text: trimmed, from, to: from + trimmed.length };
}

export function readCurveEntries(list: string): CurveEntry[] {
  return Array.from(list.matchAll(/[^;]+/g)).flatMap(({ 0: entry, index }) => {
    const [key, points, rest] = entry.split(",", 3);
    if (points === undefined) return [];
    return [{
      key: spanOf(key, index),
      points: spanOf(points, index + key.length + 1),
      rest,
      end: index + entry.length,
    }];
  });
}

export function entryMatches(key: string, compound: Pick<CompoundInfo, "id" | "name">): boolean {
  return key === compound.name || Number.parseInt(key, 10) === compound.id;
}

/** Plain numbers only. Reading stops at the first x that is smaller than the one before. */
export function readEntryPoints(text: string): Outcome<Curve> {
  const points: CurvePoint[] = [];
  let problem: ValueProblem | undefined;
  for (const item of readList(text.replace(/\s+/g, " "))) {
    const pair = item.split(":").map(readOperand);
    const [x, y] = pair.map((operand) => operand.value);
    if (pair.length !== 2 || x === undefined || y === undefined) {
      return { value: undefined, problem: "malformed-point" };
    }
    if (points.length > 0 && x < points[points.length - 1][0]) {
      return { value: points, problem: "points-out-of-order" };
    }
    problem ??= pair[0].problem ?? pair[1].problem;
    points.push([x, y]);
  }
  return { value: points, problem };
}

/** Empty where the game would exit or crash on fitting the compound. */
export function namedCurve(entries: readonly CurveEntry[], compound: CompoundInfo): Curve {
  const entry = entries.find(({ key }) => entryMatches(key.text, compound));
  return (entry && readEntryPoints(entry.points.text).value) ?? [];
}

/** Where a compound's 0% lies in a packed curve. */
export function packedOffset(id: number): number {
  return PACKED_STRIDE * (id - 1);
}

/** The compound's share of a packed curve, with both ends as the game would look them up. */
export function unpackCurve(packed: Curve, id: number): Curve {
  const offset = packedOffset(id);
  const points = packed
    .filter(([x]) => x >= offset && x <= offset + NEW_PERCENT)
    .map(([x, y]): CurvePoint => [x - offset, y]);
  if (packed.length === 0) return points;
  if (points[0]?.[0] !== 0) points.unshift([0, curveAt(packed, offset)]);
  if (points[points.length - 1][0] !== NEW_PERCENT) {
    points.push([NEW_PERCENT, curveAt(packed, offset + NEW_PERCENT)]);
  }
  return points;
}
