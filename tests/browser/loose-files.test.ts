import assert from "node:assert/strict";
import { demoTrackFiles } from "../../demo/demo-track.ts";
import { decodeText } from "../../lib/encoding.ts";
import { browserTest } from "../support/browser.ts";
import { button, eventually, uploadOf } from "../support/page.ts";
import { changer, scene } from "../track/yard.ts";
import * as track from "./track-page.ts";

async function open(page, name, text) {
  await page.goto("./");
  await uploadOf(page, "Zip or file", name, text);
  await track.trackIsShown(page);
}

async function problems(page) {
  await page.getByRole("tab", { name: /Problems/ }).click();
  await track.checksAreDone(page);
  return page.locator(".track-problems").innerText();
}

browserTest(
  "a scene alone is checked without meshes, mended, and kept over a reload",
  async ({ page }) => {
    await open(page, "mine.xml", scene([changer(["2,667", 0.3, 50])]));
    const found = await problems(page);
    assert.match(found, /decimal comma[^]*A scene alone has no meshes/);
    assert.doesNotMatch(found, /file is missing|main\.spm/);
    await button(page, 'Write x="2.667"').click();
    await page.getByText("unsaved").waitFor();
    await page.reload();
    await track.trackIsShown(page);
    await eventually(async () =>
      assert.deepEqual(await track.addedLines(page), [changer([2.667, 0.3, 50])])
    );
  },
);

browserTest("a scene of the open track becomes an edit of it", async ({ page }) => {
  const added = '<banana x="1" y="9" z="2"/>';
  const text = decodeText(await demoTrackFiles().folder.read("scene.xml"));
  await page.goto("track");
  await track.trackIsShown(page);
  await page.goto("./");
  await uploadOf(page, "Zip or file", "scene.xml", text.replace("</scene>", `${added}\n</scene>`));
  // Read at once, since it may be gone by the time that the track is drawn.
  assert.match(await page.locator(".notice").innerText(), /as the scene of/);
  await track.trackIsShown(page);
  await eventually(async () => assert.deepEqual(await track.addedLines(page), [added]));
});

browserTest("an overlay that the user opens is checked in all of its entries", async ({ page }) => {
  const text = `<overlay>\n<addon_bay>${changer([0, 0, 0], "soft")}</addon_bay>\n</overlay>`;
  await open(page, "overlay.xml", text);
  await eventually(async () =>
    assert.match(await problems(page), /In addon_bay: compound="soft"[^]*without meshes/)
  );
  await button(page, 'Write compound="2"').click();
  await page.getByText("The other checks found nothing").waitFor();
});
