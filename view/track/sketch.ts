// Lines and patches to draw over a track, as plain records in the game's frame.
import { FULL_TURN } from "../../lib/maths.ts";
import { along, cross, normalize, UP, type Vec3 } from "../../lib/vec3.ts";

const RING_SIDES = 20;

/** A line through `points`. With `fill`, they are also the corners of a convex, see-through patch. */
export interface Stroke {
  points: readonly Vec3[];
  colour: string;
  /** The patch's opacity. */
  fill?: number;
}

export function closed(points: readonly Vec3[]): Vec3[] {
  return [...points, points[0]];
}

export function ring(centre: Vec3, radius: number, normal: Vec3 = UP): Vec3[] {
  const right = normalize(cross(normal, [0, 0, 1]), [1, 0, 0]);
  const forward = cross(right, normal);
  return Array.from({ length: RING_SIDES + 1 }, (_, side) => {
    const angle = FULL_TURN * side / RING_SIDES;
    return along(along(centre, right, radius * Math.cos(angle)), forward, radius * Math.sin(angle));
  });
}

/** An arrowhead that lies on a surface, with its point at `tip`. */
export function chevron(tip: Vec3, forward: Vec3, up: Vec3, size: number): Vec3[] {
  const base = along(tip, forward, -size);
  const right = cross(up, forward);
  return [along(base, right, -size), tip, along(base, right, size)];
}
