import assert from "node:assert/strict";
import { browserTest } from "../support/browser.ts";
import { driveFor, driveIsReady, driveUntil } from "../support/drive.ts";
import { button, type } from "../support/page.ts";

browserTest("follow the leader has its own rules in a dry run and in a drive", async ({ page }) => {
  await page.goto("rules");
  await page.getByRole("tab", { name: "Race settings" }).click();
  await page.getByText("Other modes").click();
  await page.getByLabel("Mode", { exact: true }).selectOption("follow-the-leader");
  await page.getByRole("tab", { name: "Dry run" }).click();
  await type(page, "Field", "2");
  await button(page, "Run the race").click();
  await page.getByText("Follow the leader needs at least 3 karts").waitFor();
  await type(page, "Field", "5");
  await button(page, "Run the race").click();
  const results = page.getByRole("group", { name: "Results of the dry run" });
  assert.match(await results.innerText(), /Leader[^]*Winner[^]*Out at 0:\d\d, /);

  await page.locator("header a[href=drive]").click();
  await driveIsReady(page);
  await button(page, "Set-up").click();
  await button(page, "Race").click();
  await type(page, "Karts", "2");
  await page.waitForFunction(() => pitwallCockpit.state.session.value?.race.karts.length === 3);
  await button(page, "Done").click();
  await button(page, /^Start/).click();
  await driveFor(page, 5);
  await page.getByText("You are out in").waitFor();
  assert.ok(await driveUntil(page, (kart) => kart.finished));
  await page.getByRole("group", { name: "Results" }).getByText(/^Out at 0:\d\d, last/).waitFor();
});
