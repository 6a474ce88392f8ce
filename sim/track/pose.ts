import { along, dot, normalize, subtract, UP, type Vec3 } from "../../lib/vec3.ts";
import type { DriveNode } from "./drive-node.ts";

/** Where something stands and which way it faces. The directions are of unit length. */
export interface Pose {
  position: Vec3;
  forward: Vec3;
  up: Vec3;
}

/** Heading is in radians: 0 faces +z, and it grows to the right. */
export function levelPose(position: Vec3, heading: number): Pose {
  return { position, forward: [Math.sin(heading), 0, Math.cos(heading)], up: UP };
}

/** Stands on a surface with the normal `up`, facing as nearly along `direction` as it can. */
export function poseOnSurface(position: Vec3, direction: Vec3, up: Vec3): Pose {
  return { position, forward: normalize(along(direction, up, -dot(direction, up)), [0, 0, 1]), up };
}

/** Faces along the road, from the centre of `node` to that of the next quad. */
export function poseAlongRoad(node: DriveNode, position: Vec3 = node.centre): Pose {
  return poseOnSurface(position, subtract(node.successors[0].centre, node.centre), node.normal);
}
