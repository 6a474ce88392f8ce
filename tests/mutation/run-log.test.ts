import assert from "node:assert/strict";
import { readRunLog } from "../../formats/run-log.ts";
import { decodeText } from "../../lib/encoding.ts";
import { mutationTest } from "../support/mutation.ts";

const SAMPLES = [
  "# two karts\nS tux park 2\nS kiki park 3\nM tux park 1 3.5\nL tux park 30.5\nC kiki park 4 8\nL kiki park 41\nE tux park\nL tux park 31",
  "[RunRecord]: S Red 5 tux park 2\n[RunRecord]: L Red 5 park 30.5\nother\n[RunRecord]: L Red 5 park 31",
];

mutationTest("the run log reader", () => SAMPLES, (bytes) => {
  const laps = readRunLog(decodeText(bytes), "run.tmerun").flatMap((run) => run.laps);
  assert.ok(laps.every(({ time }) => time >= 0 && time < Infinity));
});
