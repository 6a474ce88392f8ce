import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { browserTest, downloadOf } from "../support/browser.ts";
import { enter, pickedFile } from "../support/page.ts";

browserTest(
  "an organizer compares a plan, balances the compounds and fits a log",
  async ({ page }) => {
    const panel = (name) => page.getByRole("region", { name, exact: true });
    const type = (label, text) => enter(page.getByLabel(label), text);
    await page.goto("strategy");
    await type("Race length", "24");
    await panel("Balance").getByRole("columnheader", { name: "24 laps" }).waitFor();
    await panel("Best plans").getByText("Driven in the full simulation").waitFor();
    assert.match(
      await panel("Best plans").getByRole("listitem").first().innerText(),
      /Soft[^≈]*\d+:\d\d\.\d\s+Best/,
    );

    await type("Starting tyre", "m, 12 h");
    const stop = page.getByRole("slider", { name: "Lap of stop 1" });
    await stop.scrollIntoViewIfNeeded();
    const [handle, bar] = [await stop.boundingBox(), await stop.locator("..").boundingBox()];
    await page.mouse.move(handle.x + handle.width / 2, handle.y + 10);
    await page.mouse.down();
    await page.mouse.move(bar.x + bar.width * 18 / 24, handle.y + 10, { steps: 3 });
    await page.mouse.up();
    assert.equal(await page.getByLabel("Starting tyre").inputValue(), "M, 18 H");
    await panel("My plan").getByTitle("Medium, 18 laps").waitFor();
    const csv = await downloadOf(page, () => page.getByRole("button", { name: "CSV" }).click());
    assert.match(Buffer.from(csv.bytes).toString(), /^"M, 18 H",24,HARD,\d/m);

    await page.getByRole("button", { name: "Propose changes" }).click();
    await page.getByRole("button", { name: /Accept: Make the Soft stop/ }).click();
    await panel("Balance").getByText("Level with the best").or(
      panel("Balance").getByText(/laps: (≈ )?\+[1-6] s/),
    ).first().waitFor();
    await page.getByRole("button", { name: /^Undo: Make the Soft stop/ }).waitFor();

    const laps = [35, 33, 33.4, 33.8, 34.2, 34.6].map((time) => `L <b>me</b> pitwall_demo ${time}`);
    const log = ["S <b>me</b> pitwall_demo 3", ...laps].join("\n");
    await panel("A real driver").locator("input[type=file]").setInputFiles(
      pickedFile("a.tmerun", log),
    );
    await page.getByRole("button", { name: "Plan for this driver" }).click();
    await page.getByText("These plans are for <b>me</b>'s pace").waitFor();
  },
);
