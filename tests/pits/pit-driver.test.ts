import assert from "node:assert/strict";
import { demoTrackFiles } from "../../demo/demo-track.ts";
import { readSceneItems } from "../../formats/track/items.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { createDriver } from "../../sim/driver/driver.ts";
import { DRIVING_STYLES } from "../../sim/driver/styles.ts";
import { modelOfClass } from "../../sim/kart/models.ts";
import { PitDriver } from "../../sim/pits/pit-driver.ts";
import { PitPlanner } from "../../sim/pits/planner.ts";
import { createRace } from "../../sim/race/race.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { testWith } from "../support/needs.ts";
import { sampleTrackFiles } from "../support/sample-tracks.ts";
import { loadYard } from "../track/yard.ts";

/** The stops of a race as `lap:compound`, or `lap:share of the tank` at a pump. */
function stopsOf(planner, calls, { style = "smooth", kartClass = "medium", laps = 4 } = {}) {
  const driver = new PitDriver(createDriver({ style }), planner);
  for (const call of calls) assert.ok(driver.call(call));
  const { course, items } = planner;
  const race = createRace({
    course,
    items,
    tuning: builtInTuning(),
    powerups: false,
    entrants: [{ driver, model: modelOfClass(kartClass) }],
    settings: { laps, fuelMode: "on" },
  });
  race.runUntil(600);
  const [{ log, tank }] = race.karts;
  assert.ok(race.over && !driver.pending, JSON.stringify(log.stops));
  assert.equal(driver.misses, 0);
  return log.stops.map(({ kind, lap, compound, chosenLitres }) =>
    `${lap}:${kind === "fuel" ? (chosenLitres / tank.capacity).toFixed(2) : compound}`
  );
}

async function plannerOf(files) {
  const track = await loadTrack(files);
  const items = readSceneItems(track.sceneText);
  const [soft, hard, pump] = [2, 4, 123].map((id) =>
    items.findIndex(({ compound }) => compound === id)
  );
  return { planner: new PitPlanner(buildCourse(track), items), soft, hard, pump };
}

Deno.test("every style makes the stops it is called in for, on their laps, with the fuel asked for", async () => {
  const { planner, soft, hard, pump } = await plannerOf(demoTrackFiles());
  const calls = [{ changer: soft, lap: 1 }, { changer: hard, pump, fuelShare: 0.75, lap: 3 }];
  for (const style of Object.keys(DRIVING_STYLES)) {
    // The demo's pump stands just past the line, and its changers just before.
    assert.deepEqual(stopsOf(planner, calls, { style, kartClass: "heavy" }), [
      "1:2",
      "3:4",
      "4:0.75",
    ]);
  }
});

testWith(
  ["game", "shared"],
  "tyres and fuel that stand side by side are taken on one lap, by a loop",
  async () => {
    const { planner, soft, pump } = await plannerOf(sampleTrackFiles("hacienda"));
    const calls = [{ changer: soft, pump, fuelShare: 0.5, lap: 2 }];
    assert.deepEqual(stopsOf(planner, calls, { style: "game", laps: 3 }).sort(), ["2:0.50", "2:2"]);
  },
);

const CHANGER = { kind: "tyre-change", compound: 2, stopTime: 10, position: [-12, 0.3, 40] };
const PUMP = { kind: "tyre-change", compound: 123, stopTime: 5 };

Deno.test("the driver waits for one stop to end before a pump that comes too soon", async () => {
  const planner = new PitPlanner(buildCourse(await loadYard()), [CHANGER, {
    ...PUMP,
    position: [-12, 0.3, 50],
  }]);
  const calls = [{ changer: 0, pump: 1, fuelShare: 0.25, lap: 2 }];
  assert.deepEqual(stopsOf(planner, calls, { laps: 2 }), ["2:2", "2:0.25"]);
});

Deno.test("a changer and a pump far apart are two trips in the same lap", async () => {
  const planner = new PitPlanner(buildCourse(await loadYard()), [CHANGER, {
    ...PUMP,
    position: [112, 0.3, 0],
  }]);
  assert.equal(planner.trips([0, 1]).length, 2);
  assert.deepEqual(stopsOf(planner, [{ changer: 0, pump: 1, lap: 2 }], { laps: 2 }), [
    "2:2",
    "2:1.00",
  ]);
});

Deno.test("a call to an item out of reach is refused, and a call can be taken back", async () => {
  const lost = { ...CHANGER, position: [-500, 0, 0] };
  const driver = new PitDriver(
    createDriver(),
    new PitPlanner(buildCourse(await loadYard()), [CHANGER, lost]),
  );
  assert.deepEqual([driver.call({ changer: 1 }), driver.pending], [false, false]);
  assert.deepEqual([driver.call({ changer: 0 }), driver.pending], [true, true]);
  driver.cancel();
  assert.equal(driver.pending, false);
});
