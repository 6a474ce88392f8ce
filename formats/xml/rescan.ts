import { LIMITS } from "../../lib/limits.ts";
import { readOr } from "../../lib/problem.ts";
import { changesBetween } from "../../lib/text.ts";
import { scanXml } from "./scan.ts";
import type { XmlDocument, XmlElement } from "./tree.ts";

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
