import assert from "node:assert/strict";
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { readTuning } from "../../formats/tuning/tuning.ts";
import { januaryTuning } from "../support/mod-runs.ts";
import { testWith } from "../support/needs.ts";
import { changer as planeChanger, CHEAT, drive, planeRace } from "../support/race.ts";
import { check } from "../track/assert-finds.ts";
import { changer, loadYard, scene, wall } from "../track/yard.ts";

const TRAPS = ["pits-bar-road", "pit-boxed-in", "pit-holds-kart"];

async function trapsOf(places, walls = [], more = {}) {
  const text = scene(places.map(([x, z]) => changer([x, 0.3, z])));
  const track = await loadYard({ "scene.xml": text }, { "": walls }, {});
  return check(track, text, more).filter(({ rule }) => TRAPS.includes(rule))
    .map(({ rule, line }) => `${rule} ${line}`);
}

function edited(tuning, from, to) {
  assert.match(tuning.text, from);
  return readTuning(tuning.text.replace(from, to));
}

/** What the check says of a tuning, and how many stops a kart makes at one changer in a minute. */
async function holds(tuning) {
  const race = planeRace({ tuning, items: [planeChanger(CHEAT, 10, 20)] });
  drive(race, 60, { throttle: 1 });
  return [await trapsOf([[-15, 50]], [], { tuning }), race.karts[0].log.stops.length];
}

Deno.test("changers from wall to wall bar the road, and a gap or a verge opens it", async () => {
  const walls = [wall(-60, 50, -6, 50), wall(6, 50, 160, 50)];
  const row = [-4.8, -3.2, -1.6, 0, 1.6, 3.2, 4.8].map((x) => [x, 50]);
  assert.deepEqual(await trapsOf(row, walls), ["pits-bar-road 3"]);
  assert.deepEqual(await trapsOf(row.toSpliced(3, 1), walls), []);
  assert.deepEqual(await trapsOf(row), []);
});

Deno.test("a changer behind another in a narrow dead end is boxed in", async () => {
  const deadEnd = (half) => [
    wall(-20 - half, 40, -20 - half, 70),
    wall(-20 + half, 40, -20 + half, 70),
    wall(-20 - half, 70, -20 + half, 70),
  ];
  const places = [[-20, 50], [-20, 62]];
  assert.deepEqual(await trapsOf(places, deadEnd(1.2)), ["pit-boxed-in 4"]);
  assert.deepEqual(await trapsOf(places, deadEnd(3)), []);
});

Deno.test("a pit speed that holds a kart on its changer is an error", async () => {
  const withFraction = (fraction) =>
    holds(
      edited(builtInTuning(), /pit-speed-fraction="[^"]*"/, `pit-speed-fraction="${fraction}"`),
    );
  assert.deepEqual(await withFraction(0.02), [[], 1]);
  assert.deepEqual(await withFraction(0.005), [["pit-holds-kart 3"], 2]);
  assert.deepEqual(await withFraction(0), [["pit-holds-kart 3"], 6]);
});

testWith(
  ["shared"],
  "in January a kart has to be clear of a changer within two seconds",
  async () => {
    assert.deepEqual(await holds(januaryTuning()), [[], 1]);
    const slow = edited(januaryTuning(), /(<engine [^>]*\smax-speed=)"[^"]*"/, '$1"8"');
    assert.deepEqual(await holds(slow), [["pit-holds-kart 3"], 2]);
  },
);
