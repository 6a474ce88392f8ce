import assert from "node:assert/strict";
import { join } from "node:path";
import { assertNear } from "../support/assert-near.ts";
import { runCli } from "../support/cli.ts";
import { GAME, SHARED, sharedCsv, testWith } from "../support/needs.ts";

Deno.test("laps lists the time, lives and fuel of each lap", async () => {
  const { code, json } = await runCli("laps", "demo", "--laps", "2", "--fuel", "on", "--json");
  assert.equal(code, 0);
  const [first, second] = json.laps;
  assert.equal(json.laps.length, 2);
  assertNear(json.total, first.time + second.time, 1e-9, "total");
  for (const figure of ["traction", "turning", "fuel"]) assert.ok(second[figure] < first[figure]);
});

Deno.test("laps takes a compound by name, and prints a table for people", async () => {
  const { stdout } = await runCli("laps", "demo", "--laps", "1", "--compound", " Soft");
  assert.match(stdout, /Soft tyres, Game AI style\n\nLap +Time +Traction/);
});

Deno.test("laps refuses a compound that the tuning does not have", async () => {
  const { code, stderr } = await runCli("laps", "demo", "--compound", "123");
  assert.equal(code, 2);
  assert.match(stderr, /no compound "123"/);
});

testWith(
  ["game", "shared"],
  "laps without items gives the game's first lap of hacienda",
  async () => {
    const { json } = await runCli(
      ...["laps", "hacienda", "--game", GAME, "--laps", "1", "--compound", "10", "--no-items"],
      ...["--characteristics", join(SHARED, "samples/characteristics/2026-01.xml"), "--json"],
    );
    const [recorded] = sharedCsv("traces/laps/hacienda.csv");
    assertNear(json.laps[0].time, recorded.lap_time, 0.4, "time");
    assertNear(json.laps[0].traction, recorded.traction, 2, "traction");
    assertNear(json.laps[0].turning, recorded.turning, 2, "turning");
  },
);
