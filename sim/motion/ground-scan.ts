import { TRIANGLE_SIZE } from "../track/triangle.ts";
import type { Body } from "./body.ts";

/** Probes 0 to 3 are the wheels: rear left, rear right, front left and front right. */
export const WHEELS = 4;
export const MIDDLE = 4;
/** Probes start this far above the kart's floor, so that a hard landing cannot pass them. */
export const PROBE_LIFT = 0.3;
/** A wheel touches ground that is within this of the floor. */
const WHEEL_REACH = 0.59;
/** Widens each triangle by this share, so that no probe slips between two neighbours. */
const EDGE_MARGIN = 1e-7;

/**
 * Five short rays along a kart's down axis. They are parallel, so each nearby triangle is brought
 * into the kart's frame once, where all five are tests in two dimensions.
 */
export class GroundScan {
  /** Of the floor over the ground, for each probe. */
  readonly heights = new Float64Array(WHEELS + 1);
  /** -1 where there is no ground in reach. */
  readonly triangles = new Int32Array(WHEELS + 1);

  run({ nearby, chassis, position, right, forward, up }: Body): void {
    const { heights, triangles } = this;
    const { corners } = nearby.mesh;
    const { wheelsRight, wheelsAhead } = chassis;
    for (let probe = 0; probe <= WHEELS; probe++) {
      heights[probe] = WHEEL_REACH;
      triangles[probe] = -1;
    }
    for (let index = 0; index < nearby.count; index++) {
      const triangle = nearby.triangles[index];
      const at = triangle * TRIANGLE_SIZE;
      const x = corners[at], y = corners[at + 1], z = corners[at + 2];
      // Edges a and b leave the first corner, and o runs from it to the kart.
      const ax = corners[at + 3] - x, ay = corners[at + 4] - y, az = corners[at + 5] - z;
      const bx = corners[at + 6] - x, by = corners[at + 7] - y, bz = corners[at + 8] - z;
      const ox = position.x - x, oy = position.y - y, oz = position.z - z;
      const aRight = ax * right.x + ay * right.y + az * right.z;
      const bRight = bx * right.x + by * right.y + bz * right.z;
      const oRight = ox * right.x + oy * right.y + oz * right.z;
      const aAhead = ax * forward.x + ay * forward.y + az * forward.z;
      const bAhead = bx * forward.x + by * forward.y + bz * forward.z;
      const oAhead = ox * forward.x + oy * forward.y + oz * forward.z;
      const inverse = 1 / (aRight * bAhead - aAhead * bRight);
      for (let probe = 0; probe <= WHEELS; probe++) {
        const probeRight = oRight + wheelsRight[probe];
        const probeAhead = oAhead + wheelsAhead[probe];
        const u = (probeRight * bAhead - probeAhead * bRight) * inverse;
        const v = (aRight * probeAhead - aAhead * probeRight) * inverse;
        if (!(u >= -EDGE_MARGIN && v >= -EDGE_MARGIN && u + v <= 1 + EDGE_MARGIN)) continue;
        const height = (ox - u * ax - v * bx) * up.x + (oy - u * ay - v * by) * up.y +
          (oz - u * az - v * bz) * up.z;
        if (height < -PROBE_LIFT || height >= heights[probe]) continue;
        heights[probe] = height;
        triangles[probe] = triangle;
      }
    }
  }
}
