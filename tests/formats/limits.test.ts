import assert from "node:assert/strict";
import { readFileSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { readLinkFragment } from "../../event/link.ts";
import { loadMesh } from "../../formats/track/models.ts";
import { scanXml } from "../../formats/xml/scan.ts";
import { LIMITS } from "../../lib/limits.ts";
import { LINK_PREFIX } from "../../lib/stored.ts";
import { readZip, writeZip } from "../../lib/zip.ts";
import { runCli, temporaryFolder, writeFiles } from "../support/cli.ts";
import { REPO } from "../support/needs.ts";
import { loadYard, scene, writeYard } from "../track/yard.ts";

/** A zip of one entry, whose unpacked size is stated as `stated`. */
async function zipStating(name, stated, size) {
  const zip = await writeZip(new Map([[name, new Uint8Array(size)]]));
  const view = new DataView(zip.buffer);
  view.setUint32(22, stated, true);
  view.setUint32(view.getUint32(zip.length - 6, true) + 24, stated, true);
  return zip;
}

Deno.test("a zip entry that is larger or smaller than it states is refused, and not cut to size", async () => {
  for (const stated of [0, 10, 99_999, 100_001]) {
    const zip = await zipStating("scene.xml", stated, 100_000);
    await assert.rejects(
      () => readZip(zip, "a.zip"),
      /"scene.xml" is damaged/,
    );
  }
});

Deno.test("a file in a zip is held to the limit of its kind before it is unpacked", async () => {
  const read = (name, limit) => async () => readZip(await zipStating(name, limit + 1, 1), "a.zip");
  await assert.rejects(read("scene.XML", LIMITS.xmlCharacters), /a.zip\/scene.XML: .* than 32 MB/);
  await assert.rejects(read("a.spm", LIMITS.meshBytes), /a.zip\/a.spm: .* than 200 MB/);
});

Deno.test("a small .b3dz cannot unpack to a huge mesh", async () => {
  const packed = await writeZip(new Map([["a.b3d", new Uint8Array(2_000_000)]]));
  await assert.rejects(() => loadMesh(packed, "a.b3dz"), /a.b3dz: It unpacks to more than/);
});

Deno.test("a file of a track on disk is refused by its size, unread", async () => {
  using folder = temporaryFolder();
  await writeYard(folder.path);
  truncateSync(folder.join("scene.xml"), 2 ** 30);
  const { code, json } = await runCli("info", folder.path, "--json");
  assert.deepEqual([code, json.file], [2, "scene.xml"]);
  assert.match(json.message, /larger than 32 MB/);
});

Deno.test("a large library placed many times is refused", async () => {
  const loading = loadYard({
    "scene.xml": scene(Array(1000).fill('<library name="a"/>')),
    "library/a/node.xml": `<scene><a b="${" ".repeat(LIMITS.placedCharacters / 999)}"/></scene>`,
  });
  await assert.rejects(loading, /add up to more than 32 MB/);
});

Deno.test("too many attributes and too long a link are refused", () => {
  const tag = `<a ${'b="" '.repeat(LIMITS.xmlAttributes + 1)}/>`;
  assert.throws(() => scanXml(tag, "a.xml"), /a.xml:1: It has more than 2000000 attributes/);
  const link = LINK_PREFIX + "a".repeat(LIMITS.linkCharacters);
  assert.throws(() => readLinkFragment(link), /longer than 500000 characters/);
});

Deno.test("check lists a limited number of one rule's findings, and counts the rest", async () => {
  using folder = temporaryFolder();
  const items = Array(LIMITS.listedFindings + 5).fill("<tyre-changer/>");
  writeFiles(folder.path, { "scene.xml": scene(items) });
  const { code, json } = await runCli("check", folder.join("scene.xml"), "--json");
  const listed = json.findings.filter(({ rule }) => rule === "item-misspelt");
  assert.deepEqual([code, listed.length], [1, LIMITS.listedFindings]);
  assert.ok(json.leftOut.includes("5 more findings of item-misspelt."));
});

Deno.test("the manual states the figure of every limit", () => {
  const [, table] = readFileSync(join(REPO, "docs/files.md"), "utf8").split("## Limits");
  for (const [name, limit] of Object.entries(LIMITS)) {
    const figure = limit % 2 ** 20 === 0 ? `${limit / 2 ** 20} MB` : limit.toLocaleString("en-US");
    assert.match(table, new RegExp(` ${figure}(?!,?\\d)`), name);
  }
});
