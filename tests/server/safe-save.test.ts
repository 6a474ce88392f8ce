import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { fingerprint } from "../../formats/installation.ts";
import { decodeText, encodeText } from "../../lib/encoding.ts";
import { ChangedOnDisk, listBackups, readBackup, saveFiles } from "../../server/safe-save.ts";
import { temporaryFolder, writeFiles } from "../support/cli.ts";

async function replacing(path, over, text) {
  return {
    path,
    bytes: text && encodeText(text),
    expected: over && await fingerprint(encodeText(over)),
  };
}

/** Until it is disposed of, `before` runs ahead of each rename onto `path`. */
function beforeRename(path, before) {
  const { rename } = Deno;
  Deno.rename = async (from, to) => (to === path && before(), await rename(from, to));
  return { [Symbol.dispose]: () => Deno.rename = rename };
}

function fail() {
  throw new Error("The disk is full");
}

function sceneOnDisk(folder) {
  writeFiles(folder.path, { "track/scene.xml": "old" });
  const [path, backups] = [folder.join("track/scene.xml"), folder.join("backups")];
  return {
    path,
    text: () => Deno.readTextFileSync(path),
    save: async (text, over) => saveFiles([await replacing(path, over, text)], backups),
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
  const kept = readdirSync(folder.join("backups"), { recursive: true }).filter((name) =>
    /\d\.xml$/.test(name)
  );
  for (const path of [scene.path, ...kept.map((name) => folder.join("backups", name))]) {
    assert.equal(Deno.statSync(path).mode & 0o777, 0o640, path);
  }

  using _ = beforeRename(scene.path, fail);
  for (let tries = 0; tries < 19; tries++) await assert.rejects(scene.save("lost", "v25"), /full/);
  assert.deepEqual(await scene.backups(), backups);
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
  const saving = saveFiles([await replacing(path, "old", "new")], folder.path);
  await assert.rejects(saving, /read-only/);
  assert.deepEqual([Deno.readLinkSync(path), Deno.readTextFileSync(real)], [real, "old"]);
});

Deno.test("what another program writes between the check and the rename is in a backup", async () => {
  using folder = temporaryFolder();
  const scene = sceneOnDisk(folder);
  using _ = beforeRename(scene.path, () => Deno.writeTextFileSync(scene.path, "theirs"));
  await scene.save("mine", "old");
  assert.deepEqual([scene.text(), await scene.backups()], ["mine", ["theirs", "old"]]);
});

Deno.test("files that are changed, made and deleted together are so all or none", async () => {
  using folder = temporaryFolder();
  writeFiles(folder.path, { "t/changed": "old", "t/deleted": "old", "t/last": "old" });
  const plan = await Promise.all(
    [["changed", "old", "new"], ["made", null, "new"], ["deleted", "old", null], [
      "last",
      "old",
      "new",
    ]]
      .map(([name, over, text]) => replacing(folder.join("t", name), over, text)),
  );
  const state = () =>
    readdirSync(folder.join("t")).sort().map((name) =>
      `${name} ${Deno.readTextFileSync(folder.join("t", name))}`
    );
  {
    using _ = beforeRename(folder.join("t/last"), fail);
    await assert.rejects(saveFiles(plan, folder.join("backups")), /full/);
  }
  assert.deepEqual(state(), ["changed old", "deleted old", "last old"]);
  await saveFiles(plan, folder.join("backups"));
  assert.deepEqual(state(), ["changed new", "last new", "made new"]);
});

Deno.test("a save clears away the temporary file of one that was killed", async () => {
  using folder = temporaryFolder();
  const scene = sceneOnDisk(folder);
  const left = folder.join(`track/.scene.xml.${crypto.randomUUID()}.tmp`);
  Deno.writeTextFileSync(left, "half");
  Deno.utimeSync(left, 0, 0);
  await scene.save("new", "old");
  assert.deepEqual(readdirSync(folder.join("track")), ["scene.xml"]);
});
