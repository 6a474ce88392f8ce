// What a user does on the rules page.
import assert from "node:assert/strict";
import { button } from "../support/page.ts";

export async function paste(page, text) {
  await button(page, "Paste").click();
  await page.getByLabel("A policy string").fill(text);
  await button(page, "Use this policy").click();
}

/** Waits for the page to hold this policy string. */
export async function shownString(page, expected) {
  const string = page.locator(".rules-string");
  await string.getByText(expected, { exact: true }).waitFor({ state: "attached" }).catch(() => {});
  assert.equal(await string.textContent(), expected);
}
