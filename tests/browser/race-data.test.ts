import assert from "node:assert/strict";
import { decodeText } from "../../lib/encoding.ts";
import { readZip } from "../../lib/zip.ts";
import { browserTest, downloadOf } from "../support/browser.ts";
import { button, eventually } from "../support/page.ts";
import * as track from "./track-page.ts";

browserTest(
  "a track maker adds and drags a check line, and publishes the track",
  async ({ page }) => {
    await page.goto("track");
    await track.trackIsShown(page);
    await track.lookDownAt(page, 0, 60);
    const at = await track.groundToScreen(page);
    await track.toolButton(page, "Check lines").click();
    await button(page, "Add a line").click();
    await page.mouse.click(...at(0, 60));
    const end = page.getByRole("group", { name: "One end" }).getByRole("textbox");
    await end.first().waitFor();
    const [x, , z] = await end.evaluateAll((fields) => fields.map(({ value }) => Number(value)));
    await track.drag(page, at(x, z), at(x + 4 * Math.sign(x), z));
    await page.getByRole("button", { name: /^Undo: Move check line/ }).waitFor();
    await eventually(async () =>
      assert.ok(Math.abs(await end.first().inputValue() - x - 4 * Math.sign(x)) < 0.7)
    );

    await page.getByRole("tab", { name: "Publish" }).click();
    await track.typeInto(page, "Name", "My park");
    await page.getByLabel("Licence and credits").fill("CC0, by me");
    await button(page, "Use this view as the screenshot").click();
    await button(page, "Undo: Take a screenshot").waitFor();
    await page.reload();
    await page.getByRole("banner").getByText("My park").waitFor();
    await page.getByRole("tab", { name: "Publish" }).click();
    const { name, bytes } = await downloadOf(
      page,
      () => button(page, "Download add-on zip").click(),
    );
    const files = await readZip(bytes, name);
    const info = decodeText(files.get("track.xml"));
    assert.match(info, /name="My park"/);
    assert.equal(decodeText(files.get("licenses.txt")), "CC0, by me");
    const picture = await createImageBitmap(
      new Blob([files.get(/screenshot="(.*?)"/.exec(info)[1])]),
    );
    assert.deepEqual([picture.width, picture.height], [1024, 768]);
  },
  { viewport: { width: 1100, height: 720 } },
);
