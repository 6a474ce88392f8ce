import type { StartGrid } from "../../formats/track/track.ts";
import { radians } from "../../lib/maths.ts";
import { along, normalize, subtract } from "../../lib/vec3.ts";
import { type Driveline, nodeBefore } from "./driveline.ts";
import { levelPose, type Pose, poseAlongRoad } from "./pose.ts";

/** Kept free behind the start line, before the first kart's own spacing. */
const GAP_TO_LINE = 0.75;

/** Where the scene puts a kart before it is dropped to the ground. Slots count from 0. */
export function gridPose(grid: StartGrid, driveline: Driveline | null, slot: number): Pose {
  const override = grid.overrides.findLast((start) => start.slot === slot);
  if (override) return levelPose(override.position, radians(override.heading));
  let back = GAP_TO_LINE + (slot + 1) * grid.forwardsDistance;
  const side = sidewaysOffset(grid, slot);
  if (!driveline) return levelPose([side, grid.upwardsDistance, -back], 0);

  let node = nodeBefore(driveline.start);
  for (let steps = driveline.nodes.length; back > node.length && steps > 0; steps--) {
    back -= node.length;
    node = nodeBefore(node);
  }
  const across = normalize(subtract(node.corners[2], node.corners[3]), node.right);
  const onRoad = along(along(node.exit, node.forward, -back), across, side);
  return poseAlongRoad(node, along(onRoad, node.normal, grid.upwardsDistance));
}

/** Rows are staggered: even ones stand half a place further along. */
function sidewaysOffset({ kartsPerRow, sidewardsDistance }: StartGrid, slot: number): number {
  const perRow = Math.max(1, kartsPerRow);
  const stagger = Math.floor(slot / perRow) % 2 === 0 ? 0.5 : 0;
  return (slot % perRow + stagger - (perRow - 0.5) / 2) * sidewardsDistance;
}
