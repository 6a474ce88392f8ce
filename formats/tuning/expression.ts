// How the game applies one layer's text to the value that the layers before it made.
import { readList } from "../xml/values.ts";
import type { Curve, CurvePoint } from "./curve.ts";

export type ValueProblem =
  /** The game exits. */
  | "not-a-number"
  /** The game crashes. */
  | "empty-item"
  | "nothing-before"
  | "relative-array-length"
  | "relative-curve-point"
  | "malformed-point"
  | "not-a-boolean"
  | "trailing-text"
  | "subtracts"
  | "not-finite"
  | "points-out-of-order"
  | "patches-a-step";

/** Where the game would stop, `value` is the previous one. */
export interface Outcome<Value> {
  value: Value | undefined;
  problem?: ValueProblem;
}

const NUMERIC_START = /^[ \t\r\n]*[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d*)?/;

/** The number that a text starts with, as a C++ stream reads it: `1e` is none, `5kg` is 5. */
export function readOperand(text: string): Outcome<number> {
  const start = NUMERIC_START.exec(text)?.[0];
  const value = Math.fround(Number(start));
  if (start === undefined || !Number.isFinite(value)) {
    return { value: undefined, problem: "not-a-number" };
  }
  return text.slice(start.length).trim() === "" ? { value } : { value, problem: "trailing-text" };
}

function operate(left: number, operator: string, right: number): number {
  if (operator === "+") return left + right;
  if (operator === "-") return left - right;
  return operator === "*" ? left * right : left / right;
}

/** Left to right, without precedence. A leading operator works on the previous value. */
export function applyNumber(text: string, previous: number | undefined): Outcome<number> {
  const parts = text.split(/([-+*/])/);
  const relative = parts[0] === "" && parts.length > 1;
  if (relative && previous === undefined && parts[1] !== "-") {
    return { value: undefined, problem: "nothing-before" };
  }
  let { value, problem }: Outcome<number> = relative
    ? { value: previous ?? 0 }
    : readOperand(parts[0]);
  if (value === undefined) return { value: previous, problem };
  if (relative && parts[1] === "-" && previous !== undefined) problem = "subtracts";
  for (let index = 1; index < parts.length; index += 2) {
    const operand: Outcome<number> = /^[xX]$/.test(parts[index + 1])
      ? { value: previous }
      : readOperand(parts[index + 1]);
    if (operand.value === undefined) {
      return { value: previous, problem: operand.problem ?? "nothing-before" };
    }
    value = Math.fround(operate(value, parts[index], operand.value));
    problem ??= operand.problem;
  }
  return { value, problem: Number.isFinite(value) ? problem : "not-finite" };
}

export function applyBoolean(text: string, previous: boolean | undefined): Outcome<boolean> {
  return text === "true" || text === "false"
    ? { value: text === "true" }
    : { value: previous, problem: "not-a-boolean" };
}

/** Item by item when the length is unchanged. Any other length starts afresh. */
export function applyArray(
  text: string,
  previous: readonly number[] | undefined,
): Outcome<readonly number[]> {
  const items = readList(text);
  if (items.includes("")) return { value: previous, problem: "empty-item" };
  const before = previous?.length === items.length ? previous : undefined;
  const outcomes = items.map((item, index) => applyNumber(item, before?.[index]));
  const problems = new Set(outcomes.map((outcome) => outcome.problem));
  if (problems.has("not-a-number")) return { value: previous, problem: "not-a-number" };
  if (problems.has("nothing-before")) {
    return { value: undefined, problem: previous ? "relative-array-length" : "nothing-before" };
  }
  const problem = problems.has("not-finite") ? "not-finite" : [...problems].find(Boolean);
  return { value: outcomes.map((outcome) => outcome.value!), problem };
}

/** As many points as before, all at known x, patch the curve. Anything else replaces it. */
export function applyCurve(text: string, previous: Curve | undefined): Outcome<Curve> {
  const items = readList(text);
  const points: CurvePoint[] = [];
  let problem: ValueProblem | undefined;
  let negative = false;
  for (const item of items) {
    const pair = item.split(":");
    const x = readOperand(pair[0]);
    if (pair.length !== 2 || x.value === undefined || pair[1] === "") {
      problem = "malformed-point";
      continue;
    }
    const y = applyNumber(pair[1], undefined);
    if (y.problem === "not-a-number") return { value: previous, problem: y.problem };
    if (y.value === undefined) return { value: undefined, problem: "relative-curve-point" };
    problem ??= x.problem ?? y.problem;
    negative ||= pair[1].startsWith("-");
    points.push([x.value, y.value]);
  }
  const patched = previous?.length === items.length ? patch(previous, points) : undefined;
  if (patched) {
    if (negative) return { value: previous, problem: "relative-curve-point" };
    const hasStep = new Set(patched.map(([x]) => x)).size < patched.length;
    return { value: patched, problem: problem ?? (hasStep ? "patches-a-step" : undefined) };
  }
  const kept: CurvePoint[] = [];
  for (const point of points) {
    if (kept.length === 0 || point[0] >= kept[kept.length - 1][0]) kept.push(point);
    else problem ??= "points-out-of-order";
  }
  return { value: kept.length > 0 ? kept : undefined, problem };
}

/** Each point overwrites the first old point at its x, so the far side of a step is never set. */
function patch(previous: Curve, points: Curve): Curve | undefined {
  const firstAt = new Map(previous.map(([x], index) => [x, index] as const).reverse());
  const patched = [...previous];
  for (const point of points) {
    const index = firstAt.get(point[0]);
    if (index === undefined) return undefined;
    patched[index] = point;
  }
  return patched;
}
