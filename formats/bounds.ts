import type { Bounds } from "./mesh/mesh.ts";
import type { Vec3 } from "./vec3.ts";

/** The smallest box round at least one point. */
export function boundsAround(points: readonly Vec3[]): Bounds {
  const extreme = (pick: (a: number, b: number) => number): Vec3 =>
    points.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])]);
  return { min: extreme(Math.min), max: extreme(Math.max) };
}
