import { TRIANGLE_SIZE } from "../track/triangle.ts";
import type { Vector } from "../vector.ts";
import type { Body } from "./body.ts";
import { WHEELS } from "./chassis.ts";

/** There is a probe for each wheel, and then this one. */
export const MIDDLE = WHEELS;
const PROBES = WHEELS + 1;
/** Probes start this far above the kart's floor, so that a hard landing cannot pass them. */
export const PROBE_LIFT = 0.3;
/** A wheel touches ground that is within this of the floor. */
export const WHEEL_REACH = 0.59;
/** Widens each triangle by this share, so that no probe slips between two neighbours. */
const EDGE_MARGIN = 1e-7;

/**
 * Five short rays along a kart's down axis. They are parallel, so each nearby triangle is brought
 * into the kart's frame once, where all five are tests in two dimensions.
 */
export class GroundScan {
  /** Of the floor over the ground, for each probe. */
  readonly heights = new Float64Array(PROBES);
  /** -1 where there is no ground in reach. */
  readonly triangles = new Int32Array(PROBES);
  /** Where on its triangle: shares of the way to the second corner, and to the third. */
  readonly us = new Float64Array(PROBES);
  readonly vs = new Float64Array(PROBES);

  /**
   * As if the kart were at `position`. The middle probe is moved `lead` metres forwards.
   * It leaves in `nearby` the triangles that lie among the probes.
   */
  run({ nearby, chassis, right, forward, up }: Body, position: Vector, lead: number): void {
    const { heights, triangles, us, vs } = this;
    const { triangles: near, count, mesh: { corners } } = nearby;
    const { wheelSide: side, wheelAhead: ahead } = chassis;
    const leadSteps = lead / ahead;
    const furthest = Math.max(Math.abs(leadSteps), 1);
    const { x: kartX, y: kartY, z: kartZ } = position;
    const { x: rightX, y: rightY, z: rightZ } = right;
    const { x: aheadX, y: aheadY, z: aheadZ } = forward;
    const { x: upX, y: upY, z: upZ } = up;
    for (let probe = 0; probe < PROBES; probe++) {
      heights[probe] = WHEEL_REACH;
      triangles[probe] = -1;
    }
    nearby.count = 0;
    for (let index = 0; index < count; index++) {
      const triangle = near[index];
      const at = triangle * TRIANGLE_SIZE;
      const x = corners[at], y = corners[at + 1], z = corners[at + 2];
      // Edges a and b leave the first corner, and o runs from it to the kart.
      const ax = corners[at + 3] - x, ay = corners[at + 4] - y, az = corners[at + 5] - z;
      const bx = corners[at + 6] - x, by = corners[at + 7] - y, bz = corners[at + 8] - z;
      const ox = kartX - x, oy = kartY - y, oz = kartZ - z;
      const aRight = ax * rightX + ay * rightY + az * rightZ;
      const bRight = bx * rightX + by * rightY + bz * rightZ;
      const oRight = ox * rightX + oy * rightY + oz * rightZ;
      const aAhead = ax * aheadX + ay * aheadY + az * aheadZ;
      const bAhead = bx * aheadX + by * aheadY + bz * aheadZ;
      const oAhead = ox * aheadX + oy * aheadY + oz * aheadZ;
      const inverse = 1 / (aRight * bAhead - aAhead * bRight);
      // The middle is at u·a + v·b, and each step to the right or ahead changes u and v so much.
      const middleU = (oRight * bAhead - oAhead * bRight) * inverse;
      const middleV = (aRight * oAhead - aAhead * oRight) * inverse;
      const uRight = side * bAhead * inverse, uAhead = -ahead * bRight * inverse;
      const vRight = -side * aAhead * inverse, vAhead = ahead * aRight * inverse;
      if (middleU + Math.abs(uRight) + furthest * Math.abs(uAhead) < -EDGE_MARGIN) continue;
      if (middleV + Math.abs(vRight) + furthest * Math.abs(vAhead) < -EDGE_MARGIN) continue;
      const spread = Math.abs(uRight + vRight) + furthest * Math.abs(uAhead + vAhead);
      if (middleU + middleV - spread > 1 + 2 * EDGE_MARGIN) continue;
      near[nearby.count++] = triangle;
      for (let probe = 0; probe < PROBES; probe++) {
        const isWheel = probe < PROBES - 1;
        const toRight = isWheel ? 2 * (probe & 1) - 1 : 0;
        const forwards = isWheel ? (probe & 2) - 1 : leadSteps;
        const u = middleU + toRight * uRight + forwards * uAhead;
        const v = middleV + toRight * vRight + forwards * vAhead;
        if (!(u >= -EDGE_MARGIN && v >= -EDGE_MARGIN && u + v <= 1 + EDGE_MARGIN)) continue;
        const height = (ox - u * ax - v * bx) * upX + (oy - u * ay - v * by) * upY +
          (oz - u * az - v * bz) * upZ;
        if (height < -PROBE_LIFT || height >= heights[probe]) continue;
        heights[probe] = height;
        triangles[probe] = triangle;
        us[probe] = u;
        vs[probe] = v;
      }
    }
  }
}
