// Values as people type or paste them, put into the game's notation.
import { readTypedNumber } from "../../lib/numbers.ts";
import type { AttributeSpec } from "./attribute-spec.ts";
import type { Curve, CurvePoint } from "./curve.ts";
import { applyNumber } from "./expression.ts";
import { NEW_PERCENT } from "./response-curves.ts";
import { spellNumber, spellReplacement } from "./spelling.ts";
import type { Value } from "./values.ts";

type Typed<Value> = { value: Value; error?: undefined } | {
  error: string;
  value?: undefined;
};

export const LARGEST_VALUE = 1e9;
const MOST_POINTS = 1000;
const TYPED_NUMBER = /(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?/gi;
const EXPRESSION = /^(?:[-+*/]?#|[-+*/]x)(?:[-+*/][#x])*$/;
const TRUTHS = new Map(
  Object.entries({ true: ["yes", "on", "1"], false: ["no", "off", "0"] })
    .flatMap(([truth, words]) => [truth, ...words].map((word) => [word, truth])),
);

function plainSigns(text: string): string {
  return text.replaceAll("−", "-").replaceAll("×", "*").replaceAll("÷", "/").trim();
}

/** `-5` is the number, wherever it stands. `x-5` subtracts from the layers before. */
function typedExpression(text: string, isBase: boolean): Typed<string> {
  if (/[\d.,]\s+[\d.,]/.test(text)) return { error: "Type one number, without spaces in it." };
  const compact = text.replace(/\s+/g, "").toLowerCase().replace(/^=/, "");
  const numbers = compact.match(TYPED_NUMBER) ?? [];
  const ambiguous = numbers.find((number) => /^[1-9]\d{0,2},\d{3}$/.test(number));
  if (ambiguous) {
    const [whole, decimal] = [ambiguous.replace(",", ""), ambiguous.replace(",", ".")];
    return { error: `${ambiguous} could be ${whole} or ${decimal}. Type one of those.` };
  }
  const shape = compact.replace(TYPED_NUMBER, "#").replace(/^x(?=[-+*/])/, "");
  if (compact.includes("#") || !EXPRESSION.test(shape)) {
    return { error: isBase ? "Type a number." : "Type a number, or a change such as *1.1." };
  }
  if (numbers.some((number) => !(readTypedNumber(number)! <= LARGEST_VALUE))) {
    return { error: "That number is too large." };
  }
  const spelled = compact.replace(
    TYPED_NUMBER,
    (number) => /^[\d.]+$/.test(number) ? number : spellNumber(readTypedNumber(number)!),
  );
  const value = spelled.replace(/^-/, isBase ? "-" : "0-").replace(/^x-/, "+0-").replace(/^x/, "");
  return isBase && /^[+*/]|x/.test(value)
    ? { error: "Type a plain number: there is no earlier value to change." }
    : { value };
}

function allOf<Value>(parts: readonly Typed<Value>[]): Typed<Value[]> {
  const error = parts.find((part) => part.error !== undefined)?.error;
  return error === undefined ? { value: parts.map((part) => part.value!) } : { error };
}

function joined({ value, error }: Typed<string[]>): Typed<string> {
  return value ? { value: value.join(" ") } : { error };
}

/** A comma before a space separates items. Any other is a decimal comma. */
function itemsOf(text: string): string[] {
  return text.split(/[\s;]+/).map((item) => item.replace(/,$/, "")).filter(Boolean);
}

function typedPair(item: string): Typed<CurvePoint> {
  const [x, y, ...extra] = item.split(":").map(readTypedNumber);
  return x === undefined || y === undefined || extra.length > 0 ||
      Math.max(Math.abs(x), Math.abs(y)) > LARGEST_VALUE
    ? { error: `“${item}” is not a pair of numbers such as 50:0.8.` }
    : { value: [x, y] };
}

function typedPairs(text: string): Typed<CurvePoint[]> {
  return allOf(itemsOf(text.split(":").map((part) => part.trim()).join(":")).map(typedPair));
}

/** A layer's text for one attribute. Nothing typed gives an empty text, which means no change. */
export function typedLayerText(spec: AttributeSpec, typed: string, isBase: boolean): Typed<string> {
  const text = plainSigns(typed);
  if (text === "") return isBase ? { error: "The game needs a base value." } : { value: "" };
  switch (spec.kind) {
    case "number":
      return typedExpression(text, isBase);
    case "array":
    case "perCompound":
      return joined(allOf(itemsOf(text).map((item) => typedExpression(item, isBase))));
    case "boolean": {
      const value = TRUTHS.get(text.toLowerCase());
      return value ? { value } : { error: "Type true or false." };
    }
    case "curve":
    case "responseCurves": {
      const { value, error } = typedPairs(text);
      if (!value) return { error };
      const points = value.toSorted((a, b) => a[0] - b[0]);
      return {
        value: points.map(([x, y]) => `${spellNumber(x)}:${spellReplacement(y)}`).join(" "),
      };
    }
    default: {
      const value = spec.choices?.find((choice) => choice.toLowerCase() === text.toLowerCase());
      if (spec.choices && !value) return { error: `Type ${spec.choices.join(" or ")}.` };
      return { value: value ?? text.split(/[\s,]+/).join(" ") };
    }
  }
}

/** What is wrong with a value that the attribute's forms do not take. */
export function limitProblem(spec: AttributeSpec, value: Value | undefined): string | undefined {
  const { min = -Infinity, max = Infinity, above = -Infinity } = spec;
  const numbers = [value ?? []].flat(1).map((item) => Array.isArray(item) ? item[1] : item)
    .filter((item) => typeof item === "number");
  if (numbers.some((number) => number <= Math.fround(above))) {
    return `It must be more than ${above}.`;
  }
  if (numbers.some((number) => number < min)) return `The least is ${min}.`;
  return numbers.some((number) => number > max) ? `The most is ${max}.` : undefined;
}

/** One plain number for the attribute. */
export function typedNumber(spec: AttributeSpec, typed: string): Typed<number> {
  const { value: text, error } = typedExpression(plainSigns(typed), true);
  if (text === undefined) return { error };
  const value = applyNumber(text, undefined).value!;
  const problem = Number.isFinite(value) ? limitProblem(spec, value) : "Type a number.";
  return problem ? { error: problem } : { value };
}

function cellsOf(line: string): string[] {
  const separator = [/\t/, /;/, /"\s*,|,\s*"/, /,\s/, /\s+/].find((one) => one.test(line)) ?? ",";
  return line.split(separator).map((cell) => cell.replaceAll('"', "").trim()).filter(Boolean);
}

function typedRow(line: string): Typed<CurvePoint> {
  const cells = cellsOf(line.replaceAll(" %", "%"));
  const [life, value] = cells.map((cell) => readTypedNumber(cell.replace(/%$/, "")));
  if (cells.length !== 2 || life === undefined || value === undefined) {
    return { error: `“${line}” is not two numbers: life left, then the value.` };
  }
  return { value: [life, cells[1].endsWith("%") ? value / 100 : value] };
}

/** Two columns from a spreadsheet, with or without a heading, or the file's own `0:0.4 100:1`. */
export function typedResponseCurve(pasted: string): Typed<Curve> {
  const text = plainSigns(pasted);
  const lines = text.split(/[\r\n]+/).map((line) => line.trim()).filter(Boolean);
  const rows = /^["\s]*[\d.,+-]/.test(text) ? lines : lines.slice(1);
  const { value, error } = /\d\s?:\s?[\d.-]/.test(text)
    ? typedPairs(text.replace(/^[^:,]*,\s/, ""))
    : allOf(rows.map(typedRow));
  if (!value) return { error };
  if (value.length === 0) return { error: "Paste two columns: life left, then the value." };
  if (value.length > MOST_POINTS) return { error: `A curve takes at most ${MOST_POINTS} points.` };
  if (value.some(([, y]) => Math.abs(y) > LARGEST_VALUE)) return { error: "A value is too large." };
  if (value.some(([life]) => life < 0 || life > NEW_PERCENT)) {
    return { error: "Life left, in the first column, runs from 0 to 100." };
  }
  if (value.length > 1 && value.every(([life]) => life <= 1)) {
    return { error: "Life left, in the first column, is in percent: a new tyre is 100, not 1." };
  }
  const falls = value[0][0] > value.at(-1)![0];
  return { value: (falls ? value.toReversed() : value).toSorted((a, b) => a[0] - b[0]) };
}
