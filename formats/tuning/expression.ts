// How the game applies one layer's text to the value that the layers before it made.
import { readList } from "../xml/values.ts";
import type { Curve, CurvePoint } from "./curve.ts";

export type Fault =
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
  fault?: Fault;
}

const NUMERIC_START = /^[ \t\r\n]*[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d*)?/;

/** The number that a text starts with, as a C++ stream reads it: `1e` is none, `5kg` is 5. */
export function readOperand(text: string): Outcome<number> {
  const start = NUMERIC_START.exec(text)?.[0];
  const value = Math.fround(Number(start));
  if (start === undefined || !Number.isFinite(value)) {
    return { value: undefined, fault: "not-a-number" };
  }
  return text.slice(start.length).trim() === "" ? { value } : { value, fault: "trailing-text" };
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
    return { value: undefined, fault: "nothing-before" };
  }
  let { value, fault }: Outcome<number> = relative
    ? { value: previous ?? 0 }
    : readOperand(parts[0]);
  if (value === undefined) return { value: previous, fault };
  if (relative && parts[1] === "-" && previous !== undefined) fault = "subtracts";
  for (let index = 1; index < parts.length; index += 2) {
    const operand: Outcome<number> = /^[xX]$/.test(parts[index + 1])
      ? { value: previous }
      : readOperand(parts[index + 1]);
    if (operand.value === undefined) {
      return { value: previous, fault: operand.fault ?? "nothing-before" };
    }
    value = Math.fround(operate(value, parts[index], operand.value));
    fault ??= operand.fault;
  }
  return { value, fault: Number.isFinite(value) ? fault : "not-finite" };
}

export function applyBoolean(text: string, previous: boolean | undefined): Outcome<boolean> {
  return text === "true" || text === "false"
    ? { value: text === "true" }
    : { value: previous, fault: "not-a-boolean" };
}

/** Item by item when the length is unchanged. Any other length starts afresh. */
export function applyArray(
  text: string,
  previous: readonly number[] | undefined,
): Outcome<readonly number[]> {
  const items = readList(text);
  if (items.includes("")) return { value: previous, fault: "empty-item" };
  const before = previous?.length === items.length ? previous : undefined;
  const outcomes = items.map((item, index) => applyNumber(item, before?.[index]));
  const faults = new Set(outcomes.map((outcome) => outcome.fault));
  if (faults.has("not-a-number")) return { value: previous, fault: "not-a-number" };
  if (faults.has("nothing-before")) {
    return { value: undefined, fault: previous ? "relative-array-length" : "nothing-before" };
  }
  const fault = faults.has("not-finite") ? "not-finite" : [...faults].find(Boolean);
  return { value: outcomes.map((outcome) => outcome.value!), fault };
}

/** As many points as before, all at known x, patch the curve. Anything else replaces it. */
export function applyCurve(text: string, previous: Curve | undefined): Outcome<Curve> {
  const items = readList(text);
  const points: CurvePoint[] = [];
  let fault: Fault | undefined;
  let negative = false;
  for (const item of items) {
    const pair = item.split(":");
    const x = readOperand(pair[0]);
    if (pair.length !== 2 || x.value === undefined || pair[1] === "") {
      fault = "malformed-point";
      continue;
    }
    const y = applyNumber(pair[1], undefined);
    if (y.fault === "not-a-number") return { value: previous, fault: y.fault };
    if (y.value === undefined) return { value: undefined, fault: "relative-curve-point" };
    fault ??= x.fault ?? y.fault;
    negative ||= pair[1].startsWith("-");
    points.push([x.value, y.value]);
  }
  const patched = previous?.length === items.length ? patch(previous, points) : undefined;
  if (patched) {
    if (negative) return { value: previous, fault: "relative-curve-point" };
    const hasStep = new Set(patched.map(([x]) => x)).size < patched.length;
    return { value: patched, fault: fault ?? (hasStep ? "patches-a-step" : undefined) };
  }
  const kept: CurvePoint[] = [];
  for (const point of points) {
    if (kept.length === 0 || point[0] >= kept[kept.length - 1][0]) kept.push(point);
    else fault ??= "points-out-of-order";
  }
  return { value: kept.length > 0 ? kept : undefined, fault };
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
