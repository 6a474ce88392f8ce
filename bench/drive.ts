// What one frame of the drive costs at full quality: simulation, drawing and HUD, at 60 frames a
// second. `PITWALL_TRACK` names a track other than Hacienda.
import type { CDPSession, Page } from "playwright-core";
import { asOnGraphicsCard, driveTrack, handOver, inBrowser, metricsOf } from "./browser.ts";
import { record, scaled } from "./measure.ts";

/** Short runs of frames are spread over a lap, and the first few only warm the engine up. */
const RUNS = { warmUp: 4, measured: 12, frames: 16, secondsApart: 3.5 };

/** In the page. Returns the most draw calls of any frame, in the main pass and for shadows. */
async function runFrames(frames: number): Promise<number[]> {
  const cockpit = pitwallCockpit!;
  let [calls, shadowCalls] = [0, 0];
  for (let frame = 0; frame < frames; frame++) {
    await new Promise((drawn) => requestAnimationFrame(() => drawn(cockpit.frame(1000 / 60))));
    calls = Math.max(calls, cockpit.stage.stats().calls);
    shadowCalls = Math.max(shadowCalls, cockpit.stage.stats().shadowCalls);
  }
  return [calls, shadowCalls];
}

async function measure(name: string, page: Page, devTools: CDPSession): Promise<void> {
  let [script, all] = [0, 0];
  let calls = [0, 0];
  for (let run = -RUNS.warmUp; run < RUNS.measured; run++) {
    const before = await metricsOf(devTools);
    calls = (await page.evaluate(runFrames, RUNS.frames))
      .map((most, pass) => Math.max(most, calls[pass]));
    const after = await metricsOf(devTools);
    await page.evaluate((seconds) => pitwallCockpit!.step(seconds), RUNS.secondsApart);
    if (run < 0) continue;
    script += after.ScriptDuration - before.ScriptDuration;
    all += after.TaskDuration - before.TaskDuration;
  }
  const perFrame = (seconds: number): number =>
    scaled(1000 * seconds / (RUNS.measured * RUNS.frames));
  record(`${name}, most draw calls`, calls[0], "", { atMost: 300 });
  record(`${name}, most draw calls for shadows`, calls[1], "");
  record(`${name}, script per frame`, perFrame(script), "ms", { atMost: 4 });
  record(`${name}, main thread per frame`, perFrame(all), "ms");
}

await inBrowser(async (page, devTools) => {
  await driveTrack(page, Deno.env.get("PITWALL_TRACK") ?? "Hacienda");
  await measure("test drive", page, devTools);
  await page.evaluate(() => pitwallCockpit!.state.change({ mode: "race", karts: 20 }));
  await page.getByText("20 karts").waitFor();
  await handOver(page);
  await measure("race of 20", page, devTools);
}, asOnGraphicsCard);
