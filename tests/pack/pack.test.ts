import assert from "node:assert/strict";
import { installNote } from "../../event/install-note.ts";
import { readLinkFragment, writeLinkFragment } from "../../event/link.ts";
import { isPack, packFiles, readPack, trackFolder } from "../../event/pack.ts";
import { readRaceSettings, writeRaceSettings } from "../../formats/race-settings.ts";
import { decodeText, encodeText } from "../../lib/encoding.ts";
import { readZip } from "../../lib/zip.ts";
import { ENDURANCE } from "../policy/samples.ts";
import { fixture, PACK, SETTINGS, SHARED_RULES } from "./samples.ts";

const LINK = decodeText(fixture("link-v1.txt")).trim();

Deno.test("a link and a pack of version 1 still open", async () => {
  assert.deepEqual(readLinkFragment(LINK), SHARED_RULES);
  assert.deepEqual(readPack(await readZip(fixture("pack-v1.zip"), "cup.zip"), "cup.zip"), PACK);
});

Deno.test("a link survives the full stop after it, and says so when it is cut short", () => {
  assert.deepEqual(readLinkFragment(`${writeLinkFragment(SHARED_RULES)}).`), SHARED_RULES);
  for (const cut of [1, 2, 3, 4]) {
    assert.throws(() => readLinkFragment(LINK.slice(0, -cut)), /cut short/);
  }
});

Deno.test("a pack is laid out as the game's folders, and opens after being zipped again", () => {
  const files = packFiles(PACK);
  assert.deepEqual([...files.keys()], [
    "config-TME/rules/cup.xml",
    "data/track_overlay_database.xml",
    "addons/tracks/ring/scene.xml",
    "pitwall-event.json",
  ]);
  const nested = new Map([...files].map(([path, bytes]) => [`Cup/${path}`, bytes]));
  assert.deepEqual([isPack(nested), readPack(nested, "cup.zip")], [true, PACK]);
  assert.equal(trackFolder({ source: "installed", ident: "hacienda" }), "data/tracks/hacienda/");
  assert.equal(trackFolder({ source: "dropped", ident: "addon_a/b" }), "addons/tracks/a_b/");
});

Deno.test("a pack of a later version, or without its policy, is refused with the reason", () => {
  const later = packFiles(PACK).set("pitwall-event.json", encodeText('{"version":3}'));
  assert.throws(() => readPack(later, "cup.zip"), /cup\.zip.*another version of Pitwall/);
  const lacking = packFiles(PACK);
  lacking.delete("config-TME/rules/cup.xml");
  assert.throws(() => readPack(lacking, "cup.zip"), /has no config-TME\/rules\/cup\.xml/);
});

Deno.test("race settings come back from their text, and bad ones name the field", () => {
  assert.deepEqual(readRaceSettings(JSON.stringify({ version: 1, ...SETTINGS })), SETTINGS);
  assert.deepEqual(readRaceSettings(writeRaceSettings(SETTINGS)), SETTINGS);
  assert.throws(() => readRaceSettings(writeRaceSettings({ ...SETTINGS, laps: 0 })), /laps/);
});

Deno.test("the note says where each file goes and what to type", () => {
  const note = installNote(PACK, SHARED_RULES.policy, 4);
  const wanted = ["/itempolicypreset cup\r\n", `/itempolicy ${ENDURANCE}\r\n`, "2 1 -1 0; 1"];
  for (const text of [...wanted, "addons/tracks/ring/", "data/track_overlay_database.xml"]) {
    assert.ok(note.includes(text), text);
  }
});

Deno.test("a link and a pack of version 2 still open", async () => {
  const link = readLinkFragment(decodeText(fixture("link-v2.txt")).trim());
  assert.deepEqual(link, {
    ...SHARED_RULES,
    policyFile: "cup.xml",
    track: { source: "installed", ident: "addon_ring", name: "The Ring" },
    missing: ["the tuning"],
  });
  const pack = readPack(await readZip(fixture("pack-v2.zip"), "cup.zip"), "cup.zip");
  assert.deepEqual([pack.tracks.map(({ name }) => name), pack.season, pack.fingerprints], [
    ["The Ring", "Hill"],
    "{}",
    { "data/powerup.xml": "00" },
  ]);
});
