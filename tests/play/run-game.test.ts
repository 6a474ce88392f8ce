import assert from "node:assert/strict";
import { demoTrackFiles } from "../../demo/demo-track.ts";
import { testWith } from "../support/needs.ts";
import { raceInStockGame } from "../support/stock-game.ts";

for (const reverse of [false, true]) {
  const direction = reverse ? "in reverse" : "forwards";
  testWith(["game", "program"], `the stock game races the demo ${direction}`, async () => {
    const { end, log } = await raceInStockGame(demoTrackFiles(), { reverse });
    assert.equal(end, "finished");
    assert.equal(log.laps, 2);
    assert.ok(log.crossings[2] - log.crossings[1] > 20, `${log.crossings}`);
  });
}
