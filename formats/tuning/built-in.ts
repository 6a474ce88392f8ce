// Pitwall's own tuning: the current game's figures, written out from the attribute table.
import { formatDecimal } from "../../lib/numbers.ts";
import { type Attribute, ATTRIBUTES } from "./attributes.ts";
import { BUILT_IN_CLASSES, BUILT_IN_DIFFICULTIES } from "./built-in-layers.ts";
import { layerOf } from "./kart-stats.ts";
import {
  handicapLayerName,
  type LayerValues,
  MAX_HANDICAP,
  readTuning,
  type Section,
  SECTIONS,
  type Tuning,
} from "./tuning.ts";
import { builtInText } from "./values.ts";

const LOSS_PER_HANDICAP_LEVEL = 0.005;
const INDENT = "  ";

/** What the game's menu promises for a handicap level. */
export function handicapFactor(level: number): number {
  return 1 - LOSS_PER_HANDICAP_LEVEL * level;
}

function handicapLayers(): Record<string, LayerValues> {
  return Object.fromEntries(Array.from({ length: MAX_HANDICAP + 1 }, (_, level) => {
    const scale = `*${formatDecimal(handicapFactor(level))}`;
    const engine = level === 0 ? {} : { power: scale, maxSpeed: scale, brakeFactor: scale };
    return [handicapLayerName(level), layerOf({ engine })];
  }));
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => INDENT + line);
}

function writeAttribute({ key, group, kind }: Attribute, text: string): string[] {
  const name = key.slice(group.length + 1);
  if (kind !== "responseCurves") return [`${name}="${text}"`];
  return [`${name}="`, ...indented(text.split("\n")), '"'];
}

export function writeLayer(name: string, { values }: LayerValues): string[] {
  const groups = Map.groupBy(ATTRIBUTES.filter(({ key }) => values.has(key)), ({ group }) => group);
  const lines = [...groups].flatMap(([group, attributes]) => {
    const written = attributes.flatMap((one) => writeAttribute(one, values.get(one.key)!.value));
    return written.length <= 3
      ? [`<${group} ${written.join(" ")}/>`]
      : [`<${group}`, ...indented(written), "/>"];
  });
  const tag = `<characteristic name="${name}"`;
  return lines.length === 0 ? [`${tag}/>`] : [`${tag}>`, ...indented(lines), "</characteristic>"];
}

export function writeSection(section: Section, layers: Record<string, LayerValues>): string[] {
  const lines = Object.entries(layers).flatMap(([name, layer]) => writeLayer(name, layer));
  return [`<${SECTIONS[section]}>`, ...indented(lines), `</${SECTIONS[section]}>`];
}

let text: string | undefined;
let tuning: Tuning | undefined;

/** A complete file for the current game. */
export function builtInTuningText(): string {
  const base = new Map(ATTRIBUTES.map((one) => [one.key, { value: builtInText(one) }]));
  return text ??= [
    '<?xml version="1.0"?>',
    "<characteristics>",
    ...indented([
      ...writeLayer("base", { values: base }),
      ...writeSection("difficulties", BUILT_IN_DIFFICULTIES),
      ...writeSection("classes", BUILT_IN_CLASSES),
      ...writeSection("handicaps", handicapLayers()),
    ]),
    "</characteristics>",
    "",
  ].join("\n");
}

export function builtInTuning(): Tuning {
  return tuning ??= readTuning(builtInTuningText());
}
