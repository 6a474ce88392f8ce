// The ways round a lap, and where a kart is as it follows them.
import { along, distance, mix, scale, type Vec3 } from "../../lib/vec3.ts";
import { Vector } from "../vector.ts";
import type { Course, Hit } from "./course.ts";
import type { DriveNode } from "./drive-node.ts";
import type { Driveline } from "./driveline.ts";

/** A kart's nose is about this far over the ground. */
export const NOSE_OVER_GROUND = 0.3;
/** How far from a quad its road is looked for. It is first looked for from `slack` above. */
const ROAD_SEARCH = { slack: 1.5, below: 4, above: 5 };
/** In Debian's tracks a branch begins at most 16 m from the quad that it leaves. */
const LONGEST_LINK = 25;
/** Bounds the work on an absurdly long quad. */
const MOST_STEPS = 64;

/** The quads from the start line once round the lap. */
export type Route = readonly DriveNode[];

/** Where karts go on from a quad: not into a branch of the other direction, if there is a choice. */
export function waysOn({ successors }: DriveNode): DriveNode[] {
  const open = successors.length > 1 ? successors.filter((next) => !next.otherDirection) : [];
  return open.length > 0 ? open : successors;
}

export function isLeap(from: DriveNode, to: DriveNode): boolean {
  return distance(from.exit, to.entry) > LONGEST_LINK;
}

/**
 * Whether the game's computer drivers go this way. They pick among such ways at random, but where
 * the graph leaps they soon fall back on the road that they are on.
 */
export function isComputersWay(from: DriveNode, to: DriveNode): boolean {
  return !isLeap(from, to) && (!to.aiIgnore || from.successors.every((next) => next.aiIgnore));
}

/** By the main road, except at the forks in `turns`. */
export function routeOf(
  { start }: Driveline,
  turns: ReadonlyMap<DriveNode, DriveNode> = new Map(),
): Route {
  const route = [];
  let node = start;
  do {
    route.push(node);
    node = turns.get(node) ?? waysOn(node)[0];
  } while (node !== start);
  return route;
}

/** The ground that a point of a quad stands for. Null over a jump. */
export function roadAt(course: Course, { normal }: DriveNode, point: Vec3): Hit | null {
  const { slack, below, above } = ROAD_SEARCH;
  const from = along(point, normal, slack);
  const hit = course.castRay(from, scale(normal, -1), { reach: slack + below }) ??
    course.castRay(from, normal, { reach: above - slack });
  return hit && !hit.surface.reset ? hit : null;
}

export function noseAt(course: Course, node: DriveNode, point: Vec3): Vec3 {
  return along(roadAt(course, node, point)?.position ?? point, node.normal, NOSE_OVER_GROUND);
}

/** Whether the game takes a kart on the ground there to be on this quad. */
export function isOnRoad(course: Course, node: DriveNode): boolean {
  const road = roadAt(course, node, node.centre);
  return road !== null &&
    node.contains(Vector.from(along(road.position, node.normal, NOSE_OVER_GROUND)));
}

/** Points of one lane, about `spacing` apart, from the entry of a quad to that of the next. */
export function lanePoints(from: DriveNode, to: DriveNode, lane: number, spacing: number): Vec3[] {
  const steps = Math.min(Math.ceil(distance(from.entry, to.entry) / spacing) || 1, MOST_STEPS);
  const [first, last] = [from.entryAt(lane), to.entryAt(lane)];
  return Array.from({ length: steps + 1 }, (_, step) => mix(first, last, step / steps));
}
