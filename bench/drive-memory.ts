// Opens 20 tracks in a row and drives each, then comes back to the first to see what has stayed.
import type { CDPSession, Page } from "playwright-core";
import { driveTrack, inBrowser, metricsOf } from "./browser.ts";
import { record } from "./measure.ts";

const TRACKS = 20;
const SECONDS_DRIVEN = 5;
const MB = 1024 * 1024;

/** Objects of a class that are still alive, and for which `condition` holds of `each`. */
async function countLive(devTools: CDPSession, type: string, condition = "true"): Promise<number> {
  const objectGroup = "count";
  const prototype = await devTools.send("Runtime.evaluate", {
    expression: `${type}.prototype`,
    objectGroup,
  });
  const { objects } = await devTools.send("Runtime.queryObjects", {
    prototypeObjectId: prototype.result.objectId!,
    objectGroup,
  });
  const { result } = await devTools.send("Runtime.callFunctionOn", {
    objectId: objects.objectId,
    functionDeclaration: `function () { return this.filter((each) => ${condition}).length; }`,
  });
  await devTools.send("Runtime.releaseObjectGroup", { objectGroup });
  return result.value;
}

async function holdings(devTools: CDPSession): Promise<Record<string, number>> {
  await devTools.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await devTools.send("Runtime.getHeapUsage");
  return {
    "script heap in MB": usedSize / MB,
    "array buffers in MB": backingStorageSize / MB,
    "WebGL contexts": await countLive(devTools, "WebGL2RenderingContext", "!each.isContextLost()"),
    "WebGL buffers": await countLive(devTools, "WebGLBuffer"),
    "WebGL textures": await countLive(devTools, "WebGLTexture"),
    "decoded pictures": await countLive(devTools, "ImageBitmap", "each.width > 0"),
    "event listeners": (await metricsOf(devTools)).JSEventListeners,
  };
}

async function visit(page: Page, name: string): Promise<void> {
  await driveTrack(page, name);
  await page.evaluate((seconds) => pitwallCockpit!.step(seconds), SECONDS_DRIVEN);
  await page.locator(".frame-track").click();
  await page.locator(".home-tile").first().waitFor();
  console.log(`     drove ${name}`);
}

await inBrowser(async (page, devTools) => {
  await page.getByText("Hacienda", { exact: true }).waitFor();
  const [first, ...others] = (await page.locator(".home-tile strong").allInnerTexts()).slice(
    0,
    TRACKS + 1,
  );
  // An installed track loads what the demo has no need of, such as the list of the game's files.
  for (const name of [others[0], first]) await visit(page, name);
  const before = await holdings(devTools);
  for (const name of [...others, first]) await visit(page, name);
  for (const [name, after] of Object.entries(await holdings(devTools))) {
    record(`${name} at first`, before[name], "");
    record(`${name} after ${others.length} tracks`, after, "", {
      atMost: Math.ceil(1.25 * before[name]),
    });
  }
});
