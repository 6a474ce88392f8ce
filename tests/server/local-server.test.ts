import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { request } from "node:http";
import { GameFiles, SaveConflict } from "../../editor/game-files.ts";
import { encodeText } from "../../lib/encoding.ts";
import { runCli, startPitwall, temporaryFolder, writeFiles } from "../support/cli.ts";

const SCENE = "<scene/>";

/** Unlike `fetch`, this sends any Host header. It only ever connects to the test's own server. */
function send(server, path, { body, ...options } = {}) {
  return new Promise((resolve, reject) => {
    request(new URL(path, server.url), { agent: false, ...options }, async (response) => {
      const text = (await Array.fromAsync(response)).join("");
      resolve({ status: response.statusCode, headers: response.headers, text });
    }).on("error", reject).end(body);
  });
}

Deno.test("the local server", async (test) => {
  using folder = temporaryFolder();
  writeFiles(folder.path, {
    "secret.xml": "secret",
    "data, é/stk_config.xml": "secret",
    "data, é/tracks/île 1/track.xml": `<track name="Île|1" designer="Cl&#233;o"/>`,
    "data, é/tracks/île 1/scene.xml": SCENE,
    "data, é/tracks/île 1/page.html": "<script>1</script>",
    "data, é/track_overlay_database.xml": "<overlay/>",
  });
  const track = folder.join("data, é/tracks/île 1");
  Deno.symlinkSync(folder.join("secret.xml"), `${track}/linked-scene.xml`);
  Deno.symlinkSync(folder.path, `${track}/linked`);
  await using server = await startPitwall("--game", folder.join("data, é"));
  const file = (path, more) =>
    `api/file?${new URLSearchParams({ place: "track:île 1", path, ...more })}`;

  await test.step("listens on loopback and lists the installed tracks", async () => {
    assert.equal(new URL(server.url).hostname, "127.0.0.1");
    const [card] = JSON.parse((await send(server, "api/tracks")).text);
    assert.deepEqual([card.ident, card.name, card.designer], ["île 1", "Île", "Cléo"]);
  });

  await test.step("lets another origin neither read nor write", async () => {
    for (
      const headers of [
        { Host: "other.example" },
        { Host: "127.0.0.1.other.example" },
        { Origin: "http://other.example" },
        { Origin: "http://127.0.0.1:1" },
        { Origin: "null" },
        { "Sec-Fetch-Site": "cross-site" },
        { "Sec-Fetch-Site": "same-site" },
      ]
    ) {
      for (const [path, method] of [[file("scene.xml"), "GET"], ["api/files", "PUT"]]) {
        const response = await send(server, path, { headers, method });
        assert.equal(response.status, 403, JSON.stringify(headers));
      }
    }
    assert.equal(Deno.readTextFileSync(`${track}/scene.xml`), SCENE);
  });

  await test.step("reads nothing outside the game's folders, by path or by link", async () => {
    for (
      const path of [
        file("../../../secret.xml"),
        file(folder.join("secret.xml")),
        file("linked-scene.xml"),
        file("linked/secret.xml"),
        file("secret.xml", { place: "track:../.." }),
        file("stk_config.xml", { place: "data" }),
        file("stk_config.xml", { place: "assets" }),
        ".vite/manifest.json",
        "assets/..%2f..%2f..%2fdeno.json",
      ]
    ) assert.equal((await send(server, path)).status, 404, path);
  });

  await test.step("never serves an add-on's file as a page", async () => {
    const { headers } = await send(server, file("page.html"));
    assert.deepEqual([headers["content-type"], headers["x-content-type-options"]], [
      "application/octet-stream",
      "nosniff",
    ]);
  });

  const game = new GameFiles(server.url);
  const write = (path, text, over = "", place = "track:île 1") =>
    game.write([{ address: { place, path }, bytes: encodeText(text), replaces: encodeText(over) }]);

  await test.step("writes only the files that Pitwall edits, and none that is empty", async () => {
    for (const path of ["page.html", "new-scene.xml", "linked-scene.xml", "../scene.xml"]) {
      await assert.rejects(write(path, "x"), { cause: 404 }, path);
    }
    await assert.rejects(write("../a.xml", "x", "", "rules"), { cause: 404 });
    await assert.rejects(write("stk_config.xml", "x", "secret", "data"), { cause: 404 });
    await assert.rejects(write("scene.xml", "", SCENE), { cause: 400 });
    assert.equal((await send(server, "api/files", { method: "PUT" })).status, 400);
  });

  await test.step("saves once over the version that was opened, and keeps it as a backup", async () => {
    await write("scene.xml", "first", SCENE);
    await write("scene.xml", "first", SCENE);
    await assert.rejects(write("scene.xml", "second", SCENE), SaveConflict);
    assert.equal(Deno.readTextFileSync(`${track}/scene.xml`), "first");
    const address = { place: "track:île 1", path: "scene.xml" };
    const { backups: [{ id }, another] } = await game.status(address);
    assert.deepEqual([await game.read(address, id), another], [encodeText(SCENE), undefined]);
  });

  await test.step("makes a policy that is new or was deleted, and will not replace one unasked", async () => {
    await write("cup.xml", "x", "", "rules");
    await assert.rejects(write("cup.xml", "y", "", "rules"), SaveConflict);
    Deno.removeSync(`${server.rules}/cup.xml`);
    await write("cup.xml", "y", "x", "rules");
    assert.ok(existsSync(`${server.rules}/cup.xml`));
  });

  await test.step("says so when its port is in use", async () => {
    const { code, stderr } = await runCli("--port", new URL(server.url).port);
    assert.equal(code, 2);
    assert.match(stderr, /is in use.*--port/);
  });
});

Deno.test("hosted, the app has no game routes, and is compressed and cached under its base path", async () => {
  await using server = await startPitwall(
    "--hosted",
    "--host",
    "127.0.0.1",
    "--base",
    "tools/pitwall",
  );
  assert.match(server.url, /\/tools\/pitwall\/$/);
  assert.equal((await send(server, "health")).text, '{"status":"ok"}');
  assert.equal((await send(server, "api/tracks")).status, 404);
  const page = await send(server, "rules", { headers: { Host: "pitwall.example" } });
  assert.match(page.headers["content-security-policy"], /default-src 'self'/);
  const script = /<script type="module" src="([^"]+)"/.exec(page.text)[1];
  const { headers } = await send(server, script, { headers: { "Accept-Encoding": "gzip" } });
  assert.equal(headers["content-encoding"], "gzip");
  assert.match(headers["cache-control"], /immutable/);
});

Deno.test("with access to the game, the server refuses to listen beyond this machine", async () => {
  const { code, stderr } = await runCli("--host", "127.0.0.2");
  assert.equal(code, 2);
  assert.match(stderr, /--host needs --hosted/);
});
