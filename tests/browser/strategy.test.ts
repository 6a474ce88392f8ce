import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { browserTest, downloadOf } from "../support/browser.ts";
import { enter, eventually, pickedFile, settled } from "../support/page.ts";

browserTest(
  "an organizer compares a plan and fits a log",
  async ({ page }) => {
    const panel = (name) => page.getByRole("region", { name, exact: true });
    const type = (label, text) => enter(page.getByLabel(label), text);
    await page.goto("strategy");
    await type("Race length", "24");
    await panel("Balance").getByRole("columnheader", { name: "24 laps" }).waitFor();
    await panel("Best plans").getByText("Driven in the full simulation").waitFor();
    await eventually(async () =>
      assert.match(
        await panel("Best plans").getByRole("listitem").first().innerText(),
        /Soft[^≈]*\d+:\d\d\.\d\s+Best/,
      )
    );

    await type("Starting tyre", "m, 12 h");
    const stop = page.getByRole("slider", { name: "Lap of stop 1" });
    await stop.scrollIntoViewIfNeeded();
    const [handle, bar] = [await stop.boundingBox(), await stop.locator("..").boundingBox()];
    await page.mouse.move(handle.x + handle.width / 2, handle.y + 10);
    await page.mouse.down();
    await page.mouse.move(bar.x + bar.width * 18 / 24, handle.y + 10, { steps: 3 });
    await page.mouse.up();
    await eventually(async () =>
      assert.equal(await page.getByLabel("Starting tyre").inputValue(), "M, 18 H")
    );
    await panel("My plan").getByTitle("Medium, 18 laps").waitFor();
    const csv = await downloadOf(page, () => page.getByRole("button", { name: "CSV" }).click());
    assert.match(Buffer.from(csv.bytes).toString(), /^"M, 18 H",24,HARD,\d/m);

    const laps = [35, 33, 33.4, 33.8, 34.2, 34.6].map((time) => `L <b>me</b> pitwall_demo ${time}`);
    const log = ["S <b>me</b> pitwall_demo 3", ...laps].join("\n");
    await panel("A real driver").locator("input[type=file]").setInputFiles(
      pickedFile("a.tmerun", log),
    );
    await page.getByRole("button", { name: "Plan for this driver" }).click();
    await page.getByText("These plans are for <b>me</b>'s pace").waitFor();

    await page.getByRole("link", { name: "Tyres", exact: true }).click();
    await page.getByText("These plans are for <b>me</b>'s pace").waitFor();
    await page.getByRole("button", { name: "Back to the computer driver" }).click();
    await page.getByText("These plans are for").waitFor({ state: "detached" });
  },
);

browserTest(
  "race day fills in each plan's chances, and says when they are out of date",
  async ({ page }) => {
    const panel = page.getByRole("region", { name: "Race day" });
    await page.goto("strategy");
    await enter(page.getByRole("textbox", { name: "Race length" }), "3");
    await panel.getByText("The field: 8 karts").click();
    await enter(panel.getByLabel("Karts"), "4");
    await enter(panel.getByLabel("Spread of pace"), "3 %");
    await eventually(async () =>
      assert.equal(await panel.getByLabel("Spread of pace").inputValue(), "3")
    );
    await panel.getByRole("button", { name: "Race the plans" }).click();
    await panel.getByText(/fitted to \d+ races/).waitFor();
    assert.match(await panel.getByRole("row").nth(1).innerText(), /(\d+% ± \d+|over 99%)\s+P1/);
    await enter(page.getByRole("textbox", { name: "Race length" }), "4");
    await panel.getByText("The event has changed since these races").waitFor();
  },
);

browserTest("the labels of close stops never overprint, at any width", async ({ page }) => {
  await page.goto("strategy");
  await enter(page.getByRole("textbox", { name: "Race length" }), "120");
  await page.getByLabel("Fuel", { exact: true }).first().selectOption("on");
  await enter(
    page.getByLabel("Starting tyre"),
    "S, 8 M 50%, 9 H 25%, 12 S, 40 75%, 108 S 100%, 112 M 50%",
  );
  await page.getByRole("slider", { name: "Lap of stop 6" }).waitFor();
  for (const width of [1600, 1280, 400]) {
    await page.setViewportSize({ width, height: 800 });
    await settled(page);
    const bars = await page.locator(".stint-stops").evaluateAll((all) =>
      all.map((bar) =>
        [...bar.querySelectorAll("[data-digits], em")].map((label) => label.getBoundingClientRect())
          .filter((box) => box.width > 0).map(({ left, right }) => [left, right])
      )
    );
    assert.ok(bars.at(-1).length > 0);
    for (const edges of bars.map((boxes) => boxes.flat())) {
      assert.deepEqual(edges, edges.toSorted((a, b) => a - b));
    }
  }
});
