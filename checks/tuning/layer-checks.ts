// The layers that the game asks for, and what belongs in each.
import { ATTRIBUTES } from "../../formats/tuning/attributes.ts";
import {
  builtInTuning,
  handicapFactor,
  writeLayer,
  writeSection,
} from "../../formats/tuning/built-in.ts";
import { applyNumber } from "../../formats/tuning/expression.ts";
import { layerLabel } from "../../formats/tuning/layer-labels.ts";
import { spellNumber } from "../../formats/tuning/spelling.ts";
import {
  allLayers,
  handicapLayerName,
  type LayerValues,
  MAX_HANDICAP,
  type Section,
  SECTIONS,
  type Tuning,
} from "../../formats/tuning/tuning.ts";
import { readsAttribute } from "../../formats/tuning/values.ts";
import { appendChildren } from "../../formats/xml/edit.ts";
import { firstChild } from "../../formats/xml/tree.ts";
import type { TextChange } from "../../lib/text.ts";
import { listInWords } from "../../lib/words.ts";
import { type Report, rewrite, tagOf, tagRange, valueRange } from "./report.ts";

const STOCK_CLASSES = ["light", "medium", "heavy"];
const BASE_ONLY = [
  "names-long",
  "names-short",
  "default-color",
  "compound-number",
  "change-kart-map",
]
  .map((name) => `tyres.${name}`);
export const HANDICAPPED = ["engine.power", "engine.max-speed", "engine.brake-factor"];
const HANDICAP_TOLERANCE = 1e-4;
const NAMES_LISTED = 5;

export function checkLayers(report: Report): void {
  for (const section of Object.keys(SECTIONS) as Section[]) checkSection(report, section);
  checkBaseOnly(report);
  checkMasses(report);
  checkHandicaps(report);
}

/** Built-in layers, without what the file's generation does not know. */
function standIns(tuning: Tuning, section: Section, names: string[]): Record<string, LayerValues> {
  const known = new Set(
    ATTRIBUTES.filter((one) => readsAttribute(tuning, one)).map(({ key }) => key),
  );
  return Object.fromEntries(names.map((name) => {
    const { values } = builtInTuning()[section].get(name)!;
    return [name, { values: new Map(values.entries().filter(([key]) => known.has(key))) }];
  }));
}

function checkSection(report: Report, section: Section): void {
  const { tuning } = report;
  const tag = SECTIONS[section];
  const expected = section === "classes" ? STOCK_CLASSES : [...builtInTuning()[section].keys()];
  const missing = expected.filter((name) => !tuning[section].has(name));
  const element = firstChild(tuning.root, tag);
  const changes = (): TextChange[] => {
    const layers = standIns(tuning, section, missing);
    const lines = element
      ? Object.entries(layers).flatMap(([name, layer]) => writeLayer(name, layer))
      : writeSection(section, layers);
    return [appendChildren(tuning.text, element ?? tuning.root, lines)];
  };
  const details = { field: tag, fix: { label: "Add the default", changes } };
  if (!element || tuning[section].size === 0) {
    const what = element ? `<${tag}> is empty.` : `There is no <${tag}>.`;
    return report.add("tuning-missing-section", tagRange(element ?? tuning.root), what, details);
  }
  if (missing.length > 0) {
    const more = missing.length - NAMES_LISTED;
    const names = [...missing.slice(0, NAMES_LISTED), ...more > 0 ? [`${more} more`] : []];
    const rule = section === "classes" ? "tuning-missing-class" : "tuning-missing-layer";
    report.add(rule, tagRange(element), `<${tag}> lacks ${listInWords(names)}.`, details);
  }
  if (section === "classes") return;
  for (const { name, element } of tuning[section].values()) {
    if (expected.includes(name)) continue;
    report.add(
      "tuning-unknown-name",
      tagRange(element),
      `“${name}” is not one of the game's <${tag}>.`,
    );
  }
}

function checkBaseOnly(report: Report): void {
  for (const layer of allLayers(report.tuning).slice(1)) {
    for (const key of BASE_ONLY.filter((key) => layer.values.get(key)?.value)) {
      const what = `${layerLabel(report.tuning, layer)} sets ${
        tagOf(key)
      }, which belongs in the base.`;
      const fix = rewrite("Remove it", layer, key, "");
      report.add("tuning-base-only", valueRange(layer, key), what, { field: key, fix });
    }
  }
}

function checkMasses(report: Report): void {
  const { base, classes } = report.tuning;
  const [real, virtual] = ["mass.value", "virtualmass.value"];
  if (!base.values.has(virtual)) return;
  for (const layer of classes.values()) {
    const mass = layer.values.get(real)?.value;
    if (!mass || mass === "*1" || layer.values.get(virtual)?.value) continue;
    const what = `${layerLabel(report.tuning, layer)} sets <mass> but not <virtualmass>.`;
    const fix = rewrite("Use the same for wear", layer, virtual, mass);
    report.add("tuning-mass-without-wear", valueRange(layer, real), what, { field: real, fix });
  }
}

function checkHandicaps(report: Report): void {
  for (let level = 0; level <= MAX_HANDICAP; level++) {
    const layer = report.tuning.handicaps.get(handicapLayerName(level));
    if (!layer) continue;
    const promised = handicapFactor(level);
    const strays = HANDICAPPED.find((key) => {
      const { value = 1 } = applyNumber(layer.values.get(key)?.value || "*1", 1);
      return Math.abs(value - promised) > HANDICAP_TOLERANCE;
    });
    if (!strays) continue;
    const scale = spellNumber(promised);
    const what = `${layerLabel(report.tuning, layer)} does not multiply ${
      tagOf(strays)
    } by ${scale}.`;
    const fix = rewrite(`Use *${scale}`, layer, strays, `*${scale}`);
    report.add("tuning-own-handicap", valueRange(layer, strays), what, { field: strays, fix });
  }
}
