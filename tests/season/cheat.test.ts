import assert from "node:assert/strict";
import { checkSceneAlone } from "../../checks/track/check-texts.ts";
import { DEFAULT_RACE_SETTINGS } from "../../formats/race-settings.ts";
import { runCli } from "../support/cli.ts";
import { CHEAT } from "../support/race.ts";

Deno.test("a finding says so where the CHEAT tyre is allowed", () => {
  const found = (banCheat) =>
    checkSceneAlone({ file: "scene.xml", text: "<scene/>" }, {
      settings: { ...DEFAULT_RACE_SETTINGS, banCheat },
    }).findings.some(({ rule }) => rule === "cheat-allowed");
  assert.deepEqual([found(true), found(false)], [false, true]);
});

Deno.test("the plans show the CHEAT tyre where it is allowed", async () => {
  const { json } = await runCli("strategy", "demo", "--laps", "8", "--allow-cheat", "--json");
  assert.ok(json.strategies.some(({ stints }) => stints[0].compound === CHEAT));
  assert.match(json.notes.join(), /CHEAT tyre is allowed/);
  assert.doesNotMatch(json.notes.join(), /no Cheat changer/);
});
