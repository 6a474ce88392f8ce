import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { fingerprint } from "../../formats/installation.ts";
import { decodeText, encodeText } from "../../lib/encoding.ts";
import { ChangedOnDisk, listBackups, readBackup, saveInPlace } from "../../server/safe-save.ts";
import { temporaryFolder, writeFiles } from "../support/cli.ts";

function sceneOnDisk(folder) {
  writeFiles(folder.path, { "track/scene.xml": "old" });
  const [path, backups] = [folder.join("track/scene.xml"), folder.join("backups")];
  return {
    path,
    text: () => Deno.readTextFileSync(path),
    save: async (text, over) =>
      saveInPlace({
        path,
        backups,
        bytes: encodeText(text),
        expected: await fingerprint(encodeText(over)),
      }),
    backups: async () =>
      Promise.all(
        (await listBackups(backups, path)).map(async ({ id }) =>
          decodeText(await readBackup(backups, path, id))
        ),
      ),
  };
}

Deno.test("saving keeps the latest backups and the original, and the file's mode", async () => {
  using folder = temporaryFolder();
  const scene = sceneOnDisk(folder);
  Deno.chmodSync(scene.path, 0o640);
  for (let version = 1; version <= 25; version++) await scene.save(`v${version}`, scene.text());
  const backups = await scene.backups();
  assert.deepEqual([scene.text(), backups.length, backups[0], backups.at(-1)], [
    "v25",
    20,
    "v24",
    "old",
  ]);
  assert.equal(Deno.statSync(scene.path).mode & 0o777, 0o640);
});

Deno.test("of two saves over the same version, the second is refused", async () => {
  using folder = temporaryFolder();
  const scene = sceneOnDisk(folder);
  const outcomes = await Promise.allSettled([scene.save("one", "old"), scene.save("two", "old")]);
  const refused = outcomes.findIndex(({ reason }) => reason instanceof ChangedOnDisk);
  assert.equal(scene.text(), ["two", "one"][refused]);
});

Deno.test("a save interrupted at any step leaves the old file or the new", async () => {
  const steps = ["readFile", "stat", "mkdir", "writeFile", "open", "chmod", "rename"];
  const real = Object.fromEntries(steps.map((name) => [name, Deno[name]]));
  for (let failAt = 0, finished = false; !finished; failAt++) {
    using folder = temporaryFolder();
    const scene = sceneOnDisk(folder);
    let calls = 0;
    let atInterruption;
    for (const name of steps) {
      Deno[name] = async (path, ...rest) => {
        if (calls++ !== failAt) return await real[name](path, ...rest);
        if (name === "writeFile") await real.writeFile(path, rest[0].slice(0, 1));
        // What a power cut would leave, before any cleaning up.
        atInterruption = scene.text();
        throw new Error("interrupted");
      };
    }
    finished = await scene.save("new", "old").then(() => true, () => false);
    Object.assign(Deno, real);
    assert.equal(atInterruption ?? scene.text(), finished ? "new" : "old");
    assert.deepEqual(readdirSync(folder.join("track")), ["scene.xml"]);
    assert.ok((await scene.backups()).every((backup) => backup === "old"));
    assert.ok(!finished || failAt > steps.length);
  }
});

Deno.test("a save does not put a plain file in the place of a link", async () => {
  using folder = temporaryFolder();
  const [real, path] = [folder.join("real.xml"), folder.join("link.xml")];
  Deno.writeFileSync(real, encodeText("old"));
  Deno.symlinkSync(real, path);
  const expected = await fingerprint(encodeText("old"));
  const saving = saveInPlace({ path, bytes: encodeText("new"), expected, backups: folder.path });
  await assert.rejects(saving, /read-only/);
  assert.deepEqual([Deno.readLinkSync(path), Deno.readTextFileSync(real)], [real, "old"]);
});
