import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { GENERATED_FILES, LANE_FILE } from "../../lane/names.ts";
import { readZip } from "../../lib/zip.ts";
import { browserTest, downloadOf, withApp } from "../support/browser.ts";
import { temporaryFolder } from "../support/cli.ts";
import { driveIsReady, readKart } from "../support/drive.ts";
import { testWith } from "../support/needs.ts";
import { settled } from "../support/page.ts";
import { scene, writeYard } from "../track/yard.ts";
import { openSaveDialog } from "./shell.ts";
import * as track from "./track-page.ts";

const SMALL = { viewport: { width: 1000, height: 640 } };
const YARD = {
  "track.xml": '<track name="Yard" version="7"/>',
  "scene.xml": scene(['<banana x="100" y="1" z="0"/>']),
};

const press = (page, name) => page.getByRole("button", { name }).first().click();
const isProved = (page) => page.getByText("Every box works").waitFor();

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

testWith(
  ["chromium"],
  "a lane is drawn, reshaped and saved, and comes back after an export",
  async () => {
    using game = temporaryFolder();
    const folder = await writeYard(game.join("tracks/yard"), YARD);
    const read = (name) => Deno.readTextFileSync(`${folder}/${name}`);
    const original = read("scene.xml");
    await withApp(["--game", game.path], async ({ page }) => {
      const save = async () => {
        const dialog = await openSaveDialog(page);
        await dialog.getByRole("button", { name: /^Save \d files/ }).click();
        await dialog.getByText(/Saved \d files/).waitFor();
        await page.keyboard.press("Escape");
      };
      await page.goto("");
      await press(page, /Yard/);
      await track.trackIsShown(page);
      await track.lookDownAt(page, 0, 90);
      const at = await track.groundToScreen(page);
      await press(page, "Build a lane");
      await track.drag(page, at(-12, 75), at(-12, 110));
      await isProved(page);
      await page.getByRole("button", { name: "Show", exact: true }).click();

      const lapLength = page.locator(".lane-facts dd").nth(1);
      const drawn = await lapLength.textContent();
      const handle = page.getByRole("button", { name: "Lane handle 1", exact: true });
      await settled(page);
      const [x, y] = await middleOf(handle);
      await track.drag(page, [x, y], [x - 20, y]);
      await lapLength.filter({ hasNotText: drawn }).waitFor();
      await isProved(page);
      await press(page, "Undo: Move the pit lane");
      await lapLength.filter({ hasText: drawn }).waitFor();
      await handle.press("Shift+ArrowLeft");
      await lapLength.filter({ hasNotText: drawn }).waitFor();
      await isProved(page);
      await save();
      const saved = read("scene.xml");
      assert.ok(GENERATED_FILES.every((name) => existsSync(`${folder}/${name}`)));

      await writeYard(folder, YARD);
      await page.reload();
      await press(page, "Carry them over…");
      const offer = page.getByRole("dialog");
      await offer.getByText("Everything still fits").waitFor();
      await offer.getByText('ai-ignore="yes"').first().waitFor();
      await offer.getByRole("button", { name: "Carry them over" }).click();
      await save();
      assert.equal(read("scene.xml"), saved);

      await track.toolButton(page, "Pit lane").click();
      await press(page, "Remove the lane");
      await save();
      assert.equal(read("scene.xml"), original);
      assert.ok(![LANE_FILE, ...GENERATED_FILES].some((name) => existsSync(`${folder}/${name}`)));
      await page.reload();
      await page.getByText("This track has no pits yet").waitFor();
      assert.equal(await page.getByText("has dropped").count(), 0);
    }, SMALL);
  },
);

browserTest(
  "a suggested lane goes into the add-on zip, and test drives run on it",
  async ({ page }) => {
    await page.goto("track");
    await track.toolButton(page, "Pit lane").click();
    await press(page, "Suggest a lane");
    await press(page, "Accept lane 1");
    await isProved(page);
    const dialog = await openSaveDialog(page);
    const { bytes } = await downloadOf(page, () => press(dialog, "Download add-on zip"));
    const files = await readZip(bytes, "zip");
    assert.ok([LANE_FILE, ...GENERATED_FILES].every((name) => files.has(name)));
    await page.keyboard.press("Escape");

    await page.getByRole("button", { name: "Drive", exact: true }).click();
    await driveIsReady(page);
    assert.ok(
      await readKart(
        page,
        (_, { course }) => course.track.instances.some(({ id }) => id === "pitwall-lane"),
      ),
    );
  },
  SMALL,
);
