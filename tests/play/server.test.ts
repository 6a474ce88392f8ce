import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { DEFAULT_RACE_SETTINGS } from "../../formats/race-settings.ts";
import { startPitwall } from "../support/cli.ts";
import { yardEntries } from "../track/yard.ts";
import { standIn } from "./stand-in.ts";

async function post(server, { files = {}, headers, ...more } = {}) {
  const all = new Map([...await yardEntries(), ...Object.entries(files)]);
  const spec = { settings: DEFAULT_RACE_SETTINGS };
  const request = { spec, headless: true, ident: "yard", installed: false, paths: [...all.keys()] };
  const body = new FormData();
  body.append("request", JSON.stringify({ ...request, ...more }));
  for (const content of all.values()) body.append("bytes", new Blob([content]));
  return await fetch(`${server.url}api/play`, { method: "POST", body, headers });
}

async function lastNews(answer) {
  return JSON.parse((await (await answer).text()).trim().split("\n").at(-1));
}

Deno.test("a request chooses neither the program, nor its options, nor where files go", async () => {
  using game = standIn("");
  using other = standIn("");
  await using server = await startPitwall("--game", game.path);
  const foreign = await post(server, { headers: { Origin: "http://localhost:1" } });
  assert.deepEqual([foreign.status, existsSync(game.join("home"))], [403, false]);
  await foreign.body.cancel();
  const { error } = await lastNews(post(server, { files: { "../../out.txt": "x" } }));
  assert.match(error, /leads out of its folder/);
  assert.match((await lastNews(post(server, { installed: true }))).error, /not installed/);

  await lastNews(post(server, { program: other.join("bin/supertuxkart"), ident: "../a b; --x" }));
  assert.equal(existsSync(other.join("home")), false);
  assert.deepEqual(readdirSync(game.join("seen/data/tracks")), ["_._a b; --x"]);
  assert.ok(game.read("arguments").split("\n").includes("--track=_._a b; --x"));
});

Deno.test("when Pitwall is stopped, the game ends and its scratch folder goes", async () => {
  using game = standIn("sleep 600");
  await using server = await startPitwall("--game", game.path);
  const answer = await post(server);
  while (!existsSync(game.join("seen"))) await sleep(50);
  await server.stop();
  await answer.text().catch(() => {});
  assert.equal(existsSync(game.read("home")), false);
});
