import assert from "node:assert/strict";
import { readAll } from "../../lib/files.ts";
import { writeZip } from "../../lib/zip.ts";
import { demoWith } from "../race/object-scenes.ts";
import { browserTest } from "../support/browser.ts";
import { button, settled, uploadOf } from "../support/page.ts";
import { curve } from "../track/yard.ts";
import { PIT } from "./shell.ts";
import { trackIsShown } from "./track-page.ts";

const CLOUD = `<object model="cube.spm" xyz="0 20 0" scale="40 2 40" interaction="ghost">
  ${curve("LocZ", [[0, -80], [10, 80]])}</object>`;

/** Every picture begins by clearing the canvas. */
function countPictures() {
  const { clear } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.clear = function (...args) {
    globalThis.pictures = (globalThis.pictures ?? 0) + 1;
    return clear.apply(this, args);
  };
}

browserTest(
  "a track moves while it is played or scrubbed, and is otherwise not drawn",
  async ({ page }) => {
    const pictures = () => page.evaluate(() => globalThis.pictures);
    const comesToRest = async () => {
      for (let tries = 0, before = -1; before !== await pictures(); tries++) {
        assert.ok(tries < 10, "It goes on drawing.");
        before = await pictures();
        await page.waitForTimeout(700);
        await settled(page);
      }
      const { x, y, width, height } = await page.locator(".track-canvas").boundingBox();
      return page.screenshot({ clip: { x, y: y + 110, width, height: height - 110 } });
    };
    await page.addInitScript(countPictures);
    await page.goto("");
    const zip = await writeZip(await readAll((await demoWith([CLOUD, PIT])).folder));
    await uploadOf(page, "Zip or file", "cloudy.zip", zip);
    await trackIsShown(page);
    const atRest = await comesToRest();
    const before = await pictures();

    await button(page, "Play the moving objects").click();
    await page.waitForFunction((count) => globalThis.pictures > count + 3, before);
    const slider = page.getByRole("slider", { name: "Time since the start" });
    await slider.fill("5");
    assert.ok(!atRest.equals(await comesToRest()));
    assert.equal(await slider.inputValue(), "5");

    await button(page, "Stop and put everything back").click();
    await slider.waitFor({ state: "detached" });
    assert.ok(atRest.equals(await comesToRest()));
  },
  { viewport: { width: 1000, height: 640 } },
);
