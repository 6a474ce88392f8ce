// Drives in the browser by steps of the simulation, so that no test depends on the clock.

/** Resolves once the drive on the page has a race, and stops its clock. */
export async function driveIsReady(page) {
  await page.waitForFunction(() => globalThis.pitwallCockpit?.state.session.value, null, {
    polling: 100,
  });
  await driveFor(page, 0);
}

/** Holds `keys` (such as "ArrowUp") for so many seconds of the race. */
export async function driveFor(page, seconds, keys = []) {
  for (const key of keys) await page.keyboard.down(key);
  await page.evaluate((seconds) => pitwallCockpit.step(seconds), seconds);
  for (const key of keys) await page.keyboard.up(key);
}

/** Steps until `condition(kart, race)`, which runs in the page, holds. False if it never does. */
export async function driveUntil(page, condition, { keys = [], seconds = 120 } = {}) {
  for (const key of keys) await page.keyboard.down(key);
  const met = await page.evaluate(`{
    const { race, seats } = pitwallCockpit.state.session.value;
    const met = () => Boolean((${condition})(seats[0].kart, race));
    for (let step = 0; step < ${seconds * 20} && !met(); step++) pitwallCockpit.step(0.05, false);
    pitwallCockpit.step(0);
    met();
  }`);
  for (const key of keys) await page.keyboard.up(key);
  return met;
}

/** The value of `read(kart, race)` for the first player, worked out in the page. */
export function readKart(page, read) {
  return page.evaluate(`{
    const { race, seats } = pitwallCockpit.state.session.value;
    (${read})(seats[0].kart, race);
  }`);
}

/**
 * Makes the app take the software renderer for a graphics card that never falls behind, so that it
 * draws everything. Call it before the page loads, and step the drive by hand.
 */
export function pretendGraphicsCard(page) {
  return page.addInitScript(() => {
    const { getExtension } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getExtension = function (name) {
      return name === "WEBGL_debug_renderer_info" ? null : getExtension.call(this, name);
    };
    performance.now = () => 0;
  });
}
