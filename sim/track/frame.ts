import type { Matrix } from "../../lib/matrix.ts";
import { length3 } from "../../lib/maths.ts";
import type { Vec3 } from "../../lib/vec3.ts";
import { Vector } from "../vector.ts";

/** Where a rigid thing is, and how it is turned. Its methods change the vector that they get. */
export class Frame {
  readonly origin = new Vector();
  readonly x = new Vector(1, 0, 0);
  readonly y = new Vector(0, 1, 0);
  readonly z = new Vector(0, 0, 1);

  /** Leaves out the matrix's scale. */
  setMatrix(matrix: Matrix): this {
    this.x.set(matrix[0], matrix[1], matrix[2]).normalize();
    this.y.set(matrix[4], matrix[5], matrix[6]).normalize();
    this.z.set(matrix[8], matrix[9], matrix[10]).normalize();
    this.origin.set(matrix[12], matrix[13], matrix[14]);
    return this;
  }

  toLocal(point: Vector): Vector {
    point.addScaled(this.origin, -1);
    return point.set(point.dot(this.x), point.dot(this.y), point.dot(this.z));
  }

  toWorld(point: Vector): Vector {
    const { x, y, z } = point;
    return point.copy(this.origin).addScaled(this.x, x).addScaled(this.y, y).addScaled(this.z, z);
  }
}

export function scaleOf(matrix: Matrix): Vec3 {
  const size = (at: number): number => length3(matrix[at], matrix[at + 1], matrix[at + 2]);
  return [size(0), size(4), size(8)];
}
