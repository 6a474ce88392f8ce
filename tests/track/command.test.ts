import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { builtInTuningText } from "../../formats/tuning/built-in.ts";
import { writeZip } from "../../lib/zip.ts";
import { runCli, temporaryFolder, writeFiles } from "../support/cli.ts";
import { changer, scene, writeYard, yardEntries } from "./yard.ts";

const SOFT = ["--compound", "2", "--stop-time", "10"];

Deno.test("info lists the overlay's items and then the scene's, with where they land", async () => {
  using game = temporaryFolder();
  await writeYard(game.join("tracks", "yard"), {
    "scene.xml": scene(['<banana x="1" y="2" z="30"/>', '<item ctf="y"/>']),
  });
  writeFileSync(
    game.join("track_overlay_database.xml"),
    `<overlay><yard>${changer([-15, 1, 50])}</yard></overlay>`,
  );
  const { code, json } = await runCli("info", "yard", "--game", game.path, "--json");
  assert.deepEqual([code, json.ident, json.lapLength, json.quads], [0, "yard", 800, 80]);
  const shown = json.items.map(({ origin: _, line: __, landed, ...item }) => ({
    ...item,
    landed: landed.map((part) => Math.round(part) + 0),
  }));
  assert.deepEqual(shown, [
    {
      kind: "tyre-change",
      position: [-15, 1, 50],
      landed: [-15, 0, 50],
      compound: 2,
      stopTime: 10,
    },
    { kind: "banana", position: [1, 2, 30], landed: [1, 0, 30] },
  ]);
});

Deno.test("place adds one line in the file's own encoding, or with --out leaves the track alone", async () => {
  using folder = temporaryFolder();
  const utf16 = (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le");
  const track = await writeYard(folder.join("my yard é"), {
    "scene.xml": new Uint8Array(utf16(scene())),
  });
  const expected = utf16(scene().replace("</scene>", `  ${changer([-15, 0.3, 50])}\n</scene>`));
  const { json } = await runCli(
    "place",
    track,
    ...SOFT,
    "--at=-15,0.3,50",
    "--out",
    folder.join("new.xml"),
    "--json",
  );
  assert.deepEqual(
    json.added.map(({ position, compound, stopTime }) => [position, compound, stopTime]),
    [[[-15, 0.3, 50], 2, 10]],
  );
  assert.deepEqual(readFileSync(folder.join("new.xml")), expected);
  assert.deepEqual(readFileSync(join(track, "scene.xml")), utf16(scene()));
  assert.equal((await runCli("place", track, ...SOFT, "--at=-15,0.3,50")).code, 0);
  assert.deepEqual(readFileSync(join(track, "scene.xml")), expected);
});

Deno.test("place leaves the track as it is when the item would be wrong", async () => {
  using folder = temporaryFolder();
  const track = await writeYard(folder.join("yard"));
  const buried = await runCli("place", track, ...SOFT, "--at=-15,-2,50", "--json");
  assert.deepEqual([buried.code, buried.json.added, buried.json.findings[0].rule], [
    1,
    [],
    "item-no-ground",
  ]);
  const fraction = await runCli(
    "place",
    track,
    "--compound",
    "2",
    "--stop-time",
    "2.5",
    "--at=-15,1,50",
  );
  assert.equal(fraction.code, 2);
  assert.match(fraction.stderr, /whole number/);
  assert.equal(readFileSync(join(track, "scene.xml"), "utf8"), scene());
});

Deno.test("place names the broken file that keeps it from knowing the ground", async () => {
  using folder = temporaryFolder();
  const track = await writeYard(folder.join("yard"), { "main.spm": "SP" });
  for (const args of [[...SOFT, "--at=-15,1,50"], ["--auto"]]) {
    assert.match((await runCli("place", track, ...args)).stdout, /main\.spm: .*cut short/);
  }
});

Deno.test("check on a folder tells which tracks and zips have pits and problems", async () => {
  using folder = temporaryFolder();
  await writeYard(folder.join("good"), { "scene.xml": scene([changer([-15, 0.3, 50])]) });
  await writeYard(folder.join("crashing"), {
    "scene.xml": scene([changer([-15, 0.3, 50], "soft")]),
  });
  writeFileSync(folder.join("bare.zip"), await writeZip(await yardEntries()));
  writeFileSync(folder.join("junk.zip"), "no zip");
  const { code, json, stderr } = await runCli("check", folder.path, "--json");
  assert.equal(code, 1);
  assert.deepEqual(json.tracks.map(({ ident, pits, errors }) => [ident, pits, errors]), [
    ["addon_bare", 0, 0],
    ["crashing", 1, 1],
    ["good", 1, 0],
    ["junk.zip", 0, 1],
  ]);
  const { rule, file, line } = json.findings[0];
  assert.deepEqual([rule, file, line], ["pit-compound", folder.join("crashing", "scene.xml"), 3]);
  assert.match(stderr, /good \(3 of 4\)/);
});

Deno.test("check knows each kind of file, also when its root is broken", async () => {
  using folder = temporaryFolder();
  const files = [
    ["a.xml", `${scene()}<banana x="1" y="1" z="1"/>`, "xml-after-root"],
    ["track_overlay_database.xml", "", "xml-wrong-root"],
    ["b.xml", "<characteristics/>", "tuning-no-base"],
    ["c.xml", '<preset itempolicy="normal"/>', "policy-file-ignored"],
    ["powerup.xml", "<powerups/>", "xml-wrong-root"],
  ];
  for (const [name, text, rule] of files) {
    writeFileSync(folder.join(name), text);
    const { code, json } = await runCli("check", folder.join(name), "--json");
    assert.deepEqual([code, json.findings[0].rule], [1, rule], name);
  }
  assert.equal((await runCli("check", folder.join("missing.xml"))).code, 2);
});

Deno.test("check tells when the installed mod's settings turn pits or fuel off", async () => {
  using game = temporaryFolder();
  await writeYard(game.join("tracks", "yard"), { "scene.xml": scene([changer([-15, 1, 50])]) });
  const switchedOff = async (tuning, rules, ...options) => {
    writeFileSync(game.join("kart_characteristics.xml"), tuning);
    writeFileSync(game.join("stk_config.xml"), `<config>\n${rules}</config>`);
    const { json } = await runCli("check", "yard", "--game", game.path, "--json", ...options);
    return json.findings.filter(({ rule }) => rule === "game-switched-off")
      .map(({ line, message }) => `${line}: ${message}`).join();
  };
  const mod = builtInTuningText();
  const noWear = '<tme-rules enable-tyre-changers="true" enable-tyre-degradation="false"/>';
  assert.match(await switchedOff(mod, ""), /^1: Without <tme-rules/);
  assert.match(await switchedOff(mod, noWear, "--fuel", "on"), /^2: .*fuel never burns/);
  assert.equal(await switchedOff(mod, noWear), "");
  const stock = '<characteristics><characteristic name="base"/></characteristics>';
  assert.equal(await switchedOff(stock, ""), "");
});

Deno.test("place overwrites nothing but a scene, and saves no scene that is cut off", async () => {
  using folder = temporaryFolder();
  const others = {
    "a.zip": "PK",
    "track.xml": "<track/>",
    "db.xml": "<overlay/>",
    "notes.txt": "mine",
  };
  writeFiles(folder.path, {
    ...others,
    "cut/track.xml": "<track/>",
    "cut/scene.xml": '<scene>\n<banana x="1"/>\n<ban',
  });
  const place = (track, ...more) =>
    runCli("place", track, "--at=-14,1,20", "--compound", "2", "--stop-time", "5", ...more);
  for (const out of [...Object.keys(others).map((name) => folder.join(name)), "/dev/null"]) {
    const { code, stderr } = await place("demo", "--out", out);
    assert.deepEqual([code, /not a scene/.test(stderr)], [2, true], out);
  }
  for (const [name, text] of Object.entries(others)) {
    assert.equal(Deno.readTextFileSync(folder.join(name)), text);
  }
  assert.match((await place(folder.join("cut"))).stderr, /scene\.xml:3: The file is cut off/);
});
