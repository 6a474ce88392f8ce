import assert from "node:assert/strict";
import { formatGap, formatTime } from "../../lib/numbers.ts";

Deno.test("times show minutes and hours only when they have some, and round as a whole", () => {
  assert.deepEqual(
    [0, 8.2154, 59.9996, 62.4, 600, 3605].map((seconds) => formatTime(seconds)),
    ["0.000", "8.215", "1:00.000", "1:02.400", "10:00.000", "1:00:05.000"],
  );
  assert.equal(formatTime(60.2, 0), "1:00");
});

Deno.test("a gap has a sign, and one that rounds to nothing is not negative", () => {
  assert.deepEqual([0.42, -63.1, -0.001].map((gap) => formatGap(gap)), [
    "+0.42",
    "−1:03.10",
    "+0.00",
  ]);
});
