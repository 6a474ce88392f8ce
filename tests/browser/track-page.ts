// Works the track page as a user does, by what it shows.
import { enter, settled } from "../support/page.ts";

export async function trackIsShown(page) {
  await page.getByRole("listbox", { name: "Items" }).waitFor();
  await page.locator(".track-canvas canvas").waitFor();
  await page.locator(".track-loading").waitFor({ state: "detached" });
}

export function checksAreDone(page) {
  return page.locator(".track-drawer[aria-busy=false]").waitFor();
}

export function toolButton(page, name) {
  return page.getByRole("group", { name: "Tools" }).getByRole("button", { name });
}

export function listedItems(page, name) {
  return page.getByRole("listbox", { name: "Items" }).getByRole("option", { name });
}

/** Looks straight down on a place, by way of the minimap. */
export async function lookDownAt(page, x, z) {
  await page.getByRole("radio", { name: "Top" }).check();
  const point = await page.getByRole("img", { name: "Map of the track" }).evaluate(
    (map, [x, z]) => new DOMPoint(x, -z).matrixTransform(map.getScreenCTM()).toJSON(),
    [x, z],
  );
  await page.mouse.click(point.x, point.y);
  await settled(page);
}

/** From above: a function from metres to pixels, worked out from the readout under the view. */
export async function groundToScreen(page) {
  const box = await page.locator(".track-canvas").boundingBox();
  const [left, top, step] = [box.x + box.width / 2, box.y + box.height / 2, 60];
  let last = "";
  const groundAt = async (x, y) => {
    await page.mouse.move(x, y);
    const readout = page.locator(".track-readout");
    last = await readout.filter(last ? { hasNotText: last } : {}).textContent();
    return /x (\S+) +y \S+ +z (\S+)/.exec(last).slice(1).map(Number);
  };
  const [x0, z0] = await groundAt(left, top);
  const [x1, z1] = await groundAt(left + step, top - step);
  const toScreen = (
    x,
    z,
  ) => [left + (x - x0) * step / (x1 - x0), top - (z - z0) * step / (z1 - z0)];
  return Object.assign(toScreen, { rightIsEast: x1 > x0, upIsNorth: z1 > z0 });
}

export async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 2 });
  await page.mouse.up();
}

export async function selectedPosition(page) {
  const fields = ["x", "y", "z"].map((name) => page.getByRole("textbox", { name, exact: true }));
  return (await Promise.all(fields.map((field) => field.inputValue()))).map(Number);
}

export function typeInto(page, name, text) {
  return enter(page.getByRole("textbox", { name, exact: true }), text);
}

/** The lines that the Changes tab shows as added. */
export async function addedLines(page) {
  await page.getByRole("tab", { name: "Changes" }).click();
  await page.locator(".track-drawer :is(.diff, .empty-state)").first().waitFor();
  const lines = await page.locator(".track-drawer [data-kind=added] code").allTextContents();
  return lines.map((line) => line.trim());
}
