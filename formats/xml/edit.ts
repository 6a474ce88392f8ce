// Edits are text changes, so every character outside them stays as its author wrote it.
import type { TextChange } from "../../lib/text.ts";
import { findAttribute, type XmlAttribute, type XmlElement } from "./tree.ts";
import { escapeXml } from "./values.ts";

export type Attributes = Readonly<Record<string, string>>;

function writeAttributes(attributes: Attributes): string {
  return Object.entries(attributes).map(([name, value]) => ` ${name}="${escapeXml(value)}"`)
    .join("");
}

export function writeEmptyElement(name: string, attributes: Attributes): string {
  return `<${name}${writeAttributes(attributes)}/>`;
}

/** Rewrites the copy of each attribute that the game reads, and appends those that are missing. */
export function setAttributes(element: XmlElement, attributes: Attributes): TextChange[] {
  const last = element.attributes.findLast((attribute) => attribute.start < element.tagEnd);
  const end = last ? last.valueEnd + 1 : element.start + 1 + element.name.length;
  return Object.entries(attributes).flatMap(([name, value]): TextChange[] => {
    const present = findAttribute(element, name);
    if (!present) return [{ from: end, to: end, insert: writeAttributes({ [name]: value }) }];
    if (present.value === value) return [];
    return [{ from: present.valueStart, to: present.valueEnd, insert: escapeXml(value) }];
  });
}

export function removeAttribute(text: string, attribute: XmlAttribute): TextChange {
  const to = attribute.valueEnd + 1;
  // The space before it also serves the next attribute when that one has none of its own.
  const from = /[\s/>]/.test(text[to]) ? skipBlanksBack(text, attribute.start) : attribute.start;
  return { from, to, insert: "" };
}

/** Takes the whole line with it when the element has the line to itself. */
export function removeElement(text: string, element: XmlElement): TextChange {
  const lineEnd = /[ \t]*(?:\r\n?|\n)/y;
  lineEnd.lastIndex = element.end;
  return startsLine(text, element.start) && lineEnd.test(text)
    ? { from: skipBlanksBack(text, element.start), to: lineEnd.lastIndex, insert: "" }
    : { from: element.start, to: element.end, insert: "" };
}

/** Adds lines as the last children of `parent`, in the file's own indentation and line ends. */
export function appendChildren(
  text: string,
  parent: XmlElement,
  lines: readonly string[],
): TextChange {
  const newline = newlineOf(text);
  const outer = indentOf(text, parent.start);
  const sibling = parent.children.findLast((child) => startsLine(text, child.start));
  const indent = sibling ? indentOf(text, sibling.start) : outer + (outer || "  ");
  const block = lines.map((line) => indent + line + newline).join("");
  if (parent.selfClosed) {
    const insert = `>${newline}${block}${outer}</${parent.name}>`;
    return { from: text.lastIndexOf("/", parent.tagEnd - 1), to: parent.tagEnd, insert };
  }
  // Without a closing tag, the last child may have used it up or be cut short. Before it is safe.
  const before = parent.closeStart ?? parent.children.at(-1)?.start ?? parent.tagEnd;
  return insertLines(text, before, block, outer);
}

/** Inserts whole lines before `offset`, breaking its line only if something precedes it there. */
export function insertLines(text: string, offset: number, block: string, indent = ""): TextChange {
  if (!startsLine(text, offset)) {
    return { from: offset, to: offset, insert: newlineOf(text) + block + indent };
  }
  const lineStart = skipBlanksBack(text, offset);
  return { from: lineStart, to: lineStart, insert: block };
}

export function newlineOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? "\n";
}

/** The blanks before `offset`, if nothing else precedes it on its line. */
export function indentOf(text: string, offset: number): string {
  return startsLine(text, offset) ? text.slice(skipBlanksBack(text, offset), offset) : "";
}

function startsLine(text: string, offset: number): boolean {
  const start = skipBlanksBack(text, offset);
  return start === 0 || text[start - 1] === "\n" || text[start - 1] === "\r";
}

function skipBlanksBack(text: string, offset: number): number {
  while (text[offset - 1] === " " || text[offset - 1] === "\t") offset--;
  return offset;
}

/** Where each element that the changes write starts, once they have been applied. */
export function elementsWrittenBy(changes: readonly TextChange[]): number[] {
  let shift = 0;
  return changes.toSorted((a, b) => a.from - b.from).flatMap(({ from, to, insert }) => {
    const start = from + shift;
    shift += insert.length - (to - from);
    return Array.from(insert.matchAll(/</g), ({ index }) => start + index);
  });
}
