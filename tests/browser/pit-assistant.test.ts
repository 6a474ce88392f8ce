import assert from "node:assert/strict";
import { browserTest } from "../support/browser.ts";
import { eventually } from "../support/page.ts";

browserTest(
  "the assistant proves the demo's pits, and a suggested row is one undoable edit",
  async ({ page }) => {
    const press = (name) => page.getByRole("button", { name }).first().click();
    const cards = (name) => page.getByRole("list", { name }).getByRole("listitem");
    await page.goto("track");
    await page.getByRole("tab", { name: "Assistant" }).click();

    await press("Prove the pits");
    await page.getByText("Every pit works, in both directions.").waitFor();
    const proofs = await cards("Proofs").allInnerTexts();
    assert.equal(proofs.length, 4);
    assert.match(proofs[0], /Soft\s+Costs 1\d\.\d s[^]*the lap counts/);
    await press("Show Soft");

    await press("Suggest pits");
    await cards("Suggestions").nth(2).waitFor();
    await eventually(async () =>
      assert.equal(
        await page.getByRole("button", { name: "Preview row 1" }).getAttribute("aria-pressed"),
        "true",
      )
    );

    await press("Accept row 2");
    await page.getByText("has changed since the last proof").waitFor();
    await page.getByRole("tab", { name: /Changes/ }).click();
    await page.getByText('id="medium"').nth(0).waitFor();

    await press(/^Undo/);
    await page.getByText("Every pit works, in both directions.").waitFor();
    await eventually(async () =>
      assert.ok(await page.getByRole("button", { name: /^Undo/ }).isDisabled())
    );
  },
);
