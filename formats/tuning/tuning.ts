// kart_characteristics.xml as layers of unevaluated text.
import { LIMITS } from "../../lib/limits.ts";
import { InputError } from "../../lib/problem.ts";
import { lineFinder } from "../../lib/text.ts";
import { HOLDS_NUL, scanXml } from "../xml/scan.ts";
import {
  attributeText,
  firstChild,
  type XmlAttribute,
  type XmlElement,
  type XmlQuirk,
} from "../xml/tree.ts";
import type { Outcome } from "./expression.ts";
import type { Generation } from "./generations.ts";

export const TUNING_FILE = "kart_characteristics.xml";
export const DIFFICULTIES = ["easy", "casual", "medium", "hard", "best"] as const;
export type Difficulty = (typeof DIFFICULTIES)[number];
/** Handicap levels run from 0 to this, in steps of half a percent. */
export const MAX_HANDICAP = 48;
/** Tux's values give the compound list and the pit speed limit for every kart. */
export const TUX_CLASS = "medium";

/** Text by key, such as `engine.max-speed`. */
export interface LayerValues {
  values: ReadonlyMap<string, { value: string }>;
}

/** One `<characteristic>`, holding only the copy of each attribute that the game reads. */
export interface Layer extends LayerValues {
  name: string;
  element: XmlElement;
  values: ReadonlyMap<string, XmlAttribute>;
}

export const SECTIONS = {
  difficulties: "difficulties",
  classes: "kart-types",
  handicaps: "player-characteristics",
} as const;
export type Section = keyof typeof SECTIONS;

export interface Tuning extends Record<Section, ReadonlyMap<string, Layer>> {
  file: string;
  text: string;
  root: XmlElement;
  quirks: XmlQuirk[];
  generation: Generation;
  base: Layer;
}

export interface KartChoice {
  /** `best` by default. */
  difficulty?: Difficulty;
  /** `medium` by default. A class that the file lacks gets its first, as in the game. */
  kartClass?: string;
  /** From 0, the default, to 48. */
  handicap?: number;
  /** Applied last: the kart's own kart.xml, then any others. */
  extraLayers?: readonly LayerValues[];
}

/** Thrown for a well-made file that has no tyres. */
export class StockTuningError extends InputError {}

/** Thrown for a file without the layer that everything else builds on. */
export class NoBaseError extends InputError {}

/** Thrown for a file of the mod whose tyres the game does not find. */
export class LostTyresError extends InputError {}

export function readTuning(text: string, file: string = TUNING_FILE): Tuning {
  const { root, quirks } = scanXml(text, file);
  const base = root && layersIn(root).get("base");
  if (!root || !base) {
    const nearly = root && layersIn(root).keys().find((name) => /^\s*base\s*$/i.test(name));
    const hint = nearly ? ` It has “${nearly}”, but letter case and spaces count.` : "";
    const message = text.includes("\0")
      ? HOLDS_NUL
      : `It has no <characteristic name="base">, so the game exits when it reads it.${hint}`;
    throw new NoBaseError({ file, line: 1, message });
  }
  if (!firstChild(base.element, "tyres")) throw noTyresError(text, file);
  const section = (name: Section): Map<string, Layer> => {
    const layers = layersIn(firstChild(root, SECTIONS[name]));
    if (layers.size <= LIMITS.tuningLayers) return layers;
    const message = `<${
      SECTIONS[name]
    }> has more than ${LIMITS.tuningLayers} layers, which is the limit.`;
    throw new InputError({ file, message });
  };
  return {
    file,
    text,
    root,
    quirks,
    generation: generationOf(base),
    base,
    difficulties: section("difficulties"),
    classes: section("classes"),
    handicaps: section("handicaps"),
  };
}

function noTyresError(text: string, file: string): InputError {
  const written = /<(t[iy]res?)(?![\w-])/i.exec(text);
  if (!written) {
    const message = "It has no tyres: this is the stock game's file, not Tyre Mod Edition's.";
    return new StockTuningError({ file, message });
  }
  const message = written[1] === "tyres"
    ? "The game finds no <tyres> in the base: this one is in a comment or in another element."
    : `It has <${written[1]}> where the game looks for <tyres>.`;
  return new LostTyresError({ file, line: lineFinder(text)(written.index), message });
}

/** The layer that a kart's own kart.xml adds. */
export function readKartLayer(text: string, file: string): LayerValues {
  const { root } = scanXml(text, file);
  if (!root) throw new InputError({ file, message: "It holds no <kart>." });
  return { values: valuesOf(root) };
}

function layersIn(section: XmlElement | undefined): Map<string, Layer> {
  const layers = new Map<string, Layer>();
  for (const element of section?.children ?? []) {
    const name = attributeText(element, "name");
    if (element.name !== "characteristic" || name === undefined || layers.has(name)) continue;
    layers.set(name, { name, element, values: valuesOf(element) });
  }
  return layers;
}

function valuesOf(layer: XmlElement): Map<string, XmlAttribute> {
  const values = new Map<string, XmlAttribute>();
  const seen = new Set<string>();
  for (const group of layer.children) {
    if (seen.has(group.name)) continue;
    seen.add(group.name);
    for (const attribute of group.attributes) {
      values.set(`${group.name}.${attribute.name}`, attribute);
    }
  }
  return values;
}

function generationOf({ values, element }: Layer): Generation {
  // A decimal comma in a packed curve comes after a colon. The comma of a named list comes first.
  const isNamedList = ([key, { value }]: [string, XmlAttribute]): boolean =>
    key.startsWith("tyres.response-curve-") && /^[^:,]*,/.test(value);
  if (values.entries().some(isNamedList)) return "current";
  if (firstChild(element, "fuel")) return "2026-01";
  const hasHeat = values.has("tyres.ideal-temp") || values.has("tyres.hardness-multiplier");
  return hasHeat ? "2025-05" : "2025-07";
}

export function allLayers(tuning: Tuning): Layer[] {
  const { base, difficulties, classes, handicaps } = tuning;
  return [base, ...difficulties.values(), ...classes.values(), ...handicaps.values()];
}

export function splitKey(key: string): { group: string; name: string } {
  const dot = key.indexOf(".");
  return { group: key.slice(0, dot), name: key.slice(dot + 1) };
}

export function handicapLayerName(level: number): string {
  return level === 0 ? "normal" : `handicap-${(level / 2).toFixed(1)}`;
}

export function classInUse({ classes }: Tuning, kartClass: string): string {
  return classes.has(kartClass) ? kartClass : classes.keys().next().value ?? kartClass;
}

/** The file's layers for one kart, in the order in which they apply. */
export function layersFor(tuning: Tuning, choice: KartChoice = {}): Layer[] {
  const { difficulty = "best", kartClass = TUX_CLASS, handicap = 0 } = choice;
  return [
    tuning.base,
    tuning.difficulties.get(difficulty),
    tuning.classes.get(classInUse(tuning, kartClass)),
    tuning.handicaps.get(handicapLayerName(handicap)),
  ].filter((layer) => layer !== undefined);
}

/** The last of the layers that has a say in an attribute, or else the base. */
export function decidingLayer(layers: readonly Layer[], key: string): Layer {
  return layers.findLast((layer) => layer.values.get(key)?.value) ?? layers[0];
}

/** One attribute through all the layers. An empty text changes nothing. */
export function combine<Value>(
  layers: readonly LayerValues[],
  key: string,
  apply: (text: string, previous: Value | undefined) => Outcome<Value>,
): Value | undefined {
  let value: Value | undefined;
  for (const layer of layers) {
    const text = layer.values.get(key)?.value;
    if (text) value = apply(text, value).value;
  }
  return value;
}

export function applyString(text: string): Outcome<string> {
  return { value: text };
}
