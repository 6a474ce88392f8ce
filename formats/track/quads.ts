import { LIMITS } from "../../lib/limits.ts";
import { InputError } from "../../lib/problem.ts";
import { lineFinder } from "../../lib/text.ts";
import type { Vec3 } from "../../lib/vec3.ts";
import { readXmlRoot } from "../xml/scan.ts";
import { attributeText, childrenNamed, type XmlElement } from "../xml/tree.ts";
import { readVec3 } from "../xml/values.ts";
import { flagOf, intOf, numberOf } from "./attributes.ts";
import { withDecimalPoints } from "./decimal-commas.ts";
import type { Edge, Quad, QuadGraph } from "./track.ts";

function refuse(text: string, file: string, element: XmlElement, message: string): never {
  throw new InputError({ file, line: lineFinder(text)(element.start), message });
}

function chain(from: number, to: number): Edge[] {
  return Array.from({ length: Math.max(0, to - from) }, (_, at) => [from + at, from + at + 1]);
}

/** Three numbers, or a reference such as `4:2` that reuses corner 2 of quad 4. */
function readCorner(written: string, earlier: readonly Quad[]): Vec3 | undefined {
  const reference = /^ *(\d+):(\d+) *$/.exec(written);
  return reference ? earlier[+reference[1]]?.corners[+reference[2]] : readVec3(written);
}

/** Reads quads.xml as one loop in file order. `readEdges` gives the real graph. */
export function readQuads(text: string, file: string): QuadGraph {
  const root = readXmlRoot(text, file, "quads");
  const elements = childrenNamed(root, "quad");
  if (elements.length === 0) refuse(text, file, root, "It holds no quads.");
  if (elements.length > LIMITS.quads) {
    refuse(text, file, root, `It has more than ${LIMITS.quads} quads, which is the limit.`);
  }
  const quads: Quad[] = [];
  for (const element of elements) {
    const corner = (name: string): Vec3 => {
      const written = attributeText(element, name) ?? "";
      const corner = readCorner(written, quads);
      if (corner) return corner;
      const meant = withDecimalPoints(written);
      const cause = meant
        ? `which needs decimal points: "${meant}"`
        : "which is neither three numbers nor a corner of an earlier quad";
      refuse(text, file, element, `Quad ${quads.length} has ${name}="${written}", ${cause}.`);
    };
    const direction = attributeText(element, "direction");
    quads.push({
      corners: [corner("p0"), corner("p1"), corner("p2"), corner("p3")],
      invisible: flagOf(element, "invisible") ?? false,
      aiIgnore: flagOf(element, "ai-ignore") ?? false,
      onlyIn: direction === "forward" || direction === "reverse" ? direction : null,
    });
  }
  const heights = childrenNamed(root, "height-testing").at(-1);
  return {
    quads,
    heightTesting: { min: numberOf(heights, "min") ?? -1, max: numberOf(heights, "max") ?? 5 },
    edges: [...chain(0, quads.length - 1), [quads.length - 1, 0]],
  };
}

const EDGE_ELEMENTS = new Map<string, (from: number, to: number) => Edge[]>([
  ["edge", (from, to) => [[from, to]]],
  ["edge-line", chain],
  ["edge-loop", (from, to) => [...chain(from, to), [to, from]]],
]);

/** Reads graph.xml. */
export function readEdges(text: string, file: string, quadCount: number): Edge[] {
  let edgeCount = 0;
  return readXmlRoot(text, file).children.flatMap((element) => {
    const edgesOf = EDGE_ELEMENTS.get(element.name);
    if (!edgesOf) return [];
    const [from, to] = ["from", "to"].map((name) => {
      const quad = intOf(element, name) ?? -1;
      if (quad >= 0 && quad < quadCount) return quad;
      const written = `${name}="${attributeText(element, name) ?? ""}"`;
      const message = `<${element.name}> has ${written}, but the quads are 0 to ${quadCount - 1}.`;
      return refuse(text, file, element, message);
    });
    const edges = edgesOf(from, to);
    edgeCount += edges.length;
    if (edgeCount <= LIMITS.edges) return edges;
    refuse(text, file, element, `It has more than ${LIMITS.edges} edges, which is the limit.`);
  });
}
