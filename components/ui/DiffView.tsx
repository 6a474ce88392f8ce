// The package's index brings every kind of diff along, and this loads with each page.
import { structuredPatch } from "diff/lib/patch/create.js";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import "./diff.css";

const LINES_SHOWN = 600;
const CHANGED_LINES_COMPARED = 2000;
const KINDS: Record<string, string> = { "+": "added", "-": "removed", " ": "same" };

interface DiffLine {
  kind: string;
  number: number | null;
  sign: string;
  text: string;
}

function diffLines(before: string, after: string): DiffLine[] | undefined {
  const options = { context: 2, maxEditLength: CHANGED_LINES_COMPARED };
  return structuredPatch("", "", before, after, "", "", options)?.hunks.flatMap((hunk, index) => {
    let number = hunk.newStart;
    const lines = hunk.lines.filter((line) => line[0] in KINDS).map((line) => ({
      kind: KINDS[line[0]],
      number: line[0] === "-" ? null : number++,
      sign: line[0],
      text: line.slice(1).trimEnd(),
    }));
    return index === 0 ? lines : [{ kind: "gap", number: null, sign: "", text: "⋯" }, ...lines];
  });
}

/** The lines that differ between two texts, with a little of what surrounds them. */
export default function DiffView(
  { before, after }: { before: string; after: string },
): JSX.Element {
  const lines = useMemo(() => diffLines(before, after), [before, after]);
  if (!lines) return <p class="muted">More than {CHANGED_LINES_COMPARED} lines differ.</p>;
  if (lines.length === 0) return <p class="muted">No changes.</p>;
  return (
    <div class="diff" role="group" aria-label="Changed lines" tabindex={0}>
      {lines.slice(0, LINES_SHOWN).map(({ kind, number, sign, text }, index) => (
        <div key={index} data-kind={kind}>
          <span>{number}</span>
          <span>{sign}</span>
          <code>{text}</code>
        </div>
      ))}
      {lines.length > LINES_SHOWN && (
        <p class="muted">and {lines.length - LINES_SHOWN} more lines</p>
      )}
    </div>
  );
}
