import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { withApp } from "../support/browser.ts";
import { copyOfTracks } from "../support/cli.ts";
import { driveIsReady, driveUntil, readKart } from "../support/drive.ts";
import { GAME, testWith } from "../support/needs.ts";
import { settled } from "../support/page.ts";
import * as track from "./track-page.ts";

/** Steers at a point with the arrow keys until the kart is in a stop. */
async function driveOver(page, [x, , z]) {
  const aim =
    `(Math.atan2(${x} - kart.body.position.x, ${z} - kart.body.position.z) - kart.body.heading)`;
  const stopped = "kart.pit.secondsLeft > 0";
  for (let turns = 0; turns < 12 && !await readKart(page, `(kart) => ${stopped}`); turns++) {
    const error = await readKart(page, `(kart) => ${aim}`);
    const [key, until] = Math.abs(error) < 0.06
      ? [[], `Math.abs(${aim}) >= 0.06`]
      : error < 0
      ? [["ArrowLeft"], `${aim} > -0.05`]
      : [["ArrowRight"], `${aim} < 0.05`];
    const keys = ["ArrowUp", ...key];
    await driveUntil(page, `(kart) => ${stopped} || ${until}`, { keys, seconds: 15 });
  }
}

testWith(
  ["game", "chromium"],
  "a pit row on Hacienda is placed, driven over and saved",
  async () => {
    using copy = copyOfTracks("hacienda");
    const scene = () => readFileSync(copy.join("tracks/hacienda/scene.xml"), "latin1");
    const before = scene();
    await withApp(["--game", copy.path, "--game", GAME], async ({ page }) => {
      await page.goto("./");
      await page.getByRole("button", { name: /Hacienda/ }).first().click();
      await track.trackIsShown(page);

      await track.lookDownAt(page, -4, 22);
      const at = await track.groundToScreen(page);
      assert.ok(at.rightIsEast && at.upIsNorth, "the track is not mirrored");
      assert.match(await page.locator(".track-readout").textContent(), /(full|%) speed/);
      await track.toolButton(page, "Pit row").click();
      await track.drag(page, at(-9, 20), at(-19, 26));
      await track.listedItems(page, /Soft/).click();
      await settled(page);
      const soft = await track.selectedPosition(page);
      assert.ok(Math.hypot(soft[0] + 9, soft[2] - 20) < 1, `the row starts at ${soft}`);

      await page.getByRole("button", { name: "Drive", exact: true }).click();
      await driveIsReady(page);
      assert.notEqual(await readKart(page, (kart) => kart.tyres.compound.id), 2);
      await driveOver(page, soft);
      const stop = await readKart(
        page,
        (kart) => [kart.tyres.compound.id, Math.ceil(kart.pit.secondsLeft)],
      );
      assert.deepEqual(stop, [2, 10]);
      await page.getByRole("group", { name: "HUD: You" }).getByText("PIT").first().waitFor();
      await page.keyboard.press("Escape");

      await page.getByRole("button", { name: "Save", exact: true }).click();
      await page.getByRole("button", { name: "Save scene.xml" }).click();
      await page.getByText("Saved scene.xml.").waitFor();
    }, { viewport: { width: 1000, height: 600 } });

    const pitLine =
      /^ *<tyre-change compound="(\d+)" stop-time="\d+" x="[-\d.]+" y="[-\d.]+" z="[-\d.]+"\/>\n/gm;
    assert.deepEqual([...scene().matchAll(pitLine)].map(([, id]) => id), ["2", "3", "4", "123"]);
    assert.equal(scene().replace(pitLine, ""), before);
  },
);
