import assert from "node:assert/strict";
import { browserTest, downloadOf } from "../support/browser.ts";
import { eventually, settled } from "../support/page.ts";
import * as track from "./track-page.ts";

const SMALL = { viewport: { width: 1000, height: 640 } };

function onDemoTrack(name, job, options = SMALL) {
  browserTest(name, async ({ page, context }) => {
    await page.goto("track");
    await track.trackIsShown(page);
    await job(page, context);
  }, options);
}

function selectionIsAt(page, wantedX, wantedZ) {
  return eventually(async () => {
    const [x, , z] = await track.selectedPosition(page);
    assert.ok(
      Math.hypot(x - wantedX, z - wantedZ) < 0.7,
      `${x}, ${z} is not ${wantedX}, ${wantedZ}`,
    );
  });
}

async function paste(page, text) {
  await track.toolButton(page, "Paste…").click();
  await page.getByRole("dialog").getByRole("textbox").fill(text);
  await page.getByRole("button", { name: "Add to the track" }).click();
}

onDemoTrack(
  "items are placed, dragged, nudged, typed, copied and deleted, all undoably",
  async (page) => {
    await track.lookDownAt(page, -14, 40);
    const at = await track.groundToScreen(page);
    await track.toolButton(page, "Hard").click();
    await page.mouse.click(...at(-14, 40));
    await selectionIsAt(page, -14, 40);

    await page.keyboard.press("v");
    await track.drag(page, at(-14, 40), at(-16, 50));
    await selectionIsAt(page, -16, 50);
    await page.keyboard.press("Control+z");
    await selectionIsAt(page, -14, 40);

    await track.typeInto(page, "x", "-12,667");
    await track.typeInto(page, "z", "40");
    await track.typeInto(page, "Stop time", "7");
    await page.locator(".track-canvas").press("Shift+ArrowUp");
    await page.keyboard.press("Control+d");
    await page.keyboard.down("Shift");
    await track.drag(page, at(-19, 35), at(-9, 55));
    await page.keyboard.up("Shift");
    await page.getByRole("heading", { name: "2 items" }).waitFor();
    const added = await track.addedLines(page);
    assert.match(
      added[0],
      /^<tyre-change compound="4" stop-time="7" x="-12.667" y="[\d.]+" z="42"\/>$/,
    );
    assert.match(added[1], /stop-time="7" x="-12.667" y="[\d.]+" z="45"/);

    await page.keyboard.press("Delete");
    await eventually(async () => assert.deepEqual(await track.addedLines(page), []));
    await page.getByRole("button", { name: "Undo: Delete 2 items" }).click();
    await page.reload();
    await track.trackIsShown(page);
    await eventually(async () => assert.deepEqual(await track.addedLines(page), added));
  },
);

onDemoTrack("the keyboard alone steers each camera and places an item", async (page) => {
  const view = page.locator(".track-canvas");
  const mark = page.locator(".track-map-camera");
  const target = async () => {
    await settled(page);
    return /\((.*?)\)/.exec(await mark.getAttribute("transform"))[1].split(",").map(Number);
  };
  await track.lookDownAt(page, -14, 0);
  for (const camera of ["Top", "Orbit", "Fly"]) {
    await page.getByRole("radio", { name: camera }).check();
    const [x, south] = await target();
    // Both taps fall between two frames, as they do on a slow machine.
    await view.evaluate((host) => {
      for (const code of ["KeyW", "KeyD"]) {
        for (const type of ["keydown", "keyup"]) {
          host.dispatchEvent(new KeyboardEvent(type, { code }));
        }
      }
    });
    await eventually(async () => {
      const [xAfter, southAfter] = await target();
      assert.ok(xAfter > x && southAfter < south, `${camera} goes ahead and to the right`);
    });
  }
  await view.press("6");
  await view.press("Enter");
  await eventually(async () => assert.match((await track.addedLines(page))[0], /^<banana /));
});

onDemoTrack("the source, the items and the problems follow each other", async (page) => {
  await paste(
    page,
    '<tyre-changer compound="3" stop-time="12" id="mine" x="-14" y="1" z="40" h="0.5">',
  );
  await page.getByRole("button", { name: "Show in the source" }).click();
  await page.locator(".cm-focused").waitFor();
  await page.keyboard.insertText(
    '<tyre-change compound="3" stop-time="2,5" x="-14" y="1" z="40"/>',
  );
  await track.listedItems(page, "Medium · 0 s").waitFor();
  await page.locator(".cm-lintRange-error").first().waitFor();
  await page.keyboard.press("Control+z");
  await track.listedItems(page, "Medium · 12 s").waitFor();
  await page.keyboard.press("Control+y");

  await page.getByRole("tab", { name: /Problems/ }).click();
  await track.checksAreDone(page);
  const error = page.locator(".track-problems [data-tone=error]");
  await error.getByRole("button").last().click();
  await error.waitFor({ state: "detached" });
  await eventually(async () => assert.match((await track.addedLines(page))[0], /stop-time="[23]"/));

  await page.getByRole("searchbox", { name: "Search items" }).fill("medium");
  await eventually(async () => assert.equal(await track.listedItems(page).count(), 2));
});

onDemoTrack("pits move to the overlay entry, and follow a corrected ident", async (page) => {
  await page.getByRole("tab", { name: "Save to" }).click();
  await page.getByRole("radio", { name: "Overlay database" }).check();
  await page.getByRole("button", { name: "Move to the overlay" }).click();
  await track.typeInto(page, "The game's name for this track", "addon_park");
  await page.getByRole("tab", { name: "Items" }).click();
  await track.listedItems(page, /Soft.*overlay/).click();
  await track.typeInto(page, "Stop time", "15");

  await page.getByRole("button", { name: "Save", exact: true }).click();
  await page.getByRole("dialog").getByText("The pits survive an add-on update").waitFor();
  const { bytes } = await downloadOf(
    page,
    () => page.getByRole("button", { name: "Download scene.xml and track_overlay" }).click(),
    "track_overlay_database.xml",
  );
  const overlay = new TextDecoder().decode(bytes);
  assert.match(
    overlay,
    /^<overlay>\s+<addon_park>(\s+<tyre-change .*\/>){4}\s+<\/addon_park>\s+<\/overlay>\n$/,
  );
  assert.match(overlay, /compound="2" stop-time="15"/);
});

onDemoTrack("a finger lays a pit row on a phone", async (page, context) => {
  await track.lookDownAt(page, -14, 40);
  const at = await track.groundToScreen(page);
  await track.toolButton(page, "Pit row").tap();
  const screen = await context.newCDPSession(page);
  const touches = [["touchStart", at(-14, 30)], ["touchMove", at(-14, 54)], ["touchEnd"]];
  for (const [type, point] of touches) {
    const touchPoints = point ? [{ x: point[0], y: point[1] }] : [];
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await page.getByRole("heading", { name: "4 items" }).waitFor();
  await track.listedItems(page, /Fuel/).last().tap();
  await selectionIsAt(page, -14, 54);
}, { viewport: { width: 390, height: 760 }, hasTouch: true });

browserTest("without WebGL the page says so, and items can still be edited", async ({ page }) => {
  await page.addInitScript(() => HTMLCanvasElement.prototype.getContext = () => null);
  await page.goto("track");
  await page.getByRole("alert").getByText("cannot draw in 3D").waitFor();
  await track.listedItems(page, /Soft/).click();
  await track.typeInto(page, "Stop time", "21");
  await eventually(async () => assert.match((await track.addedLines(page))[0], /stop-time="21"/));
}, SMALL);
