import assert from "node:assert/strict";
import { browserTest } from "../support/browser.ts";
import { driveIsReady, pretendGraphicsCard } from "../support/drive.ts";

/** In the page: the mean green of the ground beside the kart. */
function groundGreen() {
  pitwallCockpit.draw(0);
  const { canvas } = pitwallCockpit.stage;
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  context.imageSmoothingQuality = "high";
  const { width, height } = canvas;
  context.drawImage(canvas, 0.1 * width, 0.7 * height, 0.2 * width, 0.2 * height, 0, 0, 1, 1);
  return context.getImageData(0, 0, 1, 1).data[1];
}

browserTest("on a graphics card, a roof shades the road and a lamp lights it", async ({ page }) => {
  const shaderErrors = [];
  page.on("console", (line) => line.text().includes("THREE.") && shaderErrors.push(line.text()));
  await pretendGraphicsCard(page);
  await page.goto("drive");
  await driveIsReady(page);
  await page.evaluate(() => pitwallCockpit.trackView.ready);
  const sunlit = await page.evaluate(groundGreen);

  await page.evaluate(() => {
    const { object } = pitwallCockpit.view.value.figures[0];
    const roof = object.children[0].children[0].clone();
    roof.scale.set(300, 1, 300);
    roof.position.y = 30;
    object.add(roof);
  });
  const shaded = await page.evaluate(groundGreen);
  assert.ok(shaded < sunlit - 20, `${sunlit} in the sun and ${shaded} in the shade`);

  await page.evaluate(() => {
    const { footing, headlight } = pitwallCockpit.view.value.figures[0];
    const place = headlight.clone().set(-1, 1, 0).applyMatrix4(footing);
    pitwallCockpit.trackView.lighting.lamps.setHeadlights([place]);
  });
  const lit = await page.evaluate(groundGreen);
  assert.ok(lit > shaded + 20, `${shaded} in the shade and ${lit} under the lamp`);
  assert.deepEqual(shaderErrors, []);
}, { viewport: { width: 400, height: 320 } });
