import assert from "node:assert/strict";
import { openFiles } from "../../editor/opening.ts";
import { openTab, picked } from "../support/workspace.ts";

Deno.test("the hidden files of a picked folder are left out, so that no zip hands them on", async () => {
  const workspace = await openTab();
  const paths = ["track.xml", ".git/config", "__MACOSX/a.png", "library/.env", "library/a.png"];
  await openFiles(
    workspace,
    picked(Object.fromEntries(paths.map((path) => [`.mine/${path}`, ""]))),
  );
  assert.deepEqual([...workspace.trackRef.value.files.keys()], ["track.xml", "library/a.png"]);
});

Deno.test("an overlay with an entry after its closing tag opens, so that it can be mended", async () => {
  const workspace = await openTab();
  const text = "<overlay></overlay>\n<hacienda></hacienda>";
  assert.equal(await openFiles(workspace, picked({ "mine.xml": text })), "track");
  assert.equal(workspace.documents.overlay.value.text, text);
});

Deno.test("files that are dropped together open as one step", async () => {
  const workspace = await openTab();
  const files = { "mine.xml": "<overlay/>", "powerup.xml": "<powerup/>" };
  assert.equal(await openFiles(workspace, picked(files)), "rules");
  assert.equal(workspace.documents.odds.value.text, "<powerup/>");
  assert.equal(workspace.documents.overlay.value.text, "<overlay/>");
  assert.equal(workspace.draft.value.undo.length, 1);
});
