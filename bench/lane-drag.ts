// The page's script time for each step of dragging a lane's handle, on Hacienda in Chromium.
import { inBrowser, metricsOf } from "./browser.ts";
import { record, scaled } from "./measure.ts";

const STEPS = 20;

await inBrowser(async (page, devTools) => {
  const press = (name: string | RegExp): Promise<void> =>
    page.getByRole("button", { name }).first().click();
  await page.setViewportSize({ width: 1000, height: 560 });
  for (const name of [/Hacienda/, /^Pit lane/, "Suggest a lane", "Accept lane 1"]) {
    await press(name);
  }
  await page.getByText("Every box works").waitFor();
  await page.locator(".track-loading").waitFor({ state: "detached" });
  const handle = page.getByRole("button", { name: "Lane handle 2", exact: true });
  const { x, y } = (await handle.boundingBox())!;
  await page.mouse.move(x + 12, y + 12);
  await page.mouse.down();
  const times: number[] = [];
  for (let step = 0; step < STEPS; step++) {
    const before = await metricsOf(devTools);
    await page.mouse.move(x + 6 - step, y + 12);
    await page.evaluate(() =>
      new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))
    );
    times.push(scaled(1000 * ((await metricsOf(devTools)).ScriptDuration - before.ScriptDuration)));
  }
  if ((await handle.boundingBox())!.x === x) throw new Error("The handle did not move");
  times.sort((a, b) => a - b);
  record("a step of the drag with its picture, median", times[STEPS / 2], "ms", { atMost: 50 });
  record("a step of the drag with its picture, slowest", times.at(-1)!, "ms");
});
