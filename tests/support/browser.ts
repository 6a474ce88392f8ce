import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import { startPitwall } from "./cli.ts";
import { CHROMIUM, testWith } from "./needs.ts";

/** The demo track and nothing else, whatever is installed on this machine. */
export const NO_GAME = ["--hosted", "--host", "127.0.0.1"];

const QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"];

/** Runs `job` with a fresh profile, and fails on any uncaught error or blocked resource. */
export async function withBrowser(url, job, contextOptions = {}) {
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: QUIET });
  try {
    const viewport = { width: 1280, height: 800 };
    const context = await browser.newContext({ baseURL: url, viewport, ...contextOptions });
    context.setDefaultTimeout(90_000);
    const faults = [];
    context.on("weberror", (fault) => faults.push(fault.error().stack));
    context.on("console", (line) => {
      if (line.text().includes("Content Security Policy")) faults.push(line.text());
    });
    try {
      await job({ page: await context.newPage(), context });
    } catch (error) {
      throw faults.length > 0 ? new Error(faults.join("\n"), { cause: error }) : error;
    }
    assert.deepEqual(faults, []);
  } finally {
    await browser.close();
  }
}

/** Starts the built app with `args`: `withApp(NO_GAME, ({ page }) => page.goto("rules"))`. */
export async function withApp(args, job, contextOptions = {}) {
  await using server = await startPitwall(...args);
  await withBrowser(server.url, (browser) => job({ ...browser, server }), contextOptions);
}

/** A test of the app with no game, as `withApp` runs it. */
export function browserTest(name, job, contextOptions = {}) {
  testWith(["chromium"], name, () => withApp(NO_GAME, job, contextOptions));
}

/** The name and bytes of the file that `action` makes the page download, or of one of several. */
export async function downloadOf(page, action, name) {
  const isWanted = (download) => !name || download.suggestedFilename() === name;
  const [download] = await Promise.all([page.waitForEvent("download", isWanted), action()]);
  return { name: download.suggestedFilename(), bytes: await Deno.readFile(await download.path()) };
}
