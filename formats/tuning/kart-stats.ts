// One kart's combined values as a plain record: what the simulation drives by.
import { readList } from "../xml/values.ts";
import type { AttributeKind } from "./attribute-spec.ts";
import {
  type Attribute,
  attributeOf,
  ATTRIBUTES,
  type GroupName,
  type Groups,
  keyOf,
} from "./attributes.ts";
import { type CompoundInfo, listCompounds } from "./compounds.ts";
import { type Curve, curveAt } from "./curve.ts";
import { type Generation, GENERATIONS, type SimulatedGeneration } from "./generations.ts";
import {
  namedCurve,
  readCurveEntries,
  responseKey,
  type ResponseKind,
  unpackCurve,
} from "./response-curves.ts";
import {
  applyString,
  combine,
  type KartChoice,
  layersFor,
  type LayerValues,
  type Tuning,
} from "./tuning.ts";
import { applyCurve } from "./expression.ts";
import { builtInValue, combinedValue, keyInFile, type Value } from "./values.ts";

interface KindValues {
  number: number;
  boolean: boolean;
  string: string;
  words: readonly string[];
  array: readonly number[];
  curve: Curve;
  perCompound: number;
}

/** The attributes of a group that are of the given kinds, each with its value's type. */
type ValuesOf<Specs, Kinds extends keyof KindValues> = {
  readonly [Name in keyof Specs as Specs[Name] extends { kind: Kinds } ? Name : never]:
    Specs[Name] extends { kind: infer Kind extends Kinds } ? KindValues[Kind] : never;
};

type KartValues = {
  readonly [Group in GroupName]: ValuesOf<Groups[Group], Exclude<keyof KindValues, "perCompound">>;
};

/** One compound's item of each per-compound array. Flags stay numbers: see `isOn`. */
export type CompoundValues = ValuesOf<Groups["tyres"], "perCompound">;

export interface Compound extends CompoundInfo, CompoundValues {
  /** Against life left in percent. Empty where the file has none for it. */
  curves: Readonly<Record<ResponseKind, Curve>>;
  /** False when a curve is missing: the game exits on fitting it. */
  fittable: boolean;
}

/** `stats.engine.maxSpeed` is `<engine max-speed>`, and so on for every attribute. */
export interface KartStats extends KartValues {
  /** The file's own generation. */
  generation: Generation;
  /** Whose rules to drive by. Files of 2025 are simulated as if converted to the current game. */
  simulatedAs: SimulatedGeneration;
  /** Every slot, so that compound `id` is at `id - 1`. */
  compounds: readonly Compound[];
  /** In m/s: a share of Tux's top speed on the chosen difficulty, whatever this kart is. */
  pitSpeedLimit: number;
  /** Keys that the game needs but the file leaves unset. They hold built-in values here. */
  unset: readonly string[];
}

export function compoundValue(compound: Compound, { property }: Attribute): number {
  return compound[property as keyof CompoundValues];
}

const PLACEHOLDER_FACTOR = Math.fround(0.1);

/** Unused slots have no curves, or ones that all but stop the kart. */
export function isInUse({ selectable, fittable, curves }: Compound): boolean {
  const drives = Object.values(curves).flat().some(([, value]) => value > PLACEHOLDER_FACTOR);
  return fittable && (selectable || drives);
}

export function isOn(flag: number): boolean {
  return flag > 0.5;
}

/** A layer for `extraLayers`, in the file's notation: `layerOf({ engine: { power: "*2" } })`. */
export function layerOf(
  groups: { [Group in GroupName]?: { [Name in keyof Groups[Group]]?: string } },
): LayerValues {
  const entries = Object.entries(groups).flatMap(([group, texts]) =>
    Object.entries<string>(texts).map(([name, value]) => [keyOf(group, name), { value }] as const)
  );
  return { values: new Map(entries) };
}

export function kartStats(
  tuning: Tuning,
  choice: KartChoice = {},
  fileLayers: readonly LayerValues[] = layersFor(tuning, choice),
): KartStats {
  const layers = [...fileLayers, ...choice.extraLayers ?? []];
  const unset: string[] = [];
  const valueOf = (attribute: Attribute): Value => {
    const value = combinedValue(tuning, layers, attribute);
    if (value !== undefined) return value;
    if (!keyInFile(tuning, attribute)) return valueBeforeItExisted(tuning, attribute, valueOf);
    unset.push(attribute.key);
    return builtInValue(attribute);
  };
  const values = kartValues(valueOf);
  const tux = layersFor(tuning, { difficulty: choice.difficulty });
  const tuxSpeed = combinedValue(tuning, tux, attributeOf("engine", "maxSpeed"));
  return {
    ...values,
    generation: tuning.generation,
    simulatedAs: GENERATIONS[tuning.generation].simulatedAs,
    compounds: compoundsOf(tuning, layers, valueOf),
    pitSpeedLimit: Number(tuxSpeed ?? values.engine.maxSpeed) * values.tyres.pitSpeedFraction,
    unset,
  };
}

/** Most attributes arrived with the figure that had been fixed in the game, but not these two. */
function valueBeforeItExisted(
  tuning: Tuning,
  attribute: Attribute,
  valueOf: (attribute: Attribute) => Value,
): Value {
  if (attribute === attributeOf("turn", "timeResetSteer")) {
    return curveAt(valueOf(attributeOf("turn", "timeFullSteer")) as Curve, 0);
  }
  const isJanuary = tuning.generation === "2026-01";
  if (isJanuary && attribute === attributeOf("fuel", "turnRadiusIncrease")) return 0;
  return builtInValue(attribute);
}

const COMPOUND_KINDS: readonly AttributeKind[] = ["perCompound", "responseCurves"];
const KART_ATTRIBUTES = Map.groupBy(
  ATTRIBUTES.filter(({ kind }) => !COMPOUND_KINDS.includes(kind)),
  ({ group }) => group,
);
export const COMPOUND_ATTRIBUTES = ATTRIBUTES.filter(({ kind }) => kind === "perCompound");

function kartValues(valueOf: (attribute: Attribute) => Value): KartValues {
  const entryOf = (attribute: Attribute): (string[] | Value)[] => {
    const value = valueOf(attribute);
    return [attribute.property, attribute.kind === "words" ? readList(value as string) : value];
  };
  return Object.fromEntries(
    KART_ATTRIBUTES.entries().map(([group, all]) => [group, Object.fromEntries(all.map(entryOf))]),
  ) as KartValues;
}

function compoundsOf(
  tuning: Tuning,
  layers: readonly LayerValues[],
  valueOf: (attribute: Attribute) => Value,
): Compound[] {
  const arrays = COMPOUND_ATTRIBUTES.map((attribute) => valueOf(attribute) as readonly number[]);
  const topspeed = curveFinder(tuning, layers, "topspeed");
  const traction = curveFinder(tuning, layers, "traction");
  const turning = curveFinder(tuning, layers, "turning");
  return listCompounds(tuning).map((info, index) => {
    // The 2025 files ship with one array an item short. Its last item stands in.
    const values = COMPOUND_ATTRIBUTES.map((
      { property },
      row,
    ) => [property, arrays[row][index] ?? arrays[row].at(-1)]);
    const curves = { traction: traction(info), turning: turning(info), topspeed: topspeed(info) };
    const fittable = Object.values(curves).every((curve) => curve.length > 0);
    return Object.fromEntries([...Object.entries({ ...info, curves, fittable }), ...values]);
  });
}

/** Returns a lookup of each compound's curve as `layers` leave it. */
export function curveFinder(
  tuning: Tuning,
  layers: readonly LayerValues[],
  kind: ResponseKind,
): (compound: CompoundInfo) => Curve {
  if (GENERATIONS[tuning.generation].packedCurves) {
    const packed = combine(layers, responseKey(kind), applyCurve) ?? [];
    return ({ id }) => unpackCurve(packed, id);
  }
  const entries = readCurveEntries(combine(layers, responseKey(kind), applyString) ?? "");
  return (compound) => namedCurve(entries, compound);
}
