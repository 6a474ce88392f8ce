import assert from "node:assert/strict";
import * as fc from "fast-check";
import { demoTrackFiles } from "../../demo/demo-track.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { InputError } from "../../lib/problem.ts";
import { createDriver } from "../../sim/driver/driver.ts";
import { Line } from "../../sim/driver/line.ts";
import { DRIVING_STYLES } from "../../sim/driver/styles.ts";
import { createRace } from "../../sim/race/race.ts";
import { driveLaps } from "../../sim/race/solo.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { Vector } from "../../sim/vector.ts";
import { assertNear } from "../support/assert-near.ts";
import { flatCourse, solid, straightRoad, strip, testTrack } from "../support/flat-course.ts";

const STYLES = Object.keys(DRIVING_STYLES);
const tuning = builtInTuning();
const demo = await loadTrack(demoTrackFiles());

function demoLaps(options) {
  return driveLaps({
    course: buildCourse(demo, options),
    tuning,
    settings: { laps: 3 },
    ...options,
  });
}

function soloRace(course, options) {
  const driver = createDriver(options);
  const race = createRace({ course, tuning, entrants: [{ driver }], endless: true });
  return { race, driver, kart: race.karts[0] };
}

function stepUntil(race, isDone) {
  while (!isDone()) {
    assert.ok(race.clock < 60, "It never got there.");
    race.step();
  }
}

Deno.test("every style drives three clean laps of the demo track, in both directions", () => {
  for (const style of STYLES) {
    for (const reverse of [false, true]) {
      const laps = demoLaps({ style, reverse });
      assert.deepEqual(laps.map((lap) => lap.wallHits + lap.rescues), [0, 0, 0], style);
    }
  }
});

Deno.test("the same seed gives the same laps", () => {
  assert.deepEqual(demoLaps({ seed: 4 }), demoLaps({ seed: 4 }));
});

Deno.test("attacking is faster than smooth, and pays for it in turning life", () => {
  const [smooth, attacking] = ["smooth", "attacking"].map((style) => demoLaps({ style }).at(-1));
  assert.ok(attacking.endTime < 0.97 * smooth.endTime);
  assert.ok(100 - attacking.turningPercent > 1.3 * (100 - smooth.turningPercent));
  assert.equal(smooth.skidTime, 0);
});

Deno.test("on worn tyres the smooth driver slows down and still keeps to the road", () => {
  const [fresh, worn] = [100, 45].map((turningPercent) =>
    demoLaps({ style: "smooth", kart: { turningPercent } })[1]
  );
  assert.ok(worn.time > fresh.time);
  assert.deepEqual([worn.offroadTime, worn.wallHits], [0, 0]);
});

Deno.test("the game's AI takes either branch of a fork by its seed, unless it is told not to", () => {
  const road = straightRoad({ length: 400 });
  const sideRoad = [[0, 7], [7, 20], [20, 24], [24, 12], [12, 0]].map(([from, to], at) => {
    const z = 100 + 20 * at;
    return {
      corners: [[from - 5, 0, z], [from + 5, 0, z], [to + 5, 0, z + 20], [to - 5, 0, z + 20]],
    };
  });
  const quads = [...road.quads, ...sideRoad];
  const edges = [[4, 5], [4, 21], [25, 10], [20, 0]];
  const course = flatCourse([], { quadGraph: { ...road, quads, edges } });
  const takesBranch = (seed, mainRoadOnly) => {
    const { race, driver, kart } = soloRace(course, { seed });
    driver.mainRoadOnly = mainRoadOnly;
    stepUntil(race, () => kart.body.position.z > 150);
    return kart.body.position.x > 10;
  };
  const seeds = [1, 2, 3, 4, 5, 6, 7, 8];
  assert.equal(new Set(seeds.map((seed) => takesBranch(seed, false))).size, 2);
  assert.ok(seeds.every((seed) => !takesBranch(seed, true)));
});

Deno.test("an aim offset moves every style across the road", () => {
  for (const style of STYLES) {
    const positions = [0, 3].map((aimOffset) => {
      const { race, driver, kart } = soloRace(flatCourse(), { style });
      driver.aimOffset = aimOffset;
      stepUntil(race, () => kart.body.position.z > 600);
      return kart.body.position.x;
    });
    assertNear(positions[1] - positions[0], 3, 0.3, style);
  }
});

Deno.test("a route off the road is followed closely, at its speed, and the lap goes on after it", () => {
  const offsetAt = (z) => 12 * (1 - Math.cos((z - 100) * Math.PI / 50));
  const points = Array.from({ length: 51 }, (_, at) => 100 + 2 * at).map((z) => ({
    position: new Vector(offsetAt(z), 0, z),
    up: new Vector(0, 1, 0),
    speedLimit: z === 150 ? 6 : 14,
  }));
  const { race, driver, kart } = soloRace(flatCourse());
  const { position } = kart.body;
  stepUntil(race, () => position.z > 60);
  driver.follow(
    new Line([{ ...points[0], position: new Vector(0, 0, 60), speedLimit: 30 }, ...points], false),
  );
  stepUntil(race, () => position.z > 150);
  assertNear(position.x, 24, 0.4, "offset");
  assertNear(kart.speed, 6, 1, "speed");
  stepUntil(race, () => !driver.following);
  assertNear(position.z, 200, 4, "end");
  stepUntil(race, () => position.z > 400);
  assert.ok(Math.abs(position.x) < 2 && kart.speed > 20);
});

Deno.test("a driver that is held by a wall asks for a rescue, and a blocked lap is given up", () => {
  const wall = solid([strip(90, 90, { toY: 5 })]);
  const course = buildCourse(testTrack([solid([strip(-50, 300)]), wall], {
    quadGraph: straightRoad({ length: 200 }),
    checks: [],
  }));
  const { race, kart } = soloRace(course);
  stepUntil(race, () => kart.body.animation === "rescue");
  assert.ok(race.clock < 15);
  assert.deepEqual(driveLaps({ course, tuning }), []);
});

Deno.test("a track without a driveline is refused with its cause", () => {
  const problems = [{ kind: "no-driveline", file: "quads.xml", message: "It is missing." }];
  const course = flatCourse([], { quadGraph: null, problems });
  assert.throws(() => driveLaps({ course, tuning }), new InputError(problems[0]));
});

Deno.test("no driveline, however senseless, stops a driver or loses its kart", async () => {
  const coordinate = fc.oneof(fc.integer({ min: -30, max: 30 }), fc.constantFrom(0, 0, 0, 1e9));
  const corner = fc.tuple(coordinate, fc.constantFrom(0, 0, 3), coordinate);
  const quad = fc.record({
    corners: fc.tuple(corner, corner, corner, corner),
    aiIgnore: fc.boolean(),
  });
  const graph = fc.array(quad, { minLength: 1, maxLength: 6 }).chain((quads) => {
    const index = fc.nat(quads.length - 1);
    return fc.array(fc.tuple(index, index), { maxLength: 4 }).map((edges) => ({ quads, edges }));
  });
  await fc.assert(
    fc.property(graph, fc.constantFrom(...STYLES), fc.boolean(), (parts, style, reverse) => {
      const quadGraph = { ...straightRoad(), ...parts };
      const course = buildCourse(testTrack([solid([strip(-50, 50)])], { quadGraph }), { reverse });
      if (!course.driveline) return;
      const { race, kart } = soloRace(course, { style });
      race.runUntil(6);
      assert.ok(Number.isFinite(kart.body.position.length() + kart.body.raceDistance));
    }),
    { seed: 2, numRuns: 40 },
  );
});

Deno.test("a restless aim offset costs a kart with a full tank little time", () => {
  const course = buildCourse(demo);
  const timeWith = (swing, rate) => {
    const driver = createDriver({ style: "attacking" });
    const settings = { laps: 2, fuelMode: "on" };
    const race = createRace({ course, tuning, settings, entrants: [{ driver }] });
    while (!race.over) {
      driver.aimOffset = swing * Math.sign(Math.sin(rate * race.clock));
      race.runUntil(race.clock + 0.1);
    }
    return race.clock;
  };
  const steady = timeWith(0, 0);
  for (let rate = 1; rate < 3; rate += 0.1) assert.ok(timeWith(2.5, rate) < 1.06 * steady, rate);
});
