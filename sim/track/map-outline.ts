// The road from above, as SVG paths in metres.
import { boundsAround } from "../../formats/mesh/mesh.ts";
import { along, type Vec3 } from "../../lib/vec3.ts";
import type { DriveNode } from "./drive-node.ts";
import type { Driveline } from "./driveline.ts";

const MARGIN = 0.09;

export interface MapOutline {
  box: string;
  unit: number;
  road: string;
  line: string;
  /** The branches that computer karts keep out of, such as a pit lane. */
  lane: string;
  /** Shows the direction, a little after the line. */
  arrow: string;
}

/** The map's right is +X and its top is +Z. */
export function mapPoint([x, , z]: Vec3): string {
  return `${x.toFixed(1)},${(-z).toFixed(1)}`;
}

export function mapOutline({ nodes, start, mainLoop }: Driveline): MapOutline {
  const { min, max } = boundsAround(nodes.flatMap((node) => node.corners));
  const size = Math.max(max[0] - min[0], max[2] - min[2], 1) * (1 + 2 * MARGIN);
  const reach = Math.max(start.width / 2, size / 30);
  const quads = (shown: readonly DriveNode[]): string =>
    shown.map((node) => node.invisible ? "" : `M${node.corners.map(mapPoint)}Z`).join("");
  const { centre, forward, right } = mainLoop.find(({ distance }) => distance > 3 * reach) ?? start;
  const back = along(centre, forward, -reach);
  return {
    lane: quads(
      nodes.filter(({ aiIgnore, onMainLoop, otherDirection }) =>
        aiIgnore && !onMainLoop && !otherDirection
      ),
    ),
    arrow: `M${
      [along(back, right, -reach / 1.5), centre, along(back, right, reach / 1.5)].map(mapPoint)
    }`,
    box: [(min[0] + max[0] - size) / 2, (-min[2] - max[2] - size) / 2, size, size].join(" "),
    unit: size / 100,
    road: quads(nodes),
    line: `M${[-reach, reach].map((side) => mapPoint(along(start.entry, start.right, side)))}`,
  };
}
