import assert from "node:assert/strict";
import { getMimeType } from "hono/utils/mime";
import { folderSource } from "../../server/disk-source.ts";
import { cupFile, DATABASE } from "../season/samples.ts";
import { withBrowser } from "../support/browser.ts";
import { runCli, temporaryFolder } from "../support/cli.ts";
import { testWith } from "../support/needs.ts";
import { dropFiles, withoutWebGL } from "./shell.ts";

/** As plain as any static host: a folder gives its index.html, after a redirect to its slash. */
function serveFolder(folder) {
  const files = folderSource(folder);
  return Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    const path = new URL(request.url).pathname.slice(1).replace(/\/$/, "/index.html");
    if (files.locate(`${path}/index.html`)) return Response.redirect(`${request.url}/`);
    if (!files.locate(path)) return new Response("Not found", { status: 404 });
    return new Response(await files.read(path), { headers: { "Content-Type": getMimeType(path) } });
  });
}

testWith(
  ["chromium"],
  "the static site works under any path, and offline once visited",
  async () => {
    using folder = temporaryFolder();
    assert.equal((await runCli("site", folder.join("a/b"))).code, 0);
    assert.equal((await runCli("site", folder.join("a"))).code, 2);
    await using server = serveFolder(folder.path);
    await withBrowser(`http://127.0.0.1:${server.addr.port}/a/b/`, async ({ page, context }) => {
      await withoutWebGL(context);
      await page.goto("rules");
      await page.getByRole("heading", { level: 1 }).waitFor({ state: "attached" });
      await page.waitForFunction(() => navigator.serviceWorker.controller !== null);
      await server.shutdown();
      await page.getByRole("link", { name: "Strategy" }).click();
      await page.waitForURL(/\/a\/b\/strategy$/);
      await page.reload();
      await page.getByRole("region", { name: "Best plans" }).waitFor();
      await dropFiles(page, { [DATABASE]: cupFile(DATABASE) });
      await page.getByText("From the database").waitFor();
      await page.goto("");
      await page.getByRole("button", { name: /Pitwall Park/ }).click();
      await page.getByRole("listbox", { name: "Items" }).waitFor();
    });
  },
);
