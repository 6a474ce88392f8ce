import { radians } from "./maths.ts";
import type { Vec3 } from "./vec3.ts";

/** An affine 4 × 4 matrix for column vectors, stored column by column as WebGL does. */
export type Matrix = readonly number[];

export const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export function matrixFromAxes(x: Vec3, y: Vec3, z: Vec3, origin: Vec3, scale: Vec3): Matrix {
  const column = (
    axis: Vec3,
    by: number,
  ): number[] => [axis[0] * by, axis[1] * by, axis[2] * by, 0];
  return column(x, scale[0]).concat(column(y, scale[1]), column(z, scale[2]), origin, 1);
}

/** Scales, turns about X, then Y, then Z by `degrees`, and moves to `position`. */
export function placement(position: Vec3, degrees: Vec3, scale: Vec3): Matrix {
  const [sinX, sinY, sinZ] = degrees.map((angle) => Math.sin(radians(angle)));
  const [cosX, cosY, cosZ] = degrees.map((angle) => Math.cos(radians(angle)));
  return matrixFromAxes(
    [cosZ * cosY, sinZ * cosY, -sinY],
    [cosZ * sinY * sinX - sinZ * cosX, sinZ * sinY * sinX + cosZ * cosX, cosY * sinX],
    [cosZ * sinY * cosX + sinZ * sinX, sinZ * sinY * cosX - cosZ * sinX, cosY * cosX],
    position,
    scale,
  );
}

export function multiplyMatrices(parent: Matrix, child: Matrix): Matrix {
  return child.map((_, at) => {
    const row = at % 4;
    const column = at - row;
    return parent[row] * child[column] + parent[row + 4] * child[column + 1] +
      parent[row + 8] * child[column + 2] + parent[row + 12] * child[column + 3];
  });
}

export function transformPoint(matrix: Matrix, [x, y, z]: Vec3): Vec3 {
  return [
    matrix[0] * x + matrix[4] * y + matrix[8] * z + matrix[12],
    matrix[1] * x + matrix[5] * y + matrix[9] * z + matrix[13],
    matrix[2] * x + matrix[6] * y + matrix[10] * z + matrix[14],
  ];
}
