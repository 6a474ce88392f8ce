// Several edits to a tuning, each of which sees those before it, as one set of text changes.
import { changesBetween, type TextChange } from "../../lib/text.ts";
import {
  appendChildren,
  type Attributes,
  removeAttribute,
  removeElement,
  setAttributes,
  writeEmptyElement,
} from "../xml/edit.ts";
import { childrenNamed, findAttribute, type XmlElement } from "../xml/tree.ts";
import { escapeXml } from "../xml/values.ts";
import { allLayers, type Layer, splitKey, type Tuning } from "./tuning.ts";

export type Edit = (revision: Revision) => void;

/** New text by attribute name. Undefined takes the attribute out. */
type GroupTexts = Map<string, string | undefined>;

const NOT_WRITTEN_YET = { start: 0, valueStart: 0, valueEnd: 0 };

export class Revision {
  /** Its values follow the edits. Its text and positions are those of the original. */
  readonly tuning: Tuning;
  private readonly layers = new Map<XmlElement, Layer & { values: Map<string, unknown> }>();

  constructor(private readonly original: Tuning) {
    const copy = (layer: Layer): Layer => {
      const copied = { ...layer, values: new Map(layer.values) };
      this.layers.set(layer.element, copied);
      return copied;
    };
    const copyAll = (section: ReadonlyMap<string, Layer>): Map<string, Layer> =>
      new Map(section.entries().map(([name, layer]) => [name, copy(layer)]));
    this.tuning = {
      ...original,
      base: copy(original.base),
      difficulties: copyAll(original.difficulties),
      classes: copyAll(original.classes),
      handicaps: copyAll(original.handicaps),
    };
  }

  /** The edited twin of a layer of the original. */
  layer(layer: Layer): Layer {
    return this.layers.get(layer.element)!;
  }

  /** Empty where the layer leaves the attribute alone. */
  text(layer: Layer, key: string): string {
    return this.layer(layer).values.get(key)?.value ?? "";
  }

  /** An empty text takes the attribute out of the layer. */
  set(layer: Layer, key: string, text: string): void {
    if (text === this.text(layer, key)) return;
    const { values } = this.layers.get(layer.element)!;
    if (text === "") values.delete(key);
    else values.set(key, { name: splitKey(key).name, value: text, ...NOT_WRITTEN_YET });
  }

  layersSetting(key: string): Layer[] {
    return allLayers(this.tuning).filter((layer) => this.text(layer, key) !== "");
  }

  changes(): TextChange[] {
    return allLayers(this.original).flatMap((before) =>
      layerChanges(this.original.text, before, this.layer(before))
    );
  }
}

export function revise(tuning: Tuning, edit: Edit): TextChange[] {
  const revision = new Revision(tuning);
  edit(revision);
  return revision.changes();
}

function layerChanges(text: string, before: Layer, after: Layer): TextChange[] {
  const groups = new Map<string, GroupTexts>();
  for (const key of new Set([...before.values.keys(), ...after.values.keys()])) {
    const value = after.values.get(key)?.value;
    if (value === before.values.get(key)?.value) continue;
    const { group, name } = splitKey(key);
    groups.set(group, (groups.get(group) ?? new Map()).set(name, value));
  }
  const changes: TextChange[] = [];
  const added: string[] = [];
  for (const [group, texts] of groups) {
    const [element, ignoredTwin] = childrenNamed(before.element, group);
    if (!element) added.push(writeEmptyElement(group, Object.fromEntries(texts) as Attributes));
    else if (!ignoredTwin && isEmptied(element, texts)) changes.push(removeElement(text, element));
    else changes.push(...groupChanges(text, element, texts));
  }
  return added.length > 0 ? [...changes, appendChildren(text, before.element, added)] : changes;
}

function isEmptied(group: XmlElement, texts: GroupTexts): boolean {
  return group.selfClosed && texts.values().every((value) => value === undefined) &&
    group.attributes.every(({ name }) => texts.has(name));
}

function groupChanges(text: string, group: XmlElement, texts: GroupTexts): TextChange[] {
  return [...texts].flatMap(([name, value]) => {
    if (value === undefined) {
      const copies = group.attributes.filter((attribute) => attribute.name === name);
      return copies.map((attribute) => removeAttribute(text, attribute));
    }
    const present = findAttribute(group, name);
    if (!present) return setAttributes(group, { [name]: value });
    const { valueStart, valueEnd } = present;
    return changesBetween(text.slice(valueStart, valueEnd), escapeXml(value)).map((change) => ({
      from: valueStart + change.from,
      to: valueStart + change.to,
      insert: change.insert,
    }));
  });
}
