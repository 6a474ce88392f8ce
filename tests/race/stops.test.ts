import assert from "node:assert/strict";
import { layerOf } from "../../formats/tuning/kart-stats.ts";
import { assertNear } from "../support/assert-near.ts";
import { changer, drive, driveUntil, eventsOf, planeRace } from "../support/race.ts";

const [SOFT, MEDIUM, HARD, PUMP] = [2, 3, 4, 123];

function pitRace(items, settings = {}, entrant = {}) {
  const race = planeRace({ items, settings, entrants: [{ compound: MEDIUM, ...entrant }] });
  drive(race, 0, { throttle: 1 });
  return [race, race.karts[0]];
}

function toNextChanger(race) {
  const before = eventsOf(race, "changer").length;
  driveUntil(race, () => eventsOf(race, "changer").length > before);
  return eventsOf(race, "changer").at(-1).outcome;
}

Deno.test("a changer fits tyres at once and holds the kart to the pit speed for its time", () => {
  const [race, kart] = pitRace([changer(SOFT, 10, 100)]);
  assert.equal(toNextChanger(race), "tyres");
  assert.deepEqual([kart.tyres.compound.id, kart.tyres.traction], [SOFT, 1360]);
  const from = kart.body.position.z;
  assertNear(driveUntil(race, () => !kart.limited), 10, 1e-9);
  assertNear(kart.body.position.z - from, 26.3, 0.3);
  assert.deepEqual(kart.log.stops.map(({ kind, lap, seconds }) => [kind, lap, seconds]), [
    ["tyres", 1, 10],
  ]);
});

Deno.test("a changer is taken within 0.858 m sideways, and is then gone for two seconds", () => {
  const takes = (aside) => {
    const [race] = pitRace([changer(SOFT, 0, 30, -0.75 + aside)]);
    drive(race, 3);
    return [race, eventsOf(race, "changer")];
  };
  assert.equal(takes(0.87)[1].length, 0);
  const [race, [{ pickup, time }]] = takes(0.85);
  driveUntil(race, () => pickup.present);
  assertNear(race.clock - time, 2, 0.01);
});

Deno.test("a changer is ignored during a stop, and by the game's own drivers", () => {
  const items = [changer(SOFT, 5, 100), changer(HARD, 2, 106)];
  for (const [takesChangers, compound] of [[true, SOFT], [false, MEDIUM]]) {
    const [race, kart] = pitRace(items, {}, { takesChangers });
    drive(race, 15);
    assert.equal(kart.tyres.compound.id, compound);
  }
});

Deno.test("the pit time multiplier scales a tyre stop, down to whole seconds", () => {
  const [race, kart] = pitRace([changer(SOFT, 5, 50)]);
  kart.setExtraLayers([layerOf({ tyres: { pitTimeMultiplier: "1.5" } })]);
  toNextChanger(race);
  assert.equal(kart.pit.secondsLeft, 7);
});

Deno.test("the nitro key cycles a pump's amount, and the next pump opens at a quarter", () => {
  const pumps = [changer(PUMP, 5, 50), changer(PUMP, 0, 200)];
  const [race, kart] = pitRace(pumps, { fuelMode: "on" }, { fuel: 20 });
  kart.nitro.amount = 3;
  toNextChanger(race);
  const seen = Array.from({ length: 6 }, () => {
    drive(race, 0.25, { nitro: true });
    return kart.pit.selection;
  });
  assert.deepEqual(seen, [25, 50, 75, 100, 25, 50]);
  assertNear(driveUntil(race, () => kart.pit.phase === "racing", { nitro: false }), 8.5, 0.02);
  assertNear(kart.tank.litres, 69, 0.2);
  assert.equal(kart.nitro.amount, 3);
  assertNear(kart.log.stops[0].seconds, 10, 0.01);
  toNextChanger(race);
  assert.deepEqual([kart.pit.selection, kart.pit.secondsLeft], [25, 2]);
});

Deno.test("an empty tank leaves 5 m/s", () => {
  const [race, kart] = pitRace([], { fuelMode: "weightless" }, { fuel: 1 });
  drive(race, 10);
  assert.equal(kart.speed, 5);
});

Deno.test("with no set left a stop is refused, unless there is a wildcard or a penalty", () => {
  const stop = (settings) => {
    const [race, kart] = pitRace([changer(SOFT, 3, 50)], { allocation: [0, 2], ...settings });
    return [toNextChanger(race), kart.limited, Math.round(kart.tyres.tractionPercent)];
  };
  assert.deepEqual(stop({}), ["refused", false, 100]);
  assert.deepEqual(stop({ wildcards: 1 }), ["tyres", true, 100]);
  assert.deepEqual(stop({ allocationPenalties: true }), ["tyres", true, 20]);
});

Deno.test("the starting set is counted, and a random one is picked among those left", () => {
  const start = (settings, compound) => pitRace([], settings, { compound })[1];
  assert.equal(start({ allocation: [1, 2] }, MEDIUM).allocation.left(MEDIUM), 1);
  assert.equal(start({ allocation: [0] }, SOFT).tyres.tractionPercent, 5);
  assert.equal(start({ allocation: [0], wildcards: 1 }, SOFT).allocation.wildcards, 0);
  assert.equal(start({ allocation: [0, 0, 1] }, 0).tyres.compound.id, HARD);
});

Deno.test("a kart changer swaps the kart and keeps its tyres", () => {
  const [race, kart] = pitRace([changer(124, 2, 50)], {}, { tractionPercent: 80 });
  assert.equal(toNextChanger(race), "kart");
  assert.deepEqual([kart.model.ident, Math.round(kart.mass)], ["kiki", 210]);
  assertNear(kart.tyres.tractionPercent, 80, 0.2);
});

Deno.test("odd compound numbers wrap, do nothing, or are reported as ending the game", () => {
  const outcomes = [12, 0, 200, -1, 7].map((id) => toNextChanger(pitRace([changer(id, 1, 10)])[0]));
  assert.deepEqual(outcomes, ["tyres", "nothing", "nothing", "game-exits", "game-exits"]);
  assert.throws(() => pitRace([], {}, { compound: 7 }), /lacks a response curve/);
});

Deno.test("a changer placed under a running kart spares it, and one ahead is taken", () => {
  const [race, kart] = pitRace([]);
  drive(race, 5);
  const { z } = kart.body.position;
  race.setItems([changer(HARD, 1, z), changer(SOFT, 1, z + 100)]);
  toNextChanger(race);
  assert.equal(kart.tyres.compound.id, SOFT);
});
