// Feeling for the ground that a lane would be laid on.
import { along, distance, normalize, subtract, UP, type Vec3 } from "../lib/vec3.ts";
import type { Course, Hit } from "../sim/track/course.ts";

const DOWN: Vec3 = [0, -1, 0];
export const WALK_STEP = 0.5;
/** Rise over run. Steeper ground counts as a wall, and the lane is built out over a steeper fall. */
const CROSS_SLOPE = { rising: 0.42, falling: 0.1 };
/** Heights over the ground at which a kart would meet a wall. */
export const KART_HEIGHTS = [0.4, 1.2];

export function groundBelow(course: Course, point: Vec3, above: number, below: number): Hit | null {
  return course.castRay(along(point, UP, above), DOWN, { reach: above + below });
}

/** The first solid thing on a straight line, `height` above it. */
export function obstacleBetween(course: Course, from: Vec3, to: Vec3, height: number): Hit | null {
  const direction = normalize(subtract(to, from));
  return course.castRay(along(from, UP, height), direction, { reach: distance(from, to) });
}

export interface Walk {
  /** Metres that are free. */
  room: number;
  /** Of a surface that follows the ground but bridges drops, at each `WALK_STEP` from the start. */
  heights: number[];
  /** What lies close under that surface. */
  grounds: (Hit | null)[];
}

/** Goes away from the road until it meets a wall or a steep bank. */
export function walkOut(course: Course, start: Vec3, out: Vec3, reach: number): Walk {
  const walk: Walk = { room: reach, heights: [start[1]], grounds: [] };
  let here = start;
  for (let done = 0; done < reach; done += WALK_STEP) {
    const next = along(here, out, WALK_STEP);
    const wall = obstacleBetween(course, here, next, KART_HEIGHTS[0]) ??
      obstacleBetween(course, here, next, KART_HEIGHTS[1]);
    const ground = wall ? null : groundBelow(course, next, KART_HEIGHTS[0], WALK_STEP);
    const height = Math.max(
      ground?.position[1] ?? -Infinity,
      here[1] - CROSS_SLOPE.falling * WALK_STEP,
    );
    if (wall || height - here[1] > CROSS_SLOPE.rising * WALK_STEP) {
      return { ...walk, room: Math.min(reach, done + (wall?.distance ?? 0)) };
    }
    here = [next[0], height, next[2]];
    walk.heights.push(height);
    walk.grounds.push(ground);
  }
  return walk;
}
