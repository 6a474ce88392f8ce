// The game closes the innermost element at any closing tag. Matching tags by name instead shows
// what the author meant, and so which single tag is at fault when the nesting goes wrong.
import { LIMITS } from "../../lib/limits.ts";
import { descendants, type XmlDocument, type XmlElement } from "./tree.ts";

interface ClosingTag {
  name: string;
  start: number;
  end: number;
}

interface NestingProblems {
  /** No closing tag was meant for these. */
  leftOpen: Set<XmlElement>;
  /** The tag was meant for the element, under another name. */
  misnamed: [XmlElement, ClosingTag][];
  /** Meant for no element. */
  surplus: ClosingTag[];
}

export function nestingProblems(text: string, { root, quirks }: XmlDocument): NestingProblems {
  const problems: NestingProblems = { leftOpen: new Set(), misnamed: [], surplus: [] };
  if (!root || quirks.length === 0) return problems;
  const laterRoots = quirks.flatMap(({ kind, element }) => kind === "second-root" ? element! : []);
  const opened = [...descendants(root), ...laterRoots].filter((element) => !element.selfClosed);
  const closing = [
    ...opened.flatMap((element) => element.closeStart ?? []),
    ...quirks.flatMap(({ kind, start }) => kind === "stray-closing-tag" ? start : []),
  ].map((start) => closingTagAt(text, start));
  let surplusLeft = closing.length - opened.length;
  const open: { element: XmlElement; name: string }[] = [];
  const tags: (XmlElement | ClosingTag)[] = [...opened, ...closing];
  for (const tag of tags.sort((a, b) => a.start - b.start)) {
    if ("children" in tag) {
      open.push({ element: tag, name: writtenName(text, tag) });
      continue;
    }
    const hasSurplus = surplusLeft > 0 && open.length < LIMITS.xmlDepth;
    const depth = open.findLastIndex(({ name }) => name === tag.name);
    if (depth >= 0) {
      for (const { element } of open.splice(depth).slice(1)) problems.leftOpen.add(element);
    } else if (hasSurplus || open.length === 0) {
      surplusLeft--;
      problems.surplus.push(tag);
    } else problems.misnamed.push([open.pop()!.element, tag]);
  }
  for (const { element } of open) problems.leftOpen.add(element);
  return problems;
}

export function closingTagAt(text: string, start: number): ClosingTag {
  const end = text.indexOf(">", start) + 1 || text.length;
  return { name: text.slice(start + 2, end).replace(/>$/, "").trim(), start, end };
}

/** The root's `name` is that of the last top-level element, not the one in its own tag. */
export function writtenName(text: string, element: XmlElement): string {
  return /^[^ \t\r\n>]*/.exec(text.slice(element.start + 1, element.tagEnd))![0].replace(/\/$/, "");
}
