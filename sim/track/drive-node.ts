import type { Quad, QuadGraph } from "../../formats/track/track.ts";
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
  declare readonly index: number;
  /** As in the file: entry left, entry right, exit right and exit left when racing forwards. */
  declare readonly corners: Quad["corners"];
  /** The middle of the edge by which karts enter. */
  declare readonly entry: Vec3;
  declare readonly exit: Vec3;
  declare readonly centre: Vec3;
  /** The centre again, for code that runs every tick. Not to be changed. */
  declare readonly middle: Vector;
  declare readonly normal: Vec3;
  /** Of unit length, from entry to exit. */
  declare readonly forward: Vec3;
  declare readonly right: Vec3;
  declare readonly width: number;
  /** Of the centre line. */
  declare readonly length: number;
  declare readonly steep: boolean;
  /** It exists only when racing the other way. */
  declare readonly otherDirection: boolean;
  declare readonly invisible: boolean;
  declare readonly aiIgnore: boolean;
  declare readonly lowest: number;
  /** The first of each is the main road. */
  readonly successors: DriveNode[] = [];
  readonly predecessors: DriveNode[] = [];
  /** From the start line to the entry, by the longest way. */
  distance = 0;
  onMainLoop = false;

  /** Seen from above, every point on the quad is within this of its centre. */
  declare readonly radius: number;
  readonly #across: Vec3;
  /** The centre line, from above unless the quad is steep: its start, direction and length. */
  readonly #start: Vector;
  readonly #direction: Vector;
  readonly #spanLength: number = NaN;
  /** Heights are measured along this. */
  readonly #up: Vector;
  readonly #bottom: number = NaN;
  readonly #top: number = NaN;
  /** Five planes (x, y, z, offset) that face right of p1→p0, p2→p1, p3→p2, p0→p3 and p0→p2. */
  readonly #sides: Float64Array;

  constructor(index: number, graph: QuadGraph, reverse: boolean) {
    this.index = index;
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
    this.#direction = Vector.from(subtract(this.exit, this.entry));
    if (!this.steep) this.#direction.y = 0;
    this.#spanLength = this.#direction.length();
    this.#direction.normalize();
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
    const sides = this.#sides;
    const { x, y, z } = point;
    const at = sides[16] * x + sides[17] * y + sides[18] * z > sides[19] ? 0 : 8;
    const first = sides[at] * x + sides[at + 1] * y + sides[at + 2] * z - sides[at + 3];
    return (at === 0 ? first >= 0 : first > 0) &&
      sides[at + 4] * x + sides[at + 5] * y + sides[at + 6] * z >= sides[at + 7];
  }

  /** How far from the entry the centre line is nearest to `point`. */
  along(point: Vector): number {
    const start = this.#start;
    const direction = this.#direction;
    const ahead = (point.x - start.x) * direction.x + (point.y - start.y) * direction.y +
      (point.z - start.z) * direction.z;
    return ahead > 0 ? ahead < this.#spanLength ? ahead : this.#spanLength : 0;
  }

  squaredDistanceToCentreLine(point: Vector): number {
    const start = this.#start;
    const direction = this.#direction;
    const along = this.along(point);
    const x = point.x - start.x - direction.x * along;
    const y = this.steep ? point.y - start.y - direction.y * along : 0;
    const z = point.z - start.z - direction.z * along;
    return x * x + y * y + z * z;
  }

  /** The distance from the centre line, positive to the right. */
  sideways(point: Vector): number {
    const start = this.#start;
    const ahead = this.#direction;
    const up = this.#up;
    const side = (point.x - start.x) * (up.y * ahead.z - up.z * ahead.y) +
      (point.y - start.y) * (up.z * ahead.x - up.x * ahead.z) +
      (point.z - start.z) * (up.x * ahead.y - up.y * ahead.x);
    return (side < 0 ? -1 : 1) * Math.sqrt(this.squaredDistanceToCentreLine(point));
  }
}
