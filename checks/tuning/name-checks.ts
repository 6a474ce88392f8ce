// Names that the game passes over without a word: unknown ones, and second copies.
import { ATTRIBUTES, ATTRIBUTES_BY_KEY } from "../../formats/tuning/attributes.ts";
import {
  GENERATIONS,
  isOlder,
  KEYS_OF_2025,
  KEYS_OF_MAY_2025,
} from "../../formats/tuning/generations.ts";
import {
  allLayers,
  type Layer,
  SECTIONS,
  splitKey,
  type Tuning,
} from "../../formats/tuning/tuning.ts";
import { requiredKey } from "../../formats/tuning/values.ts";
import { removeAttribute, removeElement } from "../../formats/xml/edit.ts";
import {
  attributeText,
  firstChild,
  type XmlAttribute,
  type XmlElement,
} from "../../formats/xml/tree.ts";
import type { TextChange } from "../../lib/text.ts";
import { type Remedy, type Report, tagOf, tagRange } from "./report.ts";

const SHIPPED_UNREAD = ["camera", "slipstream.collect-time", "tyres.pit-speed-fraction"];

interface Vocabulary {
  keys: ReadonlySet<string>;
  groups: ReadonlySet<string>;
  /** Shipped names that are already noted. */
  noted: Set<string>;
}

function vocabularyOf(tuning: Tuning): Vocabulary {
  const keys = new Set([
    ...ATTRIBUTES.flatMap((attribute) => requiredKey(tuning, attribute) ?? []),
    ...tuning.generation === "2025-05" ? KEYS_OF_MAY_2025 : [],
  ]);
  const groups = new Set(keys.values().map((key) => splitKey(key).group));
  return { keys, groups, noted: new Set() };
}

export function checkNames(report: Report): void {
  const { tuning } = report;
  const vocabulary = vocabularyOf(tuning);
  const sections = Object.values(SECTIONS).flatMap((tag) => firstChild(tuning.root, tag) ?? []);
  const read = new Set([...sections, ...allLayers(tuning).map(({ element }) => element)]);
  for (const parent of [tuning.root, ...sections]) checkChildren(report, parent, read);
  for (const layer of allLayers(tuning)) checkGroups(report, layer, vocabulary);
}

function removal({ text }: Tuning, element: XmlElement): Remedy {
  return { label: "Remove it", changes: () => [removeElement(text, element)] };
}

function checkChildren(report: Report, parent: XmlElement, read: ReadonlySet<XmlElement>): void {
  const seen = new Set<string>();
  for (const child of parent.children) {
    const name = attributeText(child, "name");
    const tag = name === undefined ? `<${child.name}>` : `<${child.name} name="${name}">`;
    if (read.has(child)) seen.add(tag);
    else if (seen.has(tag)) {
      const fix = removal(report.tuning, child);
      report.add("tuning-repeated", tagRange(child), `There is an earlier ${tag}.`, { fix });
    } else report.add("tuning-unknown-name", tagRange(child), `${tag} has no meaning here.`);
  }
}

function checkGroups(report: Report, layer: Layer, vocabulary: Vocabulary): void {
  const seen = new Set<string>();
  for (const group of layer.element.children) {
    if (seen.has(group.name)) {
      const fix = removal(report.tuning, group);
      report.add("tuning-repeated", tagRange(group), `This layer has an earlier <${group.name}>.`, {
        fix,
      });
    } else if (vocabulary.groups.has(group.name)) checkAttributes(report, layer, group, vocabulary);
    else reportUnknown(report, group.name, group.start + 1, vocabulary, group.selfClosed);
    seen.add(group.name);
  }
}

function checkAttributes(
  report: Report,
  layer: Layer,
  group: XmlElement,
  vocabulary: Vocabulary,
): void {
  for (const attribute of group.attributes) {
    const key = `${group.name}.${attribute.name}`;
    const used = layer.values.get(key);
    if (used && used !== attribute) reportRepeated(report, key, attribute, used);
    else if (!vocabulary.keys.has(key)) {
      reportUnknown(report, key, attribute.start, vocabulary, true);
    }
  }
}

function reportRepeated(
  report: Report,
  key: string,
  ignored: XmlAttribute,
  used: XmlAttribute,
): void {
  // Copies that differ are a fault of XML syntax, and are reported as one.
  if (ignored.value !== used.value) return;
  const range = { from: ignored.start, to: ignored.valueEnd + 1 };
  const changes = (): TextChange[] => [removeAttribute(report.tuning.text, ignored)];
  report.add("tuning-repeated", range, `${tagOf(key)} is set again later in the tag.`, {
    field: key,
    fix: { label: "Remove it", changes },
    severity: "note",
  });
}

/** Ignores letter case, dashes and the game's own spelling of "subtractive". */
function looseForm(name: string): string {
  return name.toLowerCase().replace(/[-_]/g, "").replace("subtr", "substr").replace(
    "colour",
    "color",
  );
}

/** `name` is a group or an attribute's key, whose own word starts at `from`. */
function reportUnknown(
  report: Report,
  name: string,
  from: number,
  vocabulary: Vocabulary,
  canRename: boolean,
): void {
  const { generation } = report.tuning;
  const wordOf = (known: string): string => known.slice(known.indexOf(".") + 1);
  const range = { from, to: from + wordOf(name).length };
  if (SHIPPED_UNREAD.includes(name)) {
    if (vocabulary.noted.has(name)) return;
    vocabulary.noted.add(name);
    return report.add("tuning-never-read", range, `The game never reads ${tagOf(name)}.`);
  }
  const since = ATTRIBUTES_BY_KEY.get(name)?.since;
  if (since && isOlder(generation, since)) {
    const what = `${tagOf(name)} is newer than this file, which is of ${
      GENERATIONS[generation].label
    }.`;
    return report.add("tuning-newer-attribute", range, what, { field: name });
  }
  const loose = looseForm(name);
  const meant = [...vocabulary.keys, ...vocabulary.groups].find((known) =>
    looseForm(known) === loose
  );
  const successors = [...KEYS_OF_2025].filter(([, old]) => old === name).map(([key]) => tagOf(key));
  const hint = meant ? tagOf(meant) : successors.join(" and ");
  const what = `${tagOf(name)} is not in the game's vocabulary${hint && `, which has ${hint}`}.`;
  const fix = meant && canRename
    ? {
      label: `Rename it to ${wordOf(meant)}`,
      changes: () => [{ ...range, insert: wordOf(meant) }],
    }
    : undefined;
  report.add("tuning-unknown-name", range, what, { field: name, fix });
}
