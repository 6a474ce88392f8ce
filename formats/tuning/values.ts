// The value of one attribute of any kind, and what stands in for it in an older file.
import { readList } from "../xml/values.ts";
import type { Attribute } from "./attributes.ts";
import { BUILT_IN_SLOTS } from "./compounds.ts";
import type { Curve } from "./curve.ts";
import { applyArray, applyBoolean, applyCurve, applyNumber, type Outcome } from "./expression.ts";
import { GENERATIONS, isOlder, KEYS_OF_2025 } from "./generations.ts";
import { applyString, combine, type LayerValues, type Tuning } from "./tuning.ts";

export type Value = number | boolean | string | readonly number[] | Curve;
type Apply = (text: string, previous: Value | undefined) => Outcome<Value>;

const SHOWN_DIGITS = 6;

const APPLY = {
  number: applyNumber,
  boolean: applyBoolean,
  string: applyString,
  words: applyString,
  array: applyArray,
  perCompound: applyArray,
  curve: applyCurve,
  responseCurves: applyString,
};

export function applierOf(tuning: Tuning, { kind }: Attribute): Apply {
  const packed = kind === "responseCurves" && GENERATIONS[tuning.generation].packedCurves;
  return APPLY[packed ? "curve" : kind] as Apply;
}

/**
 * Whether builds of the file's generation read the attribute. They gained attributes a few at a
 * time, so a newer one also counts once the base layer has it.
 */
export function readsAttribute(tuning: Tuning, { key, since }: Attribute): boolean {
  if (!since || !isOlder(tuning.generation, since)) return true;
  // January's file already has the pit speed, which the game kept fixed until it scaled stops too.
  const sign = key === "tyres.pit-speed-fraction" ? "tyres.pit-time-multiplier" : key;
  return tuning.base.values.has(sign);
}

/** The key that gives the attribute its value in this file, if any does. */
export function keyInFile(tuning: Tuning, attribute: Attribute): string | undefined {
  if (readsAttribute(tuning, attribute)) return attribute.key;
  return KEYS_OF_2025.get(attribute.key);
}

/** The key without which a build of exactly the file's generation exits, if there is one. */
export function requiredKey({ generation }: Tuning, { key, since }: Attribute): string | undefined {
  return since && isOlder(generation, since) ? KEYS_OF_2025.get(key) : key;
}

/** Undefined when the layers leave it unset, or the file's generation has no such attribute. */
export function combinedValue(
  tuning: Tuning,
  layers: readonly LayerValues[],
  attribute: Attribute,
): Value | undefined {
  const key = keyInFile(tuning, attribute);
  return key === undefined ? undefined : combine(layers, key, applierOf(tuning, attribute));
}

/** For people to read. */
export function describeValue(value: Value | undefined): string {
  if (typeof value === "number") return `${Number(value.toPrecision(SHOWN_DIGITS))}`;
  if (typeof value !== "object") return `${value ?? "not set"}`;
  return value.map((item) => [item].flat().map(describeValue).join(":")).join(" ");
}

/** As a file spells it, with one item for every slot of a per-compound attribute. */
export function builtInText({ kind, builtIn }: Attribute): string {
  const repeats = kind === "perCompound" && readList(builtIn).length === 1;
  return repeats ? Array(BUILT_IN_SLOTS.count).fill(builtIn).join(" ") : builtIn;
}

export function builtInValue(attribute: Attribute): Value {
  return APPLY[attribute.kind](builtInText(attribute), undefined).value!;
}
