// What a user does on any page.
import { Buffer } from "node:buffer";
import { setTimeout as sleep } from "node:timers/promises";

export function button(within, name) {
  return within.getByRole("button", { name, exact: true });
}

/** Effects run after the next paint, and what they change is painted a frame later. */
export function settled(page) {
  return page.evaluate(async () => {
    for (let frame = 0; frame < 2; frame++) {
      await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    }
  });
}

/** Runs `assertion` until it holds, for what the page shows only some time after an action. */
export async function eventually(assertion) {
  for (const deadline = Date.now() + 60_000;; await sleep(50)) {
    try {
      return await assertion();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** Types into a field, and confirms with Enter. */
export async function enter(field, text) {
  await field.fill(text);
  await field.press("Enter");
}

export function type(page, label, text) {
  return enter(page.getByLabel(label, { exact: true }), text);
}

/** Text or bytes, as a file input takes them. */
export function pickedFile(name, content) {
  return { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
}

/** Picks a file with the button of that name. */
export async function uploadOf(page, buttonName, name, content) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, buttonName).click(),
  ]);
  await chooser.setFiles(pickedFile(name, content));
}
