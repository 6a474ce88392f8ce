import assert from "node:assert/strict";
import * as fc from "fast-check";
import { demoTrackFiles } from "../../demo/demo-track.ts";
import { BUILT_IN_ODDS, OUTCOMES } from "../../formats/odds/odds.ts";
import { readPolicy } from "../../formats/policy/read.ts";
import { POWERUPS } from "../../formats/powerups.ts";
import { readSceneItems } from "../../formats/track/items.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import { ATTRIBUTES } from "../../formats/tuning/attributes.ts";
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { createDriver } from "../../sim/driver/driver.ts";
import { createDryRace, dryRun } from "../../sim/field/dry-run.ts";
import { computerEntrants, mixedField } from "../../sim/field/field.ts";
import { plannedField } from "../../sim/field/planned-field.ts";
import { createRace } from "../../sim/race/race.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { poseAlongRoad } from "../../sim/track/pose.ts";
import { assertNear } from "../support/assert-near.ts";
import { runCli } from "../support/cli.ts";
import { drive, driveUntil, eventsOf, lineUp, planeRace } from "../support/race.ts";

const track = await loadTrack(demoTrackFiles());
const demo = {
  course: buildCourse(track),
  items: readSceneItems(track.sceneText),
  tuning: builtInTuning(),
};
const EVEN_ODDS = { ...BUILT_IN_ODDS, tables: [{ karts: 1, rows: [OUTCOMES.map(() => 1)] }] };

Deno.test("a kart's laps add up to its time, with the lives and fuel at each lap's end", () => {
  const race = createRace({
    ...demo,
    settings: { laps: 2, fuelMode: "on" },
    entrants: [{ driver: createDriver() }],
  });
  race.runUntil(200);
  const [{ time, laps: [first, second], stints, bestLap }] = race.results();
  assertNear(first.time + second.time, time, 1e-9);
  assert.equal(bestLap, Math.min(first.time, second.time));
  assert.ok(second.traction < first.traction);
  assertNear(second.fuelUsed, first.fuel - second.fuel, 1e-4);
  assertNear(second.fuelUsed, second.distance * 0.014, 0.3);
  assert.deepEqual(stints, [{ compound: 3, laps: 2 }]);
});

Deno.test("a kart can start anywhere on lap 20, worn, under that lap's rules", () => {
  const { mainLoop } = demo.course.driveline;
  const pose = poseAlongRoad(mainLoop[mainLoop.length >> 1]);
  const race = createRace({
    ...demo,
    policy: readPolicy("2 0 0 0 0 0 0 0 1 1 0 0 19 0 0 0 0 0 0 3 1 0 0"),
    settings: { laps: 21, fuelMode: "on" },
    startLap: 19,
    countdown: false,
    entrants: [{ driver: createDriver(), pose, tractionPercent: 85, turningPercent: 90, fuel: 40 }],
  });
  const [{ tyres, tank, load, log }] = race.karts;
  drive(race, 0.05);
  assert.deepEqual([tyres.traction, tyres.turning, tank.litres], [2312, 1350, 40]);
  assert.equal(load.wearMultiplier, 3);
  race.runUntil(200);
  assert.deepEqual(log.laps.map(({ lap, partial }) => [lap, partial]), [[20, true], [21, false]]);
  assert.equal(log.best.lap, 21);
});

Deno.test("a race without powerups keeps only the changers and pumps", () => {
  const { pickups } = createRace({ ...demo, powerups: false, entrants: [{}] });
  assert.deepEqual(pickups.placed.map(({ kind }) => kind), Array(4).fill("tyre-change"));
});

Deno.test("the same seed gives the same dry run, and another seed a different one", () => {
  const options = {
    ...demo,
    odds: EVEN_ODDS,
    settings: { laps: 2 },
    field: mixedField({ karts: 6 }),
  };
  const run = dryRun({ ...options, seed: 7 });
  assert.deepEqual(dryRun({ ...options, seed: 7 }), structuredClone(run));
  assert.notDeepEqual(dryRun({ ...options, seed: 8 }).results, run.results);

  const times = run.results.map(({ time }) => time);
  assert.deepEqual(times, times.toSorted((a, b) => a - b));
  assert.deepEqual(run.results.map(({ gaps }) => gaps[1]), times.map((time) => time - times[0]));

  const { time, kart, powerup } = run.incidents.findLast(({ type }) => type === "fire");
  const replay = createDryRace({ ...options, seed: 7 });
  replay.runUntil(time);
  const { slot, log: { tally } } = replay.karts[kart];
  const used = tally.itemsUsed;
  assert.equal(slot.type, powerup);
  replay.step();
  assert.equal(tally.itemsUsed, used + 1);
});

Deno.test("a dry run records the pace car's phases and the leader's sections", () => {
  const { incidents } = dryRun({
    ...demo,
    policy: readPolicy("2 0 0 0 0 0 0 0 1 1 0 0 1 10000000000 0 0 0 0 1 1 1 0 0"),
    settings: { laps: 2 },
    powerups: false,
    field: mixedField({ karts: 3 }),
  });
  assert.deepEqual(
    incidents.map(({ type, phase, lap }) => `${phase ?? type} ${lap}`),
    ["section 2", "gathering 2", "release 2", "racing 2"],
  );
});

Deno.test("computer drivers pit by their plans, within the allocation and before running dry", () => {
  const event = {
    ...demo,
    policy: readPolicy("1 0 0 0 0 0 0 0 3 2 0 0"),
    settings: { laps: 6, fuelMode: "on", allocation: [2, 1, 1] },
  };
  const field = plannedField(mixedField({ karts: 2, kartClass: "medium", style: "smooth" }), event);
  const { results, incidents } = dryRun({ ...event, field });
  for (const { time, stints, stops, laps } of results) {
    assert.ok(time !== null && stints.length > 1);
    assert.ok(stops.some(({ litres }) => litres > 0));
    assert.ok(laps.slice(0, -1).every(({ fuel }) => fuel > 0));
  }
  assert.ok(!incidents.some(({ type }) => type === "refused"));
});

Deno.test("a racer steers round a slower kart and a banana without touching either", () => {
  const items = [{ kind: "banana", position: [0, 0.3, 250] }];
  const [race, racer, slow] = lineUp([20, 120], { items });
  [{ driver: race.drivers[racer.index] }] = computerEntrants([{ style: "game", calls: [] }], race);
  slow.controls.throttle = 0.1;
  driveUntil(race, () => racer.body.position.z > 260);
  assert.equal(racer.position, 1);
  assert.deepEqual([eventsOf(race, "bump").length, eventsOf(race, "hit").length], [0, 0]);
});

Deno.test("a racer finds a use for every powerup", () => {
  for (const type of POWERUPS) {
    const [race, racer, leader] = lineUp([20, 24]);
    [{ driver: race.drivers[racer.index] }] = computerEntrants(
      [{ style: "game", calls: [] }],
      race,
    );
    Object.assign(racer.slot, { type, count: 1 });
    leader.controls.throttle = 1;
    driveUntil(race, () => racer.log.tally.itemsUsed === 1, {}, 10);
  }
});

function assertSound(race, what) {
  for (const { body: { position, speed }, tyres, tank } of race.karts) {
    const state = [...position.toVec3(), speed, tyres.traction, tyres.turning, tank.litres];
    assert.ok(state.every(Number.isFinite), `${what}: ${state}`);
  }
}

Deno.test("any controls and items leave every kart in a sound state", async () => {
  const flags = ["brake", "skid", "nitro", "fire", "lookBack"].map((name) => [name, fc.boolean()]);
  const controls = fc.record({
    throttle: fc.double(),
    steer: fc.double(),
    ...Object.fromEntries(flags),
  });
  const moves = fc.array(fc.tuple(fc.nat(2), controls, fc.constantFrom(...POWERUPS)), {
    minLength: 20,
  });
  const staysSound = fc.property(moves, (sequence) => {
    const race = createRace({ ...demo, countdown: false, entrants: [{}, {}, {}] });
    for (const [index, pressed, type] of sequence) {
      Object.assign(race.karts[index].controls, pressed);
      Object.assign(race.karts[index].slot, { type, count: 1 });
      drive(race, 0.4);
    }
    assertSound(race, "after the moves");
    assert.deepEqual(race.order.map(({ position }) => position), [1, 2, 3]);
  });
  await fc.assert(staysSound, { seed: 1, numRuns: 25 });
});

Deno.test("a tuning with any one number at zero still gives a sound race", () => {
  for (const { key, kind } of ATTRIBUTES) {
    const value = { number: "0", perCompound: "0 ".repeat(10), array: "0", curve: "0:0" }[kind];
    if (!value) continue;
    const race = planeRace({ settings: { fuelMode: "on" }, entrants: [{}, { at: [-0.75, 3] }] });
    for (const kart of race.karts) kart.setExtraLayers([{ values: new Map([[key, { value }]]) }]);
    race.karts[0].nitro.amount = 1;
    drive(race, 1, { throttle: 1, nitro: true });
    drive(race, 0.5, { steer: 1, skid: true });
    drive(race, 0.3, { throttle: 0, brake: true, skid: false });
    assertSound(race, key);
  }
});

Deno.test("the race command lists the results, winner first", async () => {
  const args = ["race", "demo", "--karts", "3", "--laps", "1", "--policy", "tt"];
  const { code, json: { results, incidents } } = await runCli(
    ...args,
    ...["--class", "light", "--style", "game", "--json"],
  );
  assert.equal(code, 0);
  assert.deepEqual(results.map(({ laps, stops }) => [laps, stops]), [[1, 0], [1, 0], [1, 0]]);
  assert.ok(results[0].time < results[1].time && results[1].time < results[2].time);
  assert.ok(incidents.some(({ powerup }) => powerup === "zipper"));
  assert.equal((await runCli("race", "demo", "--karts", "21")).code, 2);
});

Deno.test("the race command keeps to an allocation", async () => {
  const args = ["race", "demo", "--karts", "2", "--laps", "1", "--sets", "0,0,1", "--json"];
  const { json: { results } } = await runCli(...args);
  assert.deepEqual(results.map(({ stints }) => stints), Array(2).fill([{ compound: 4, laps: 1 }]));
});
