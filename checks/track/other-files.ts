// Fixes in a track's files besides its scene, for those that Pitwall edits.
import { decimalCommasIn } from "../../formats/track/decimal-commas.ts";
import { INFO_FILE } from "../../formats/track/info.ts";
import { MATERIALS_FILE, unknownAttributes } from "../../formats/track/materials.ts";
import { otherText } from "../../formats/track/load-track.ts";
import type { Edge, Quad, QuadGraph, Track, TrackProblem } from "../../formats/track/track.ts";
import { appendChildren, setAttributes, writeEmptyElement } from "../../formats/xml/edit.ts";
import { scanXml } from "../../formats/xml/scan.ts";
import { childrenNamed, type XmlElement } from "../../formats/xml/tree.ts";
import { formatDecimal } from "../../lib/numbers.ts";
import { lineFinder, type TextChange } from "../../lib/text.ts";
import type { Vec3 } from "../../lib/vec3.ts";
import { counted } from "../../lib/words.ts";
import { addedEdges, strayLoop } from "../../sim/track/driveline.ts";
import type { Fix } from "../finding.ts";
import { lazyFix, metres } from "./source.ts";

export function isEditable({ info }: Track, file: string): boolean {
  return [INFO_FILE, MATERIALS_FILE, info.quadsFile, info.graphFile]
    .some((name) => name.toLowerCase() === file.toLowerCase());
}

function fixIn(
  track: Track,
  file: string,
  label: string,
  changesIn: (root: XmlElement, text: string) => TextChange[],
): Fix {
  const text = otherText(track, file);
  return lazyFix(label, () => changesIn(scanXml(text, file).root!, text));
}

/** Finds the fix for each thing that was wrong in loading a file. */
export function problemFixes(
  track: Track,
  file: string,
): (problem: TrackProblem) => Fix | undefined {
  const text = isEditable(track, file) ? otherText(track, file) : "";
  const { root } = scanXml(text, file);
  if (!root) return () => undefined;
  const lineAt = lineFinder(text);
  const commas = [...decimalCommasIn(root)];
  const linesWithCommas = new Set(
    commas.flatMap(({ element, attribute }) => [element.start, attribute.start].map(lineAt)),
  );
  // A program that writes one decimal comma writes them all.
  const points = {
    label: "Write decimal points",
    changes: commas.flatMap(({ element, attribute, meant }) =>
      setAttributes(element, { [attribute.name]: meant })
    ),
  };
  const renamings = new Map(
    unknownAttributes(root, text).map((
      { line, message, rename },
    ) => [`${line} ${message}`, rename]),
  );
  return ({ kind, line = 1, message }) => {
    if (kind === "decimal-comma" || kind === "broken-file") {
      return linesWithCommas.has(line) ? points : undefined;
    }
    const rename = renamings.get(`${line} ${message}`);
    return rename && { label: `Rename to ${rename.insert}`, changes: [rename] };
  };
}

export function raisingFix(track: Track, height: number): Fix {
  const label = `${height > 0 ? "Raise" : "Lower"} the quads by ${metres(Math.abs(height))}`;
  // A corner that refers to another quad's follows it.
  const raised = (written: string): string =>
    written.replace(
      /^(\s*\S+\s+)(\S+)/,
      (_, x, y) => x + formatDecimal(Number.parseFloat(y) + height, 3),
    );
  return fixIn(
    track,
    track.info.quadsFile,
    label,
    (root) =>
      childrenNamed(root, "quad").flatMap(({ attributes }) =>
        attributes.filter(({ name }) => /^p[0-3]$/.test(name))
          .map(({ value, valueStart: from, valueEnd: to }) => ({ from, to, insert: raised(value) }))
      ),
  );
}

function sideOf(left: Vec3, right: Vec3): string {
  return [...left, ...right].map((part) => Math.round(100 * part)).join();
}

/** Each quad with the one that begins where it ends, if just one does. */
function touching(quads: readonly Quad[]): Edge[] {
  const byEntry = Map.groupBy(
    quads.keys(),
    (at) => sideOf(quads[at].corners[0], quads[at].corners[1]),
  );
  return quads.flatMap(({ corners }, from): Edge[] => {
    const next = byEntry.get(sideOf(corners[3], corners[2])) ?? [];
    return next.length === 1 ? [[from, next[0]]] : [];
  });
}

/** Offered only if joining quads that touch leaves none without a way on, or a way in. */
export function joiningFix(track: Track, graph: QuadGraph): Fix | undefined {
  const directions = track.info.allowsReverse ? [false, true] : [false];
  const [deadEnds, unreached] = directions
    .map((reverse) => new Set(addedEdges(graph, reverse).map(([quad]) => quad)));
  const joins = touching(graph.quads).filter(([from, to]) =>
    deadEnds.has(from) || unreached?.has(to)
  );
  const joined = { ...graph, edges: [...graph.edges, ...joins] };
  const isSound = (reverse: boolean): boolean =>
    addedEdges(joined, reverse).length === 0 && strayLoop(joined, reverse).length === 0;
  if (joins.length === 0 || !directions.every(isSound)) return;
  const label = joins.length === 1
    ? `Join quad ${joins[0][0]} to quad ${joins[0][1]}`
    : `Add ${counted(joins.length, "edge")}`;
  const lines = joins.map(([from, to]) =>
    writeEmptyElement("edge", { from: `${from}`, to: `${to}` })
  );
  return fixIn(
    track,
    track.info.graphFile,
    label,
    (root, text) => [appendChildren(text, root, lines)],
  );
}

/** For a track without a graph, if each of its quads leads to the next. */
export function loopFix({ quads }: QuadGraph): Fix | undefined {
  const inOrder = touching(quads).filter(([from, to]) => to === (from + 1) % quads.length);
  if (inOrder.length < quads.length) return;
  const last = quads.length - 1;
  const insert = `<?xml version="1.0"?>
<graph>
  <node-list from-quad="0" to-quad="${last}"/>
  <edge-loop from="0" to="${last}"/>
</graph>
`;
  return { label: "Write a graph of one loop", changes: [{ from: 0, to: 0, insert }] };
}
