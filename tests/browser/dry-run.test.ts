import assert from "node:assert/strict";
import { formatTime } from "../../lib/numbers.ts";
import { browserTest } from "../support/browser.ts";
import { driveIsReady, driveUntil, readKart } from "../support/drive.ts";
import { button, settled, type } from "../support/page.ts";
import { paste } from "./rules-page.ts";

const RESTART_ON_LAP_2 = "2 0 100 0 0 1 0 0 1 1 0 1 zipper 1 1 10000000000 0 0 0 0 1 1 1 0 0";

browserTest("a dry run can be cancelled, repeats itself, and can be watched", async ({ page }) => {
  await page.goto("rules");
  await paste(page, RESTART_ON_LAP_2);
  await page.getByRole("tab", { name: "Dry run" }).click();
  await type(page, "Race length", "500");
  await button(page, "Run the race").click();
  await button(page, "Cancel").click();
  await page.getByRole("progressbar").waitFor({ state: "detached" });

  await type(page, "Field", "2");
  await type(page, "Race length", "2");
  const results = page.getByRole("group", { name: "Results of the dry run" });
  const run = async () => {
    await button(page, "Run the race").click();
    await settled(page);
    await page.getByRole("progressbar").waitFor({ state: "detached" });
    return results.innerText();
  };
  const first = await run();
  assert.equal(await results.locator("tbody tr").count(), 2);
  assert.equal(await page.locator(".dry-plot [data-phase=gathering]").count(), 1);
  assert.equal(await run(), first);

  const winnersTime = await results.locator("tbody td").nth(3).innerText();
  await button(page, "Watch: The pace car gathers the field").click();
  await driveIsReady(page);
  assert.ok(await driveUntil(page, (_, race) => race.policy.paceCar.phase === "gathering"));
  assert.ok(await driveUntil(page, (_, race) => race.order[0].finished));
  const watchedTime = await readKart(page, (_, race) => race.order[0].finishTime);
  assert.equal(formatTime(watchedTime, 2), winnersTime);
});
