import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { request } from "node:http";
import { fingerprint } from "../../formats/installation.ts";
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
  const expected = await fingerprint(encodeText(SCENE));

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
      for (const options of [{}, { method: "PUT", body: "changed" }]) {
        const response = await send(server, file("scene.xml", { expected }), {
          headers,
          ...options,
        });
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

  await test.step("writes only the files that Pitwall edits", async () => {
    for (
      const path of [
        file("track.xml"),
        file("new-scene.xml"),
        file("linked-scene.xml"),
        file("../a.xml", { place: "rules" }),
      ]
    ) {
      assert.equal((await send(server, path, { method: "PUT", body: "x" })).status, 404, path);
    }
  });

  await test.step("saves once over the version that was opened, and keeps it as a backup", async () => {
    const save = (body) => send(server, file("scene.xml", { expected }), { method: "PUT", body });
    assert.equal((await save("first")).status, 204);
    assert.equal((await save("second")).status, 409);
    assert.equal(Deno.readTextFileSync(`${track}/scene.xml`), "first");
    const { backups } = JSON.parse(
      (await send(server, file("scene.xml").replace("file", "status"))).text,
    );
    assert.equal(
      (await send(server, file("scene.xml", { id: backups[0].id }).replace("file", "backup"))).text,
      SCENE,
    );
  });

  await test.step("creates the rules folder for a new policy, and will not replace one unasked", async () => {
    const create = () =>
      send(server, file("cup.xml", { place: "rules" }), { method: "PUT", body: "x" });
    assert.deepEqual([(await create()).status, (await create()).status], [204, 409]);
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
