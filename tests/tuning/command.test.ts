import assert from "node:assert/strict";
import { builtInTuningText } from "../../formats/tuning/built-in.ts";
import { runCli, temporaryFolder } from "../support/cli.ts";
import { packedTuning } from "./support.ts";

Deno.test("tyres prints the generation and each compound's unpacked curves", async () => {
  using folder = temporaryFolder();
  Deno.writeTextFileSync(
    folder.join("t.xml"),
    `\uFEFF${packedTuning().text.replaceAll("\n", "\r\n")}`,
  );
  const { code, json } = await runCli("tyres", folder.join("t.xml"), "--json");
  assert.deepEqual([code, json.generation, json.compounds.length], [0, "2026-01", 10]);
  const { id, name, curves } = json.compounds[1];
  assert.deepEqual([id, name], [2, "SOFT"]);
  assert.deepEqual(curves.topspeed, [[0, 0.4], [50, 0.45], [60, 0.75], [80, 0.87], [90, 1.05], [
    100,
    1.2,
  ]]);
});

Deno.test("tyres refuses a file without tyres, and check locates a doubled space", async () => {
  using folder = temporaryFolder();
  Deno.writeTextFileSync(
    folder.join("stock.xml"),
    builtInTuningText().replaceAll("<tyres", "<rims"),
  );
  Deno.writeTextFileSync(folder.join("t.xml"), builtInTuningText().replace('"1360 ', '"1360  '));
  const refused = await runCli("tyres", folder.join("stock.xml"));
  assert.equal(refused.code, 2);
  assert.match(refused.stderr, /stock game/);
  const { code, json } = await runCli("check", folder.join("t.xml"), "--json");
  assert.deepEqual([code, json.findings[0].rule, json.findings[0].line], [
    1,
    "tuning-empty-item",
    11,
  ]);
});
