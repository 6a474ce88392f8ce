import assert from "node:assert/strict";
import { BUILT_IN_ODDS } from "../../formats/odds/odds.ts";
import { POLICY_BUILDS } from "../../formats/policy/layouts.ts";
import { readPolicy } from "../../formats/policy/read.ts";
import { INPUT } from "../../formats/policy/vocabulary.ts";
import { describeSlot, emptySlot } from "../../formats/powerups.ts";
import { addToSlot } from "../../sim/policy/boxes.ts";
import { itemsFor } from "../../sim/policy/engine.ts";
import { lapTable } from "../../sim/policy/lap-table.ts";
import { releaseTime } from "../../sim/policy/pace-car.ts";
import { Random } from "../../sim/random.ts";
import { ENDURANCE, engineFor } from "./samples.ts";

const twoSections = (rules, lap = 1) => `2 0 0 0 0 0 0 0 1 1 0 0 ${lap} ${rules} 0 0 0 0 2 1 1 0 0`;
const cross = (engine, kart, position, clock = 0) =>
  engine.cross(kart, position, clock, emptySlot());

function tableOf(string, laps, options) {
  const race = { policy: readPolicy(string), odds: BUILT_IN_ODDS, settings: { laps } };
  return lapTable({ ...race, spending: "none", ...options });
}

Deno.test("counts are multiplied in 32-bit floats", () => {
  assert.deepEqual([itemsFor(2.1, 30), itemsFor(1.4, 45), itemsFor(0.3333, 3)], [62, 63, 0]);
});

Deno.test("a top-up takes back what boxes gave, even below zero", () => {
  const engine = engineFor("1 0 1100 0 0 1 0 0 1 1 0 1 zipper 1");
  cross(engine, 0, 1);
  const slot = { type: "bowling", count: 3 };
  engine.cross(0, 1, 30, slot);
  assert.deepEqual(slot, { type: "zipper", count: -2 });
});

Deno.test("the lap table follows how a kart spends its items", () => {
  const capped = "1 0 10001 0 1.5 0 1.5 0 1 1 0 1 zipper 1";
  const counts = (spending) => tableOf(capped, 5, { spending }).map(({ held }) => held.count);
  assert.deepEqual(counts("none"), [7, 6, 4, 3, 1]);
  assert.deepEqual(counts("one"), [7, 6, 4, 3, 1]);
  assert.deepEqual(counts("all"), [7, 0, 0, 0, 0]);
  const fired = tableOf("tt", 3, { spending: "one" }).map(({ held }) => describeSlot(held));
  assert.deepEqual(fired, ["3 zippers", "2 zippers", "1 zipper"]);
});

Deno.test("a lapped kart's own section lags behind the leader's", () => {
  const rows = tableOf(twoSections("0", 2), 3, { lapsDown: 1 });
  assert.deepEqual(rows.map((row) => [row.section, row.leaderSection]), [[0, 0], [0, 1], [1, 1]]);
});

Deno.test("on the grid a kart has the last section's controls and burns no fuel", () => {
  const engine = engineFor("2 0 0 0 0 0 0 0 3 1 0 0 4 0 100 0 0 0 0 1 1 0 0");
  const state = () =>
    ["forbiddenInputs", "wearMultiplier", "fuelMultiplier"].map((key) => engine.karts[0][key]);
  assert.deepEqual(state(), [INPUT.skid, 1, 0]);
  cross(engine, 0, 1);
  assert.deepEqual(state(), [0, 3, 1]);
});

Deno.test("bans, ghosts and blue flags start for everyone when the leader crosses", () => {
  const engine = engineFor(twoSections("10000001111000000"), { kartCount: 2 });
  const bans = () => Object.values(engine.field).filter((value) => value === true).length;
  for (const kart of [0, 1]) cross(engine, kart, kart + 1);
  assert.equal(bans(), 0);
  cross(engine, 0, 1);
  assert.equal(bans(), 5);
  assert.deepEqual([engine.hitCounts(1, 0), engine.hitCounts(0, 0)], [false, true]);
  cross(engine, 1, 2);
  assert.equal(engine.hitCounts(1, 0), true);
});

Deno.test("nitro is refilled from the crossing that enters the section, but not in January", () => {
  const refills = (build) => {
    const engine = engineFor(twoSections("100000000000000000"), { build });
    return [0, 1, 2].map(() => (cross(engine, 0, 1), engine.karts[0].refillsNitro));
  };
  assert.deepEqual(refills(POLICY_BUILDS.current), [false, true, true]);
  assert.deepEqual(refills(POLICY_BUILDS.january2026), [false, false, false]);
});

Deno.test("a drive that starts on a later lap has that lap's rules, and no rolling start", () => {
  const engine = engineFor(ENDURANCE, { laps: 25, startLap: 12 });
  const slot = emptySlot();
  assert.equal(engine.paceCar.phase, "racing");
  engine.cross(0, 1, 0, slot);
  const [{ lap, wearMultiplier }] = engine.karts;
  assert.deepEqual([lap, wearMultiplier, describeSlot(slot)], [12, 2, "1 zipper"]);
});

Deno.test("releases fall on whole seconds, and the leader waits one gap too", () => {
  const times = (gathered, gap) => [1, 2, 3, 4].map((place) => releaseTime(gathered, gap, place));
  assert.deepEqual(times(12.7, 2), [15, 17, 19, 21]);
  assert.deepEqual(times(203.4, 0.5), [204, 205, 205, 206]);
});

Deno.test("today's rolling start takes control of karts and brakes one that jumps the order", () => {
  const paceOfSecondAhead = (build) => {
    const engine = engineFor(ENDURANCE, { kartCount: 2, build });
    engine.update(1, 1, 1);
    assert.equal(engine.hitCounts(0, 1), false);
    const { limited, controlled, braked } = engine.karts[1].pace;
    return [limited, controlled, braked];
  };
  assert.deepEqual(paceOfSecondAhead(POLICY_BUILDS.current), [true, true, true]);
  assert.deepEqual(paceOfSecondAhead(POLICY_BUILDS.january2026), [true, false, false]);
});

Deno.test("a kart that never arrives leaves the others crawling for 273 seconds", () => {
  const engine = engineFor(twoSections("110000000000"), { kartCount: 2 });
  for (const clock of [0, 30]) cross(engine, 0, 1, clock);
  const limitedAt = (clock) => (engine.update(0, 1, clock), engine.karts[0].pace.limited);
  assert.deepEqual([limitedAt(303), limitedAt(304), engine.paceCar.phase], [
    true,
    false,
    "gathering",
  ]);
});

Deno.test("the default boxes change outcome at the recorded totals", () => {
  const { boxes } = engineFor("normal");
  const gift = emptySlot();
  const at = (roll) => (boxes.contentsFor(roll, 1, 20, gift), describeSlot(gift));
  assert.deepEqual([1724, 1725, 14658, 16383, 16384].map(at), [
    "1 electro-shield",
    "2 bubblegums",
    "2 plungers",
    "1 plunger",
    "1 electro-shield",
  ]);
});

Deno.test("avoiding repeats makes streaks rarer and leaves the odds alone", () => {
  const random = new Random(1);
  const { boxes } = engineFor("normal", { random: () => random.next() });
  const gifts = Array.from({ length: 20_000 }, emptySlot);
  for (const gift of gifts) boxes.open(0, 1, 20, gift);
  const isWish = (gift) => gift?.type === "mini-wish";
  const wishes = gifts.filter(isWish).length;
  const repeats = gifts.filter((gift, at) => isWish(gift) && isWish(gifts[at - 1])).length;
  assert.ok(Math.abs(wishes / gifts.length - 15 / 95) < 0.005, `${wishes}`);
  assert.ok(repeats / wishes < 0.145, `${repeats}`);
});

Deno.test("an early rubber ball is a zipper, and a plunger when boxes show their contents", () => {
  const { boxes } = engineFor("1 0 10000000000000 0 0 0 0 0 1 1 0 2 nothing 9 rubber-ball 1");
  const [early, late, shown] = [emptySlot(), emptySlot(), emptySlot()];
  boxes.open(0, 1, 14, early);
  boxes.open(0, 1, 15, late);
  boxes.fillShown(0, shown);
  assert.deepEqual([early.type, late.type, shown.type], ["zipper", "rubber-ball", "plunger"]);
  const afterTaking = (count) => {
    const slot = { type: "plunger", count };
    addToSlot(slot, shown, 5);
    return slot.count;
  };
  assert.deepEqual([4, 5, 9].map(afterTaking), [5, 5, 9]);
});
