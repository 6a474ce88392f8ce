// The lane as a branch of the driveline, in quads.xml and graph.xml.
import type { Edge, Quad } from "../formats/track/track.ts";
import { distance, dot, midpoint, subtract, type Vec3 } from "../lib/vec3.ts";
import type { DriveNode } from "../sim/track/drive-node.ts";
import type { Lane } from "./description.ts";
import type { Road } from "./road.ts";
import { between, pointFromEdge, pointOn, widthOf } from "./surface.ts";

/** In sections. */
const QUAD_LENGTH = 5;
const NARROWEST_QUAD = 0.6;

export interface Branch {
  /** Numbered on from the track's own. */
  quads: Quad["corners"][];
  /** The road's quad before, the first and last of the lane's, and the road's quad after. */
  runs: [before: number, first: number, last: number, after: number][];
}

/** Where the lane passes the upright plane through two points, in sections: the nearest such. */
function rowAcross({ sections }: Lane, p1: Vec3, p2: Vec3): number | null {
  const normal: Vec3 = [p2[2] - p1[2], 0, p1[0] - p2[0]];
  const points = sections.map((section) => pointOn(section, 0.5));
  const sides = points.map((point) => dot(subtract(point, p1), normal));
  const gap = (row: number): number => distance(points[Math.floor(row)], midpoint(p1, p2));
  return sides.slice(1)
    .flatMap((after, row) =>
      sides[row] < 0 === after < 0 ? [] : row + sides[row] / (sides[row] - after)
    )
    .sort((a, b) => gap(a) - gap(b))[0] ?? null;
}

/** The quads of the main loop that the lane runs beside, in order. */
export function nodesBeside(road: Road, { sections }: Lane): DriveNode[] {
  const { mainLoop } = road.driveline;
  const [first, last] = [sections[0], sections.at(-1)!]
    .map((section) => mainLoop.indexOf(road.nearest(pointOn(section, 0)).node));
  return first <= last
    ? mainLoop.slice(first, last + 1)
    : [...mainLoop.slice(first), ...mainLoop.slice(0, last + 1)];
}

/**
 * The game aborts on a way round that avoids the first quad of the lap, which in reverse is the
 * last. So a lane past the finish is two runs: one into the last quad, one out of the first.
 */
export function branchOf(road: Road, lane: Lane): Branch {
  const { mainLoop, nodes, start } = road.driveline;
  const beside = nodesBeside(road, lane);
  const final = mainLoop.at(-1)!;
  const before = mainLoop[mainLoop.indexOf(beside[0]) - 1] ?? start;
  const after = mainLoop[mainLoop.indexOf(beside.at(-1)!) + 1] ?? final;
  const end = lane.sections.length - 1;
  const rowAt = ({ corners }: DriveNode, edge: 0 | 2): number | null =>
    rowAcross(lane, corners[edge], corners[edge + 1]);

  const branch: Branch = { quads: [], runs: [] };
  const addRun = (from: DriveNode, rows: number[], to: DriveNode): void => {
    if (rows.at(-1)! - rows[0] < 1) return;
    const first = nodes.length + branch.quads.length;
    const edges = rows.map((row) => edgeAt(lane, row));
    branch.quads.push(
      ...edges.slice(1).map(([left, right], at) => [...edges[at], right, left] as const),
    );
    branch.runs.push([from.index, first, first + rows.length - 2, to.index]);
  };
  if (beside.indexOf(start) <= 0) {
    addRun(before, rowsFrom(0, end), after);
    return branch;
  }
  // One quad lies beside each of those two, since a way back to them would add to the lap's length.
  const finish = rowAt(start, 0) ?? (beside.indexOf(start) < beside.length / 2 ? 0 : end);
  const lastRow = Math.max(0, Math.min(rowAt(final, 0) ?? 0, finish - 1));
  const firstRow = Math.min(end, Math.max(rowAt(start, 2) ?? end, finish + 1));
  addRun(before, [...rowsFrom(0, lastRow), finish], final);
  addRun(start, [finish, ...rowsFrom(firstRow, end)], after);
  return branch;
}

function rowsFrom(first: number, last: number): number[] {
  const count = Math.ceil((last - first) / QUAD_LENGTH);
  return Array.from({ length: count + 1 }, (_, at) => first + (last - first) * at / (count || 1));
}

function edgeAt({ sections, side }: Lane, row: number): [left: Vec3, right: Vec3] {
  const inner = between(sections, row, (section) => pointOn(section, 0));
  const outer = between(
    sections,
    row,
    (section) => pointFromEdge(section, 0, Math.max(widthOf(section), NARROWEST_QUAD)),
  );
  return side > 0 ? [inner, outer] : [outer, inner];
}

/** The game links a quad without edges to the next by number, which a branch would put an end to. */
export function edgesToSpellOut(road: Road, { runs }: Branch): Edge[] {
  const { nodes } = road.driveline;
  const { edges } = road.course.track.quadGraph!;
  const unwritten = ([from, to]: Edge): boolean => !edges.some(([a, b]) => a === from && b === to);
  const touched = new Set([
    nodes.length - 1,
    ...runs.flatMap(([before, , , after]) => [before, after]),
  ]);
  return nodes.map(({ index, successors }): Edge => [index, successors[0].index])
    .filter((edge) => edge.some((quad) => touched.has(quad)) && unwritten(edge));
}
