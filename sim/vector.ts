import type { Vec3 } from "../lib/vec3.ts";

/**
 * What a fractional field of a kart starts at. A plain 0 is kept as an integer, and the first
 * fraction then has the engine compile everything that reads the object again.
 */
export const ZERO = -0;

/**
 * A point or direction that is changed in place, so that a step allocates nothing. The busiest
 * methods are spelt out, because the engine inlines only so much into one function.
 */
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
    this.x = other.x;
    this.y = other.y;
    this.z = other.z;
    return this;
  }

  addScaled(other: Vector, factor: number): this {
    this.x += other.x * factor;
    this.y += other.y * factor;
    this.z += other.z * factor;
    return this;
  }

  scale(factor: number): this {
    this.x *= factor;
    this.y *= factor;
    this.z *= factor;
    return this;
  }

  /** Becomes `a - b`. */
  setDifference(a: Vector, b: Vector): this {
    this.x = a.x - b.x;
    this.y = a.y - b.y;
    this.z = a.z - b.z;
    return this;
  }

  /** Becomes `a × b`. In the game's frame, up × forward points to the right. */
  setCross({ x, y, z }: Vector, { x: bx, y: by, z: bz }: Vector): this {
    this.x = y * bz - z * by;
    this.y = z * bx - x * bz;
    this.z = x * by - y * bx;
    return this;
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
    const { x, y, z } = this;
    const size = Math.sqrt(x * x + y * y + z * z);
    return size > 0 ? this.scale(1 / size) : this;
  }

  dot(other: Vector): number {
    return this.x * other.x + this.y * other.y + this.z * other.z;
  }

  length(): number {
    const { x, y, z } = this;
    return Math.sqrt(x * x + y * y + z * z);
  }

  distanceTo(other: Vector): number {
    const x = this.x - other.x, y = this.y - other.y, z = this.z - other.z;
    return Math.sqrt(x * x + y * y + z * z);
  }
}

/** A ball of space that is known to be free of something, so that a kart in it need not look. */
export class Clearing {
  #x = NaN;
  #y = NaN;
  #z = NaN;
  #squaredRadius = NaN;

  set({ x, y, z }: Vector, radius: number): void {
    this.#x = x;
    this.#y = y;
    this.#z = z;
    this.#squaredRadius = radius > 0 ? radius * radius : 0;
  }

  forget(): void {
    this.#squaredRadius = 0;
  }

  holds(point: Vector): boolean {
    const x = point.x - this.#x, y = point.y - this.#y, z = point.z - this.#z;
    return x * x + y * y + z * z < this.#squaredRadius;
  }
}
