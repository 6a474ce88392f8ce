// What a user does on the rules page.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";

export function button(within, name) {
  return within.getByRole("button", { name, exact: true });
}

export async function type(page, label, text) {
  const field = page.getByLabel(label, { exact: true });
  await field.fill(text);
  await field.press("Enter");
}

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

/** Picks a file with the button of that name. */
export async function uploadOf(page, buttonName, name, bytes) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, buttonName).click(),
  ]);
  await chooser.setFiles({
    name,
    mimeType: "application/octet-stream",
    buffer: Buffer.from(bytes),
  });
}
