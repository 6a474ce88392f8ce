import type { Generation } from "./generations.ts";

export type AttributeKind =
  | "number"
  | "boolean"
  | "string"
  | "words"
  | "array"
  | "curve"
  | "perCompound"
  | "responseCurves";

/** One row of the attribute tables. */
export interface AttributeSpec<Kind extends AttributeKind = AttributeKind> {
  kind: Kind;
  /** The built-in base value, as a file would spell it. One number stands for every compound. */
  builtIn: string;
  label: string;
  unit: string;
  help: string;
  /** The first generation that reads it, when that is not the oldest. */
  since?: Generation;
  /** Forms accept from `min` to `max`, and nothing at or below `above`. */
  min?: number;
  max?: number;
  above?: number;
  /** The only texts that the game takes. */
  choices?: readonly string[];
  /** A number that the game reads as on above 0.5. */
  flag?: boolean;
}

type Extras = Omit<AttributeSpec, "kind" | "builtIn" | "label" | "unit" | "help">;
type Row<Kind extends AttributeKind> = (
  builtIn: string | number | boolean,
  label: string,
  unit: string,
  help: string,
  ...extras: Extras[]
) => AttributeSpec<Kind>;

function rowOf<Kind extends AttributeKind>(kind: Kind): Row<Kind> {
  return (builtIn, label, unit, help, ...extras) =>
    Object.assign({ kind, builtIn: String(builtIn), label, unit, help }, ...extras);
}

export const number = rowOf("number");
export const boolean = rowOf("boolean");
export const string = rowOf("string");
export const words = rowOf("words");
export const array = rowOf("array");
export const curve = rowOf("curve");
export const perCompound = rowOf("perCompound");
export const responseCurves = rowOf("responseCurves");

export const JANUARY: Extras = { since: "2026-01" };
export const CURRENT: Extras = { since: "current" };
export const POSITIVE: Extras = { above: 0 };
export const NOT_NEGATIVE: Extras = { min: 0 };
export const FRACTION: Extras = { min: 0, max: 1 };
export const FLAG: Extras = { flag: true, min: 0, max: 1 };
