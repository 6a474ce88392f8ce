import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { GENERATED_FILES, LANE_FILE } from "../../lane/names.ts";
import { runCliAt, temporaryFolder, writeFiles } from "../support/cli.ts";
import { changer, scene, wall, writeYard, yardFiles } from "../track/yard.ts";

function contentsOf(folder) {
  return Object.fromEntries(
    readdirSync(folder).map((name) => [name, Deno.readFileSync(join(folder, name))]),
  );
}

/** A user with a home of their own, and the yard in it. */
async function yardOwner(files) {
  const home = temporaryFolder();
  const track = await writeYard(home.join("yard"), {
    "track.xml": '<track name="Yard" version="7"/>',
    ...files,
  });
  return { ...home, track, run: (...args) => runCliAt(home.path, "--json", ...args) };
}

Deno.test("lane --auto builds one lane however often it runs, and --remove restores every byte", async () => {
  const utf16 = new Uint8Array(
    new Uint16Array([..."\uFEFF" + scene()].map((c) => c.charCodeAt(0))).buffer,
  );
  using user = await yardOwner({ "scene.xml": utf16, "materials.xml": null });
  const original = contentsOf(user.track);
  const { code, json } = await user.run("lane", user.track, "--auto");
  assert.equal(code, 0);
  assert.deepEqual(json.added.map(({ compound }) => compound), [2, 3, 4, 123]);
  const texts = ["track.xml", "scene.xml", "quads.xml", "graph.xml", "materials.xml", LANE_FILE];
  assert.deepEqual(
    json.files,
    [...texts, ...GENERATED_FILES].map((name) => join(user.track, name)),
  );
  const { findings } = (await user.run("check", user.track)).json;
  assert.deepEqual(findings.filter(({ severity }) => severity === "error"), []);
  assert.deepEqual((await user.run("lane", user.track, "--auto")).json.files, []);
  await user.run("lane", user.track, "--remove");
  assert.deepEqual(contentsOf(user.track), original);
  assert.deepEqual((await user.run("reapply", user.track)).json.added, []);
});

Deno.test("--out makes a whole copy, and never writes over anything else", async () => {
  using user = await yardOwner();
  const original = contentsOf(user.track);
  writeFiles(user.join("other"), { "scene.xml": "mine" });
  for (const out of [user.join("other"), join(user.track, "copy")]) {
    assert.notEqual((await user.run("lane", user.track, "--auto", "--out", out)).code, 0);
  }
  assert.deepEqual(readdirSync(user.join("other")), ["scene.xml"]);
  assert.equal((await user.run("lane", user.track, "--auto", "--out", user.join("copy"))).code, 0);
  assert.deepEqual(contentsOf(user.track), original);
  const copy = contentsOf(user.join("copy"));
  assert.deepEqual(copy["main.spm"], original["main.spm"]);

  const { json } = await user.run("reapply", user.track, "--from", user.join("copy"));
  assert.deepEqual([json.added.length, json.findings], [4, []]);
  assert.deepEqual(contentsOf(user.track), copy);
});

Deno.test("reapply brings back what was last saved after an update has replaced the whole folder", async () => {
  using user = await yardOwner();
  cpSync(user.track, user.join("export"), { recursive: true });
  const update = () => {
    rmSync(user.track, { recursive: true });
    cpSync(user.join("export"), user.track, { recursive: true });
  };
  assert.match((await user.run("reapply", user.track)).json.message, /--from/);
  await user.run("lane", user.track, "--auto");
  await user.run("place", user.track, "--at=110,0.3,120", "--compound", "3", "--stop-time", "9");
  for (let round = 0; round < 2; round++) {
    update();
    const { code, json } = await user.run("reapply", user.track);
    assert.deepEqual([code, json.added.length], [0, 5]);
    assert.ok(GENERATED_FILES.every((name) => existsSync(join(user.track, name))));
  }
});

Deno.test("reapply takes the pits of an earlier scene, and exits with 1 if one has no ground", async () => {
  using user = await yardOwner();
  writeFiles(user.path, {
    "old.xml": scene([changer([-10, 0.3, 30]), changer([-90, 0.3, 30], 3)]),
  });
  const { code, json } = await user.run("reapply", user.track, "--from", user.join("old.xml"));
  assert.deepEqual([code, json.added.length, json.findings.length], [1, 2, 1]);
});

Deno.test("check names a wall that has since been built across the lane", async () => {
  using user = await yardOwner();
  const [x, , z] = (await user.run("lane", user.track, "--auto")).json.added[1].position;
  const { folder } = yardFiles({}, { "": [wall(x - 4, z, x + 4, z), wall(x, z - 4, x, z + 4)] });
  writeFiles(user.track, { "main.spm": await folder.read("main.spm") });
  const { findings } = (await user.run("check", user.track)).json;
  assert.ok(findings.some(({ rule }) => rule === "lane-blocked"));
});

Deno.test("check names a lane description that it cannot read, alone or in a folder", async () => {
  using user = await yardOwner();
  await user.run("lane", user.track, "--auto");
  writeFiles(user.track, { [LANE_FILE]: '{ "version": 1 }' });
  for (const path of [user.track, dirname(user.track)]) {
    const { code, json } = await user.run("check", path);
    const found = json.findings.filter(({ rule }) => rule === "lane-unreadable");
    assert.deepEqual([code, found.map(({ file }) => basename(file))], [0, [LANE_FILE]]);
  }
});
