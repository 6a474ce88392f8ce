import assert from "node:assert/strict";
import axe from "axe-core";
import { hasErrors } from "../../checks/finding.ts";
import { checkTuningFile } from "../../checks/tuning/check-tuning.ts";
import { builtInTuningText } from "../../formats/tuning/built-in.ts";
import { kartStats } from "../../formats/tuning/kart-stats.ts";
import { shortestCurve } from "../../formats/tuning/spelling.ts";
import { readTuning } from "../../formats/tuning/tuning.ts";
import { decodeText } from "../../lib/encoding.ts";
import { downloadOf, NO_GAME, withApp } from "../support/browser.ts";
import { temporaryFolder } from "../support/cli.ts";
import { testWith } from "../support/needs.ts";
import { button, eventually, settled, type, uploadOf } from "../support/page.ts";
import { packedTuning } from "../tuning/support.ts";

const point = (page, name) => page.getByRole("slider", { name: `${name}% life` });
const openTab = (page, name) => page.getByRole("tab", { name }).click();

function onTyresPage(job, options) {
  return withApp(NO_GAME, (app) => app.page.goto("tyres").then(() => job(app)), options);
}

async function centreOf(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.locator(".curve-handle").boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate("axe.run()");
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.deepEqual(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
}

async function downloadedText(page, name = "Tyres and karts") {
  await button(page, "Save").click();
  const { bytes } = await downloadOf(
    page,
    () =>
      button(page.getByRole("region", { name }).first(), "Download kart_characteristics.xml")
        .click(),
  );
  await page.keyboard.press("Escape");
  return decodeText(bytes);
}

async function softLapTime(page) {
  await page.getByRole("img", { name: /^Lap time/ }).press("Home");
  return Number.parseFloat(await page.locator(".plot-legend b").first().textContent());
}

testWith(
  ["chromium"],
  "dragging a point moves the lap times, and saves as that one number",
  async () => {
    using game = temporaryFolder();
    Deno.mkdirSync(game.join("tracks"));
    const original = packedTuning().text.replace("<tyres", '<!-- mine -->\n<tyres mood="fine"')
      .replaceAll("\n", "\r\n");
    Deno.writeTextFileSync(game.join("kart_characteristics.xml"), original);
    await withApp(["--game", game.path], async ({ page }) => {
      await page.goto("tyres");
      await page.getByText("January 2026 game").waitFor();
      const winner = page.getByLabel("Winning time");
      await winner.filter({ hasText: /\.\d/ }).waitFor();
      const [timeBefore, lapBefore] = [await winner.textContent(), await softLapTime(page)];
      const { x, y } = await centreOf(point(page, "Soft top speed at 100"));
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + 30, y + 40, { steps: 5 });
      await winner.filter({ hasNotText: timeBefore }).waitFor();
      await page.mouse.up();
      await settled(page);
      await eventually(async () => assert.ok(await softLapTime(page) > lapBefore));
      assert.equal(await page.locator(".curve-ghost").count(), 1);
      const value = await point(page, "Soft top speed at 100").getAttribute("aria-valuenow");
      assert.ok(Number(value) < 1);
      await assertAccessible(page);

      await page.keyboard.press("Control+z");
      await page.locator(".curve-ghost").waitFor({ state: "detached" });
      await page.keyboard.press("Control+Shift+z");
      await button(page, "Save").click();
      await page.locator(".diff [data-kind=added]").filter({ hasText: ` 201:${value} ` }).waitFor();
      await button(page, "Save kart_characteristics.xml").click();
      await page.getByText("Saved kart_characteristics.xml").waitFor();
      const expected = original.replace(/(?<=response-curve-topspeed="[^"]* 201:)1\.2/, value);
      assert.equal(Deno.readTextFileSync(game.join("kart_characteristics.xml")), expected);
    });
  },
);

testWith(
  ["chromium"],
  "curves are edited by keys, touch and paste, in either unit",
  () =>
    onTyresPage(async ({ page, context }) => {
      await point(page, "Soft top speed at 80").focus();
      for (const key of ["Shift+ArrowUp", "ArrowRight", "+"]) await page.keyboard.press(key);
      await point(page, "Soft top speed at 69.5").waitFor();
      await point(page, "Soft top speed at 50").press("Delete");

      const touch = await context.newCDPSession(page);
      const { x, y } = await centreOf(point(page, "Soft turning at 60"));
      await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
      for (const rise of [15, 30]) {
        await touch.send("Input.dispatchTouchEvent", {
          type: "touchMove",
          touchPoints: [{ x, y: y - rise }],
        });
      }
      await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

      await point(page, "Soft traction at 100").focus();
      await button(page, "Table…").click();
      await page.getByRole("dialog").getByRole("textbox").fill("Life\tFactor\n100\t1,1\n0\t0,5\n");
      await button(page, "Use these points").click();
      await button(page, "Scale…").click();
      await page.getByLabel("Scale every point to").fill("twice");
      await button(page, "Scale").click();
      await page.getByText("Type a number.").waitFor();
      await page.getByLabel("Scale every point to").fill("200%");
      await button(page, "Scale").click();

      const { curves } = kartStats(readTuning(await downloadedText(page))).compounds[1];
      assert.deepEqual(shortestCurve(curves.topspeed), [
        [0, 0.4],
        [60, 0.75],
        [69.5, 0.835],
        [79, 0.92],
        [90, 1.05],
        [100, 1.2],
      ]);
      assert.deepEqual(shortestCurve(curves.traction), [[0, 1], [100, 2.2]]);
      assert.ok(curves.turning[4][1] > 1.05);

      const newSoft = () => point(page, "Soft top speed at 100").getAttribute("aria-valuetext");
      await page.getByRole("radio", { name: "Real stat" }).check();
      await eventually(async () => assert.equal(await newSoft(), "100%: 31.6 m/s"));
      await openTab(page, "Compounds");
      await page.getByRole("button", { name: "How the curves apply" }).click();
      await page.getByLabel("Top speed curve subtracts of Soft").check();
      await openTab(page, "Curves");
      await eventually(async () => assert.equal(await newSoft(), "100%: 25.1 m/s"));
    }, { hasTouch: true, viewport: { width: 420, height: 800 } }),
);

testWith(
  ["chromium"],
  "the forms add a compound, refuse what would stop the game, and carry it all over",
  () =>
    onTyresPage(async ({ page }) => {
      await uploadOf(
        page,
        "Open a file…",
        "stock.xml",
        builtInTuningText().replaceAll("<tyres", "<rims"),
      );
      await page.getByText("this is the stock game's file").waitFor();
      await button(page, "Add a compound").click();
      await page.getByLabel("Name", { exact: true }).fill(" WET ");
      await button(page, "Add compound").click();
      await point(page, "Wet top speed at 90").waitFor();

      await openTab(page, "Compounds");
      await type(page, "Traction life of Wet", "1,500");
      await page.getByText("could be 1500 or 1.500").waitFor();
      await type(page, "Traction life of Wet", "1500");
      await type(page, "Turning life of Hard", "9");
      await page.getByRole("button", { name: "Reset Turning life of Hard to 3200" }).click();
      await page.getByLabel("Show hidden slots").check();
      await page.getByLabel("Offer Compound7").click();
      await page.getByText("Not changed.").waitFor();
      await eventually(async () =>
        assert.equal(await page.getByLabel("Offer Compound7").isChecked(), false)
      );

      await assertAccessible(page);

      await openTab(page, "Fuel and mass");
      await type(page, "Tank of the light class", "70");
      await page.getByRole("cell", { name: "5 km", exact: true }).waitFor();

      await openTab(page, "Kart");
      await page.getByLabel("Search parameters").fill("skid bonus force");
      await page.getByRole("radio", { name: "Medium class" }).check();
      await type(page, "Skid bonus force in Medium class", "*2");
      await page.getByText("another number of items").waitFor();
      await type(page, "Skid bonus force in Medium class", "*2  *0,5 -5");
      await page.getByRole("cell", { name: "600 210 -5", exact: true }).waitFor();

      await assertAccessible(page);

      await uploadOf(page, "Carry into my file…", "january.xml", packedTuning().text);
      await page.getByText(/Steering on low grip .* no such setting/).waitFor();
      await button(page, "Carry over").click();
      const text = await downloadedText(page, "Tyres and karts, from january.xml");
      const { generation, compounds, fuel } = kartStats(readTuning(text), { kartClass: "light" });
      assert.deepEqual([
        generation,
        compounds[4].name,
        compounds[4].maxLifeTraction,
        compounds[3].maxLifeTurning,
        fuel.capacity,
      ], ["2026-01", "WET", 1500, 3200, 70]);
      assert.equal(hasErrors(checkTuningFile(text, "january.xml")), false);

      await page.getByRole("link", { name: "Rules", exact: true }).click();
      await openTab(page, "Race settings");
      await page.getByLabel("Sets of Wet").waitFor();
    }),
);

testWith(
  ["chromium"],
  "a fault in an opened file is located and fixed",
  () =>
    onTyresPage(async ({ page }) => {
      await uploadOf(
        page,
        "Open a file…",
        "broken.xml",
        builtInTuningText().replace('"1360 ', '"1360  '),
      );
      await openTab(page, "Problems and source 1");
      await page.getByText("broken.xml:11").waitFor();
      await button(page, "Respell it").click();
      await page.getByText("The game loads this file.").waitFor();
      assert.equal(await downloadedText(page), builtInTuningText());
    }),
);

testWith(
  ["chromium"],
  "compounds keep their sets when another is added or hidden",
  () =>
    onTyresPage(async ({ page }) => {
      const go = async (name, tab) => {
        await page.getByRole("link", { name, exact: true }).click();
        await openTab(page, tab);
      };
      const shown = (text) => page.getByText(text, { exact: true }).waitFor();
      await go("Rules", "Race settings");
      await page.getByLabel("Sets of Medium").selectOption({ index: 3 });
      await shown("-1 2 -1 0; 0");
      await go("Tyres", "Compounds");
      await button(page, "Add a compound").click();
      await type(page, "Name", "WET");
      await button(page, "Add compound").click();
      await page.getByRole("checkbox", { name: /Soft/ }).first().click();
      await go("Rules", "Race settings");
      await shown("2 -1 -1 0; 0");
      await page.getByRole("button", { name: /^Undo/ }).click();
      await go("Rules", "Race settings");
      await shown("-1 2 -1 -1 0; 0");
    }),
);

testWith(
  ["chromium"],
  "an old file brings only its compounds into a newer one, unless asked",
  () =>
    onTyresPage(async ({ page }) => {
      const old = packedTuning().text.replace('power="975"', 'power="500"')
        .replace('"1360 1360', '"1360 1700');
      await uploadOf(page, "Open a file…", "old.xml", old);
      await button(page, "Close old.xml").waitFor();
      await openTab(page, "Compare");
      await uploadOf(page, "Carry into another file…", "new.xml", builtInTuningText());
      await button(page, "Carry over").click();
      const { engine, compounds } = kartStats(readTuning(await downloadedText(page)));
      assert.deepEqual([engine.power, compounds[1].maxLifeTraction], [853.125, 1700]);
    }),
);
