// Numbers, arrays and curves in forms that the game's expression reader takes.
import { formatDecimal } from "../../lib/numbers.ts";
import type { Curve } from "./curve.ts";

const FLOAT_DIGITS = 9;
const SMALLEST_FLOAT_DECIMALS = 54;

/** The shortest decimal that is the same 32-bit number: 0.35 for 0.3499999940395355. */
export function shortest(value: number): number {
  const float = Math.fround(value);
  for (let digits = 1; digits < FLOAT_DIGITS; digits++) {
    const candidate = Number(float.toPrecision(digits));
    if (Math.fround(candidate) === float) return candidate;
  }
  return Number(float.toPrecision(FLOAT_DIGITS));
}

export function shortestCurve(curve: Curve): Curve {
  return curve.map(([x, y]) => [shortest(x), shortest(y)]);
}

/** Never with an exponent, whose minus sign the game would take for a subtraction. */
export function spellNumber(value: number): string {
  return formatDecimal(shortest(value), SMALLEST_FLOAT_DECIMALS);
}

/** For where an earlier value exists, from which a leading minus would subtract. */
export function spellReplacement(value: number): string {
  return spellNumber(value).replace("-", "0-");
}

export function spellCurve(curve: Curve): string {
  return curve.map(([x, y]) => `${spellNumber(x)}:${spellNumber(y)}`).join(" ");
}

export function sameCurve(a: Curve, b: Curve): boolean {
  return a.length === b.length &&
    a.every((point, at) => point.every((n, axis) => Math.fround(n) === Math.fround(b[at][axis])));
}
