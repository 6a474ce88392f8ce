// Repeats, on a new export, what was done to the race data of an earlier one.
import { isItemKind } from "../formats/track/items.ts";
import { sceneRoot } from "../formats/track/scene-root.ts";
import { appendChildren, removeElement } from "../formats/xml/edit.ts";
import { attributeText, type XmlElement } from "../formats/xml/tree.ts";
import { applyChanges, type TextChange } from "../lib/text.ts";

/** What Pitwall edits in a scene besides its items. Each is carried whole or not at all. */
const RACE_DATA = ["library", "checks", "default-start", "start"];

interface Part {
  element: XmlElement;
  /** The same for two that differ only in spacing. */
  content: string;
  /** The same for a part before and after an edit. */
  key: string;
}

export interface Versions {
  /** As exported before the edits, if that is known. Otherwise only the pits count as edits. */
  base: string | null;
  saved: string;
  fresh: string;
}

export interface Merged {
  text: string;
  /** In `saved`: edited there, and changed by the export too. */
  clashes: XmlElement[];
}

function contentOf({ name, attributes, children }: XmlElement): string {
  return JSON.stringify([name, attributes.map(({ name, value }) => [name, value])]) +
    children.map(contentOf).join();
}

function partsOf(text: string, file: string): Part[] {
  return sceneRoot(text, file).children
    .filter(({ name }) => isItemKind(name) || RACE_DATA.includes(name))
    .map((element) => ({
      element,
      content: contentOf(element),
      key: [element.name, ...["id", "compound"].map((name) => attributeText(element, name))].join(),
    }));
}

function isPit({ element }: Part): boolean {
  return element.name === "tyre-change";
}

/** Hands out each part once, by its content or its key. */
function pool(parts: readonly Part[], by: "content" | "key"): (like: Part) => Part | undefined {
  const groups = Map.groupBy(parts.toReversed(), (part) => part[by]);
  return (like) => groups.get(like[by])?.pop();
}

function without(parts: readonly Part[], others: readonly Part[]): Part[] {
  const take = pool(others, "content");
  return parts.filter((part) => !take(part));
}

export function mergeScene({ base, saved, fresh }: Versions, file: string): Merged {
  const [now, mine] = [partsOf(fresh, file), partsOf(saved, file)];
  const before = base === null ? mine.filter((part) => !isPit(part)) : partsOf(base, file);
  const removed = without(before, mine);
  // Pits that were there from the start may have been typed in, and no export knows of those.
  const added = without(without(mine, before.filter((part) => !isPit(part))), now);
  const [originalOf, inExport] = [pool(removed, "key"), pool(without(now, mine), "content")];
  const pitLike = pool(without(now, mine).filter(isPit), "key");
  const textOf = ({ element }: Part): string => saved.slice(element.start, element.end);

  const changes: TextChange[] = [];
  const lines: string[] = [];
  const clashes: XmlElement[] = [];
  for (const part of added) {
    const original = originalOf(part);
    const target = original && inExport(original)?.element;
    if (target) changes.push({ from: target.start, to: target.end, insert: textOf(part) });
    else if (isPit(part)) lines.push(...pitLike(part) ? [] : [textOf(part)]);
    else if (original) clashes.push(part.element);
    else lines.push(textOf(part));
  }
  for (const part of removed) {
    const target = originalOf(part) && inExport(part);
    if (target) changes.push(removeElement(fresh, target.element));
  }
  const edited = applyChanges(fresh, changes);
  const appended = lines.length > 0 ? [appendChildren(edited, sceneRoot(edited, file), lines)] : [];
  return { text: applyChanges(edited, appended), clashes };
}
