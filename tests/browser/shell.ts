// What a user does around the pages: editing a little, and saving.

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
