export type CurvePoint = readonly [x: number, y: number];

/** Points in order of x. A repeated x makes a step. */
export type Curve = readonly CurvePoint[];

/** Straight between points and flat beyond the ends. At a step the earlier point counts. */
export function curveAt(curve: Curve, x: number): number {
  if (curve.length === 0) return 0;
  if (x <= curve[0][0]) return curve[0][1];
  for (let index = 1; index < curve.length; index++) {
    const right = curve[index];
    if (x > right[0]) continue;
    const left = curve[index - 1];
    return left[1] + (x - left[0]) * (right[1] - left[1]) / (right[0] - left[0]);
  }
  return curve[curve.length - 1][1];
}
