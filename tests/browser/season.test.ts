import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readServerConfig } from "../../formats/server/config.ts";
import { decodeText } from "../../lib/encoding.ts";
import { readZip } from "../../lib/zip.ts";
import { readSeason } from "../../season/season.ts";
import { cupFile, DATABASE, REPLAYS } from "../season/samples.ts";
import { browserTest, downloadOf } from "../support/browser.ts";
import { button, eventually, type } from "../support/page.ts";
import { dropFiles, openSaveDialog } from "./shell.ts";

const tab = (page, name) => page.getByRole("tab", { name }).click();
const names = (page, table) =>
  page.getByRole("group", { name: table, exact: true }).locator("tbody th bdi").allTextContents();

browserTest(
  "a calendar goes to a server, and its results come back as standings",
  async ({ page }) => {
    await page.goto("season");
    for (const laps of ["3", "2"]) {
      await button(page, "Add a round").click();
      await type(page, "Race length", laps);
      if (laps === "2") {
        await page.getByText("Reverse", { exact: true }).click();
        await page.getByText("Differences from the other rounds").click();
        await page.getByLabel("Fuel").selectOption("weightless");
      }
      await button(page, "Done").click();
    }
    await page.getByRole("row", { name: /^2\. Pitwall Park, reverse.* min/ }).waitFor();

    await tab(page, "Server");
    await button(page, "Set up a server").click();
    await page.getByLabel("Before each race of").selectOption("1");
    await button(page, "Copy /direction 1").waitFor();
    const zip = await downloadOf(page, () => button(page, "Download the server's files").click());
    const files = await readZip(zip.bytes, zip.name);
    const { values } = readServerConfig(decodeText(files.get("my_event.xml")), "my_event.xml");
    assert.deepEqual([values["fixed-lap-count"], values["server-configurable"]], [3, true]);
    assert.ok(files.has("my_event.db") && files.has("addons/tracks/pitwall_demo/track.xml"));
    assert.ok(!(await page.content()).includes(values["power-password"]));

    await page.getByRole("link", { name: "Rules" }).first().click();
    await dropFiles(page, { [DATABASE]: cupFile(DATABASE), [REPLAYS[1]]: cupFile(REPLAYS[1]) });
    await page.getByText("From the database and replay").waitFor();
    await eventually(async () =>
      assert.equal(await page.getByLabel("Counts as").inputValue(), "1")
    );
    await eventually(async () =>
      assert.deepEqual((await names(page, "Results")).slice(0, 3), ["Bot 1", "Bot 3", "Bot 2"])
    );
    await button(page, "Penalize Bot 1").click();
    await type(page, "Amount", "5,5");
    await page.getByLabel("Reason").fill("<b>Cut</b> a corner");
    await button(page, "Give the penalty").click();
    await page.getByText("+5.5 s: <b>Cut</b> a corner").waitFor();
    await eventually(async () =>
      assert.deepEqual((await names(page, "Results")).slice(0, 2), ["Bot 3", "Bot 1"])
    );

    await page.reload();
    await tab(page, "Standings");
    await page.getByRole("row", { name: "1 Bot 1 18 10 8" }).first().waitFor();
    const csv = await downloadOf(page, () => button(page, "CSV").click());
    assert.match(decodeText(csv.bytes), /Drivers,2,Bot 3,,16/);
    await button(page, "Undo: Penalize Bot 1").click();
    await page.getByRole("row", { name: "1 Bot 1 20 10 10" }).first().waitFor();

    const dialog = await openSaveDialog(page);
    const saved = await downloadOf(page, () => button(dialog, "Download season.json").click());
    assert.equal(readSeason(decodeText(saved.bytes)).races.length, 2);
    assert.ok(!Buffer.from(saved.bytes).includes(values["power-password"]));
    await page.keyboard.press("Escape");

    await tab(page, "Results");
    await button(page, "Plan for this field").click();
    await page.getByText("These plans are for the field's pace").waitFor();
    await page.getByRole("banner").getByText("Round 2").waitFor();
  },
);

browserTest(
  "a server's config opens as the event, and a bad database says why",
  async ({ page }) => {
    const config =
      "<server-config version=\"6\">\r\n\t<fixed-lap-count value='7' /> <!-- é -->\r\n" +
      '\t<power-password value="a"/><power-password-level-2 value=""/>\r\n</server-config>';
    await page.goto("");
    await page.getByText("Built in").waitFor();
    await dropFiles(page, { "cup.xml": config, "cut.db": cupFile(DATABASE).slice(0, 5000) });
    await page.getByText("cut.db: The database is cut short").waitFor();
    await tab(page, "Server");
    await page.getByText("CHEAT is allowed.").waitFor();
    await page.getByRole("link", { name: "Rules" }).first().click();
    await tab(page, "Race settings");
    assert.equal(await page.getByLabel("Ban the CHEAT tyre").isChecked(), false);
    await type(page, "Race length", "12");
    const dialog = await openSaveDialog(page);
    const { bytes } = await downloadOf(page, () => button(dialog, "Download cup.xml").click());
    assert.equal(decodeText(bytes), config.replace("'7'", "'12'"));
  },
);

browserTest("a config's tracks become the calendar with one click", async ({ page }) => {
  const queue = '<cyclic-tracks-queue value="addon_pitwall_demo hacienda"/>';
  await page.goto("");
  await page.getByText("Built in").waitFor();
  await dropFiles(page, { "cup.xml": `<server-config version="6">${queue}</server-config>` });
  await page.getByText("The config races on Pitwall Park and hacienda.").waitFor();
  await button(page, "Add 2 rounds to the season").click();
  await page.getByLabel("Before each race of").selectOption("1");
  await button(page, "Copy /queue push hacienda").waitFor();
  await tab(page, "Calendar");
  await page.getByRole("row", { name: /^2\. hacienda.*not here/ }).waitFor();
});
