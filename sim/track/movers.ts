// Solid objects that follow curves. Nothing here changes in a race: it is all a matter of time.
import { type Bounds, boundsAround } from "../../formats/mesh/mesh.ts";
import { durationOf, matrixAt } from "../../formats/track/animation.ts";
import type { Animation, Instance, Track } from "../../formats/track/track.ts";
import { placement, transformPoint } from "../../lib/matrix.ts";
import { length, midpoint, scale, subtract, type Vec3 } from "../../lib/vec3.ts";
import { Vector } from "../vector.ts";
import { CollisionMesh } from "./collision.ts";
import type { Course } from "./course.ts";
import { Frame, scaleOf } from "./frame.ts";
import { gapToTriangle, TRIANGLE_SIZE } from "./triangle.ts";

const NONE: Vec3 = [0, 0, 0];
/** An object's path is known by its place at these intervals, or at longer ones if it is long. */
const PATH = { seconds: 1 / 30, mostPlaces: 3000 };

const low = new Vector();
const high = new Vector();
const local = new Vector();

export class Mover {
  /** It never leaves this box. */
  readonly range: Bounds;
  /** Of a ball round it, in its own frame. */
  readonly centre: Vector;
  readonly radius: number;
  readonly #half: Vec3;
  readonly #solid: Instance;
  #mesh: CollisionMesh | undefined;
  #path: Frame[] | undefined;

  constructor(readonly instance: Instance, readonly animation: Animation) {
    const { min, max } = instance.levels[0].model.bounds;
    const size = placement(NONE, NONE, scaleOf(instance.matrix));
    // The game does not scale an exact shape that moves, and shifts it by the model's middle.
    const matrix = instance.collision!.shape === "exact"
      ? placement(transformPoint(size, midpoint(min, max)), NONE, [1, 1, 1])
      : size;
    const [from, to] = [min, max].map((corner) => transformPoint(matrix, corner));
    this.#solid = { ...instance, animation: undefined, matrix };
    this.#half = scale(subtract(to, from), 0.5);
    this.centre = Vector.from(midpoint(from, to));
    this.radius = length(this.#half);
    this.range = grown(rangeOf(animation), this.centre.length() + this.radius);
  }

  /** Its triangles, in its own frame. */
  get mesh(): CollisionMesh {
    return this.#mesh ??= new CollisionMesh([this.#solid], this.instance.id);
  }

  frameAt(seconds: number, frame = new Frame()): Frame {
    return frame.setMatrix(matrixAt(this.animation, seconds));
  }

  canReach({ x, y, z }: Vector, reach: number): boolean {
    const { min, max } = this.range;
    return x > min[0] - reach && x < max[0] + reach && z > min[2] - reach && z < max[2] + reach &&
      y > min[1] - reach && y < max[1] + reach;
  }

  /** At least this far from a point, when it is at `frame`. */
  gapTo(point: Vector, frame: Frame): number {
    return frame.toWorld(local.copy(this.centre)).distanceTo(point) - this.radius;
  }

  /** Calls `visit` with each of `mesh`'s triangles that may be within `reach` of a point. */
  search(point: Vector, reach: number, frame: Frame, visit: (triangle: number) => void): void {
    const { x, y, z } = frame.toLocal(local.copy(point));
    low.set(x - reach, y - reach, z - reach);
    this.mesh.tree.searchBox(low, high.set(x + reach, y + reach, z + reach), { visit });
  }

  touches(point: Vector, reach: number, frame: Frame): boolean {
    if (this.gapTo(point, frame) > reach) return false;
    const at = frame.toLocal(new Vector().copy(point));
    const isWithin = (part: number, axis: number): boolean => Math.abs(part) < this.#half[axis];
    const fromCentre = subtract(at.toVec3(), this.centre.toVec3());
    let found = this.instance.collision!.shape !== "exact" && fromCentre.every(isWithin);
    this.search(point, reach, frame, (triangle) => {
      found ||= gapToTriangle(this.mesh.corners, triangle * TRIANGLE_SIZE, at, local) < reach;
    });
    return found;
  }

  /** Whether it comes within `reach` of a point while its slowest curve runs once. */
  passes(point: Vector, reach: number): boolean {
    if (!this.canReach(point, reach)) return false;
    const duration = durationOf(this.animation);
    const steps = Math.min(Math.ceil(duration / PATH.seconds), PATH.mostPlaces) || 1;
    this.#path ??= Array.from(
      { length: steps + 1 },
      (_, at) => this.frameAt(duration * at / steps),
    );
    return this.#path.some((frame) => this.touches(point, reach, frame));
  }
}

function grown({ min, max }: Bounds, by: number): Bounds {
  return { min: subtract(min, [by, by, by]), max: subtract(max, [-by, -by, -by]) };
}

function cornersOf({ min, max }: Bounds): Vec3[] {
  return [min[0], max[0]].flatMap((x) =>
    [min[1], max[1]].flatMap((y) => [min[2], max[2]].map((z): Vec3 => [x, y, z]))
  );
}

/** A box in the world round every place of what lies within `arm` of an animation's origin. */
function rangeOf({ parent, offset, rest, curves }: Animation, arm = 0): Bounds {
  const extreme = (first: number, pick: (a: number, b: number) => number): Vec3 => {
    const [x, y, z] = [first, first + 1, first + 2].map((channel) => {
      const curve = curves.findLast((one) => one.channel === channel);
      // A Bézier curve stays between its points and its handles.
      const values = curve?.keys.flatMap(({ value, before, after }) =>
        curve.interpolation === "bezier" ? [value, before, after] : [value]
      );
      return values?.reduce((a, b) => pick(a, b)) ?? rest[channel];
    });
    return [x, y, z];
  };
  const stretch = Math.max(...[...extreme(6, Math.min), ...extreme(6, Math.max)].map(Math.abs));
  const own = grown({ min: extreme(0, Math.min), max: extreme(0, Math.max) }, arm * stretch);
  const corners = cornersOf(own).map((corner) => transformPoint(offset, corner));
  return parent ? rangeOf(parent, Math.max(...corners.map(length))) : boundsAround(corners);
}

export function existsIn({ reverse }: Course, { onlyIn }: Instance): boolean {
  return onlyIn === null || (onlyIn === "reverse") === reverse;
}

const movers = new WeakMap<readonly Instance[], Mover[]>();

/** Those of both directions. */
export function moversOf({ instances }: Track): Mover[] {
  const found = movers.get(instances) ??
    instances.flatMap((instance) =>
      instance.collision && instance.animation ? new Mover(instance, instance.animation) : []
    );
  movers.set(instances, found);
  return found;
}

/** A kart, as a ball over the ground. */
const KART = { height: 0.6, radius: 0.55 };

export interface Crossing {
  instance: Instance;
  position: Vec3;
}

/** The first of some places on the ground at which a moving object would hit a kart. */
export function firstCrossing(track: Track, places: readonly Vec3[]): Crossing | undefined {
  const all = moversOf(track);
  for (const position of all.length > 0 ? places : []) {
    const point = Vector.from(position);
    point.y += KART.height;
    const mover = all.find((one) => one.passes(point, KART.radius));
    if (mover) return { instance: mover.instance, position };
  }
}
