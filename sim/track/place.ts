import type { Vec3 } from "../../lib/vec3.ts";
import { Vector } from "../vector.ts";
import type { DriveNode } from "./drive-node.ts";
import type { Driveline } from "./driveline.ts";

/** Off the road, quads whose lowest corner is in this range below a point are preferred. */
const LEVEL = { below: 5, above: 1 };
/** The list of nearby quads is made again after moving this far. */
const NEARBY_TRAVEL = 10;
/** Until then it holds every quad within this distance. */
const NEARBY_REACH = 12;

/** Where a moving point is on the driveline. */
export class Place {
  declare readonly driveline: Driveline;
  /** The quad it is on or, off the road, the nearest. */
  declare node: DriveNode;
  onRoad = false;
  /** Along the track, from the start line. */
  distance = 0;

  readonly #point = new Vector();
  readonly #nearby: DriveNode[] = [];
  #nearbyCount = 0;
  readonly #nearbyOrigin = new Vector(Infinity, 0, 0);

  constructor(driveline: Driveline) {
    this.driveline = driveline;
    this.node = driveline.nodes[0];
  }

  /** From the centre line, positive to the right. */
  get sideways(): number {
    return this.node.sideways(this.#point);
  }

  get squaredSideways(): number {
    return this.node.squaredDistanceToCentreLine(this.#point);
  }

  /** Where quads overlap, the one it was on wins, and then the next by number. */
  moveTo(point: Vector): this {
    this.onRoad = this.node.contains(point) || this.#enterQuad(point);
    if (!this.onRoad) this.node = this.nearestNode(point);
    this.distance = this.node.distance + this.node.along(point);
    this.#point.copy(point);
    return this;
  }

  /** The quad whose centre line is nearest, preferring those on the point's own level. */
  nearestNode(point: Vector): DriveNode {
    this.#findNearby(point);
    const near = nearestOf(this.#nearby, this.#nearbyCount, point, true);
    if (near && near.squaredDistanceToCentreLine(point) < NEARBY_REACH ** 2) return near;
    const { nodes } = this.driveline;
    return nearestOf(nodes, nodes.length, point, true) ??
      nearestOf(nodes, nodes.length, point, false) ?? this.node;
  }

  #enterQuad(point: Vector): boolean {
    const { nodes, nodes: { length: count } } = this.driveline;
    const previous = this.node.index;
    const next = nodes[(previous + 1) % count];
    if (next.contains(point)) {
      this.node = next;
      return true;
    }
    this.#findNearby(point);
    let fewestSteps = count;
    for (let at = 0; at < this.#nearbyCount; at++) {
      const node = this.#nearby[at];
      const steps = node.index - previous + (node.index < previous ? count : 0);
      if (steps >= fewestSteps || !node.contains(point)) continue;
      fewestSteps = steps;
      this.node = node;
    }
    return fewestSteps < count;
  }

  #findNearby(point: Vector): void {
    if (point.distanceTo(this.#nearbyOrigin) < NEARBY_TRAVEL) return;
    this.#nearbyOrigin.copy(point);
    this.#nearbyCount = 0;
    for (const node of this.driveline.nodes) {
      const x = node.middle.x - point.x, z = node.middle.z - point.z;
      const reach = node.radius + NEARBY_TRAVEL + NEARBY_REACH;
      if (x * x + z * z < reach * reach) this.#nearby[this.#nearbyCount++] = node;
    }
  }
}

/** Where a fixed point is on the driveline. */
export function locate(driveline: Driveline, point: Vec3): Place {
  return new Place(driveline).moveTo(Vector.from(point));
}

/** The first quad that a point is on, or null off the road. */
export function quadAt(driveline: Driveline | null, point: Vec3): DriveNode | null {
  const at = Vector.from(point);
  return driveline?.nodes.find((node) => node.contains(at)) ?? null;
}

function nearestOf(
  nodes: DriveNode[],
  count: number,
  point: Vector,
  sameLevel: boolean,
): DriveNode | null {
  let nearest = null;
  let least = Infinity;
  for (let at = 0; at < count; at++) {
    const node = nodes[at];
    if (node.otherDirection) continue;
    const height = point.y - node.lowest;
    if (sameLevel && !node.steep && (height > LEVEL.below || height < -LEVEL.above)) continue;
    const squared = node.squaredDistanceToCentreLine(point);
    if (squared >= least) continue;
    least = squared;
    nearest = node;
  }
  return nearest;
}
