import type { Quad, QuadGraph } from "../../formats/track/track.ts";
import { clamp } from "../../lib/maths.ts";
import {
  add,
  along,
  cross,
  distance,
  dot,
  midpoint,
  normalize,
  subtract,
  UP,
  type Vec3,
} from "../../lib/vec3.ts";
import { Vector } from "../vector.ts";

/** A quad that leans further than this from level is measured in 3D, and not from above. */
const STEEP_ANGLE = 0.5;
const STEEP_HEIGHTS = { min: -1, max: 5 };

/** One quad of the driveline, as it is in the direction of the race. */
export class DriveNode {
  /** As in the file: entry left, entry right, exit right and exit left when racing forwards. */
  readonly corners: Quad["corners"];
  /** The middle of the edge by which karts enter. */
  readonly entry: Vec3;
  readonly exit: Vec3;
  readonly centre: Vec3;
  /** The centre again, for code that runs every tick. Not to be changed. */
  readonly middle: Vector;
  readonly normal: Vec3;
  /** Of unit length, from entry to exit. */
  readonly forward: Vec3;
  readonly right: Vec3;
  readonly width: number;
  /** Of the centre line. */
  readonly length: number;
  readonly steep: boolean;
  /** It exists only when racing the other way. */
  readonly otherDirection: boolean;
  readonly invisible: boolean;
  readonly aiIgnore: boolean;
  readonly lowest: number;
  /** The first of each is the main road. */
  readonly successors: DriveNode[] = [];
  readonly predecessors: DriveNode[] = [];
  /** From the start line to the entry, by the longest way. */
  distance = 0;
  onMainLoop = false;

  /** Seen from above, every point on the quad is within this of its centre. */
  readonly radius: number;
  readonly #across: Vec3;
  /** The centre line, from above unless the quad is steep. */
  readonly #start: Vector;
  readonly #span: Vector;
  readonly #spanLength: number;
  /** Heights are measured along this. */
  readonly #up: Vector;
  readonly #bottom: number;
  readonly #top: number;
  /** Five planes (x, y, z, offset) that face right of p1→p0, p2→p1, p3→p2, p0→p3 and p0→p2. */
  readonly #sides: Float64Array;

  constructor(readonly index: number, graph: QuadGraph, reverse: boolean) {
    const quad = graph.quads[index];
    const [p0, p1, p2, p3] = this.corners = quad.corners;
    this.entry = reverse ? midpoint(p2, p3) : midpoint(p0, p1);
    this.exit = reverse ? midpoint(p0, p1) : midpoint(p2, p3);
    this.#across = reverse ? subtract(p2, p3) : subtract(p1, p0);
    this.centre = midpoint(this.entry, this.exit);
    this.middle = Vector.from(this.centre);
    const diagonal = subtract(p2, p0);
    this.normal = normalize(
      add(cross(diagonal, subtract(p1, p0)), cross(subtract(p3, p0), diagonal)),
    );
    this.forward = normalize(subtract(this.exit, this.entry), [0, 0, 1]);
    this.right = normalize(cross(this.normal, this.forward), [1, 0, 0]);
    this.width = (distance(p0, p1) + distance(p2, p3)) / 2;
    this.length = distance(this.entry, this.exit);
    this.steep = this.normal[1] < Math.cos(STEEP_ANGLE);
    this.otherDirection = quad.onlyIn === (reverse ? "forward" : "reverse");
    this.invisible = quad.invisible || this.otherDirection;
    this.aiIgnore = quad.aiIgnore || this.otherDirection;
    this.lowest = Math.min(p0[1], p1[1], p2[1], p3[1]);
    this.radius = Math.max(...quad.corners.map((corner) => distance(corner, this.centre))) +
      (this.steep ? STEEP_HEIGHTS.max : 0);

    const up = this.steep ? this.normal : UP;
    const heights = quad.corners.map((corner) => dot(corner, up));
    const testing = this.steep ? STEEP_HEIGHTS : graph.heightTesting;
    this.#up = Vector.from(up);
    this.#bottom = Math.min(...heights) + testing.min;
    this.#top = Math.max(...heights) + testing.max;
    this.#start = Vector.from(this.entry);
    this.#span = Vector.from(subtract(this.exit, this.entry));
    if (!this.steep) this.#span.y = 0;
    this.#spanLength = this.#span.length();
    this.#sides = Float64Array.from(
      [[p1, p0], [p2, p1], [p3, p2], [p0, p3], [p0, p2]].flatMap(([from, to]) => {
        const facing = cross(up, subtract(to, from));
        return [...facing, dot(facing, from)];
      }),
    );
  }

  /** A point of the entry edge. `lane` runs from -0.5 to 0.5, left to right when racing forwards. */
  entryAt(lane: number): Vec3 {
    return along(this.entry, this.#across, lane);
  }

  contains(point: Vector): boolean {
    const height = this.#up.dot(point);
    if (height < this.#bottom || height > this.#top) return false;
    return this.#side(4, point) > 0
      ? this.#side(0, point) >= 0 && this.#side(1, point) >= 0
      : this.#side(2, point) > 0 && this.#side(3, point) >= 0;
  }

  /** How far from the entry the centre line is nearest to `point`. */
  along(point: Vector): number {
    return this.#share(point) * this.#spanLength;
  }

  squaredDistanceToCentreLine(point: Vector): number {
    const start = this.#start;
    const span = this.#span;
    const share = this.#share(point);
    const x = point.x - start.x - span.x * share;
    const y = this.steep ? point.y - start.y - span.y * share : 0;
    const z = point.z - start.z - span.z * share;
    return x * x + y * y + z * z;
  }

  /** The distance from the centre line, positive to the right. */
  sideways(point: Vector): number {
    const start = this.#start;
    const span = this.#span;
    const up = this.#up;
    const side = (point.x - start.x) * (up.y * span.z - up.z * span.y) +
      (point.y - start.y) * (up.z * span.x - up.x * span.z) +
      (point.z - start.z) * (up.x * span.y - up.y * span.x);
    return (side < 0 ? -1 : 1) * Math.sqrt(this.squaredDistanceToCentreLine(point));
  }

  #share(point: Vector): number {
    const start = this.#start;
    const span = this.#span;
    const ahead = (point.x - start.x) * span.x + (point.y - start.y) * span.y +
      (point.z - start.z) * span.z;
    return ahead > 0 ? clamp(ahead / (this.#spanLength * this.#spanLength), 0, 1) : 0;
  }

  #side(side: number, point: Vector): number {
    const sides = this.#sides;
    const at = 4 * side;
    return sides[at] * point.x + sides[at + 1] * point.y + sides[at + 2] * point.z - sides[at + 3];
  }
}
