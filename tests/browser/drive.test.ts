import assert from "node:assert/strict";
import { decodeText } from "../../lib/encoding.ts";
import { replayText } from "../replay/samples.ts";
import { browserTest, downloadOf, withApp } from "../support/browser.ts";
import { driveFor, driveIsReady, driveUntil, readKart } from "../support/drive.ts";
import { GAME, testWith } from "../support/needs.ts";
import { button, eventually, pickedFile, settled, type } from "../support/page.ts";

const SMALL = { viewport: { width: 900, height: 560 } };

function driveTest(name, job, context = SMALL) {
  browserTest(name, job, context);
}

const hud = (page, driver = "You") => page.getByRole("group", { name: `HUD: ${driver}` });

/** Waits for the session that a change of the set-up starts. */
async function restarting(page, change) {
  const before = await page.evaluateHandle(() => pitwallCockpit.state.session.value);
  await change();
  await page.waitForFunction(
    (old) => ![old, null].includes(pitwallCockpit.state.session.value),
    before,
  );
}

driveTest(
  "one click from the first page starts a lap, which ends as a table and a CSV",
  async ({ page }) => {
    await page.goto("./");
    await page.locator("main a[href=drive]").first().click();
    await driveIsReady(page);
    await driveFor(page, 1);
    assert.equal(await readKart(page, (_, race) => race.clock), 0);
    await driveFor(page, 1, ["KeyW"]);
    assert.ok(await readKart(page, (kart) => kart.speed > 10));

    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await driveFor(page, 1, ["KeyW"]);
    assert.equal(await readKart(page, (_, race) => race.clock), 1);
    await button(page, "Resume").click();

    await page.keyboard.press("o");
    assert.ok(await driveUntil(page, (kart) => kart.lap === 1));
    const time = await readKart(page, (kart) => kart.log.best.time);
    await hud(page).getByText(`Lap 1: ${time.toFixed(3)}`).waitFor();
    await page.keyboard.press("l");
    await page.getByRole("img", { name: /Wear along lap 1/ }).waitFor();
    const { bytes } = await downloadOf(page, () => button(page, "Laps as CSV").click());
    assert.match(
      decodeText(bytes),
      new RegExp(`^lap,time_s,.*\r\n1,${+time.toFixed(3)},yes,MEDIUM,`),
    );
  },
);

testWith(
  ["game", "chromium"],
  "the game's kart has its textures on the demo track too",
  () =>
    withApp(["--game", GAME], async ({ page }) => {
      const texture = page.waitForResponse(/karts(\/|%2F)tux.*\.png/);
      await page.goto("drive");
      assert.equal((await texture).status(), 200);
    }, SMALL),
);

driveTest(
  "over another page, a key places a changer that works at once and can be undone",
  async ({ page }) => {
    const changers = async () => {
      await settled(page);
      return readKart(
        page,
        (_, race) => race.pickups.placed.filter(({ kind }) => kind === "tyre-change").length,
      );
    };
    await page.goto("rules");
    await button(page, "Drive").first().click();
    await driveIsReady(page);
    const before = await changers();
    await page.getByLabel("Changer to place").waitFor();
    await driveFor(page, 0.5, ["ArrowUp"]);
    await page.keyboard.press("k");
    await eventually(async () => assert.equal(await changers(), before + 1));
    await driveFor(page, 1, ["ArrowUp"]);
    assert.ok(
      await driveUntil(page, (kart) => kart.limited, { keys: ["ArrowDown"], seconds: 10 }),
    );
    await eventually(async () =>
      assert.match(await hud(page).innerText(), /Soft tyres[^]*10 s stop[^]*PIT/)
    );

    await page.keyboard.press("Control+z");
    await eventually(async () => assert.equal(await changers(), before));
    await page.keyboard.press("Control+Shift+z");
    await page.keyboard.press("Escape");
    await button(page, "Undo: Add tyre changer").waitFor();
    assert.match(page.url(), /rules$/);
  },
);

driveTest(
  "the set-up gives a late lap and a ghost, and changed keys are remembered",
  async ({ page }) => {
    await page.goto("drive");
    await driveIsReady(page);
    await button(page, "Set-up").click();
    for (
      const [label, text] of [["Traction life", "62,5"], ["Lap", "20"], ["From the line", "400"]]
    ) {
      await restarting(page, () => type(page, label, text));
    }
    await eventually(async () => assert.match(await hud(page).innerText(), /Lap 20[^]*62\.5%/));
    assert.ok(await readKart(page, (kart) => Math.abs(kart.body.place.distance - 400) < 15));

    const ident = await readKart(page, (_, race) => race.course.track.ident);
    const open = (track) =>
      page.locator("input[accept='.replay']").setInputFiles(
        pickedFile("lap.replay", replayText(5, track)),
      );
    await page.getByText("Ghosts and replays").click();
    await open("lighthouse");
    await page.getByText("It was driven on “lighthouse”").waitFor();
    await restarting(page, () => open(ident));
    const ghosts = () => page.evaluate(() => pitwallCockpit.state.session.value.ghosts.length);
    assert.equal(await ghosts(), 2);
    await page.getByText("Difficulty, fuel and direction").click();
    await restarting(page, () => page.getByLabel("Reverse direction").check());
    await page.getByText("It was driven the other way round").waitFor();
    assert.equal(await ghosts(), 1);
    await restarting(page, () => page.getByLabel("Reverse direction").uncheck());
    await page.locator("nav a[href=rules]").click();
    await page.locator("nav a[href=drive]").click();
    await driveIsReady(page);
    await eventually(async () => assert.equal(await ghosts(), 2));

    await button(page, "Set-up").click();
    await page.getByText("Ghosts and replays").click();
    await restarting(page, () => button(page, "Watch it").click());
    await hud(page, "Zoë B").waitFor();
    await restarting(page, () => button(page, "Drive it yourself").click());

    await button(page, "Keys and gamepad").click();
    await button(page, "Accelerate: W").click();
    await page.keyboard.press("j");
    await page.reload();
    await driveIsReady(page);
    await driveFor(page, 1, ["KeyJ"]);
    assert.ok(await readKart(page, (kart) => kart.speed > 10));
  },
);

/** In the page: a player who steers for the road ahead, with the keys of a set. */
function steerWithKeys(sets) {
  const { seats } = pitwallCockpit.state.session.value;
  const hold = (code, down) =>
    dispatchEvent(new KeyboardEvent(down ? "keydown" : "keyup", { code }));
  for (let step = 0; step < 4000 && !pitwallCockpit.state.session.value.finished; step++) {
    seats.forEach(({ kart: { body, speed } }, player) => {
      let { node } = body.place;
      for (let ahead = 0; ahead < 12; ahead += node.length) node = node.successors[0];
      const [x, , z] = node.centre;
      const aside = (x - body.position.x) * body.right.x + (z - body.position.z) * body.right.z;
      const [throttle, left, right] = sets[player];
      hold(throttle, Math.abs(aside) < 5 || speed < 14);
      hold(left, aside < -1);
      hold(right, aside > 1);
    });
    pitwallCockpit.step(0.05, false);
  }
}

driveTest(
  "two players on one keyboard race a computer driver to the results",
  async ({ page }) => {
    await page.goto("drive");
    await driveIsReady(page);
    await button(page, "Set-up").click();
    await button(page, "Race").click();
    await type(page, "Karts", "3");
    await type(page, "Race length", "1");
    await page.getByLabel("Two, split screen").check();
    await button(page, "Done").click();
    await hud(page, "Player 2").waitFor();
    await button(page, /^Start/).click();
    await driveFor(page, 1.5);
    await hud(page, "Player 1").getByText("Set", { exact: true }).waitFor();
    await driveFor(page, 1.5, ["KeyW"]);
    const speeds = await readKart(
      page,
      (_, race) => race.karts.slice(1).map(({ speed }) => speed > 5),
    );
    assert.deepEqual(speeds, [true, false]);

    await page.evaluate(steerWithKeys, [["KeyW", "KeyA", "KeyD"], [
      "ArrowUp",
      "ArrowLeft",
      "ArrowRight",
    ]]);
    const rows = page.getByRole("group", { name: "Results" }).locator("tbody tr");
    await rows.first().waitFor();
    await page.keyboard.press("Space");
    const results = await rows.allInnerTexts();
    assert.equal(results.length, 3);
    for (const name of ["Player 1", "Player 2"]) {
      assert.match(
        results.find((row) => row.includes(name)),
        /\d\.\d{3}\s+[\d:]+\.\d{3}/,
      );
    }
  },
);

driveTest(
  "free play loads only when asked for, says what it is, and leaves the test drive alone",
  async ({ page }) => {
    const scripts = [];
    page.on("request", (request) => scripts.push(request.url()));
    await page.goto("drive");
    await driveIsReady(page);
    const topSpeed = await readKart(page, (kart) => kart.stats.engine.maxSpeed);
    assert.ok(!scripts.some((url) => url.includes("FreePlay")));
    await button(page, "Free play").click();
    await page.getByText("Free play: not the mod's rules").waitFor();
    await page.keyboard.press("i");
    const boxOf = (selector) => page.locator(selector).boundingBox();
    await page.locator(".hud-variables").waitFor();
    await settled(page);
    const [variables, garage] = [await boxOf(".hud-variables"), await boxOf(".free-garage")];
    assert.ok(garage.y >= variables.y + variables.height || garage.x + garage.width <= variables.x);
    await page.keyboard.press("i");
    await page.locator(".hud-variables").waitFor({ state: "hidden" });
    await settled(page);
    const alone = await boxOf(".free-garage");
    assert.ok(alone.y + alone.height <= (await boxOf(".hud-gauges")).y);
    await page.evaluate(() => pitwallCockpit.state.session.value.handOver(true));
    await page.keyboard.press("p");
    assert.ok(await driveUntil(page, `(kart) => kart.stats.engine.maxSpeed > ${topSpeed}`));
    await page.keyboard.press("l");
    await page.getByText("cannot be exported").waitFor();
    assert.equal(await button(page, /CSV/).count(), 0);

    await button(page, "Close").click();
    await restarting(page, () => button(page, "Test drive").click());
    assert.equal(await readKart(page, (kart) => kart.stats.engine.maxSpeed), topSpeed);
  },
);

driveTest(
  "a phone drives by touch, and restarts leave nothing on the graphics card",
  async ({ page }) => {
    await page.goto("drive");
    await driveIsReady(page);
    await page.evaluate(() => pitwallCockpit.trackView.ready);
    const held = () => page.evaluate(() => (pitwallCockpit.draw(0), pitwallCockpit.stage.stats()));
    const atFirst = await held();
    await page.locator(".drive-touch-steer").tap();
    await driveFor(page, 1);
    assert.ok(await readKart(page, (kart) => kart.speed > 10));
    await page.getByText("Rescue", { exact: true }).tap();
    await driveFor(page, 0.1);
    assert.equal(await readKart(page, (kart) => kart.body.animation), "rescue");

    await restarting(page, () => button(page, /^Restart/).tap());
    const afterOne = await held();
    for (let restart = 0; restart < 3; restart++) {
      await restarting(page, () => button(page, /^Restart/).tap());
    }
    assert.deepEqual(await held(), afterOne);
    assert.equal(afterOne.calls, atFirst.calls);
  },
  { viewport: { width: 390, height: 740 }, hasTouch: true, isMobile: true },
);
