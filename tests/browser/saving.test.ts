import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readdirSync } from "node:fs";
import { zipSync } from "fflate";
import { readZip } from "../../lib/zip.ts";
import { ENDURANCE } from "../policy/samples.ts";
import { browserTest, downloadOf, NO_GAME, withApp } from "../support/browser.ts";
import { temporaryFolder, writeFiles } from "../support/cli.ts";
import { testWith } from "../support/needs.ts";
import { ownTrack } from "../support/own-track.ts";
import { button, pickedFile, settled } from "../support/page.ts";
import { paste } from "./rules-page.ts";
import { openSaveDialog, pastePit, withoutWebGL } from "./shell.ts";

const ADDED = /^ *<tyre-change compound="4" stop-time="77".*\r?\n/m;
const named = (name) => (path, text) =>
  path === "track.xml" ? text.replace("Pitwall Park", name) : text;

testWith(
  ["chromium"],
  "a save that meets a changed file is refused, merged, and can be taken back",
  async () => {
    using game = temporaryFolder();
    writeFiles(game.path, await ownTrack("tracks/mine/", named("My track")));
    const path = game.join("tracks/mine/scene.xml");
    await withApp(["--game", game.path], async ({ page, context, server }) => {
      await withoutWebGL(context);
      await page.goto("");
      await page.getByRole("button", { name: /My track/ }).click();
      await page.getByText("WebGL 2 is switched off").waitFor();
      await pastePit(page);
      const theirs = Deno.readTextFileSync(path).replace("<scene>", "<scene><!-- theirs -->");
      Deno.writeTextFileSync(path, theirs);

      const dialog = await openSaveDialog(page);
      await dialog.getByRole("button", { name: "Save scene.xml" }).click();
      await dialog.getByText("changed on disk since it was opened").waitFor();
      assert.equal(Deno.readTextFileSync(path), theirs);
      await dialog.getByRole("button", { name: "Apply my changes to it" }).click();
      await dialog.getByText("lie on top of the new file").waitFor();
      await dialog.getByRole("button", { name: "Save scene.xml" }).click();
      await dialog.getByText("Saved scene.xml.").waitFor();
      assert.match(Deno.readTextFileSync(path), ADDED);
      assert.equal(Deno.readTextFileSync(path).replace(ADDED, ""), theirs);

      await dialog.getByText("Backups of scene.xml (1)").click();
      await dialog.getByRole("button", { name: "Restore…" }).click();
      await dialog.getByText('stop-time="77"').waitFor();
      assert.match(Deno.readTextFileSync(path), ADDED);
      await dialog.getByRole("button", { name: "Restore this" }).click();
      await dialog.getByText("Restored scene.xml.").waitFor();
      assert.equal(Deno.readTextFileSync(path), theirs);

      await page.keyboard.press("Escape");
      await page.getByRole("button", { name: "Undo: Restore a backup" }).click();
      await server.stop();
      await page.getByRole("button", { name: "Drive", exact: true }).click();
      await page.locator(".notice").getByText("could not be loaded").waitFor();
      await openSaveDialog(page);
      await dialog.getByText("The server has stopped. Start it again").waitFor();
      const { bytes } = await downloadOf(
        page,
        () => dialog.getByRole("button", { name: "Download scene.xml" }).click(),
      );
      assert.match(Buffer.from(bytes).toString(), ADDED);
    });
  },
);

testWith(
  ["chromium"],
  "a dropped zip survives a reload and a second tab, and comes back as an add-on",
  async () => {
    const crlf = (path, text) =>
      named("&lt;img src=x&gt; Île")(path, text).replaceAll("\n", "\r\n");
    const files = await ownTrack("île 2/", crlf);
    await withApp(NO_GAME, async ({ page, context }) => {
      await withoutWebGL(context);
      await page.goto("");
      const picker = page.locator("input[accept='.zip,.xml']");
      await picker.setInputFiles(
        pickedFile("kart.zip", zipSync({ "kart.xml": new Uint8Array(1) })),
      );
      await page.getByText("kart.zip: It has no track.xml").waitFor();
      await picker.setInputFiles(pickedFile("a.zip", zipSync(files)));
      await page.getByRole("banner").getByText("<img src=x> Île").waitFor();

      const second = await context.newPage();
      await second.goto("");
      await second.getByRole("button", { name: /<img src=x> Île/ }).waitFor();
      await page.bringToFront();
      await pastePit(page);
      await second.getByRole("button", { name: /Île.*Unsaved/ }).waitFor();
      await second.close();

      await page.reload();
      const dialog = await openSaveDialog(page);
      const { name, bytes } = await downloadOf(
        page,
        () => dialog.getByRole("button", { name: "Download add-on zip" }).click(),
      );
      const addOn = await readZip(bytes, name);
      assert.equal(name, "île 2.zip");
      assert.deepEqual(
        [...addOn.keys()].map((path) => `île 2/${path}`).sort(),
        Object.keys(files).sort(),
      );
      assert.equal(
        Buffer.from(addOn.get("scene.xml")).toString().replace(ADDED, ""),
        Buffer.from(files["île 2/scene.xml"]).toString(),
      );
      assert.equal(await page.locator("img[src=x]").count(), 0);
    });
  },
);

testWith(
  ["chromium"],
  "with storage blocked, a picked folder opens, the page says so, and the work downloads",
  async () => {
    using folder = temporaryFolder();
    writeFiles(folder.path, await ownTrack("mine/", named("My track")));
    await withApp(NO_GAME, async ({ page, context }) => {
      await withoutWebGL(context);
      await context.addInitScript(() => {
        const get = () => {
          throw new DOMException("Blocked", "SecurityError");
        };
        for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
          Object.defineProperty(globalThis, name, { get });
        }
      });
      await page.goto("");
      const [chooser] = await Promise.all([
        page.waitForEvent("filechooser"),
        page.getByRole("button", { name: "Folder", exact: true }).click(),
      ]);
      await chooser.setFiles(folder.join("mine"));
      await page.getByRole("banner").getByText("My track").waitFor();
      await pastePit(page);
      await page.getByText("storage is full or blocked").waitFor();
      await page.getByRole("link", { name: "Rules" }).click();
      const dialog = await openSaveDialog(page);
      const { bytes } = await downloadOf(
        page,
        () => dialog.getByRole("button", { name: "Download scene.xml" }).click(),
      );
      assert.match(Buffer.from(bytes).toString(), ADDED);
    });
  },
);

browserTest(
  "an edit outlives a reload that comes before it is stored",
  async ({ page, context }) => {
    await withoutWebGL(context);
    await page.goto("track");
    await page.getByRole("listbox", { name: "Items" }).waitFor();
    // Holds the store for as long as the page lasts, as a slow disk would.
    await page.evaluate(async () => {
      const db = await new Promise((resolve) =>
        indexedDB.open("pitwall").onsuccess = (event) => resolve(event.target.result)
      );
      const store = db.transaction("drafts", "readwrite").objectStore("drafts");
      const hold = () => store.count().onsuccess = hold;
      hold();
    });
    await pastePit(page);
    await page.reload();
    await page.getByRole("listbox", { name: "Items" }).waitFor();
    await button(page, /^Undo: /).waitFor();
    const dialog = await openSaveDialog(page);
    const { bytes } = await downloadOf(page, () => button(dialog, "Download scene.xml").click());
    assert.match(Buffer.from(bytes).toString(), ADDED);
    assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), []);
  },
);

browserTest("a draft of version 1 opens whole, with its history", async ({ page }) => {
  await page.goto("");
  await page.getByText("Built in").waitFor();
  await page.evaluate(async (stored) => {
    const draft = JSON.parse(
      stored,
      (key, value) => key === "saved" ? new TextEncoder().encode(value) : value,
    );
    const db = await new Promise((resolve) =>
      indexedDB.open("pitwall").onsuccess = (event) => resolve(event.target.result)
    );
    const transaction = db.transaction("drafts", "readwrite");
    transaction.objectStore("drafts").put(draft);
    await new Promise((resolve) => transaction.oncomplete = resolve);
  }, Deno.readTextFileSync(new URL("../fixtures/draft-v1.json", import.meta.url)));
  await page.reload();
  await page.getByText("Pitwall Park · 2 unsaved files").waitFor();
  assert.equal(await page.getByLabel("Name of the open event").inputValue(), "Winter cup");
  await page.getByRole("link", { name: "Rules", exact: true }).click();
  await page.locator(".rules-string").getByText("1 0 0 0 0 0 0 0 2 1 0 0").waitFor({
    state: "attached",
  });
  await page.getByRole("button", { name: "Undo: Double the wear" }).click();
  await page.getByRole("link", { name: "Strategy" }).click();
  await page.getByRole("region", { name: "Best plans" }).waitFor();
  assert.equal(await page.getByLabel("Race length").inputValue(), "17");
  await page.getByRole("link", { name: "Pitwall", exact: true }).click();
  await page.getByText("Pitwall Park · 1 unsaved file").waitFor();
});

testWith(
  ["chromium"],
  "rules are saved only under the name in sight, and replace a file when asked",
  async () => {
    using game = temporaryFolder();
    writeFiles(game.path, await ownTrack("tracks/mine/"));
    await withApp(["--game", game.path], async ({ page, server }) => {
      const theirs = '<item-policy-preset itempolicy="tt"/>';
      writeFiles(server.rules, { "cup.xml": theirs });
      await page.goto("rules");
      await paste(page, ENDURANCE);
      const dialog = await openSaveDialog(page);
      await dialog.getByText("double tyre wear").first().waitFor();
      await dialog.getByLabel("Name").fill("no good");
      await dialog.getByText("need letters, digits").waitFor();
      assert.equal(await dialog.getByRole("button", { name: /^(Save|Replace)/ }).count(), 0);
      await dialog.getByLabel("Name").fill("cup");
      await dialog.getByRole("button", { name: "Replace cup.xml" }).dblclick();
      await dialog.getByText("Saved cup.xml.").waitFor();
      await dialog.getByText("Backups of cup.xml (1)").waitFor();
      assert.deepEqual(readdirSync(server.rules), ["cup.xml"]);
      assert.ok(Deno.readTextFileSync(`${server.rules}/cup.xml`).includes(ENDURANCE));
    });
  },
);

browserTest("a notice covers nothing, and goes away by itself", async ({ page }) => {
  await page.clock.install();
  await page.goto("");
  await page.locator("input[accept='.zip,.xml']").setInputFiles(pickedFile("a.xml", "<kart/>"));
  const notice = page.locator(".notice");
  await notice.waitFor();
  await page.waitForFunction(() => {
    const [frame, strip] = [".frame", ".notices"].map((part) =>
      document.querySelector(part).getBoundingClientRect()
    );
    return frame.bottom <= strip.top + 1;
  });
  await settled(page);
  await page.clock.fastForward(30_000);
  await notice.waitFor({ state: "detached" });
});
