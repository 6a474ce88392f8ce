// Syntax that the game accepts without a word but does not read as meant, in any kind of file.
import { indentOf, newlineOf, removeAttribute, removeElement } from "../formats/xml/edit.ts";
import { nestingProblems, writtenName } from "../formats/xml/nesting.ts";
import { scanXml } from "../formats/xml/scan.ts";
import { descendants, type XmlDocument, type XmlQuirk } from "../formats/xml/tree.ts";
import { lineFinder, type TextChange } from "../lib/text.ts";
import type { Finding, Fix } from "./finding.ts";
import { XML_RULES } from "./xml-rules.ts";

const OPENING = "<!--";

/** A finding before it is given its file, line and severity. */
interface BareFinding {
  rule: keyof typeof XML_RULES;
  from: number;
  to: number;
  message: string;
  fix?: Fix;
}

function fixOf(label: string, from: number, to: number, insert: string): Fix {
  return { label, changes: [{ from, to, insert }] };
}

/** Pass `rootName` if the game insists on one, and `document` if the text is already scanned. */
export function checkXmlSyntax(
  text: string,
  file: string,
  rootName?: string,
  document: XmlDocument = scanXml(text, file),
): Finding[] {
  const reading = [
    ...commentFindings(text, document),
    ...document.quirks.flatMap((quirk) => readingFinding(text, quirk) ?? []),
  ];
  const nesting = [...nestingFindings(text, document)];
  // What follows from a misread comment or value goes away with it, so it is not reported too.
  const findings = reading.length > 0 ? reading : nesting;
  const closesEarly = nesting.some(({ rule }) => rule === "xml-surplus-closing-tag");
  if (reading.length === 0 && !closesEarly) findings.push(...rootFinding(text, document, rootName));
  const lineAt = lineFinder(text);
  return [...findings, ...repeatedAttributes(text, document)].map(({ from, to, ...finding }) => ({
    ...finding,
    severity: XML_RULES[finding.rule].severity,
    file,
    line: lineAt(from),
    range: { from, to },
  }));
}

function readingFinding(text: string, quirk: XmlQuirk): BareFinding | undefined {
  const { kind, start: from, end: to } = quirk;
  if (kind === "unquoted-attribute") return unquotedFinding(text, quirk);
  if (kind === "cut-short" && to === text.length) {
    const message = "The file ends inside this tag. Is a quote or the closing /> missing?";
    return { rule: "xml-cut-short", from, to: Math.min(to, from + 80), message };
  }
  if (kind === "nul" && (from < 4 || text.includes("<", from))) {
    const message =
      "The game stops reading at the NUL character here. If the file is UTF-16 without a byte-order mark, or UTF-32, save it as UTF-8.";
    return { rule: "xml-cut-short", from, to, message };
  }
}

function* commentFindings(text: string, { quirks }: XmlDocument): Generator<BareFinding> {
  const lastEnding = text.lastIndexOf("-->");
  let meantEnd = 0;
  for (const quirk of quirks) {
    const { kind, start } = quirk;
    if (!kind.startsWith("comment") || start < meantEnd) continue;
    if (lastEnding >= start + OPENING.length) {
      meantEnd = text.indexOf("-->", start + OPENING.length) + "-->".length;
      const finding = misreadComment(text, quirk, meantEnd);
      if (finding) yield finding;
    } else if (kind === "comment-runs-on") {
      const message = "This comment never ends, so the game ignores all that follows it.";
      yield { rule: "xml-comment", from: start, to: start + OPENING.length, message };
    }
  }
}

/** It matters only if there are tags between where it is meant to end and where it does. */
function misreadComment(
  text: string,
  { start, end }: XmlQuirk,
  meantEnd: number,
): BareFinding | undefined {
  const misread = text.slice(Math.min(end, meantEnd), Math.max(end, meantEnd));
  if (!/<[^!?]/.test(misread)) return;
  const [from, to] = [start + OPENING.length, meantEnd - "-->".length];
  const escaped = text.slice(from, to).replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return {
    rule: "xml-comment",
    from: start,
    to: meantEnd,
    message: end < meantEnd
      ? "The game ends this comment early, at a lone >, and reads the tags after that as live."
      : "A lone < makes the game read on past the end of this comment, and ignore the tags there.",
    fix: fixOf("Escape the brackets", from, to, escaped),
  };
}

function unquotedFinding(text: string, { start, end }: XmlQuirk): BareFinding {
  const name = text.slice(start, end).slice(0, 40);
  const [written, before, value] =
    /^(\s*=\s*)[“”‘’]?([^\s"'<>/=“”‘’]+)[“”‘’]?(?=[\s/>])/.exec(text.slice(end, end + 100)) ?? [];
  return {
    rule: "xml-unquoted",
    from: start,
    to: end,
    message:
      `“${name}” has no value in straight quotes, so the game gives it the next quoted text in the file.`,
    fix: written
      ? fixOf("Add the quotes", end + before.length, end + written.length, `"${value}"`)
      : undefined,
  };
}

function* nestingFindings(text: string, document: XmlDocument): Generator<BareFinding> {
  const { leftOpen, misnamed, surplus } = nestingProblems(text, document);
  const lastOpening = lastElementStart(document);
  for (const element of leftOpen) {
    const { start: from, tagEnd: to } = element;
    const name = writtenName(text, element);
    const selfClose = fixOf("End the tag with />", to - 1, to - 1, "/");
    if (element === document.root) {
      const message = `<${name}> is never closed. The game copes, but the file may be cut short.`;
      const closing = `</${name}>${newlineOf(text)}`;
      const fix = fixOf(`Add </${name}>`, text.length, text.length, closing);
      yield { rule: "xml-left-open-last", from, to, message, fix };
    } else if (from === lastOpening) {
      const message =
        `<${name}> is never closed, so the game will ignore whatever is added after it.`;
      yield { rule: "xml-left-open-last", from, to, message, fix: selfClose };
    } else {
      const message =
        `<${name}> is never closed, so the game takes the elements after it for its children, where they have no effect.`;
      const isParent = holdsIndentedChild(text, element.start, element.children[0]?.start);
      yield { rule: "xml-left-open", from, to, message, fix: isParent ? undefined : selfClose };
    }
  }
  for (const [element, { name, start: from, end: to }] of misnamed) {
    const meant = writtenName(text, element);
    const message =
      `<${meant}> is closed by </${name}>. The game does not mind, but other programs refuse the file.`;
    const fix = fixOf(`Write </${meant}>`, from, to, `</${meant}>`);
    yield { rule: "xml-wrong-closing-tag", from, to, message, fix };
  }
  for (const { name, start: from, end: to } of surplus) {
    const fix = fixOf("Remove the tag", from, to, "");
    const [rule, effect] = from < lastOpening
      ? ["xml-surplus-closing-tag", "The game closes the enclosing one here, too early."] as const
      : ["xml-wrong-closing-tag", "The game does not mind at the end of the file."] as const;
    yield { rule, from, to, fix, message: `</${name}> belongs to no element. ${effect}` };
  }
}

/** An element whose first child is indented further lacks a closing tag, and not a slash. */
function holdsIndentedChild(text: string, start: number, childStart: number | undefined): boolean {
  if (childStart === undefined) return false;
  return indentOf(text, childStart).length > indentOf(text, start).length;
}

function lastElementStart({ root, quirks }: XmlDocument): number {
  let last = quirks.findLast(({ kind }) => kind === "second-root")?.start ?? 0;
  for (let element = root ?? undefined; element; element = element.children.at(-1)) {
    last = Math.max(last, element.start);
  }
  return last;
}

function rootFinding(
  text: string,
  { root, quirks }: XmlDocument,
  rootName?: string,
): BareFinding[] {
  if (!root) {
    return [{ rule: "xml-wrong-root", from: 0, to: 0, message: "The file holds no XML elements." }];
  }
  const name = writtenName(text, root);
  if (rootName !== undefined && name !== rootName && root.name !== rootName) {
    const message = `The root element is <${name}>, but the game needs <${rootName}>.`;
    return [{ rule: "xml-wrong-root", from: root.start, to: root.tagEnd, message }];
  }
  const outside = quirks.filter(({ kind }) => kind === "second-root");
  if (outside.length === 0 || root.name === (rootName ?? name)) return [];
  const { start: from, end: to, element } = outside[0];
  const message = `<${
    element!.name
  }> stands after </${name}>, so the game refuses the whole file. It belongs inside.`;
  const end = outside.at(-1)!.element!.end;
  const changes: TextChange[] | null = root.closeStart === null ? null : [
    removeElement(text, { ...root, start: root.closeStart }),
    { from: end, to: end, insert: `${newlineOf(text)}</${name}>` },
  ];
  const fix = changes ? { label: `Move </${name}> to the end`, changes } : undefined;
  return [{ rule: "xml-after-root", from, to, message, fix }];
}

function* repeatedAttributes(text: string, { root }: XmlDocument): Generator<BareFinding> {
  const used = new Map<string, string>();
  for (const { attributes, tagEnd } of root ? descendants(root) : []) {
    used.clear();
    for (const { name, value } of attributes) used.set(name, value);
    if (used.size === attributes.length) continue;
    for (const attribute of attributes.at(-1)!.start < tagEnd ? attributes : []) {
      const { name, value, start: from, valueEnd } = attribute;
      if (used.get(name) === value) continue;
      yield {
        rule: "xml-repeated-attribute",
        from,
        to: valueEnd + 1,
        message: `“${name}” is written twice. The game ignores this one and uses the last.`,
        fix: { label: "Remove the unused one", changes: [removeAttribute(text, attribute)] },
      };
    }
  }
}
