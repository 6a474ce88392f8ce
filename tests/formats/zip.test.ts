import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { zipSync } from "fflate";
import { findTrackFolder } from "../../formats/track/folder.ts";
import { LIMITS } from "../../lib/limits.ts";
import { readZip } from "../../lib/zip.ts";
import { Random } from "../../sim/random.ts";

const zipOf = (...names) =>
  zipSync(Object.fromEntries(names.map((name) => [name, Uint8Array.of(1)])));

async function trackIn(...names) {
  const { ident, files } = findTrackFolder(
    await readZip(zipOf(...names), "My track.zip"),
    "My track.zip",
  );
  return [ident, ...files.keys()];
}

Deno.test("a track is found at a zip's root, or wrapped, beside macOS clutter, with backslashes", async () => {
  assert.deepEqual(await trackIn("track.xml", "library/a/node.xml"), [
    "addon_My track",
    "track.xml",
    "library/a/node.xml",
  ]);
  assert.deepEqual(
    await trackIn(
      "v2\\île 赛道\\Track.XML",
      "v2\\île 赛道\\a.spm",
      "__MACOSX/track.xml",
      "v2/île 赛道/.DS_Store",
      "v2/read me.txt",
    ),
    ["addon_île 赛道", "Track.XML", "a.spm"],
  );
});

Deno.test("a zip that is no track, or holds several, says so", async () => {
  await assert.rejects(() => trackIn("kart.xml"), /My track\.zip: It has no track\.xml/);
  await assert.rejects(() => trackIn("a/track.xml", "b/track.xml"), /holds 2 tracks/);
  await assert.rejects(() => readZip(new Uint8Array(100), "a.zip"), /a\.zip: It is not a zip/);
});

Deno.test("a zip entry cannot leave its folder", async () => {
  for (const name of ["../a", "a/../../b", "a\\..\\..\\b", "/etc/a", "C:\\a"]) {
    await assert.rejects(() => readZip(zipOf("track.xml", name), "a.zip"), /points outside/, name);
  }
});

Deno.test("a zip that claims too much is refused before it is unpacked", async () => {
  const random = new Random(1);
  const noise = Uint8Array.from({ length: 1_100_000 }, () => random.below(256));
  const zip = zipSync({ "big.bin": noise }, { level: 1 });
  const directory = new DataView(zip.buffer).getUint32(zip.length - 6, true);
  new DataView(zip.buffer).setUint32(directory + 24, LIMITS.unpackedBytes + 1, true);
  await assert.rejects(() => readZip(zip, "a.zip"), /unpacks to more than 1000 MB/);
  const many = Array.from(
    { length: LIMITS.files + 1 },
    (_, index) => [`f${index}`, new Uint8Array()],
  );
  await assert.rejects(
    () => readZip(zipSync(Object.fromEntries(many), { level: 0 }), "a.zip"),
    /more than 20000 files/,
  );
});

Deno.test("a name in UTF-8 is read as such without its flag, as macOS and Info-ZIP write it", async () => {
  const zip = zipOf("île/赛道.spm");
  const view = new DataView(zip.buffer);
  view.setUint16(view.getUint32(zip.length - 6, true) + 8, 0);
  view.setUint16(6, 0);
  assert.deepEqual([...(await readZip(zip, "a.zip")).keys()], ["île/赛道.spm"]);
});

Deno.test("any files, stored or deflated, come out of a zip as they went in", async () => {
  const content = fc.tuple(fc.uint8Array(), fc.nat(2000))
    .map(([bytes, times]) => new Uint8Array(Buffer.concat(Array(times).fill(bytes))));
  const roundTrip = async (contents, level) => {
    const files = contents.map((bytes, at) => [`f${at}`, bytes]);
    assert.deepEqual(
      [...await readZip(zipSync(Object.fromEntries(files), { level }), "a.zip")],
      files,
    );
  };
  await fc.assert(fc.asyncProperty(fc.array(content), fc.constantFrom(0, 6), roundTrip), {
    seed: 1,
    numRuns: 30,
  });
});

Deno.test("a Zip64 file opens", async () => {
  const zip = Uint8Array.fromBase64(
    "UEsDBC0AAAAIAAAAIQDwcRrE//////////8BABQAYQEAEAAoAAAAAAAAAAYAAAAAAAAAq6ggDgAAUEsBAi0DLQAA" +
      "AAgAAAAhAPBxGsT//////////wEAFAAAAAAAAAAAAIABAAAAAGEBABAAKAAAAAAAAAAGAAAAAAAAAFBLBgYsAAAA" +
      "AAAAAC0ALQAAAAAAAAAAAAEAAAAAAAAAAQAAAAAAAABDAAAAAAAAADkAAAAAAAAAUEsGBwAAAAB8AAAAAAAAAAEA" +
      "AABQSwUGAAAAAAEAAQBDAAAAOQAAAAAA",
  );
  assert.deepEqual([...await readZip(zip, "a.zip")], [["a", new Uint8Array(40).fill(120)]]);
});

Deno.test("a name in the old DOS code page is read as such", async () => {
  const zip = zipOf("?le.spm").map((byte) => byte === 0x3f ? 0x8c : byte);
  assert.deepEqual([...(await readZip(zip, "a.zip")).keys()], ["île.spm"]);
});

Deno.test("a zip with any one bit flipped is refused, or gives the very same files", async () => {
  const files = {
    "track.xml": Buffer.from("<track name='a'/>".repeat(9)),
    "a.png": [Uint8Array.of(1, 2, 3), { level: 0 }],
  };
  const zip = zipSync(files);
  const whole = await readZip(zip, "a.zip");
  const named = new Set();
  for (let bit = 0; bit < 8 * zip.length; bit++) {
    const flipped = zip.with(bit >> 3, zip[bit >> 3] ^ 1 << bit % 8);
    await readZip(flipped, "a.zip").then(
      (read) => assert.deepEqual(read, whole, `bit ${bit}`),
      (error) => named.add(/entry "(.*)" is damaged/.exec(error.problem.message)?.[1]),
    );
  }
  assert.ok(named.has("track.xml") && named.has("a.png"));
});
