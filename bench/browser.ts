// The built app in Chromium, started as the browser tests start it.
import type { CDPSession, Page } from "playwright-core";
import type {} from "../components/drive/cockpit.ts";

type Job = (browser: { page: Page }) => Promise<void>;
type WithApp = (args: string[], job: Job, context: object) => Promise<void>;

/** Small, because without a graphics card every pixel is drawn by the processor. */
const VIEWPORT = { width: 480, height: 360 };

// The tests carry no types, and a computed address keeps them out of the type check.
const SUPPORT = new URL("../tests/support/browser.ts", import.meta.url).href;

export async function inBrowser(
  job: (page: Page, devTools: CDPSession) => Promise<void>,
  prepare?: (page: Page) => Promise<void>,
): Promise<void> {
  const { withApp }: { withApp: WithApp } = await import(SUPPORT);
  await withApp(Deno.args, async ({ page }) => {
    const devTools = await page.context().newCDPSession(page);
    await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
    await prepare?.(page);
    await page.goto("./");
    await job(page, devTools);
  }, { viewport: VIEWPORT });
}

/**
 * Has the page send all that it would to a graphics card, shadows and lamps included. Each call is
 * cut to one triangle, which leaves the script's work as it is and spares the processor the rest.
 */
export async function asOnGraphicsCard(page: Page): Promise<void> {
  const { pretendGraphicsCard } = await import(new URL("drive.ts", SUPPORT).href);
  await pretendGraphicsCard(page);
  await page.addInitScript(() => {
    const gl = WebGL2RenderingContext.prototype;
    const { drawElements, drawElementsInstanced, drawArrays } = gl;
    gl.drawArrays = function (mode, first): void {
      drawArrays.call(this, mode, first, 3);
    };
    gl.drawElements = function (mode, _, type, offset): void {
      drawElements.call(this, mode, 3, type, offset);
    };
    gl.drawElementsInstanced = function (mode, _, type, offset): void {
      drawElementsInstanced.call(this, mode, 3, type, offset, 1);
    };
  });
}

/** Chromium's own counters for the page. Durations are CPU seconds of its main thread. */
export async function metricsOf(devTools: CDPSession): Promise<Record<string, number>> {
  const { metrics } = await devTools.send("Performance.getMetrics");
  return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
}

/** From the first page, opens a track and its drive, and hands the kart to the computer. */
export async function driveTrack(page: Page, name: string): Promise<void> {
  const tile = page.locator(".home-tile", { has: page.getByText(name, { exact: true }) });
  // Both clicks at once, or the editor would start to draw the track first.
  await tile.evaluate((button: HTMLElement) => {
    button.click();
    document.querySelector<HTMLElement>("nav a[href=drive]")!.click();
  });
  await handOver(page);
}

export async function handOver(page: Page): Promise<void> {
  // A boolean, because a handle to the session would keep its track in memory.
  await page.waitForFunction(() => !!globalThis.pitwallCockpit?.state.session.value, null, {
    polling: 200,
  });
  await page.evaluate(async () => {
    pitwallCockpit!.step(0, false);
    await pitwallCockpit!.trackView!.ready;
    // The karts' pictures come after the track's.
    const textures = (): number => pitwallCockpit!.stage.stats().textures;
    for (let before = -1; before !== textures();) {
      before = textures();
      await new Promise((resume) => setTimeout(resume, 2000));
    }
    pitwallCockpit!.state.run("autopilot");
  });
}
