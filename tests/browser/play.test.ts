import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { standIn } from "../play/stand-in.ts";
import { browserTest, withApp } from "../support/browser.ts";
import { copyOfTracks } from "../support/cli.ts";
import { GAME, PROGRAM, testWith } from "../support/needs.ts";
import { button } from "../support/page.ts";
import { checksAreDone, trackIsShown } from "./track-page.ts";

async function until(isSo) {
  for (let tries = 0; !isSo(); tries++) {
    assert.ok(tries < 600, `still not so: ${isSo}`);
    await sleep(100);
  }
}

testWith(
  ["chromium", "game", "program"],
  "a broken ring fails in the game, and passes once it is mended, unsaved",
  async () => {
    using game = copyOfTracks("olivermath");
    const scene = game.join("tracks/olivermath/scene.xml");
    const broken = readFileSync(scene, "utf8").replace('other-ids="2"', 'other-ids="1"');
    writeFileSync(scene, broken);
    await withApp(["--game", game.path, "--game", GAME, "--program", PROGRAM], async ({ page }) => {
      await page.goto("");
      await page.getByRole("button", { name: /Oliver/ }).click();
      await trackIsShown(page);
      await checksAreDone(page);
      await page.getByRole("tab", { name: /Problems/ }).click();
      await button(page, "Test in the game").click();
      const dialog = page.getByRole("dialog");
      await dialog.getByText(/got 0 of 2 laps counted.*last check to fire was 1/).waitFor();
      await button(dialog, "Show").click();
      await button(page, "Link the checks in order").click();
      await checksAreDone(page);
      await button(page, "Test in the game").click();
      await dialog.getByText(/Laps count in reverse/).waitFor();
      await dialog.getByText(/This is the stock game/).waitFor();
    });
    assert.equal(readFileSync(scene, "utf8"), broken);
  },
);

testWith(["chromium"], "one button starts the game on the demo, and another ends it", async () => {
  using game = standIn("sleep 600");
  await withApp(["--game", game.path], async ({ page }) => {
    await page.goto("rules");
    await button(page, "Play in the game").click();
    await page.getByText(/goes without the 4 changers and pumps/).waitFor();
    await until(() => existsSync(game.join("seen/data/tracks")));
    assert.match(game.read("arguments"), /--no-start-screen/);
    await button(page, "Close").click();
    await button(page, "Play in the game").click();
    assert.ok(existsSync(game.read("home")), "the game is still on");
    await button(page, "End the game").click();
    await page.getByText("The game was stopped.").waitFor();
    await until(() => !existsSync(game.read("home")));
  });
});

browserTest("a hosted Pitwall starts no game", async ({ page }) => {
  await page.goto("rules");
  await button(page, "Save").waitFor();
  assert.equal(await button(page, "Play in the game").count(), 0);
  assert.equal((await page.request.post("api/play")).status(), 404);
});
