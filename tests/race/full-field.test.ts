import assert from "node:assert/strict";
import { fullFieldRace, runForMishaps } from "../../bench/full-field.ts";
import { withSuggestedPits } from "../../bench/suggested-pits.ts";
import { FUEL_COMPOUND, isPitItem, readSceneItems } from "../../formats/track/items.ts";
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { createDryRace } from "../../sim/field/dry-run.ts";
import { mixedField } from "../../sim/field/field.ts";
import { failsAt, jumpsOf } from "../../sim/field/jumps.ts";
import { plannedField } from "../../sim/field/planned-field.ts";
import { modelOfClass } from "../../sim/kart/models.ts";
import { driveLaps } from "../../sim/race/solo.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { EVENT, start } from "../drive/sessions.ts";
import { installedTrack } from "../support/courses.ts";
import { flatCourse, solid, strip, testTrack } from "../support/flat-course.ts";
import { testWith } from "../support/needs.ts";
import { changer, driveUntil } from "../support/race.ts";
import { CHECKS, loadYard, scene } from "../track/yard.ts";

const tuning = builtInTuning();
const kindsOfStops = ({ log }) => log.stops.map(({ kind }) => kind);

/** One racer on the straight road, until it is 150 m along. */
function passOnce(course, items = []) {
  const race = createDryRace({ course, items, tuning, field: [{ style: "smooth", calls: [] }] });
  const [kart] = race.karts;
  return { race, kart, finish: () => driveUntil(race, () => kart.body.position.z > 150, {}, 40) };
}

testWith(["game"], "twenty karts get round a narrow mine with hardly a rescue", async () => {
  const track = await installedTrack("mines");
  const items = readSceneItems(track.sceneText);
  const race = fullFieldRace(buildCourse(track), items, ["light", "medium", "heavy", "hypercar"]);
  const { unfinished, rescues } = runForMishaps(race);
  assert.equal(unfinished, 0);
  assert.ok(rescues <= 4, `${rescues} rescues`);
});

testWith(
  ["game"],
  "the game's AI gets a worn hypercar up a hill that it has stalled on",
  async () => {
    const course = buildCourse(await installedTrack("black_forest"), { reverse: true });
    const kart = { model: modelOfClass("hypercar") };
    for (const seed of [1, 2]) {
      assert.equal(driveLaps({ course, tuning, kart, seed, settings: { laps: 3 } }).length, 3);
    }
  },
);

Deno.test("a racer that is put nose first against a post backs away from it", () => {
  const post = [[-0.6, -1, 60], [0.6, -1, 60], [0.6, 3, 60], [-0.6, 3, 60]];
  const { kart, finish } = passOnce(buildCourse(testTrack([solid([strip(-2000, 2000), post])])));
  kart.body.startMidLap({ position: [0, 0, 59], forward: [0, 0, 1], up: [0, 1, 0] });
  finish();
  assert.equal(kart.log.tally.rescues, 0);
});

Deno.test("a racer takes no changer that it has not turned in for", () => {
  const row = Array.from({ length: 21 }, (_, at) => changer(2, 10, 80, at - 10));
  const { kart, finish } = passOnce(flatCourse(), row);
  finish();
  assert.deepEqual(kindsOfStops(kart), []);
});

Deno.test("among others, the game's AI leaves alone a can that lies far off the racing line", () => {
  const takes = (karts, x) => {
    const items = [{ kind: "big-nitro", position: [x, 0, 120] }];
    const field = mixedField({ karts, style: "game" });
    const race = createDryRace({ course: flatCourse(), items, tuning, field });
    let isTaken = false;
    race.listen(({ type }) => isTaken ||= type === "pickup");
    driveUntil(race, () => race.order.at(-1).body.position.z > 150, {}, 40);
    return isTaken;
  };
  assert.deepEqual([takes(1, 4), takes(2, 2), takes(2, 4)], [true, true, false]);
});

Deno.test("nobody plans to shed a set of tyres after a lap or less", () => {
  const field = mixedField({ karts: 20, style: "smooth", kartClass: "medium" });
  const plans = plannedField(field, { ...EVENT, settings: { laps: 20 } })
    .map(({ calls }) => [0, ...calls.map(({ lap }) => lap)]);
  assert.ok(new Set(plans.map(String)).size > 1, "the plans still differ");
  for (const laps of plans) {
    assert.ok(laps.slice(1).every((lap, at) => lap - laps[at] > 1), `${laps}`);
  }
});

async function hypercarOnHills(laps, tyres) {
  const track = await withSuggestedPits("black_forest");
  return createDryRace({
    course: buildCourse(track, { reverse: true }),
    items: readSceneItems(track.sceneText),
    tuning,
    settings: { laps, fuelMode: "on" },
    powerups: false,
    field: [{ style: "smooth", model: modelOfClass("hypercar"), ...tyres, calls: [] }],
  });
}

testWith(["game"], "a racer that labours up a hill on worn tyres stops for new ones", async () => {
  const race = await hypercarOnHills(3, { tractionPercent: 64 });
  const [kart] = race.karts;
  driveUntil(race, () => kart.log.stops.length > 0, {}, 300);
  assert.deepEqual([kindsOfStops(kart), kart.log.stops[0].lap], [["tyres"], 2]);
});

testWith(
  ["game"],
  "a racer sheds soft tyres before a hill has become too much for them",
  async () => {
    const race = await hypercarOnHills(4, { compound: 2, tractionPercent: 85 });
    const [{ log }] = race.karts;
    driveUntil(race, () => kindsOfStops({ log }).includes("tyres"), {}, 400);
    assert.ok(log.stops[0].worn.tractionPercent > 60, `${log.stops[0].worn.tractionPercent}%`);
  },
);

Deno.test("a lap line just short of the driveline's start brings no stop forward", async () => {
  const items = [changer(2, 10, 88, 9)];
  const lapLine = '<check-line p1="-20 0 -1" p2="20 0 -1" kind="lap"';
  const checks = CHECKS.replace('<check-lap kind="lap"', lapLine);
  const course = buildCourse(await loadYard({ "scene.xml": scene([], checks) }, {}, {}));
  const field = [{ style: "smooth", calls: [{ changer: 0, lap: 2 }] }];
  const race = createDryRace({ course, items, tuning, field });
  const [{ log }] = race.karts;
  driveUntil(race, () => log.stops.length > 0);
  assert.equal(log.stops[0].lap, 2);
});

Deno.test("a jump that needs its pad is failed by the classes that pads do nothing for", () => {
  const zipper = {
    minSpeed: 37,
    maxSpeedIncrease: 15,
    speedGain: 5,
    engineForce: -1,
    duration: 3,
    fadeOutTime: 1,
  };
  const failuresOver = (gap) => {
    const course = buildCourse(testTrack([
      solid([strip(-100, 110), strip(130 + gap, 2000)]),
      solid([strip(110, 130, { toY: 3 })], { zipper }),
      solid([strip(130, 130 + gap, { fromY: -8 })], { reset: true }),
    ]));
    const [jump] = jumpsOf(course);
    assert.ok(Math.abs(jump.length - gap) < 3, `${jump.length} m`);
    return ["medium", "hypercar"]
      .map((kartClass) => failsAt(course, jump, { tuning, difficulty: "easy", kartClass }));
  };
  assert.deepEqual([8, 32, 120].map(failuresOver), [[null, null], [null, 100], [100, 100]]);
});

Deno.test("the autopilot of a test drive refuels, on any lap and past the race's length", () => {
  for (const lap of [1, 20]) {
    const settings = { laps: 2, fuelMode: "on" };
    const { kart, until } = start({ autopilot: true, lap, fuel: 25 }, { settings });
    until(() => kart.tank.empty || kart.log.stops[0]?.litres > 0);
    assert.deepEqual([kart.tank.empty, kindsOfStops(kart)], [false, ["fuel"]], `lap ${lap}`);
  }
});

Deno.test("the autopilot uses a pump that was placed while it drove", () => {
  const items = EVENT.items.filter((item) => !isPitItem(item) || item.compound !== FUEL_COMPOUND);
  const event = { items, settings: { fuelMode: "on" } };
  const { session: { race }, kart, until } = start({ autopilot: true, fuel: 25 }, event);
  until(() => race.clock > 5);
  race.setItems(EVENT.items);
  until(() => kart.tank.empty || kart.log.stops[0]?.litres > 0);
  assert.equal(kart.tank.empty, false);
});
