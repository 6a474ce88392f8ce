import assert from "node:assert/strict";
import * as fc from "fast-check";
import { curveAt } from "../../formats/tuning/curve.ts";
import { CurveReader } from "../../sim/kart/curve-reader.ts";

const halves = fc.integer({ min: -4, max: 24 }).map((count) => count / 2);
const curves = fc.array(fc.tuple(fc.integer({ min: 0, max: 10 }), halves), { maxLength: 6 })
  .map((points) => points.sort(([a], [b]) => a - b));

Deno.test("a reader that keeps its place gives exactly what a fresh look at the curve gives", () => {
  const reader = new CurveReader();
  const agrees = fc.property(curves, fc.array(halves), (curve, places) => {
    for (const x of places) assert.equal(reader.at(curve, x), curveAt(curve, x));
  });
  fc.assert(agrees, { seed: 1, numRuns: 500 });
});
