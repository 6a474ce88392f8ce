import assert from "node:assert/strict";
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { runCli, runTask, temporaryFolder } from "../support/cli.ts";
import { scene, writeYard } from "./yard.ts";

const SOFT = ["--compound", "2", "--stop-time", "10", "--at=-15,1,50"];

Deno.test("through deno task, a relative path means what it meant where it was typed", async () => {
  using here = temporaryFolder();
  await writeYard(here.join("île 赛道"));
  const { code, json } = await runTask(
    here.path,
    "place",
    "île 赛道",
    ...SOFT,
    "--out",
    "a b.xml",
    "--json",
  );
  assert.deepEqual([code, json.file], [0, here.join("a b.xml")]);
  assert.ok(existsSync(json.file));
});

Deno.test("a folder that is no track does not hide the installed track of its name", async () => {
  using here = temporaryFolder();
  await writeYard(here.join("game", "tracks", "yard"));
  mkdirSync(here.join("yard"));
  const { json } = await runTask(here.path, "info", "yard", "--game", "game", "--json");
  assert.equal(json.quads, 80);
});

Deno.test("a scene under another name is not taken for the track beside it", async () => {
  using folder = temporaryFolder();
  await writeYard(folder.path);
  writeFileSync(folder.join("other.xml"), scene());
  const { code, json } = await runCli("place", folder.join("other.xml"), ...SOFT, "--json");
  assert.deepEqual([code, json.file], [2, folder.join("other.xml")]);
});

Deno.test("a linked track has the link's name, and broken links beside it do no harm", async () => {
  using folder = temporaryFolder();
  await writeYard(folder.join("work"));
  mkdirSync(folder.join("tracks"));
  for (const [name, target] of [["mine", "../work"], ["loop", "loop"], ["gone", "nowhere"]]) {
    symlinkSync(target, folder.join("tracks", name));
  }
  const { json } = await runCli("check", folder.join("tracks"), "--json");
  assert.deepEqual(json.tracks.map(({ ident }) => ident), ["mine"]);
});
