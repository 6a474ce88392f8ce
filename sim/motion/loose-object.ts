// A crate, a barrel or a ball that karts knock away: a rigid box or sphere that tumbles over the
// track's fixed triangles. Loose objects pass through each other and through what follows curves.
import type { Instance, Looseness } from "../../formats/track/track.ts";
import { clamp, length2 } from "../../lib/maths.ts";
import { type Matrix, matrixFromAxes, transformPoint } from "../../lib/matrix.ts";
import { along, midpoint, scale, UP, type Vec3 } from "../../lib/vec3.ts";
import { TICK, toTicks } from "../tick.ts";
import type { Course } from "../track/course.ts";
import { Frame, scaleOf } from "../track/frame.ts";
import { gapToTriangle, rayDistance, TRIANGLE_SIZE } from "../track/triangle.ts";
import { Vector } from "../vector.ts";
import { NearbyTriangles } from "./nearby-triangles.ts";

/** The game multiplies an object's friction and restitution by the track's. */
const TRACK = { friction: 0.5, restitution: 0.8 };
/** It loses half of its spin each second. */
const SPIN_KEPT = 0.5 ** TICK;
/** It goes to sleep once it has been slower than this for so long. */
const REST = { speed: 0.25, ticks: toTicks(0.5) };
/** Thinner objects are thickened to this, so that the ground can hold them. */
const LEAST_HALF_SIZE = 0.03;
/** It may rest this far in the ground, so that it stays in touch. */
const SINK = 0.01;
const CORNERS = 8;

const point = new Vector();
const arm = new Vector();
const normal = new Vector();
const turn = new Vector();
const slip = new Vector();

export class LooseObject {
  readonly course: Course;
  readonly instance: Instance;
  readonly looseness: Looseness;
  /** Its origin is the object's middle. */
  readonly frame = new Frame();
  readonly velocity = new Vector();
  /** In rad/s about this axis. */
  readonly spin = new Vector();
  /** Of a ball round it. */
  readonly radius: number;
  /** Those that lie on it, and fall when it goes. */
  readonly load: LooseObject[] = [];
  /** Until it goes to sleep. 0 while it is asleep. */
  wakefulTicks = 0;

  readonly #half: Vector;
  readonly #isBall: boolean;
  /** An upright barrel or cone: round to a kart, though it tumbles as a box. */
  readonly #isRound: boolean;
  /** For each kilogram, and the same about every axis. */
  readonly #inertia: number;
  readonly #middle: Vec3;
  #nearby: NearbyTriangles | undefined;

  constructor(course: Course, instance: Instance, looseness: Looseness) {
    this.course = course;
    this.instance = instance;
    this.looseness = looseness;
    const { min, max } = instance.levels[0].model.bounds;
    const [x, y, z] = scaleOf(instance.matrix)
      .map((size, axis) => Math.max(size * (max[axis] - min[axis]) / 2, LEAST_HALF_SIZE));
    this.#isBall = instance.collision!.shape === "sphere";
    this.#isRound = instance.collision!.shape.endsWith("Y");
    const longest = Math.max(x, y, z);
    this.#half = this.#isBall ? new Vector(longest, longest, longest) : new Vector(x, y, z);
    this.radius = this.#isBall ? longest : this.#half.length();
    this.#inertia = (this.#isBall ? 2 / 5 : 2 / 9) * this.radius ** 2;
    this.#middle = midpoint(min, max);
    this.#goHome();
  }

  /** From the model's frame to the world's. */
  get matrix(): Matrix {
    const { x, y, z, origin } = this.frame;
    const size = scaleOf(this.instance.matrix);
    const at = (place: Vec3): Matrix =>
      matrixFromAxes(x.toVec3(), y.toVec3(), z.toVec3(), place, size);
    return at(transformPoint(at(origin.toVec3()), scale(this.#middle, -1)));
  }

  /** From its middle to its top. */
  get #rise(): number {
    const { frame: { x, y, z } } = this;
    const half = this.#half;
    if (this.#isBall) return this.radius;
    return Math.abs(x.y) * half.x + Math.abs(y.y) * half.y + Math.abs(z.y) * half.z;
  }

  /** Sets it down on the ground or on one of `lower`, where the game has dropped it by "Go". */
  settle(lower: readonly LooseObject[]): void {
    const { origin } = this.frame;
    const top = along(origin.toVec3(), UP, this.#rise);
    let level = this.course.castRay(top, scale(UP, -1))?.position[1] ?? origin.y - this.#rise;
    let support;
    for (const other of lower) {
      const otherTop = other.frame.origin.y + other.#rise;
      point.set(origin.x, other.frame.origin.y, origin.z);
      if (other.#isBall || otherTop <= level || other.gapTo(point, normal) > 0) continue;
      level = otherTop;
      support = other;
    }
    support?.load.push(this);
    origin.y = level + this.#rise;
  }

  /** How far a point is outside it. `nearest` becomes its nearest point to that. */
  gapTo(from: Vector, nearest: Vector): number {
    const { frame } = this;
    const half = this.#half;
    const { x, y, z } = frame.toLocal(nearest.copy(from));
    if (this.#isBall) nearest.scale(Math.min(this.radius / nearest.length(), 1));
    else if (this.#isRound) {
      const share = Math.min(half.x / length2(x, z), 1);
      nearest.set(x * share, clamp(y, -half.y, half.y), z * share);
    } else {
      nearest.set(clamp(x, -half.x, half.x), clamp(y, -half.y, half.y), clamp(z, -half.z, half.z));
    }
    const inside = nearest.x === x && nearest.y === y && nearest.z === z;
    const gap = frame.toWorld(nearest).distanceTo(from);
    return inside ? 0 : gap;
  }

  /** Of its part at a point of the world. */
  velocityAt(place: Vector, velocity: Vector): Vector {
    arm.setDifference(place, this.frame.origin);
    return velocity.setCross(this.spin, arm).addScaled(this.velocity, 1);
  }

  /** The speed that an impulse of 1 N·s at `place` along `direction` gives it there. */
  yieldAt(place: Vector, direction: Vector): number {
    turn.setCross(arm.setDifference(place, this.frame.origin), direction);
    return (1 + turn.dot(turn) / this.#inertia) / this.looseness.mass;
  }

  push(place: Vector, direction: Vector, impulse: number): void {
    const gain = impulse / this.looseness.mass;
    turn.setCross(arm.setDifference(place, this.frame.origin), direction);
    this.velocity.addScaled(direction, gain);
    this.spin.addScaled(turn, gain / this.#inertia);
  }

  wake(): void {
    this.wakefulTicks = REST.ticks;
  }

  /** One tick, while it is awake. */
  step(): void {
    const { course, frame: { origin, x, y, z }, velocity, spin } = this;
    velocity.y -= course.track.info.gravity * TICK;
    spin.scale(SPIN_KEPT);
    this.#meetGround();
    origin.addScaled(velocity, TICK);
    x.addScaled(turn.setCross(spin, x), TICK).normalize();
    y.addScaled(turn.setCross(spin, y), TICK).flatten(x).normalize();
    z.addScaled(turn.setCross(spin, z), TICK).flatten(x).flatten(y).normalize();
    if (velocity.length() + spin.length() * this.radius > REST.speed) this.wake();
    else if (--this.wakefulTicks === 0) this.#halt();
    if (origin.y < this.looseness.resetBelow) this.#goHome();
    else if (!(origin.y > course.collision.tree.bottom - this.radius)) this.wakefulTicks = 0;
  }

  #goHome(): void {
    const { matrix } = this.instance;
    this.frame.setMatrix(matrix).origin.setVec3(transformPoint(matrix, this.#middle));
    this.#halt();
  }

  #halt(): void {
    this.velocity.set(0, 0, 0);
    this.spin.set(0, 0, 0);
  }

  /** A box meets the track with its corners, and with the largest ball that fits inside it. */
  #meetGround(): void {
    const { course: { collision, kartLayers }, frame, frame: { origin } } = this;
    const half = this.#half;
    const core = Math.min(half.x, half.y, half.z);
    const nearby = this.#nearby ??= new NearbyTriangles(collision, kartLayers);
    nearby.gather(origin, this.radius);
    for (let index = 0; index < nearby.count; index++) {
      const triangle = nearby.triangles[index];
      const at = triangle * TRIANGLE_SIZE;
      if (collision.distanceToPlane(triangle, origin) >= this.radius) continue;
      for (let corner = 0; corner < CORNERS && !this.#isBall; corner++) {
        point.set(corner & 1 ? half.x : -half.x, corner & 2 ? half.y : -half.y, half.z);
        if (corner & 4) point.z = -half.z;
        arm.setDifference(frame.toWorld(point), origin);
        if (!(rayDistance(collision.corners, at, origin, arm) < 1)) continue;
        if (collision.normalOf(triangle, normal).dot(arm) > 0) normal.scale(-1);
        this.#rebound(collision.distanceToPlane(triangle, point));
      }
      const gap = gapToTriangle(collision.corners, at, origin, normal);
      if (!(gap < core && gap > 0)) continue;
      point.setDifference(origin, normal);
      normal.scale(1 / gap);
      this.#rebound(core - gap);
    }
  }

  /** Off the ground at `point`, along `normal`. */
  #rebound(depth: number): void {
    const { friction, restitution } = this.looseness;
    const closing = -this.velocityAt(point, slip).dot(normal);
    if (closing > 0) {
      const impulse = (1 + restitution * TRACK.restitution) * closing / this.yieldAt(point, normal);
      const sliding = slip.flatten(normal).length();
      const stopping = sliding / this.yieldAt(point, slip.normalize());
      this.push(point, normal, impulse);
      this.push(point, slip, -Math.min(stopping, friction * TRACK.friction * impulse));
    }
    this.frame.origin.addScaled(normal, Math.max(depth - SINK, 0));
  }
}
