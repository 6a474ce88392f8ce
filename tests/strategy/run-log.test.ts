import assert from "node:assert/strict";
import { readRunLog } from "../../formats/run-log.ts";
import { sharedText, testWith } from "../support/needs.ts";

const summary = (
  { driver, startCompound, laps },
) => [
  driver,
  laps.length,
  startCompound,
  ...laps.flatMap(({ change }) => change ? [change.compound] : []),
];

testWith(["shared"], "the real logs give their drivers, laps and stints", () => {
  const runs = (name) => readRunLog(sharedText(`samples/runs/${name}.tmerun`), name).map(summary);
  assert.deepEqual(runs("imola_63"), [["marisa", 63, 4, 3, 2, 4]]);
  assert.deepEqual(runs("palmexample"), [["gavroche", 66, 2, 3, 4, 2]]);
  assert.deepEqual(runs("rbr_south_light_soft"), [["kiki", 34, 2, 2, 2]]);
  assert.deepEqual(runs("rbr_south_two_players"), [["xue", 34, 2, 4], ["addon_kart_b", 34, 3, 3]]);
  assert.deepEqual(runs("snow_clean"), [["xue", 3, 2]]);
});

Deno.test("a log of 2026 may have spaces in names, the game's prefix, restarts and rewinds", () => {
  const lines = [
    "S Red 5 tux park 4",
    "L Red 5 park 9",
    "S Red 5 tux park 2",
    "L Red 5 park 31,5",
    "C Red 5 park 3 10",
    "l  Red 5 park 42.25 # slow",
    "L Red 5 park 42.25",
    "E Red 5 park",
    "L Red 5 park 30",
    "L Red 5 park 99",
  ];
  const expected = [{
    driver: "Red 5",
    track: "park",
    startCompound: 2,
    laps: [{ time: 31.5 }, { time: 42.25, change: { compound: 3, stopTime: 10 } }, { time: 30 }],
    repeats: 1,
  }];
  assert.deepEqual(readRunLog(lines.join("\r\n"), "a"), expected);
  const wholeLog = lines.map((line) => `[info   ] [RunRecord]: ${line}\n[warn   ] other: noise`);
  assert.deepEqual(readRunLog(wholeLog.join("\n"), "a"), expected);
});

Deno.test("a change logged with its stop time twice has an unknown compound", () => {
  const [{ laps }] = readRunLog("S tux park 2\nC tux park 10 10\nL tux park 40", "a");
  assert.deepEqual(laps[0].change, { compound: null, stopTime: 10 });
});

Deno.test("a broken log names its line", () => {
  assert.throws(
    () => readRunLog("S tux park 2\nL tux park fast", "a.tmerun"),
    /a\.tmerun:2: An L line needs/,
  );
  assert.throws(() => readRunLog("\nL tux park 30", "a.tmerun"), /a\.tmerun:2: There is no S line/);
  assert.throws(() => readRunLog("S tux park 2", "a.tmerun"), /no completed laps/);
});
