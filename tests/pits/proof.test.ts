import assert from "node:assert/strict";
import * as fc from "fast-check";
import { demoTrackFiles } from "../../demo/demo-track.ts";
import { readSceneItems } from "../../formats/track/items.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { distance } from "../../lib/vec3.ts";
import { createDriver } from "../../sim/driver/driver.ts";
import { PitDriver } from "../../sim/pits/pit-driver.ts";
import { NO_ROUTE, PitPlanner } from "../../sim/pits/planner.ts";
import { provePit, provePits } from "../../sim/pits/proof.ts";
import { passesProof } from "../../sim/pits/verdict.ts";
import { createRace } from "../../sim/race/race.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { assertNear } from "../support/assert-near.ts";
import { testWith } from "../support/needs.ts";
import { sampleTrackFiles } from "../support/sample-tracks.ts";
import { floor, loadYard, scene, wall } from "../track/yard.ts";

const tuning = builtInTuning();

function pit(x, z, more = {}) {
  return { kind: "tyre-change", compound: 3, stopTime: 10, position: [x, 0.3, z], ...more };
}

/** Proves the first of `items` in the yard, whose road runs up +z from x = -6 to 6. */
async function proveInYard(items, scenery = {}, files = {}) {
  const planner = new PitPlanner(buildCourse(await loadYard(files, scenery)), items);
  return provePit(planner, 0, { tuning });
}

function box(x0, z0, x1, z1) {
  return [wall(x0, z0, x1, z0), wall(x1, z0, x1, z1), wall(x1, z1, x0, z1), wall(x0, z1, x0, z0)];
}

async function assertEveryPitWorks(files, count) {
  const track = await loadTrack(files);
  const items = readSceneItems(track.sceneText);
  const proofs = provePits(track, items, { tuning });
  assert.equal(proofs.length, count);
  for (const { path, ...proof } of proofs) {
    assert.ok(passesProof(proof, items), JSON.stringify(proof));
    assertNear(proof.timeLost, proof.stopSeconds + 1.5, 2.5, "time lost");
    assert.ok(path.some((point) => distance(point, items[proof.item].position) < 2));
  }
}

Deno.test("each of the demo's pit items can be taken alone, in both directions", () =>
  assertEveryPitWorks(demoTrackFiles(), 8));

testWith(
  ["game", "shared"],
  "the mod's Hacienda works, with its pump on top of a wall",
  () => assertEveryPitWorks(sampleTrackFiles("hacienda"), 8),
);

testWith(
  ["game", "shared"],
  "the mod's Math Class works, with its changers in an alcove",
  () => assertEveryPitWorks(sampleTrackFiles("olivermath"), 6),
);

Deno.test("the time lost is what a whole race loses by the same stop", async () => {
  const course = buildCourse(await loadTrack(demoTrackFiles()));
  const items = [pit(-12, -40)];
  const planner = new PitPlanner(course, items);
  const raceTime = (calls) => {
    const driver = new PitDriver(createDriver({ style: "smooth" }), planner);
    for (const call of calls) driver.call(call);
    const entrants = [{ driver, compound: 3 }];
    const race = createRace({ course, tuning, items, entrants, settings: { laps: 2 } });
    while (race.karts[0].body.raceDistance < 1100) {
      race.karts[0].tyres.fit(race.karts[0].tyres.compound, 100);
      race.step();
    }
    return race.clock;
  };
  const lost = raceTime([{ changer: 0, lap: 1 }]) - raceTime([]);
  assertNear(provePit(planner, 0, { tuning }).timeLost, lost, 0.2);
});

Deno.test("a changer anywhere on open ground is reached with the lap kept", async () => {
  const course = buildCourse(await loadYard());
  const place = fc.tuple(fc.integer({ min: -40, max: -9 }), fc.integer({ min: -80, max: 180 }));
  await fc.assert(
    fc.property(place, ([x, z]) => {
      const items = [pit(x, z)];
      assert.ok(passesProof(provePit(new PitPlanner(course, items), 0, { tuning }), items));
    }),
    { seed: 6, numRuns: 10 },
  );
});

Deno.test("the route goes round a wall, and not over ground that resets karts", async () => {
  const lava = [floor(-25, 20, -9, 34, 0.02)];
  const proof = await proveInYard([pit(-16, 50)], { "": [wall(-9, 40, -9, 65)], "lava.png": lava });
  assert.ok(proof.reached && proof.lapKept && !proof.rescued);
  assert.equal(proof.wallHits, 0);
});

Deno.test("a changer that is walled in, on a ledge or high in the air is out of reach", async () => {
  const ledge = [
    ...box(-22, 44, -10, 56).map((face) => face.map(([x, y, z]) => [x, Math.min(y, 0.6), z])),
    floor(-22, 44, -10, 56, 0.6),
  ];
  const cases = [
    [pit(-16, 50), box(-22, 44, -10, 56), "cut-off"],
    [{ ...pit(), position: [-16, 0.9, 50] }, ledge, "cut-off"],
    [{ ...pit(), position: [-16, 4, 50], drop: false }, [], "no-ground"],
  ];
  for (const [item, faces, cause] of cases) {
    const { reached, obstacle, timeLost } = await proveInYard([item], { "": faces });
    assert.deepEqual([reached, obstacle, timeLost], [false, NO_ROUTE[cause], null]);
  }
});

Deno.test("a changer in a blind alley is reached, and reported as a dead end", async () => {
  const alley = box(-30, 48.5, -10, 51.5).filter((_, side) => side !== 1);
  const proof = await proveInYard([pit(-26, 50)], { "": alley });
  assert.ok(proof.reached && proof.deadEnd && proof.rescued);
});

Deno.test("a pit lane that passes outside a check line loses the lap", async () => {
  const proof = await proveInYard([pit(-12, 100)], { "": [wall(-8, 60, -8, 140)] });
  assert.deepEqual([proof.reached, proof.lapKept, proof.rescued], [true, false, false]);
  assertNear(proof.timeLost, 11, 1.5);
});

Deno.test("the route keeps to a narrow check line that the straight way would miss", async () => {
  const proof = await proveInYard([pit(-14, 112)]);
  const [x] = proof.path.find(([, , z]) => z > 100);
  assert.ok(proof.lapKept && x > -7);
});

Deno.test("other items are steered round where they can be, and named where they cannot", async () => {
  const abreast = [pit(-15, 50), pit(-12, 50), pit(-18, 50), pit(-13, 42), pit(-13, 58)];
  assert.deepEqual((await proveInYard(abreast)).touched, []);
  const lane = [wall(-13.5, 30, -13.5, 70), wall(-16.5, 30, -16.5, 70)];
  const banana = { kind: "banana", position: [-15, 0.3, 55] };
  const inLine = [
    pit(-15, 50),
    pit(-15, 35, { stopTime: 1 }),
    pit(-15, 65, { stopTime: 1 }),
    banana,
  ];
  const proof = await proveInYard(inLine, { "": lane });
  assert.ok(proof.reached && proof.touched.includes(1) && proof.touched.includes(3));
  assert.ok(!passesProof(proof, inLine));
});

Deno.test("a free stop on a short cut is flagged as faster than staying out", async () => {
  const files = {
    "scene.xml": scene(
      [],
      `<checks><check-lap kind="lap" other-ids="1"/>
    <check-line kind="activate" other-ids="0" p1="50 0 50" p2="150 0 50"/></checks>`,
    ),
  };
  const proof = await proveInYard([pit(30, 165, { stopTime: 0 })], {}, files);
  assert.ok(proof.lapKept && proof.fasterThanStayingOut && proof.timeLost < 0);
});

Deno.test("without a driveline the proof says so", async () => {
  const proof = await proveInYard([pit(-15, 50)], {}, { "quads.xml": null });
  assert.equal(proof.obstacle, NO_ROUTE["no-driveline"]);
});

Deno.test("a changer that makes the game exit, or does nothing, fails however well it is placed", async () => {
  for (const [compound, outcome] of [[-1, "game-exits"], [0, "nothing"]]) {
    const items = [pit(-12, 50, { compound })];
    const proof = await proveInYard(items);
    assert.deepEqual([proof.outcome, passesProof(proof, items)], [outcome, false]);
  }
});

Deno.test("beside the finish, the route takes a late lap count rather than a loop", async () => {
  const { lapKept, timeLost } = await proveInYard([pit(-12, 5)]);
  assert.ok(lapKept);
  assertNear(timeLost, 11, 1.5);
});
