import * as fc from "fast-check";
import { curveAt } from "../../formats/tuning/curve.ts";
import { CurveReader } from "../../sim/kart/curve-reader.ts";
import { assertNear } from "../support/assert-near.ts";

const halves = fc.integer({ min: -4, max: 24 }).map((count) => count / 2);
const curves = fc.array(fc.tuple(fc.integer({ min: 0, max: 10 }), halves), { maxLength: 6 })
  .map((points) => points.sort(([a], [b]) => a - b));

Deno.test("a reader that keeps its place gives what a fresh look at the curve gives", () => {
  const agrees = fc.property(curves, fc.array(halves), (curve, places) => {
    const reader = new CurveReader(curve);
    for (const x of places) assertNear(reader.at(x), curveAt(curve, x), 1e-12);
  });
  fc.assert(agrees, { seed: 1, numRuns: 500 });
});
