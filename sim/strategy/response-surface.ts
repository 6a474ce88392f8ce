// Gaussian-process regression: a plane through a few measured laps, bent smoothly towards each.

// What is assumed before any lap is seen, on a logarithmic scale: the level may be anything, slopes
// are of the order of 1, and a lap lies within about 5% of the plane.
const PLANE_VARIANCE = 0.5;
const OFFSET_VARIANCE = 25;
const BEND_VARIANCE = 0.05 ** 2;

export type Point = readonly number[];

interface Observation {
  point: Point;
  /** The standard deviation of its values by chance. */
  noise: number;
}

export function inverse(matrix: readonly (readonly number[])[]): number[][] {
  const size = matrix.length;
  const rows = matrix.map((row, at) => [...row, ...row.map((_, column) => Number(column === at))]);
  // The matrix is positive definite, so no pivot is ever zero.
  for (const [pivot, pivotRow] of rows.entries()) {
    const scale = 1 / pivotRow[pivot];
    pivotRow.forEach((value, column) => pivotRow[column] = value * scale);
    for (const row of rows) {
      const factor = row[pivot];
      if (row !== pivotRow) pivotRow.forEach((value, column) => row[column] -= factor * value);
    }
  }
  return rows.map((row) => row.slice(size));
}

export function dot(a: readonly number[], b: readonly number[]): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
}

/** Points are scaled so that the surface bends over about one unit along each axis. */
export class ResponseSurface {
  readonly #points: Point[];
  readonly #inverse: number[][];

  constructor(observations: readonly Observation[]) {
    this.#points = observations.map(({ point }) => point);
    this.#inverse = inverse(
      observations.map(({ point, noise }, at) => {
        const row = this.likeness(point);
        return row.with(at, row[at] + noise ** 2);
      }),
    );
  }

  /** How much `point` has in common with each observation. */
  likeness(point: Point): number[] {
    return this.#points.map((other) => {
      let squared = 0;
      for (let axis = 0; axis < point.length; axis++) squared += (point[axis] - other[axis]) ** 2;
      return OFFSET_VARIANCE + PLANE_VARIANCE * dot(point, other) +
        BEND_VARIANCE * Math.exp(-squared / 2);
    });
  }

  /** Fits a positive quantity, on a logarithmic scale. The result takes a point's `likeness`. */
  fit(values: readonly number[]): (likeness: readonly number[]) => number {
    const weights = this.#weights(values);
    return (likeness) => Math.exp(dot(weights, likeness));
  }

  /** By what share each value would have been missed by a surface fitted without it. */
  misses(values: readonly number[]): number[] {
    return this.#weights(values).map((weight, at) => weight / this.#inverse[at][at]);
  }

  /** How unlikely each value is, given the others. Lower is a better account of them. */
  surprise(values: readonly number[]): number {
    return this.misses(values).reduce((sum, miss, at) => {
      const precision = this.#inverse[at][at];
      return sum + miss * miss * precision - Math.log(precision);
    }, 0);
  }

  #weights(values: readonly number[]): number[] {
    const logarithms = values.map((value) => Math.log(Math.max(value, 1e-6)));
    return this.#inverse.map((row) => dot(row, logarithms));
  }
}
