import assert from "node:assert/strict";
import { demoTrackFiles } from "../../demo/demo-track.ts";
import { PRESETS } from "../../formats/policy/presets.ts";
import { readPolicy } from "../../formats/policy/read.ts";
import { FUEL_COMPOUND, isPitItem, readSceneItems } from "../../formats/track/items.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { createDriver } from "../../sim/driver/driver.ts";
import { racingLineOf } from "../../sim/driver/racing-line.ts";
import { createDryRace, dryRun } from "../../sim/field/dry-run.ts";
import { computerEntrants, mixedField, plannerFor } from "../../sim/field/field.ts";
import { plannedField } from "../../sim/field/planned-field.ts";
import { createRace } from "../../sim/race/race.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { driveUntil } from "../support/race.ts";

const track = await loadTrack(demoTrackFiles());
const items = readSceneItems(track.sceneText);
const demo = { course: buildCourse(track), items, tuning: builtInTuning() };
const [SOFT, PUMP] = [2, FUEL_COMPOUND].map((id) =>
  items.findIndex((item) => isPitItem(item) && item.compound === id)
);
/** A tank lasts under three laps. */
const THIRSTY = readPolicy("1 0 0 0 0 0 0 0 3 3 0 0");

function runWithoutRunningDry(options) {
  const race = createDryRace(options);
  const isOver = () => {
    const dry = race.karts.find(({ tank, finished }) => tank.empty && !finished);
    assert.equal(dry?.name, undefined);
    return race.over;
  };
  driveUntil(race, isOver, {}, 900);
  return race;
}

function stopsOf({ log }) {
  return log.stops.map(({ kind, lap }) => `${kind} ${lap}`);
}

function lone(calls, laps, policy = THIRSTY) {
  const field = [{ style: "smooth", calls }];
  return { ...demo, policy, field, powerups: false, settings: { laps, fuelMode: "on" } };
}

Deno.test("a lone racer loses next to nothing by going for boxes", () => {
  for (const style of ["game", "smooth", "attacking"]) {
    const drivers = [
      createDriver({ style }),
      computerEntrants([{ style, calls: [] }], demo)[0].driver,
    ];
    const [plain, racer] = drivers.map((driver, at) => {
      const settings = { laps: 3, difficulty: "medium", fuelMode: "on" };
      const race = createRace({ ...demo, settings, powerups: at > 0, entrants: [{ driver }] });
      race.runUntil(300);
      return race.karts[0].finishTime;
    });
    assert.ok(racer < 1.03 * plain, `${style}: ${racer} against ${plain}`);
  }
});

Deno.test("a racer misses a banana that lies on its line in the tightest corner", () => {
  const { points, curvatures } = racingLineOf(demo.course, demo.course.driveline).line;
  const bends = curvatures.map(Math.abs);
  const position = points[bends.indexOf(Math.max(...bends))].position.toVec3();
  for (const style of ["smooth", "attacking"]) {
    const field = [{ style, calls: [] }];
    const event = { ...demo, items: [{ kind: "banana", position }], settings: { laps: 2 } };
    assert.deepEqual(dryRun({ ...event, field }).incidents, [], style);
  }
});

Deno.test("twenty karts that pit on one lap each get their tyres and fuel", () => {
  const calls = [{ changer: SOFT, pump: PUMP, fuelShare: 0.25, lap: 1 }];
  const field = mixedField({ karts: 20 }).map((kart) => ({ ...kart, calls }));
  const race = runWithoutRunningDry({ ...demo, field, settings: { laps: 2, fuelMode: "on" } });
  for (const kart of race.karts) {
    assert.deepEqual(kart.log.stops.map(({ kind }) => kind), ["tyres", "fuel"], kart.name);
    assert.equal(race.drivers[kart.index].pits.misses, 0, kart.name);
  }
});

Deno.test("a racer that is pushed past its changer backs up for it", () => {
  const race = createDryRace(lone([{ changer: SOFT, lap: 1 }], 2));
  const [{ body, log }] = race.karts;
  const [{ pits }] = race.drivers;
  driveUntil(race, () => pits.metresToGo < 3);
  body.position.addScaled(body.forward, 5);
  driveUntil(race, () => !pits.inPits);
  assert.deepEqual([log.stops.length, pits.misses], [1, 0]);
});

Deno.test("a racer stops sooner, takes more or stops once more rather than run dry", () => {
  const late = [{ changer: SOFT, pump: PUMP, fuelShare: 0.25, lap: 3 }];
  const [kart] = runWithoutRunningDry(lone(late, 4)).karts;
  assert.deepEqual(stopsOf(kart), ["tyres 2", "fuel 3"]);
  assert.ok(kart.log.stops[1].litres > 0.4 * kart.tank.capacity);
  assert.deepEqual(stopsOf(runWithoutRunningDry(lone([], 4)).karts[0]), ["fuel 3"]);
  assert.deepEqual(stopsOf(runWithoutRunningDry(lone([], 2)).karts[0]), []);
});

Deno.test("a racer refuels before a pace car that would keep it from the pump", () => {
  const policy = readPolicy("2 0 0 0 0 0 0 0 3 3 0 0 2 10000000000 0 0 0 0 1 3 3 0 0");
  const field = mixedField({ karts: 3, kartClass: "medium" });
  runWithoutRunningDry({ ...lone([], 4, policy), field });
});

Deno.test("a racer refuels in time when a pace car closes the pump on its last lap of fuel", () => {
  const policy = readPolicy("2 0 0 0 0 0 0 0 1 2 0 0 3 10000000000 0 0 0 0 1 1 2 0 0");
  const field = mixedField({ karts: 3, kartClass: "light" });
  runWithoutRunningDry({ ...lone([], 5, policy), field });
});

Deno.test("no way into the pits is looked for where no stop could pay", () => {
  const event = { ...demo, items: [...items], settings: { laps: 2 } };
  plannerFor(event.course, event.items).route = () => assert.fail("It planned a route.");
  const field = plannedField(mixedField({ karts: 3 }), event);
  assert.deepEqual(field.map(({ calls }) => calls), [[], [], []]);
});

Deno.test("every preset's race ends, and so does one in reverse without pits", () => {
  const events = [
    ...PRESETS.map(({ policy }) => ({ ...demo, policy })),
    { ...demo, course: buildCourse(track, { reverse: true }), items: [] },
  ];
  for (const event of events) {
    const field = mixedField({ karts: 3 });
    const { results } = dryRun({ ...event, field, settings: { laps: 2, fuelMode: "on" } });
    assert.ok(results.every(({ time }) => time !== null));
  }
});
