import { length3 } from "../lib/maths.ts";
import type { Vec3 } from "../lib/vec3.ts";

/** A point or direction that is changed in place, so that a step allocates nothing. */
export class Vector {
  // Starting as doubles keeps the engine from changing the fields' representation later.
  x = NaN;
  y = NaN;
  z = NaN;

  constructor(x = 0, y = 0, z = 0) {
    this.set(x, y, z);
  }

  static from(point: Vec3): Vector {
    return new Vector(point[0], point[1], point[2]);
  }

  toVec3(): Vec3 {
    return [this.x, this.y, this.z];
  }

  set(x: number, y: number, z: number): this {
    this.x = x;
    this.y = y;
    this.z = z;
    return this;
  }

  setVec3(point: Vec3): this {
    return this.set(point[0], point[1], point[2]);
  }

  copy(other: Vector): this {
    return this.set(other.x, other.y, other.z);
  }

  addScaled(other: Vector, factor: number): this {
    return this.set(
      this.x + other.x * factor,
      this.y + other.y * factor,
      this.z + other.z * factor,
    );
  }

  scale(factor: number): this {
    return this.set(this.x * factor, this.y * factor, this.z * factor);
  }

  /** Becomes `a - b`. */
  setDifference(a: Vector, b: Vector): this {
    return this.set(a.x - b.x, a.y - b.y, a.z - b.z);
  }

  /** Becomes `a × b`. In the game's frame, up × forward points to the right. */
  setCross(a: Vector, b: Vector): this {
    return this.set(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
  }

  /** Moves `share` of the way to `target`. */
  mix(target: Vector, share: number): this {
    return this.scale(1 - share).addScaled(target, share);
  }

  /** Removes the part along a unit `normal`. */
  flatten(normal: Vector): this {
    return this.addScaled(normal, -this.dot(normal));
  }

  /** The zero vector stays as it is. */
  normalize(): this {
    const size = this.length();
    return size > 0 ? this.scale(1 / size) : this;
  }

  dot(other: Vector): number {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  length(): number {
    return length3(this.x, this.y, this.z);
  }

  distanceTo(other: Vector): number {
    return length3(this.x - other.x, this.y - other.y, this.z - other.z);
  }
}
