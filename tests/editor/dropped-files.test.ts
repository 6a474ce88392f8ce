import assert from "node:assert/strict";
import { openFiles } from "../../editor/dropped-files.ts";
import { documents, trackRef } from "../../editor/event.ts";

const picked = (files) =>
  new Map(Object.entries(files).map(([path, text]) => [path, new File([text], path)]));

Deno.test("the hidden files of a picked folder are left out, so that no zip hands them on", async () => {
  const paths = ["track.xml", ".git/config", "__MACOSX/a.png", "library/.env", "library/a.png"];
  await openFiles(picked(Object.fromEntries(paths.map((path) => [`.mine/${path}`, ""]))));
  assert.deepEqual([...trackRef.value.files.keys()], ["track.xml", "library/a.png"]);
});

Deno.test("an overlay with an entry after its closing tag opens, so that it can be mended", {
  sanitizeOps: false,
  sanitizeResources: false,
}, async () => {
  const text = "<overlay></overlay>\n<hacienda></hacienda>";
  assert.equal(await openFiles(picked({ "mine.xml": text })), "track");
  assert.equal(documents.overlay.value.text, text);
});

Deno.test("files that are dropped together each open", {
  sanitizeOps: false,
  sanitizeResources: false,
}, async () => {
  const files = { "mine.xml": "<overlay/>", "powerup.xml": "<powerup/>" };
  assert.equal(await openFiles(picked(files)), "rules");
  assert.equal(documents.odds.value.text, "<powerup/>");
  assert.equal(documents.overlay.value.text, "<overlay/>");
});
