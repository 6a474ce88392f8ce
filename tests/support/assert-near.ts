import assert from "node:assert/strict";

export function assertNear(actual, expected, tolerance, what = "value") {
  const message = `${what}: ${actual} is not within ${tolerance} of ${expected}`;
  assert.ok(Math.abs(actual - expected) <= tolerance, message);
}
