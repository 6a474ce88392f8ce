import assert from "node:assert/strict";
import { packFiles } from "../../event/pack.ts";
import { builtInTuningText } from "../../formats/tuning/built-in.ts";
import { decodeText, encodeText } from "../../lib/encoding.ts";
import { readZip, writeZip } from "../../lib/zip.ts";
import { oddsFile } from "../odds/samples.ts";
import { PACK } from "../pack/samples.ts";
import { ENDURANCE } from "../policy/samples.ts";
import { browserTest, downloadOf, withApp } from "../support/browser.ts";
import { GAME, testWith } from "../support/needs.ts";
import { ownTrack } from "../support/own-track.ts";
import { button, eventually, type, uploadOf } from "../support/page.ts";
import { paste, shownString } from "./rules-page.ts";
import { PIT, withoutWebGL } from "./shell.ts";

const OWN_POLICY = "1 0 0 100 0 0 0 0 1 1 0 0";

async function downloadPack(page) {
  await button(page, "Hand out").click();
  const { bytes } = await downloadOf(page, () => button(page, "Download the pack").click());
  await page.keyboard.press("Escape");
  return bytes;
}

async function openPack(page, zip) {
  await button(page, "Open").click();
  await uploadOf(page, "Choose a file", "event.zip", zip);
  await page.getByText("as a new event").waitFor();
}

async function assertOwnDraftIsKept(page) {
  await page.getByTitle("Choose another track").click();
  await button(page, "Open Mine").click();
  await page.getByRole("link", { name: "Rules", exact: true }).click();
  await shownString(page, OWN_POLICY);
}

async function becomeOwnDraft(page) {
  await paste(page, OWN_POLICY);
  await button(page, "Hand out").click();
  await type(page, "Name of the event", "Mine");
  await page.keyboard.press("Escape");
}

browserTest("a pack restores its event, beside the user's own draft", async ({ page }) => {
  await page.goto("rules");
  await page.getByRole("tab", { name: "Box odds" }).click();
  await uploadOf(page, "Open powerup.xml", "mine.xml", encodeText(oddsFile()));
  await page.getByRole("tab", { name: "Rules by lap" }).click();
  await paste(page, ENDURANCE);
  const zip = await downloadPack(page);
  const paths = [...(await readZip(zip, "event.zip")).keys()].sort();
  assert.ok(paths.includes("addons/tracks/pitwall_demo/track.xml"));
  assert.deepEqual(paths.filter((path) => !path.startsWith("addons/")), [
    "README.txt",
    "config-TME/rules/my-rules.xml",
    "data/powerup.xml",
    "pitwall-event.json",
    "rules-sheet.html",
  ]);
  await becomeOwnDraft(page);
  await openPack(page, zip);
  await shownString(page, ENDURANCE);
  assert.deepEqual(await downloadPack(page), zip);
  await assertOwnDraftIsKept(page);
});

testWith(
  ["chromium", "game"],
  "a pack's pits come back on the installed track",
  () =>
    withApp(["--game", GAME], async ({ page }) => {
      const scene = Deno.readTextFileSync(`${GAME}/tracks/olivermath/scene.xml`)
        .replace("</scene>", '<tyre-change x="1" y="0" z="2" compound="2" stop-time="7"/></scene>');
      const files = new Map([["scene.xml", encodeText(scene)]]);
      const tracks = [{ ...PACK.tracks[0], ident: "olivermath", files }];
      await page.goto("rules");
      await openPack(page, await writeZip(packFiles({ ...PACK, tracks })));
      await page.getByText(/has others: .*data\/tracks\/olivermath\/scene\.xml/).waitFor();
      const repacked = await readZip(await downloadPack(page), "event.zip");
      assert.equal(decodeText(repacked.get("data/tracks/olivermath/scene.xml")), scene);

      await button(page, "Hand out").click();
      await page.getByRole("checkbox", { name: "Track" }).waitFor();
      const stockFiles = page.getByRole("checkbox", { name: /Tyres and karts|Box odds/ });
      assert.equal(await stockFiles.count(), 0);

      await page.keyboard.press("Escape");
      await button(page, "Save").click();
      await page.getByRole("region", { name: "Overlay database" }).getByText("not in your game")
        .waitFor();
    }),
);

browserTest(
  "a pack whose track is missing says so, and brings its pits once the track is dropped",
  async ({ page, context }) => {
    await withoutWebGL(context);
    const files = await ownTrack("ring/");
    const scene = decodeText(files["ring/scene.xml"]).replace("</scene>", `${PIT}</scene>`);
    const pack = await writeZip(
      packFiles({
        ...PACK,
        tracks: [{ ...PACK.tracks[0], files: new Map([["scene.xml", encodeText(scene)]]) }],
      }),
    );
    const drop = async (zip) => {
      await page.getByRole("link", { name: "Pitwall", exact: true }).click();
      await uploadOf(page, "Zip or file", "a.zip", zip);
    };
    await page.goto("");
    await drop(pack);
    await page.getByText("The Ring, which is not installed here").waitFor();
    await drop(await writeZip(new Map(Object.entries(files))));
    await page.getByRole("listbox", { name: "Items" }).waitFor();
    await drop(pack);
    await shownString(page, ENDURANCE);
    await page.getByRole("link", { name: "Track", exact: true }).click();
    await page.getByRole("option", { name: /Hard · 77 s/ }).waitFor();
  },
);

browserTest(
  "a tuning that was broken in its source cannot be handed out",
  async ({ page }) => {
    await page.goto("tyres");
    await page.getByRole("tab", { name: /Problems and source/ }).click();
    await page.locator(".cm-line").nth(1).click();
    await page.keyboard.press("Home");
    await page.keyboard.press("Delete");
    await page.getByRole("link", { name: "Rules", exact: true }).click();
    await button(page, "Hand out").click();
    await page.getByText("Tyres and karts: the game would not take this file").waitFor();
    assert.ok(await button(page, "Download the pack").isDisabled());
    await page.getByRole("checkbox", { name: "Tyres and karts" }).uncheck();
    await downloadOf(page, () => button(page, "Download the pack").click());
  },
);

browserTest("a link opens as a new event, once, and the server never sees it", async ({ page }) => {
  const requests = [];
  page.on(
    "request",
    (request) => requests.push(request.url().split("#")[0] + request.method()),
  );
  await page.goto("rules");
  await paste(page, ENDURANCE);
  await button(page, "Hand out").click();
  const field = page.getByRole("textbox", { name: "Share link" });
  await eventually(async () => assert.match(await field.inputValue(), /#./));
  const link = await field.inputValue();
  await page.keyboard.press("Escape");
  await becomeOwnDraft(page);
  await page.goto(link);
  await shownString(page, ENDURANCE);
  assert.equal(await page.getByLabel("Race length").inputValue(), "25");
  await eventually(() => assert.equal(new URL(page.url()).hash, ""));
  assert.deepEqual(requests.filter((request) => /event=|P(?:OS|U)T$/.test(request)), []);
  await assertOwnDraftIsKept(page);
});

browserTest("a tuning that was opened lacking a value cannot be handed out", async ({ page }) => {
  await page.goto("tyres");
  await uploadOf(page, "Open a file…", "t.xml", builtInTuningText().replace('stop-rate="0.1"', ""));
  await button(page, "Close t.xml").waitFor();
  await page.getByRole("link", { name: "Rules", exact: true }).click();
  await button(page, "Hand out").click();
  await page.getByText("Tyres and karts: the game would not take this file").waitFor();
  assert.ok(await button(page, "Download the pack").isDisabled());
});
