import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { oddsFile, row, table } from "../odds/samples.ts";
import { runCli, temporaryFolder } from "../support/cli.ts";
import { ENDURANCE, policyFile } from "./samples.ts";

Deno.test("policy converts an old string and lists its sections and laps", async () => {
  const old = "/itempolicy 1 0 0010000001 1 0 0 0 1 1 0 1 zipper 1";
  const { code, json } = await runCli("policy", old, "--laps", "3", "--json");
  assert.deepEqual([code, json.string, json.layout], [
    0,
    "1 0 10000001 0 1 0 0 0 1 1 0 1 zipper 1",
    "D",
  ]);
  assert.deepEqual(json.sections.map(({ rules }) => rules), [["lump", "noBoxes"]]);
  assert.deepEqual(json.laps.map(({ lap, held }) => [lap, held.count]), [[1, 3], [2, 3], [3, 3]]);
});

Deno.test("policy reads a file however it was saved, and tells it in words", async () => {
  using folder = temporaryFolder();
  const utf16 = Buffer.from(`\uFEFF${policyFile(ENDURANCE).replaceAll("\n", "\r\n")}`, "utf16le");
  Deno.writeFileSync(folder.join("cup.xml"), utf16);
  const { code, stdout } = await runCli("policy", folder.join("cup.xml"), "--laps", "25");
  assert.equal(code, 0);
  assert.match(stdout, /^Laps 10–19: 1 zipper each lap; double tyre wear\.$/m);
});

Deno.test("policy exits with 1 for a crash, and with 2 for what it cannot read", async () => {
  const crashing = await runCli("policy", "1 0 0 0 0 0 0 0 1 1 0 1 zipper 0", "--json");
  assert.deepEqual([crashing.code, crashing.json.findings[0].rule], [1, "policy-weightless-pool"]);
  const missing = await runCli("policy", "rules/lost.xml");
  assert.equal(missing.code, 2);
  assert.match(missing.stderr, /lost\.xml: There is no such file/);
});

Deno.test("policy asks how a string from the port numbers its bits", async () => {
  const port = "1 0 1000000000000 0 0 0 0 1 cake 1";
  const unsure = await runCli("policy", port);
  assert.equal(unsure.code, 1);
  assert.match(unsure.stdout, /--port-bits/);
  const { code, json } = await runCli("policy", port, "--port-bits", "port", "--json");
  assert.deepEqual([code, json.layout, json.sections[0].rules], [0, "K", ["boxOverride"]]);
});

Deno.test("check knows policy files, even with a wrong root, and powerup.xml", async () => {
  using folder = temporaryFolder();
  const files = {
    "policy-old-layout": policyFile("1 0 0000000000 0 0 0 0 1 1 0 0"),
    "policy-file-ignored": '<policy itempolicy="tt"/>',
    "odds-row-weights": oddsFile([table(1, row(0, 0))]),
  };
  for (const [rule, text] of Object.entries(files)) {
    Deno.writeTextFileSync(folder.join("file.xml"), text);
    const { code, json } = await runCli("check", folder.join("file.xml"), "--json");
    assert.deepEqual([code, json.findings.map((finding) => finding.rule)], [1, [rule]]);
  }
});

Deno.test("policy takes a string that was typed without quotes", async () => {
  const string = "1 0 10000001 0 1 0 0 0 1 1 0 1 zipper 1";
  const { code, json } = await runCli("policy", ...string.split(" "), "--json");
  assert.deepEqual([code, json.string], [0, string]);
});

Deno.test("policy finds an error in a broken string, and says what the game does", async () => {
  const { code, json } = await runCli("policy", "2 0 0 0 0 0 0 0 1 1 0 0", "--json");
  assert.deepEqual([code, json.findings[0].rule], [1, "policy-too-few-tokens"]);
  assert.match(json.findings[0].message, /ends before the start lap of section 2\. The game exits/);
  assert.equal((await runCli("policy", "cup")).code, 2);
});

Deno.test("policy takes a line of chat for a command, and not for a path", async () => {
  const { code, json } = await runCli("policy", "Kiki: /itempolicy normal", "--json");
  assert.deepEqual([code, json.string], [0, "1 0 0 0 0 0 0 0 1 1 0 0"]);
});

Deno.test("check says that the game ignores a file holding only the string", async () => {
  using folder = temporaryFolder();
  Deno.writeTextFileSync(folder.join("cup.xml"), `/itempolicy ${ENDURANCE}\r\n`);
  const { code, json } = await runCli("check", folder.join("cup.xml"), "--json");
  const found = json.findings.map(({ rule, fix }) => [rule, fix]);
  assert.deepEqual([code, found], [1, [["policy-file-ignored", "Rewrite the file"]]]);
});

Deno.test("policy does not take an empty file for normal rules", async () => {
  using folder = temporaryFolder();
  Deno.writeTextFileSync(folder.join("cup.xml"), "");
  const { code, json } = await runCli("policy", folder.join("cup.xml"), "--json");
  assert.deepEqual([code, json.message], [2, "It is empty."]);
});
