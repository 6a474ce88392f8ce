// Sound lists of checks, made from those that a track has. `writeChecks` puts one into the scene.
import type { Check, CheckLine } from "../../formats/track/track.ts";
import { distance, midpoint, type Vec3 } from "../../lib/vec3.ts";
import type { CourseCheck } from "./course-checks.ts";
import { Course } from "./course.ts";
import type { DriveNode } from "./drive-node.ts";
import type { Driveline } from "./driveline.ts";
import { LAP_CHECK_SHARE } from "./lap-counter.ts";
import { LapProof } from "./lap-proof.ts";
import { locate } from "./place.ts";
import { bordersOf, lineAcross, sharedQuads, suggestLines, widened } from "./road-span.ts";
import type { Route } from "./routes.ts";

/** A line that has to grow by more than this is in the wrong place. */
const MOST_GROWTH = 100;
/** Each try takes in the branches that still pass by. */
const SPANNING_TRIES = 4;

interface Gate {
  check: CourseCheck;
  /** The quads on which karts meet it, or else the nearest. */
  nodes: DriveNode[];
  isMet: boolean;
  /** The quads that karts can go on to in this lap. */
  ahead: Set<DriveNode>;
}

export function withChecks({ track, reverse, collision }: Course, checks: Check[]): Course {
  return new Course({ ...track, checks }, reverse, collision);
}

/** A point that stands for a check on the track. */
export function anchorOf({ wall, sphere }: CourseCheck, { start }: Driveline): Vec3 {
  return wall ? midpoint(wall.p1, wall.p2) : sphere?.centre ?? start.entry;
}

function gatesOf(course: Course, driveline: Driveline): Gate[] {
  const met = Map.groupBy(new LapProof(course, driveline).meetings(), ({ check }) => check);
  return course.checks.filter(({ source }) => source.type === "line" || source.type === "sphere")
    .map((check) => {
      const nodes = met.get(check)?.map(({ node }) => node) ??
        [locate(driveline, anchorOf(check, driveline)).node];
      const ahead = new Set(nodes);
      for (const { successors } of ahead) {
        for (const next of successors) if (next !== driveline.start) ahead.add(next);
      }
      return {
        check,
        nodes: nodes.sort((a, b) => a.distance - b.distance),
        isMet: met.has(check),
        ahead,
      };
    }).sort((a, b) => a.nodes[0].distance - b.nodes[0].distance);
}

/** Whether a kart is to cross one or the other: on branches, side by side, or beside the road. */
function areAlternatives(one: Gate, other: Gate): boolean {
  const lists = (a: Gate, b: Gate): boolean => a.check.switchesOff.includes(b.check.index);
  const leadsTo = (a: Gate, b: Gate): boolean => b.nodes.some((node) => a.ahead.has(node));
  if (!(one.isMet && other.isMet) && lists(one, other) && lists(other, one)) return true;
  return one.nodes[0] === other.nodes[0] || !(leadsTo(one, other) || leadsTo(other, one));
}

/** The numbers of the checks in the order that karts meet them, in groups of alternatives. */
export function ringOf(course: Course, driveline: Driveline): number[][] {
  const finish = course.checks.filter(({ source }) => source.type === "lap").map(({ index }) =>
    index
  );
  const groups: Gate[][] = [];
  for (const gate of gatesOf(course, driveline)) {
    const { index, source } = gate.check;
    const share = gate.nodes[0].distance / driveline.lapLength;
    const isAtLine = Math.min(share, 1 - share) < LAP_CHECK_SHARE;
    const group = groups.find((gates) => gates.every((other) => areAlternatives(gate, other)));
    if (isAtLine && (source.kind === "lap" || !gate.isMet)) finish.push(index);
    else if (group) group.push(gate);
    else groups.push([gate]);
  }
  return [finish, ...groups.map((gates) => gates.map(({ check }) => check.index))];
}

/**
 * The checks of a forward course, each group switching on the next and the last the finish. Where
 * there is no lap check or no line, they are added.
 */
export function relinked(course: Course, driveline: Driveline): Check[] {
  const checks = [...course.track.checks];
  const ring = ringOf(course, driveline);
  const add = (shape: { type: "lap" } | { type: "line" } & CheckLine): number =>
    checks.push({ kind: "lap", active: true, otherIds: [], sameGroup: [], line: 0, ...shape }) - 1;
  if (ring[0].length === 0) ring[0].push(add({ type: "lap" }));
  if (ring.length === 1) {
    ring.push(...suggestLines(course, driveline).map((line) => [add({ type: "line", ...line })]));
  }
  const keeping = (written: number[], ids: number[]): number[] =>
    new Set(written).symmetricDifference(new Set(ids)).size === 0
      ? written
      : ids.toSorted((a, b) => a - b);
  ring.forEach((group, at) => {
    for (const index of group) {
      const { otherIds, sameGroup, line } = checks[index];
      const isAlone = line > 0 && group.length === 1 && sameGroup.length === 0;
      checks[index] = {
        ...checks[index],
        kind: at === 0 ? "lap" : "activate",
        active: at === 0,
        otherIds: keeping(otherIds, ring[(at + 1) % ring.length]),
        sameGroup: isAlone ? sameGroup : keeping(sameGroup, group),
      };
    }
  });
  return checks;
}

/**
 * The checks with one line changed so that no kart on the road passes it by, in any of `courses`.
 * It is drawn out where it stands, or else put across the nearest quad that every route passes.
 */
export function spanningRoad(courses: readonly Course[], index: number): Check[] | undefined {
  const [course] = courses;
  const { checks } = course.track;
  const [driveline, source] = [course.driveline!, checks[index]];
  if (source.type !== "line") return;
  const using = (line: CheckLine): Check[] => checks.with(index, { ...source, ...line });
  const passingBy = (line: CheckLine): Route[] =>
    courses.flatMap((raced) =>
      new LapProof(withChecks(raced, using(line)), raced.driveline!).failures()
        .filter(({ missed }) => missed.some((check) => check.index === index))
        .map(({ route }) => route)
    );
  const longest = distance(source.p1, source.p2) + MOST_GROWTH;
  const borders: (readonly Vec3[])[] = [];
  let line: CheckLine | undefined = source;
  for (let tries = 0; line && distance(line.p1, line.p2) < longest; tries++) {
    const [route] = passingBy(line);
    if (!route) return using(line);
    borders.push(...bordersOf(course, route));
    line = tries < SPANNING_TRIES ? widened(source, driveline, borders) : undefined;
  }
  const gap = ({ entry }: DriveNode): number =>
    Math.min(distance(entry, source.p1), distance(entry, source.p2));
  const moved = lineAcross(course, sharedQuads(driveline).sort((a, b) => gap(a) - gap(b))[0]);
  return passingBy(moved).length === 0 ? using(moved) : undefined;
}
