import assert from "node:assert/strict";
import * as chart from "../../components/rules/dry-run/chart.ts";
import { raceClock } from "../../lib/numbers.ts";

const lap = (endTime, position) => ({ endTime, position });
const RUN = {
  duration: 70,
  results: [
    { index: 1, laps: [lap(32, 2), lap(60, 1)], gaps: [2, 0] },
    { index: 0, laps: [lap(30, 1)], gaps: [0] },
  ],
  incidents: [
    { type: "pace-car", phase: "gathering", time: 30 },
    { type: "fire", time: 31 },
    { type: "pace-car", phase: "release", time: 32 },
    { type: "pace-car", phase: "racing", time: 35 },
    { type: "pace-car", phase: "gathering", time: 60 },
  ],
};

Deno.test("a place on the lap chart and a moment of the race lead to each other", () => {
  const times = chart.leaderLapTimes(RUN);
  assert.deepEqual(times, [0, 30, 60]);
  assert.deepEqual([-2, 15, 45, 99].map((time) => chart.lapsAt(times, time)), [0, 0.5, 1.5, 2]);
  assert.deepEqual([-1, 1.5, 3].map((laps) => chart.valueAt(times, laps)), [0, 45, 60]);
  assert.deepEqual([9, 45, 64].map(raceClock), ["0:09", "0:45", "1:04"]);
});

Deno.test("a kart's line starts on its grid slot, and a pace car lasts until its next phase", () => {
  assert.deepEqual(chart.traceOf(RUN.results[0], "position"), [2, 2, 1]);
  assert.deepEqual(chart.paceCarSpans(RUN).map(({ from, to }) => [from, to]), [[30, 32], [32, 35], [
    60,
    70,
  ]]);
});
