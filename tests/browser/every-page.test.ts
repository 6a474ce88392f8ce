import assert from "node:assert/strict";
import axe from "axe-core";
import { PAGES } from "../../components/shell/pages.ts";
import { browserTest } from "../support/browser.ts";
import { openSaveDialog, pastePit } from "./shell.ts";

/** What each page shows last. */
const READY = {
  "": (page) => page.getByText("Built in"),
  track: (page) => page.getByRole("listbox", { name: "Items" }),
  rules: (page) => page.getByRole("table").first(),
  tyres: (page) => page.locator(".stint-bar").first(),
  strategy: (page) => page.getByRole("columnheader", { name: "Stop time" }),
  season: (page) => page.getByText("No rounds yet"),
  drive: (page) => page.getByRole("group", { name: /^HUD/ }),
};

async function violationsIn(page, where) {
  await page.evaluate(axe.source);
  const found = [];
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
    const { violations } = await page.evaluate(() =>
      globalThis.axe.run({ resultTypes: ["violations"] })
    );
    for (const { id, impact, nodes } of violations) {
      if (["serious", "critical"].includes(impact)) {
        found.push(`${where}, ${colorScheme}: ${id} at ${nodes[0].target}`);
      }
    }
  }
  return found;
}

browserTest(
  "no page has a serious accessibility fault, dark or light, or is wider than a phone",
  async ({ page }) => {
    const faults = [];
    for (const { path, label } of PAGES) {
      await page.setViewportSize({ width: 1100, height: 700 });
      await page.goto(path);
      await READY[path](page).waitFor();
      if (path === "drive") await page.evaluate(() => pitwallCockpit.step(0));
      faults.push(...await violationsIn(page, label));
      if (path === "track") {
        await pastePit(page);
        await (await openSaveDialog(page)).getByRole("group", { name: "Changed lines" })
          .waitFor();
        faults.push(...await violationsIn(page, "Save"));
        await page.keyboard.press("Escape");
        await page.keyboard.press("?");
        await page.getByRole("dialog", { name: "Keyboard shortcuts" }).getByText("Pit row")
          .waitFor();
        faults.push(...await violationsIn(page, "Shortcuts"));
        await page.keyboard.press("Escape");
      }
      await page.setViewportSize({ width: 360, height: 740 });
      const fits = () =>
        [document.documentElement, document.querySelector("main")].every((box) =>
          box.scrollWidth <= box.clientWidth
        );
      await page.waitForFunction(fits, null, { timeout: 10_000 }).catch(() =>
        faults.push(`${label} scrolls sideways`)
      );
    }
    assert.deepEqual(faults, []);
  },
  { reducedMotion: "reduce" },
);

browserTest(
  "three.js loads only where there is 3D, and a first visit is one click from a lap",
  async ({ page }) => {
    for (const path of ["rules", "tyres", "strategy", ""]) {
      await page.goto(path);
      await READY[path](page).waitFor();
      assert.equal(await page.evaluate(() => globalThis.__THREE__), undefined, path);
    }
    await page.getByRole("link", { name: "Take a test lap" }).click();
    await READY.drive(page).waitFor();
    assert.ok(await page.evaluate(() => globalThis.__THREE__));
  },
  { viewport: { width: 800, height: 600 } },
);
