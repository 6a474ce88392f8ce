// Edits that can be taken back from the text alone, whatever else has been edited since. An added
// element carries `pitwall="lane"`. A changed attribute `p1` has `pitwall-p1="new|old"` beside it.
import { MARK } from "../formats/track/materials.ts";
import { scanShared } from "../formats/track/scene-root.ts";
import {
  appendChildren,
  type Attributes,
  removeAttribute,
  removeElement,
  setAttributes,
  writeEmptyElement,
} from "../formats/xml/edit.ts";
import { attributeText, descendants, findAttribute, type XmlElement } from "../formats/xml/tree.ts";
import { applyChanges, type TextChange } from "../lib/text.ts";

const CHANGED = `${MARK}-`;
/** On a parent that was written `<name/>`. */
const OPENED = "opened";
const ADDED = "lane";

export function isAdded(element: XmlElement): boolean {
  return attributeText(element, MARK) === ADDED;
}

/** Takes one tag. */
export function marked(tag: string): string {
  return tag.replace(/\/?>$/, ` ${MARK}="${ADDED}"$&`);
}

export function addedElement(name: string, attributes: Attributes): string {
  return marked(writeEmptyElement(name, attributes));
}

/** Adds no character that `withoutMarks` could not tell from the author's own. */
export function addChildren(text: string, parent: XmlElement, lines: string[]): TextChange {
  if (parent.selfClosed) {
    const slash = text.lastIndexOf("/", parent.tagEnd - 1);
    const insert = ` ${MARK}="${OPENED}">${lines.join("")}</${parent.name}>`;
    return { from: slash, to: parent.tagEnd, insert };
  }
  const change = appendChildren(text, parent, lines);
  return /^[\r\n]/.test(change.insert) ? { ...change, insert: lines.join("") } : change;
}

export function changeAttributes(element: XmlElement, values: Attributes): TextChange[] {
  return Object.entries(values).flatMap(([name, value]) => {
    const old = attributeText(element, name);
    if (old === value) return [];
    const note = old === undefined ? value : `${value}|${old}`;
    return setAttributes(element, { [name]: value, [CHANGED + name]: note });
  });
}

export function hasMarks(text: string): boolean {
  return text.includes(` ${MARK}=`) || text.includes(` ${CHANGED}`);
}

/** Null for a file that is only there for the lane. A value that was edited since then stays. */
export function withoutMarks(text: string, file: string): string | null {
  const root = hasMarks(text) && scanShared(text, file).root;
  if (!root) return text;
  if (isAdded(root) && root.children.every(isAdded)) return null;
  const changes = [...descendants(root)].flatMap((element) => [
    ...isAdded(element) ? [] : restoredAttributes(text, element),
    ...restoredChildren(text, element, element === root),
  ]);
  return applyChanges(text, changes);
}

function restoredAttributes(text: string, element: XmlElement): TextChange[] {
  return element.attributes.filter(({ name }) => name.startsWith(CHANGED)).flatMap((note) => {
    const [written, ...old] = note.value.split("|");
    const attribute = findAttribute(element, note.name.slice(CHANGED.length));
    const restored = attribute?.value !== written
      ? []
      : old.length > 0
      ? setAttributes(element, { [attribute.name]: old.join("|") })
      : [removeAttribute(text, attribute)];
    return [...restored, removeAttribute(text, note)];
  });
}

function restoredChildren(text: string, parent: XmlElement, isRoot: boolean): TextChange[] {
  const mark = isAdded(parent) && !isRoot ? undefined : findAttribute(parent, MARK);
  if (mark?.value === OPENED && parent.children.every(isAdded)) {
    return [{ from: mark.start - 1, to: parent.end, insert: "/>" }];
  }
  // Only the tag goes, as one that has lost its slash holds the author's elements.
  const removals = parent.children.filter(isAdded)
    .map((child) => removeElement(text, { ...child, end: child.tagEnd }));
  return mark ? [removeAttribute(text, mark), ...removals] : removals;
}
