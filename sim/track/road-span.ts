// Check lines that span the road, or any other way that karts take.
import type { CheckLine } from "../../formats/track/track.ts";
import {
  along,
  cross,
  distance,
  dot,
  midpoint,
  mix,
  normalize,
  subtract,
  UP,
  type Vec3,
} from "../../lib/vec3.ts";
import { Vector } from "../vector.ts";
import { CheckWall } from "./check-wall.ts";
import type { Course } from "./course.ts";
import type { DriveNode } from "./drive-node.ts";
import { type Driveline, inRaceOrder } from "./driveline.ts";
import { noseAt, roadAt, type Route } from "./routes.ts";

/** A line reaches this far past the way, as no two drivers take quite the same. */
const MARGIN = 6;
/** A line is written this far below a kart's nose. */
const NOSE_OVER_LINE = 0.5;
/** Shares of the lap. All are clear of the lap check's tenth, at either end. */
const SUGGESTED_AT = [0.25, 0.5, 0.75];
const SUGGESTION_RANGE = 0.12;

type Path = readonly Vec3[];

/** Where a path passes the upright plane through a line, nearest to the line. */
export function crossingOf({ p1, p2 }: Pick<CheckLine, "p1" | "p2">, path: Path): Vec3 | undefined {
  const normal = cross(subtract(p2, p1), UP);
  const sides = path.map((point) => dot(subtract(point, p1), normal));
  const middle = midpoint(p1, p2);
  return path.slice(1)
    .flatMap((point, at) =>
      sides[at] < 0 === sides[at + 1] < 0
        ? []
        : [mix(path[at], point, sides[at] / (sides[at] - sides[at + 1]))]
    )
    .sort((a, b) => distance(a, middle) - distance(b, middle))[0];
}

export function isCrossedBy(line: CheckLine, driveline: Driveline, path: Path): boolean {
  const wall = new CheckWall(line, driveline);
  return path.slice(1).some((point, at) =>
    wall.isCrossed(Vector.from(path[at]), Vector.from(point))
  );
}

/**
 * The line drawn out, and if need be raised or lowered, so that it takes in the `paths` of karts'
 * noses. Those of `kept` that cross it now still do.
 */
export function widened(
  line: CheckLine,
  driveline: Driveline,
  paths: readonly Path[],
  kept: readonly Path[] = [],
): CheckLine | undefined {
  const [x, , z] = subtract(line.p2, line.p1);
  const across = normalize([x, 0, z]);
  const offsetOf = (point: Vec3): number => dot(subtract(point, line.p1), across);
  const crossings = paths.map((path) => crossingOf(line, path))
    .filter((point) => point !== undefined).sort((a, b) => offsetOf(a) - offsetOf(b));
  if (crossings.length < paths.length) return;
  const ends = [[line.p1, crossings[0], -1], [line.p2, crossings.at(-1)!, 1]] as const;
  const lowest = Math.min(...crossings.map(([, y]) => y));
  const heights: ((end: Vec3, crossing: Vec3, isMoved: boolean) => number)[] = [
    (end) => end[1],
    ...line.upright ? [] : [
      (end: Vec3, crossing: Vec3, isMoved: boolean) =>
        isMoved ? crossing[1] - NOSE_OVER_LINE : end[1],
    ],
    () => lowest - NOSE_OVER_LINE,
  ];
  const wanted = [...paths, ...kept.filter((path) => isCrossedBy(line, driveline, path))];
  return heights.map((heightOf) => {
    const [p1, p2] = ends.map(([end, crossing, sign]): Vec3 => {
      const extra = Math.max(0, sign * (offsetOf(crossing) - offsetOf(end)) + MARGIN);
      const [x, , z] = along(end, across, sign * extra);
      return [x, heightOf(end, crossing, extra > 0), z];
    });
    return { p1, p2, upright: line.upright };
  }).find((wider) => wanted.every((path) => isCrossedBy(wider, driveline, path)));
}

/** The paths of a nose along both edges of a route. */
export function bordersOf(course: Course, route: Route): Path[] {
  return [-0.5, 0.5].map((lane) =>
    [...route, route[0]].map((node) => noseAt(course, node, node.entryAt(lane)))
  );
}

/** A new line across the entry of a quad, on the ground and with room to spare on both sides. */
export function lineAcross(course: Course, node: DriveNode): CheckLine {
  const middle = roadAt(course, node, node.entry)?.position ?? node.entry;
  const span = subtract(node.entryAt(0.5), node.entryAt(-0.5));
  const reach = Math.hypot(...span) / 2 + MARGIN;
  const [p1, p2] = [-reach, reach].map((side) => along(middle, normalize(span, node.right), side));
  return { p1, p2, upright: false };
}

/** The quads that every route passes, in order. No branch gets round a line across one of them. */
export function sharedQuads({ start }: Driveline): DriveNode[] {
  let open = 0;
  const arriving = new Map<DriveNode, number>();
  return inRaceOrder(start).filter((node) => {
    open -= arriving.get(node) ?? 0;
    const isShared = open === 0;
    open += node.successors.length;
    for (const next of node.successors) arriving.set(next, (arriving.get(next) ?? 0) + 1);
    return isShared;
  });
}

/** Lines spread round the lap, on firm road, that no other part of the road passes through. */
export function suggestLines(course: Course, driveline: Driveline): CheckLine[] {
  const shared = sharedQuads(driveline);
  const isClear = (node: DriveNode): boolean => {
    const line = lineAcross(course, node);
    const isElsewhere = (other: DriveNode): boolean =>
      Math.abs(other.distance - node.distance) > 2 * (node.length + other.length + MARGIN);
    return roadAt(course, node, node.entry) !== null &&
      !driveline.nodes.some((other) =>
        isElsewhere(other) && isCrossedBy(line, driveline, [other.entry, other.exit])
      );
  };
  return SUGGESTED_AT.flatMap((share) => {
    const off = (node: DriveNode): number => Math.abs(node.distance / driveline.lapLength - share);
    const node = shared.filter((node) => off(node) < SUGGESTION_RANGE)
      .sort((a, b) => off(a) - off(b)).slice(0, 20).find(isClear);
    return node ? [lineAcross(course, node)] : [];
  });
}
