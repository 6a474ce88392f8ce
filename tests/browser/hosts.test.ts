import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { readOverlayItems } from "../../formats/track/overlay.ts";
import { withApp } from "../support/browser.ts";
import { temporaryFolder } from "../support/cli.ts";
import { testWith } from "../support/needs.ts";
import { changer, scene, writeYard } from "../track/yard.ts";

const OVERLAY = `<overlay>\n    <served>${changer([-15, 0.3, 50])}</served>\n</overlay>\n`;

testWith(
  ["chromium"],
  "a host sees pits and problems, and saves suggested pits to the overlay",
  async () => {
    using game = temporaryFolder();
    const tracks = {
      bare: {},
      declined: {},
      served: {},
      crashing: { "scene.xml": scene([changer([-15, 0.3, 50], "soft")]) },
      roadless: { "quads.xml": null },
    };
    for (const [name, files] of Object.entries(tracks)) {
      await writeYard(game.join("tracks", name), {
        "track.xml": `<track name="${name}" version="7"/>`,
        ...files,
      });
    }
    const overlayPath = game.join("track_overlay_database.xml");
    writeFileSync(overlayPath, OVERLAY);
    await withApp(["--game", game.path], async ({ page }) => {
      const press = (name) => page.getByRole("button", { name }).click();
      await page.goto("");
      await press("Check all tracks");
      await page.getByText("5 tracks checked: 2 with pits, 2 with errors.").waitFor();
      await page.getByRole("row", { name: /crashing/ }).getByText("1 error").click();
      await page.getByText(/the game exits when a player touches/).waitFor();

      await press("Select all without pits");
      await press("Suggest pits for 3 tracks");
      await page.getByText(/No place was found.*no driveline/).waitFor();
      await page.getByRole("checkbox", { name: "declined" }).uncheck();
      await press("Add 1 track to the overlay");
      await page.getByText("5 tracks checked: 3 with pits, 2 with errors.").waitFor();

      await press("Review and save");
      const saving = page.waitForResponse((response) => response.request().method() === "PUT");
      await page.getByRole("dialog", { name: "Save" }).getByRole("button", { name: /^Save/ })
        .click();
      await saving;
    });
    const saved = readFileSync(overlayPath, "utf8");
    assert.deepEqual(readOverlayItems(saved, "bare").map(({ compound }) => compound), [
      2,
      3,
      4,
      123,
    ]);
    assert.equal(saved.replace(/ *<bare>[^]*<\/bare>\n/, ""), OVERLAY);
  },
);
