// Elements that the game does not create, and numbers that it does not read.
import { decimalCommasIn } from "../../formats/track/decimal-commas.ts";
import { deleteItems, renameElement } from "../../formats/track/item-edits.ts";
import { isItemKind, type ItemKind, readItemsIn } from "../../formats/track/items.ts";
import { isDetailInstance, lacksModelByType } from "../../formats/track/objects.ts";
import { meantItemKind } from "../../formats/track/pasted-items.ts";
import { positionOf } from "../../formats/track/attributes.ts";
import { appendChildren, removeElement } from "../../formats/xml/edit.ts";
import { closingTagAt, nestingProblems } from "../../formats/xml/nesting.ts";
import {
  attributeText,
  descendants,
  findAttribute,
  firstChild,
  type XmlElement,
} from "../../formats/xml/tree.ts";
import { attributeFix, lazyFix, type Source, type TrackFinding } from "./source.ts";

/** Where laps are proved, the proof says whether a comma in a check line does harm. */
export function* decimalCommas(
  source: Source,
  parent: XmlElement,
  provesLaps: boolean,
): Generator<TrackFinding> {
  const itemOf = new Map(source.itemsIn(parent).map(({ item }) => [item.element, item]));
  for (const { element, attribute, meant, message } of decimalCommasIn(parent)) {
    const fix = attributeFix(element, attribute.name, meant);
    const item = itemOf.get(element);
    const rule = provesLaps && element.name === "check-line" ? "check-misread" : "decimal-comma";
    yield source.at(attribute, rule, message, { fix, item, position: item?.position });
  }
}

export function intendedKind(element: XmlElement): ItemKind | undefined {
  if (isItemKind(element.name)) return element.name;
  const hasPitValues = findAttribute(element, "compound") ?? findAttribute(element, "stop-time");
  return hasPitValues ? "tyre-change" : meantItemKind(element.name);
}

/** Finds them among the children of each of `parents`, which are a scene's root or overlay entries. */
export function* itemsNotCreated(
  source: Source,
  parents: readonly XmlElement[],
): Generator<TrackFinding> {
  const { leftOpen, misnamed, surplus } = nestingProblems(source.text, source.document);
  // Bad nesting is reported by itself, and moves elements to where nobody wrote them.
  const nestsAsWritten = [...leftOpen].every((open) => open === source.root) &&
    surplus.length === 0 && misnamed.every(([element]) => !isItemKind(element.name));
  for (const parent of parents) {
    for (const child of parent.children) {
      yield* misspeltItem(source, child);
      if (nestsAsWritten) yield* nestedItems(source, child, parent);
    }
  }
}

function* misspeltItem(source: Source, element: XmlElement): Generator<TrackFinding> {
  const kind = intendedKind(element);
  if (!kind || kind === element.name) return;
  const message =
    `The game knows no <${element.name}>, and creates nothing. The name is <${kind}>.`;
  const fix = { label: `Rename to ${kind}`, changes: renameElement(source.text, element, kind) };
  yield source.at(element, "item-misspelt", message, { fix, position: positionOf(element) });
}

function* nestedItems(
  source: Source,
  outer: XmlElement,
  home: XmlElement,
): Generator<TrackFinding> {
  const { text, origin, lineAt } = source;
  if (outer.children.length === 0) return;
  for (const holder of descendants(outer)) {
    for (const item of readItemsIn(holder, origin, lineAt)) {
      const { start, end } = item.element;
      const message =
        `This <${item.kind}> is inside <${holder.name}>, so the game does not create it. It belongs directly under <${home.name}>.`;
      const fix = lazyFix(`Move it under <${home.name}>`, () => [
        ...deleteItems(text, [item]),
        appendChildren(text, home, [text.slice(start, end)]),
      ]);
      yield source.at(item.element, "item-misplaced", message, { fix, position: item.position });
    }
  }
}

export function* emptyModels(scene: Source): Generator<TrackFinding> {
  const statics = firstChild(scene.root, "track")?.children ?? [];
  for (const element of [...statics, ...scene.root.children]) {
    if (!["object", "static-object", "water"].includes(element.name)) continue;
    if (lacksModelByType(element) || isDetailInstance(element)) continue;
    if (attributeText(element, "model")?.trim()) continue;
    const message = `This <${element.name}> has an empty model name, so the game leaves it out.`;
    const changes = [removeElement(scene.text, element)];
    const fix =
      element.selfClosed || element.children.length === 0 && isClosedByName(scene, element)
        ? { label: "Remove it", changes }
        : undefined;
    yield scene.at(element, "object-left-out", message, { fix, position: positionOf(element) });
  }
}

function isClosedByName({ text }: Source, { closeStart, name }: XmlElement): boolean {
  return closeStart !== null && closingTagAt(text, closeStart).name === name;
}
