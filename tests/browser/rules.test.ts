import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { decodeText } from "../../lib/encoding.ts";
import { oddsFile, row } from "../odds/samples.ts";
import { ENDURANCE, policyFile } from "../policy/samples.ts";
import { browserTest, downloadOf, withApp } from "../support/browser.ts";
import { GAME, testWith } from "../support/needs.ts";
import { button, eventually, type, uploadOf } from "../support/page.ts";
import { paste, shownString } from "./rules-page.ts";

const SCRIPT_BUDGET = 100_000;

browserTest(
  "an organizer clicks an endurance race together, on little script",
  async ({ page }) => {
    const scripts = [];
    page.on(
      "response",
      (response) => response.url().endsWith(".js") && scripts.push(response.body()),
    );
    await page.goto("rules");
    await page.getByLabel("Pace car", { exact: true }).check();
    await page.getByLabel("Give items each lap").check();
    await type(page, "New rules from lap", "10");
    await type(page, "Tyre wear", "2");
    await page.getByLabel("New rules from lap").fill("20");
    await button(page, "Split").click();
    await page.getByLabel("Pace car", { exact: true }).check();
    await shownString(page, ENDURANCE);
    assert.doesNotMatch(await page.locator("main").innerText(), /[01]{6}/);

    await button(page, "Copy /itempolicy").click();
    await eventually(async () =>
      assert.equal(
        await page.evaluate(() => navigator.clipboard.readText()),
        `/itempolicy ${ENDURANCE}`,
      )
    );
    const size = (await Promise.all(scripts)).reduce(
      (sum, body) => sum + gzipSync(body).length,
      0,
    );
    assert.ok(size > 0 && size < SCRIPT_BUDGET, `${size} bytes of compressed script`);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

browserTest("a drag, or a fix of several sections, is one step to undo", async ({ page }) => {
  await page.goto("rules");
  await paste(page, ENDURANCE);
  const boundary = page.getByRole("slider", { name: "First lap of section 2" });
  const { x, y, width } = await page.locator(".timeline-blocks").boundingBox();
  await boundary.hover();
  await page.mouse.down();
  await page.mouse.move(x + width * 4 / 25, y, { steps: 5 });
  await page.mouse.up();
  await shownString(page, ENDURANCE.replace(" 9 ", " 4 "));
  await page.keyboard.press("Control+z");
  await shownString(page, ENDURANCE);
  await boundary.press("End");
  await boundary.press("ArrowRight");
  await shownString(page, ENDURANCE.replace(" 9 ", " 18 "));

  await button(page.getByRole("region", { name: "Checks" }), "Remove the boxes").click();
  await page.getByText("The game will run these rules as they are shown").waitFor();
  await page.keyboard.press("Control+z");
  await shownString(page, ENDURANCE.replace(" 9 ", " 18 "));
});

testWith(
  ["chromium"],
  "an old file in the game's rules folder is converted and saved in place",
  () =>
    withApp([], async ({ page, server }) => {
      const path = join(server.rules, "old.xml");
      const withNote = (string) => policyFile(string).replace("/>", "/>\r\n<!-- by me -->");
      mkdirSync(server.rules, { recursive: true });
      Deno.writeTextFileSync(path, withNote("1 0 0010000001 1 0 0 0 1 1 0 1 zipper 1"));
      await page.goto("rules");
      await button(page, "Open").click();
      await button(page, "old.xml").click();
      await page.getByText("No control is forbidden").waitFor();
      await button(page, "Convert it").click();
      await button(page, "Save").click();
      await button(page, "Save old.xml").click();
      await page.getByText("Saved old.xml").waitFor();
      assert.equal(
        Deno.readTextFileSync(path),
        withNote("1 0 10000001 0 1 0 0 0 1 1 0 1 zipper 1"),
      );
    }),
);

browserTest(
  "a pasted policy that crashes the game cannot leave until it is fixed",
  async ({ page }) => {
    await page.goto("rules");
    await paste(page, "/itempolicy 1 0 0 0 0 0 0 0 1 1 0 1\n zipper  0");
    const items = page.getByRole("group", { name: "Items" });
    await items.getByText("The game crashes").waitFor();
    assert.equal(await button(page, "Copy /itempolicy").isDisabled(), true);
    await button(page, "Save").click();
    const dialog = page.getByRole("dialog");
    await dialog.getByText("The game crashes").waitFor();
    assert.equal(
      await dialog.getByRole("button", { name: "Download", disabled: false }).count(),
      0,
    );
    await button(dialog, "Give each a weight of 1").click();
    const { bytes } = await downloadOf(page, () => button(page, "Download my-rules.xml").click());
    assert.match(decodeText(bytes), /itempolicy="1 0 0 0 0 0 0 0 1 1 0 1 zipper 1"/);
  },
);

browserTest("a changed weight is all that changes in powerup.xml", async ({ page }) => {
  const text = `\uFEFF${oddsFile().replaceAll("\n", "\r\n")}`;
  await page.goto("rules");
  await page.getByRole("tab", { name: "Box odds" }).click();
  await uploadOf(page, "Open powerup.xml", "powerup.xml", new TextEncoder().encode(text));
  await page.getByLabel("Position", { exact: true }).selectOption({ label: "Last place" });
  await type(page, "Weight of 1 zipper", "3");
  await page.getByRole("cell", { name: "75%" }).first().waitFor();
  await button(page, "Save").click();
  const { bytes } = await downloadOf(page, () => button(page, "Download powerup.xml").click());
  assert.deepEqual([...bytes], [
    ...new TextEncoder().encode(text.replace(row(1, 30), row(1, 3))),
  ]);
});

testWith(
  ["chromium", "game"],
  "the stock game's odds, once converted, cannot be saved over its own file",
  () =>
    withApp(["--game", GAME], async ({ page }) => {
      await page.goto("rules");
      await page.getByRole("tab", { name: "Box odds" }).click();
      await button(page, "Convert a copy of it").click();
      await button(page, "Save").click();
      const odds = page.getByRole("region", { name: "Box odds" });
      await downloadOf(page, () => button(odds, "Download powerup.xml").click());
      assert.equal(await button(odds, "Save powerup.xml").count(), 0);
      assert.equal(await odds.getByText(GAME).count(), 0);
    }),
);
