// What one frame of the drive costs on Hacienda: simulation, drawing and HUD, at 60 frames a second.
import type { CDPSession, Page } from "playwright-core";
import { driveTrack, handOver, inBrowser, metricsOf } from "./browser.ts";
import { record, scaled, type Target } from "./measure.ts";

/** Short runs of frames are spread over a lap, and the first few only warm the engine up. */
const RUNS = { warmUp: 4, measured: 12, frames: 16, secondsApart: 3.5 };

/** In the page. Returns the most draw calls of any frame. */
async function runFrames(frames: number): Promise<number> {
  const cockpit = pitwallCockpit!;
  let calls = 0;
  for (let frame = 0; frame < frames; frame++) {
    await new Promise((drawn) => requestAnimationFrame(() => drawn(cockpit.frame(1000 / 60))));
    calls = Math.max(calls, cockpit.stage.stats().calls);
  }
  return calls;
}

async function measure(
  name: string,
  page: Page,
  devTools: CDPSession,
  targets: Target[] = [],
): Promise<void> {
  let [calls, script, all] = [0, 0, 0];
  for (let run = -RUNS.warmUp; run < RUNS.measured; run++) {
    const before = await metricsOf(devTools);
    calls = Math.max(calls, await page.evaluate(runFrames, RUNS.frames));
    const after = await metricsOf(devTools);
    await page.evaluate((seconds) => pitwallCockpit!.step(seconds), RUNS.secondsApart);
    if (run < 0) continue;
    script += after.ScriptDuration - before.ScriptDuration;
    all += after.TaskDuration - before.TaskDuration;
  }
  const perFrame = (seconds: number): number =>
    scaled(1000 * seconds / (RUNS.measured * RUNS.frames));
  record(`${name}, most draw calls`, calls, "", targets[0]);
  record(`${name}, script per frame`, perFrame(script), "ms", targets[1]);
  record(`${name}, main thread per frame`, perFrame(all), "ms");
}

await inBrowser(async (page, devTools) => {
  await driveTrack(page, "Hacienda");
  await measure("test drive", page, devTools, [{ atMost: 300 }, { atMost: 4 }]);
  await page.evaluate(() => pitwallCockpit!.state.change({ mode: "race", karts: 20 }));
  await page.getByText("20 karts").waitFor();
  await handOver(page);
  await measure("race of 20", page, devTools);
});
