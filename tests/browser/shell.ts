// What a user does around the pages: editing a little, and saving.
import { Buffer } from "node:buffer";

export const PIT = '<tyre-change compound="4" stop-time="77" x="-14" y="1" z="20"/>';

/** Pastes a changer into the open track, which is the shortest way to an unsaved edit. */
export async function pastePit(page) {
  await page.getByRole("listbox", { name: "Items" }).waitFor();
  await page.evaluate((line) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", line);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, PIT);
  await page.getByRole("banner").getByText("unsaved").waitFor({ state: "attached" });
}

export async function openSaveDialog(page) {
  await page.getByRole("banner").getByRole("button", { name: "Save" }).click();
  return page.getByRole("dialog", { name: "Save" });
}

/** 3D in software is slow, and these tests are not about the picture. */
export function withoutWebGL(context) {
  return context.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
    };
  });
}

/** Drops texts or bytes, by name, on the page. */
export function dropFiles(page, files) {
  const sent = Object.entries(files).map((
    [name, content],
  ) => [name, Buffer.from(content).toString("base64")]);
  return page.evaluate((encoded) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of encoded) {
      dataTransfer.items.add(
        new File([Uint8Array.from(atob(text), (one) => one.charCodeAt(0))], name),
      );
    }
    dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
  }, sent);
}
