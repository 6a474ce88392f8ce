// Turning what the user points at into places to write into a file.
import { HEIGHT_ABOVE_GROUND, type TrackItem } from "../../formats/track/items.ts";
import {
  add,
  along,
  distance,
  mix,
  normalize,
  scale,
  subtract,
  UP,
  type Vec3,
} from "../../lib/vec3.ts";
import { LAYER, Ray } from "../../sim/track/collision.ts";
import type { Course, Hit, Landing } from "../../sim/track/course.ts";
import type { DriveNode } from "../../sim/track/drive-node.ts";
import { type Driveline, nodeBefore } from "../../sim/track/driveline.ts";
import { locate, quadAt } from "../../sim/track/place.ts";
import { levelPose, type Pose, poseAlongRoad } from "../../sim/track/pose.ts";
import { TRIANGLE_SIZE, triangleNormal } from "../../sim/track/triangle.ts";
import { Vector } from "../../sim/vector.ts";

export interface LandedItem extends TrackItem {
  /** Where the game puts it. */
  landing: Landing;
}

const MOST_SURFACES_PASSED = 40;
const PAST_SURFACE = 0.01;
/** An invisible face this near the driveline's height is the road itself, under a painted one. */
const ROAD_LEVEL = 1.5;
/** The upward share of a normal below which a face is a wall. */
const WALL_BELOW = 0.3;
/** Ground is looked for from this far above: over a kerb or a bank, but under a bridge. */
const HEADROOM = 2;
/** Wide enough that no kart takes two pit items at once. */
export const LEAST_PIT_GAP = 3;
const USUAL_PIT_GAP = 6;
const RUN_UP = 40;

/** The ground that the user sees along a line of sight, through whatever is not drawn. */
export function groundInSight(course: Course, origin: Vec3, direction: Vec3): Hit | null {
  for (let passed = 0, from = origin; passed < MOST_SURFACES_PASSED; passed++) {
    const hit = course.castRay(from, direction, { against: "items" });
    if (!hit || isSeen(course, hit, from, direction)) return hit;
    from = along(hit.position, direction, PAST_SURFACE);
  }
  return null;
}

function isSeen({ collision, driveline }: Course, hit: Hit, from: Vec3, direction: Vec3): boolean {
  if (!hit.instance.visible) {
    if (!driveline || hit.surface.reset || hit.normal[1] < WALL_BELOW) return false;
    return Math.abs(locate(driveline, hit.position).node.centre[1] - hit.position[1]) < ROAD_LEVEL;
  }
  // The back of a triangle is solid but not drawn, as with a cave's roof from outside.
  const ray = new Ray();
  ray.origin.setVec3(from);
  ray.direction.setVec3(direction);
  collision.cast(ray, Infinity, LAYER.items | LAYER.forward);
  const front = new Vector();
  triangleNormal(collision.corners, ray.triangle * TRIANGLE_SIZE, front);
  return front.dot(ray.direction) < 0;
}

/** What to write so that the game drops an item onto this ground. From a wall it drops to its foot. */
export function pointAbove(
  course: Course,
  { position, normal }: Pick<Hit, "position" | "normal">,
): Vec3 {
  const up = quadAt(course.driveline, position)?.normal ?? (normal[1] < WALL_BELOW ? normal : UP);
  return toMillimetres(along(position, up, HEIGHT_ABOVE_GROUND));
}

function toMillimetres(point: Vec3): Vec3 {
  const [x, y, z] = point.map((part) => Math.round(part * 1000) / 1000);
  return [x, y, z];
}

/** What to write for an item on the ground at about this place, and on the same level. */
export function pointOnGroundNear(course: Course, near: Vec3): Vec3 {
  const up = quadAt(course.driveline, near)?.normal ?? UP;
  const from = (height: number): Hit | null =>
    groundInSight(course, along(near, up, height), scale(up, -1));
  // Finding nothing, or a long fall, may mean that the point is inside a hill.
  const low = from(HEADROOM);
  const ground = low && low.position[1] > near[1] - HEADROOM ? low : from(4 * HEADROOM) ?? low;
  return pointAbove(course, ground ?? { position: near, normal: UP });
}

/** Where to write an item so that it lands `offset` from where it does now. */
export function shiftedPosition(course: Course, item: LandedItem, offset: Vec3): Vec3 {
  const moved = add(item.landing.position, offset);
  return item.drop ? pointOnGroundNear(course, moved) : toMillimetres(moved);
}

export function nearestFromAbove({ nodes }: Driveline, [x, , z]: Vec3): DriveNode {
  const gap = ({ centre }: DriveNode): number => Math.hypot(centre[0] - x, centre[2] - z);
  return nodes.reduce((nearest, node) => gap(node) < gap(nearest) ? node : nearest);
}

/** On the ground, facing the way of the nearest road. */
export function poseAt({ driveline }: Course, position: Vec3): Pose {
  return driveline
    ? poseAlongRoad(locate(driveline, position).node, position)
    : levelPose(position, 0);
}

/** On the road, far enough before a place to turn off for it. */
export function runUpTo(course: Course, position: Vec3): Pose {
  if (!course.driveline) return poseAt(course, along(position, [0, 0, -1], USUAL_PIT_GAP));
  let { node } = locate(course.driveline, position);
  for (let back = 0, steps = 0; back < RUN_UP && steps < course.driveline.nodes.length; steps++) {
    node = nodeBefore(node);
    back += node.length;
  }
  return poseAlongRoad(node);
}

/** Evenly from one ground point to another. A short row is stretched, and a click follows the road. */
export function rowPositions(course: Course, from: Vec3, to: Vec3, count: number): Vec3[] {
  const gaps = Math.max(1, count - 1);
  const span = distance(from, to);
  const end = span < 1
    ? along(from, poseAt(course, from).forward, gaps * USUAL_PIT_GAP)
    : along(from, normalize(subtract(to, from)), Math.max(span, gaps * LEAST_PIT_GAP));
  return Array.from(
    { length: count },
    (_, at) => pointOnGroundNear(course, mix(from, end, at / gaps)),
  );
}
