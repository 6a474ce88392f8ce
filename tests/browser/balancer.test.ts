import assert from "node:assert/strict";
import { browserTest } from "../support/browser.ts";
import { enter, eventually } from "../support/page.ts";

browserTest(
  "an organizer balances a race, and the plans are then those promised",
  async ({ page }) => {
    const panel = (name) => page.getByRole("region", { name, exact: true });
    await page.goto("strategy");
    await enter(page.getByLabel("Race length"), "14");
    await enter(page.getByLabel("Different plans"), "2");
    await page.getByLabel("Together using").selectOption({ label: "Two or more" });
    await page.getByRole("button", { name: "Propose changes" }).click();
    await panel("Balancer").getByText("The goal is met:").waitFor();
    await panel("Balancer").getByText("Players need no new files.").waitFor();
    const promised = await page.getByLabel("Plans with the changes").innerText();
    const [winningTime] = promised.match(/\d+:\d\d\.\d/);

    await page.getByRole("button", { name: "Accept" }).click();
    await panel("Best plans").getByText(winningTime).first().waitFor();
    await page.getByRole("button", { name: /^Undo: Balance the race/ }).click();
    await eventually(async () =>
      assert.equal(await page.getByLabel("Plans with the changes").innerText(), promised)
    );
  },
);
