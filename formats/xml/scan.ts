// Reads XML as the game does: it never rejects syntax, counts brackets to end a comment and does
// not check closing names. What it forgave is listed as quirks, for the checks to explain.
import { LIMITS, limitSize } from "../../lib/limits.ts";
import { InputError, readOr } from "../../lib/problem.ts";
import { changesBetween, lineFinder } from "../../lib/text.ts";
import type { XmlDocument, XmlElement, XmlQuirk } from "./tree.ts";
import { decodeEntities } from "./values.ts";

const [TAB, LF, CR, SPACE, QUOTE, APOSTROPHE, SLASH, LESS, EQUALS, GREATER] = [..."\t\n\r \"'/<=>"]
  .map((character) => character.charCodeAt(0));

export const HOLDS_NUL =
  "It holds NUL characters, as UTF-32 does, or UTF-16 without a byte-order mark. Save it as UTF-8.";

function isSpace(code: number): boolean {
  return code === SPACE || code === LF || code === TAB || code === CR;
}

/** Whether a comment was meant to end sooner, counting the comments inside it in pairs. */
function closesMidway(comment: string): boolean {
  let depth = 0;
  for (const { 0: mark, index } of comment.matchAll(/<!--|-->/g)) {
    depth += mark === "-->" ? -1 : 1;
    if (depth === 0) return index + mark.length < comment.length;
  }
  return false;
}

class Scanner {
  root: XmlElement | null = null;
  readonly quirks: XmlQuirk[] = [];
  private readonly open: XmlElement[] = [];
  private at = 0;
  private elementCount = 0;
  private attributeCount = 0;

  constructor(private readonly text: string, private readonly file: string) {}

  scan(): void {
    const { text } = this;
    for (let start = text.indexOf("<"); start >= 0; start = text.indexOf("<", this.at)) {
      this.at = start + 1;
      if (text[this.at] === "?") this.skipPast(">");
      else if (text.startsWith("![", this.at)) this.skipPast("]]>");
      else if (text[this.at] === "!") this.skipComment(start);
      else if (text[this.at] === "/") this.closeElement(start);
      else this.openElement(start);
    }
    for (const element of this.open) {
      element.end = text.length;
      this.note("unclosed-element", element.start, element.tagEnd, element);
    }
  }

  private note(kind: XmlQuirk["kind"], start: number, end: number, element?: XmlElement): void {
    if (this.quirks.length >= LIMITS.xmlElements) this.refuse(start, "It is not an XML file.");
    this.quirks.push({ kind, start, end, element });
  }

  private refuse(offset: number, message: string): never {
    throw new InputError({ file: this.file, line: lineFinder(this.text)(offset), message });
  }

  private skipPast(ending: string): void {
    const found = this.text.indexOf(ending, this.at);
    this.at = found < 0 ? this.text.length : found + ending.length;
  }

  private skipComment(start: number): void {
    const { text } = this;
    let depth = 1;
    while (depth > 0 && this.at < text.length) {
      const code = text.charCodeAt(this.at++);
      if (code === LESS) depth++;
      else if (code === GREATER) depth--;
    }
    if (!text.startsWith("<!--", start)) return;
    const skipped = text.slice(start, this.at);
    if (depth === 0 && skipped.endsWith("-->") && !closesMidway(skipped)) return;
    if (depth > 0 || skipped.includes("-->")) this.note("comment-runs-on", start, this.at);
    else this.note("comment-ends-early", start, this.at);
  }

  private closeElement(start: number): void {
    this.skipPast(">");
    const element = this.open.pop();
    if (!element) return this.note("stray-closing-tag", start, this.at);
    element.closeStart = start;
    element.end = this.at;
    if (this.text.slice(start + 2, this.at - 1).trim() !== element.name) {
      this.note("wrong-closing-tag", start, this.at, element);
    }
  }

  private openElement(start: number): void {
    if (++this.elementCount > LIMITS.xmlElements) {
      this.refuse(start, `It has more than ${LIMITS.xmlElements} elements, which is the limit.`);
    }
    const element = this.readTag(start);
    const parent = this.open.at(-1);
    let opened = element;
    if (parent) parent.children.push(element);
    else if (this.root) opened = this.mergeIntoRoot(this.root, element);
    else this.root = element;
    if (element.selfClosed) return;
    if (this.open.push(opened) > LIMITS.xmlDepth) {
      this.refuse(
        start,
        `Elements nest more than ${LIMITS.xmlDepth} deep, which is the limit. Do they lack a closing "/"?`,
      );
    }
  }

  /** The game's root takes the name, attributes and children of a second top-level element. */
  private mergeIntoRoot(root: XmlElement, element: XmlElement): XmlElement {
    this.note("second-root", element.start, element.tagEnd, element);
    root.name = element.name;
    for (const attribute of element.attributes) root.attributes.push(attribute);
    element.children = root.children;
    return element;
  }

  private readTag(start: number): XmlElement {
    const { text } = this;
    this.skipName(GREATER);
    const slashEndsName = text.charCodeAt(this.at - 1) === SLASH;
    const element: XmlElement = {
      name: text.slice(start + 1, slashEndsName ? this.at - 1 : this.at),
      attributes: [],
      children: [],
      start,
      tagEnd: 0,
      selfClosed: slashEndsName,
      closeStart: null,
      end: 0,
    };
    while (this.at < text.length && text.charCodeAt(this.at) !== GREATER) {
      const code = text.charCodeAt(this.at);
      if (isSpace(code)) this.at++;
      else if (code !== SLASH) this.readAttribute(element);
      else {
        element.selfClosed = true;
        this.at++;
        break;
      }
    }
    if (this.at >= text.length) this.note("cut-short", start, text.length, element);
    this.at = element.tagEnd = element.end = Math.min(this.at + 1, text.length);
    return element;
  }

  private skipName(stop: number): void {
    for (; this.at < this.text.length; this.at++) {
      const code = this.text.charCodeAt(this.at);
      if (code === stop || isSpace(code)) return;
    }
  }

  private readAttribute(element: XmlElement): void {
    const { text } = this;
    const start = this.at;
    this.skipName(EQUALS);
    const nameEnd = this.at++;
    let skippedText = false;
    for (; this.at < text.length; this.at++) {
      const code = text.charCodeAt(this.at);
      if (code === QUOTE || code === APOSTROPHE) break;
      skippedText ||= code !== EQUALS && !isSpace(code);
    }
    const valueStart = this.at + 1;
    const valueEnd = this.at < text.length ? text.indexOf(text[this.at], valueStart) : -1;
    if (skippedText) this.note("unquoted-attribute", start, nameEnd, element);
    this.at = valueEnd < 0 ? text.length : valueEnd + 1;
    if (valueEnd < 0) return;
    if (++this.attributeCount > LIMITS.xmlAttributes) {
      this.refuse(
        start,
        `It has more than ${LIMITS.xmlAttributes} attributes, which is the limit.`,
      );
    }
    const value = decodeEntities(text.slice(valueStart, valueEnd));
    element.attributes.push({
      name: text.slice(start, nameEnd),
      value,
      start,
      valueStart,
      valueEnd,
    });
  }
}

/** Throws an `InputError` only past a limit of size or nesting. `file` names the text in it. */
export function scanXml(text: string, file: string): XmlDocument {
  limitSize(text.length, file, LIMITS.xmlCharacters);
  const nul = text.indexOf("\0");
  const scanner = new Scanner(nul < 0 ? text : text.slice(0, nul), file);
  scanner.scan();
  if (nul >= 0) scanner.quirks.push({ kind: "nul", start: nul, end: nul + 1 });
  return { root: scanner.root, quirks: scanner.quirks };
}

/** The root of a file, which must be called `rootName` if one is given. */
export function readXmlRoot(text: string, file: string, rootName?: string): XmlElement {
  const { root, quirks } = scanXml(text, file);
  if (root && (rootName === undefined || root.name === rootName) && root.name !== "") return root;
  const refuse = (offset: number, message: string): InputError =>
    new InputError({ file, line: lineFinder(text)(offset), message });
  const nul = quirks.find((quirk) => quirk.kind === "nul");
  if (nul) throw refuse(nul.start, HOLDS_NUL);
  if (!root?.name) throw refuse(0, "It holds no XML elements.");
  const outside = quirks.findLast((quirk) => quirk.kind === "second-root");
  throw outside
    ? refuse(outside.start, `<${root.name}> stands after the tag that closes the file's root.`)
    : refuse(root.start, `The root element is <${root.name}>, but the game needs <${rootName}>.`);
}

const OPENING = "<part>";
/** An edit that needs more than this read again gains little over a whole scan. */
const LONGEST_PART = 20_000;

function shifted(element: XmlElement, by: number): XmlElement {
  return {
    ...element,
    attributes: element.attributes.map(({ name, value, start, valueStart, valueEnd }) => ({
      name,
      value,
      start: start + by,
      valueStart: valueStart + by,
      valueEnd: valueEnd + by,
    })),
    children: element.children.map((child) => shifted(child, by)),
    start: element.start + by,
    tagEnd: element.tagEnd + by,
    closeStart: element.closeStart === null ? null : element.closeStart + by,
    end: element.end + by,
  };
}

/**
 * What `scanXml` gives for `after`, found by reading only the root's children that differ from
 * `before`. Null where that is not safe or not quicker, as when either text has a quirk.
 */
export function rescanXml(
  before: string,
  { root, quirks }: XmlDocument,
  after: string,
): XmlDocument | null {
  if (!root?.closeStart || quirks.length > 0 || after.length > LIMITS.xmlCharacters) return null;
  const growth = after.length - before.length;
  const [change] = Math.abs(growth) <= LONGEST_PART ? changesBetween(before, after) : [];
  if (!change || change.from < root.tagEnd || change.to > root.closeStart) return null;
  const earlier = root.children.filter(({ end }) => end <= change.from);
  const later = root.children.filter(({ start }) => start >= change.to);
  const from = earlier.at(-1)?.end ?? root.tagEnd;
  const to = (later[0]?.start ?? root.closeStart) + growth;
  if (to - from > LONGEST_PART) return null;
  const part = readOr(() => scanXml(`${OPENING}${after.slice(from, to)}</part>`, ""), null);
  if (part?.root?.closeStart !== OPENING.length + to - from || part.quirks.length > 0) return null;
  const children = earlier.concat(
    part.root.children.map((child) => shifted(child, from - OPENING.length)),
    growth === 0 ? later : later.map((child) => shifted(child, growth)),
  );
  const closeStart = root.closeStart + growth;
  return { root: { ...root, children, closeStart, end: root.end + growth }, quirks };
}
