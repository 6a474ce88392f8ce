import assert from "node:assert/strict";
import { builtInTuningText } from "../../formats/tuning/built-in.ts";
import { runCli, temporaryFolder, writeFiles } from "../support/cli.ts";

const errorsOf = ({ json }) =>
  json.findings.filter(({ severity }) => severity === "error").map(({ rule, line }) =>
    `${rule}:${line}`
  );

Deno.test("no command gives figures for an input that check faults", async () => {
  using folder = temporaryFolder();
  writeFiles(folder.path, {
    "tuning.xml": builtInTuningText().replace(
      /(response-curve[^"]*"[^"]*?\d+:\s*\d+)\.(\d)/,
      "$1,$2",
    ),
    "rules.xml": '<item-policy-preset itempolicy="1 0 0 0 0 0 0 0 1,5 1 0 0"/>',
    "powerup.xml": "<powerup>\n<race-weight-list>\n<weights num-karts=",
  });
  const cases = [
    ["laps", "--characteristics", "tuning.xml"],
    ["strategy", "--policy", "rules.xml"],
    ["race", "--odds", "powerup.xml"],
  ];
  for (const [command, option, file] of cases) {
    const checked = await runCli("check", folder.join(file), "--json");
    const run = await runCli(command, "demo", "--laps", "1", option, folder.join(file), "--json");
    assert.deepEqual([checked.code, run.code, errorsOf(run)], [1, 1, errorsOf(checked)], file);
    assert.deepEqual(Object.keys(run.json), ["error", "findings"]);
  }
});

Deno.test("figures come with the finding that the installed mod has its rules off", async () => {
  using game = temporaryFolder();
  writeFiles(game.path, {
    "kart_characteristics.xml": builtInTuningText(),
    "stk_config.xml": "<config/>",
  });
  const { json } = await runCli("laps", "demo", "--laps", "1", "--game", game.path, "--json");
  assert.ok(json.findings.some(({ rule }) => rule === "game-switched-off"));
});

Deno.test("a misspelt powerup is not described as an item", async () => {
  const { code, stdout } = await runCli("policy", "1 0 100 0 0 1 0 0 1 1 0 1 ziper 1");
  assert.equal(code, 1);
  assert.match(stdout, /nothing is given/);
});
