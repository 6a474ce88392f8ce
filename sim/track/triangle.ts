// Geometry of one triangle, stored as three corners from `corners[at]` on.
import { clamp } from "../../lib/maths.ts";
import { Vector } from "../vector.ts";

/** Floats in a triangle. */
export const TRIANGLE_SIZE = 9;

/** Widens each triangle by this share, so that no ray slips between two neighbours. */
const EDGE_MARGIN = 1e-7;

/** How far along the ray it meets either side of the triangle. Infinity if it does not. */
export function rayDistance(
  corners: Float32Array,
  at: number,
  origin: Vector,
  direction: Vector,
): number {
  const x = corners[at], y = corners[at + 1], z = corners[at + 2];
  const ax = corners[at + 3] - x, ay = corners[at + 4] - y, az = corners[at + 5] - z;
  const bx = corners[at + 6] - x, by = corners[at + 7] - y, bz = corners[at + 8] - z;
  const px = direction.y * bz - direction.z * by;
  const py = direction.z * bx - direction.x * bz;
  const pz = direction.x * by - direction.y * bx;
  const inverse = 1 / (ax * px + ay * py + az * pz);
  const ox = origin.x - x, oy = origin.y - y, oz = origin.z - z;
  const u = (ox * px + oy * py + oz * pz) * inverse;
  if (!(u >= -EDGE_MARGIN && u <= 1 + EDGE_MARGIN)) return Infinity;
  const qx = oy * az - oz * ay, qy = oz * ax - ox * az, qz = ox * ay - oy * ax;
  const v = (direction.x * qx + direction.y * qy + direction.z * qz) * inverse;
  if (!(v >= -EDGE_MARGIN && u + v <= 1 + EDGE_MARGIN)) return Infinity;
  const distance = (bx * qx + by * qy + bz * qz) * inverse;
  return distance >= 0 ? distance : Infinity;
}

/** Writes the unit normal of the front side to `normal`: zero for a triangle without area. */
export function triangleNormal(corners: Float32Array, at: number, normal: Vector): Vector {
  const x = corners[at], y = corners[at + 1], z = corners[at + 2];
  const ax = corners[at + 3] - x, ay = corners[at + 4] - y, az = corners[at + 5] - z;
  const bx = corners[at + 6] - x, by = corners[at + 7] - y, bz = corners[at + 8] - z;
  return normal.set(ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx).normalize();
}

/** Writes the triangle's lowest and highest coordinates from `boxes[to]` on. */
export function writeBox(corners: Float32Array, at: number, boxes: Float32Array, to: number): void {
  for (let axis = 0; axis < 3; axis++) {
    const a = corners[at + axis], b = corners[at + axis + 3], c = corners[at + axis + 6];
    boxes[to + axis] = Math.min(a, b, c);
    boxes[to + axis + 3] = Math.max(a, b, c);
  }
}

const face = new Vector();
const edge = new Vector();
const offset = new Vector();
const inward = new Vector();

/** Writes to `gap` the way from the triangle's nearest point to `point`, and returns its length. */
export function gapToTriangle(
  corners: Float32Array,
  at: number,
  point: Vector,
  gap: Vector,
): number {
  triangleNormal(corners, at, face);
  let nearest = Infinity;
  for (let side = 0; side < 3; side++) {
    const from = at + 3 * side;
    const to = side === 2 ? at : from + 3;
    offset.set(point.x - corners[from], point.y - corners[from + 1], point.z - corners[from + 2]);
    edge.set(
      corners[to] - corners[from],
      corners[to + 1] - corners[from + 1],
      corners[to + 2] - corners[from + 2],
    );
    if (inward.setCross(face, edge).dot(offset) > 0) continue;
    offset.addScaled(edge, -clamp(offset.dot(edge) / edge.dot(edge) || 0, 0, 1));
    const squared = offset.dot(offset);
    if (squared >= nearest) continue;
    nearest = squared;
    gap.copy(offset);
  }
  if (nearest === Infinity) gap.copy(face).scale(face.dot(offset));
  return gap.length();
}
