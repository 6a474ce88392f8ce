// Dragging a curve in Chromium: how soon the winning plan follows, and what the page's thread pays.
import type { Page } from "playwright-core";
import { inBrowser, metricsOf } from "./browser.ts";
import { record, scaled } from "./measure.ts";

const PULLS = 9;
const PULL_PIXELS = 12;
/** Before a pull. They differ, so that work which starts after a pause is met too. */
const PAUSES_MS = [100, 700, 2000];
const SETTLE_MS = 3000;
const MOVES = 200;
const FRAME_MS = 16;

/** In the page: milliseconds from the next move of the pointer to a new winning time. */
function timeToFollow(): Promise<number> {
  return new Promise((resolve) => {
    const winner = (): string => document.querySelector("[aria-label='Winning time']")!.textContent;
    addEventListener("pointermove", ({ timeStamp }) => {
      const before = winner();
      const look = (): unknown =>
        winner() === before ? requestAnimationFrame(look) : resolve(performance.now() - timeStamp);
      look();
    }, { once: true, capture: true });
  });
}

async function grabTopSpeed(page: Page): Promise<[x: number, y: number]> {
  const handle = page.getByRole("slider", { name: "Soft top speed at 100% life" })
    .locator(".curve-handle");
  await handle.hover();
  await page.mouse.down();
  const { x, y, width, height } = (await handle.boundingBox())!;
  return [x + width / 2, y + height / 2];
}

await inBrowser(async (page, devTools) => {
  await page.setViewportSize({ width: 1280, height: 800 });
  await page.goto("tyres");
  await page.getByLabel("Race length").fill("30");
  await page.keyboard.press("Enter");
  await page.getByLabel("Fuel", { exact: true }).selectOption("on");
  await page.getByLabel("Winning time").filter({ hasText: /1\d:\d\d\./ }).waitFor();
  await page.waitForTimeout(SETTLE_MS);
  const [x, y] = await grabTopSpeed(page);

  const lags: number[] = [];
  for (let pull = 1; pull <= PULLS; pull++) {
    await page.waitForTimeout(PAUSES_MS[pull % PAUSES_MS.length]);
    const lag = page.evaluate(timeToFollow);
    await page.evaluate("0");
    await page.mouse.move(x, y + PULL_PIXELS * (pull % 2));
    lags.push(await lag);
  }
  lags.sort((a, b) => a - b);
  record("the winning plan follows a drag, median", lags[PULLS >> 1], "ms", { atMost: 500 });
  record("the winning plan follows a drag, slowest", lags.at(-1)!, "ms", { atMost: 500 });

  const before = await metricsOf(devTools);
  for (let move = 0; move < MOVES; move++) {
    await page.mouse.move(x, y + 2 * PULL_PIXELS * Math.abs(Math.sin(move / 10)));
    await page.waitForTimeout(FRAME_MS);
  }
  const seconds = (await metricsOf(devTools)).TaskDuration - before.TaskDuration;
  record("main thread for each move", scaled(1000 * seconds / MOVES), "ms", { atMost: FRAME_MS });
});
