import assert from "node:assert/strict";
import { layerOf } from "../../formats/tuning/kart-stats.ts";
import { modelOfClass } from "../../sim/kart/models.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { assertNear } from "../support/assert-near.ts";
import { flatCourse, solid, strip, testTrack } from "../support/flat-course.ts";
import { drive, driveUntil, eventsOf, planeRace } from "../support/race.ts";
import { PAD } from "./replay-manoeuvre.ts";

const TOP_SPEED = 26.307;

function atTopSpeed({ kartClass = "medium", ...options } = {}) {
  const race = planeRace({ entrants: [{ model: modelOfClass(kartClass) }], ...options });
  drive(race, 6, { throttle: 1 });
  return [race, race.karts[0]];
}

Deno.test("each class speeds up, coasts and brakes in the worked times", () => {
  const times = { light: [2.94, 4.9, 0.9], medium: [3.96, 6.43, 1.14], heavy: [5.32, 8.97, 1.55] };
  for (const [kartClass, [accelerating, coasting, braking]] of Object.entries(times)) {
    const race = planeRace({ entrants: [{ model: modelOfClass(kartClass) }] });
    const [{ body, cap }] = race.karts;
    const toTopSpeed = () => driveUntil(race, () => body.speed >= cap - 1e-6, { throttle: 1 });
    assertNear(toTopSpeed(), accelerating, 0.03, kartClass);
    assertNear(
      driveUntil(race, () => body.speed <= 10, { throttle: 0 }),
      coasting,
      0.03,
      kartClass,
    );
    toTopSpeed();
    const stopping = driveUntil(race, () => body.speed <= 0.5, { throttle: 0, brake: true });
    assertNear(stopping, braking, 0.03, kartClass);
  }
});

Deno.test("the tightest radius widens with speed", () => {
  const [kart] = planeRace().karts;
  for (const [speed, radius] of [[10, 6.71], [16, 11.4], [25, 19.94], [35, 29.07]]) {
    assertNear(1 / kart.curvature(speed), radius, 0.01);
  }
});

Deno.test("difficulty and handicap lower the cap", () => {
  const race = planeRace({ settings: { difficulty: "hard" }, entrants: [{ handicap: 10 }] });
  drive(race, 8, { throttle: 1 });
  assertNear(race.karts[0].speed, 23.742, 0.001);
});

Deno.test("a skid earns the level that its length has reached", () => {
  for (const [seconds, bonus] of [[0.9, 0], [1.1, 4], [2.8, 6], [4.1, 8]]) {
    const [race, kart] = atTopSpeed();
    drive(race, seconds, { steer: -1, skid: true });
    assert.equal(kart.skid.direction, -1);
    drive(race, 0.1, { steer: 0, skid: false });
    assertNear(kart.cap, TOP_SPEED + bonus, 0.001);
  }
});

Deno.test("a skid begins with a hop, and a hypercar cannot skid", () => {
  const hop = (kartClass) => {
    const [race, kart] = atTopSpeed({ kartClass });
    drive(race, 0.21, { steer: 1, skid: true });
    return kart.skid.hopHeight;
  };
  assertNear(hop("medium"), 0.2, 0.01);
  assert.equal(hop("hypercar"), 0);
});

Deno.test("a hop leaves the ground only if the tuning gives it a physical time", () => {
  for (const physicalJumpTime of ["0", "2"]) {
    const [race, kart] = atTopSpeed();
    kart.setExtraLayers([layerOf({ skid: { physicalJumpTime } })]);
    drive(race, 0.25, { steer: 1, skid: true });
    assert.equal(kart.grounded, physicalJumpTime === "0");
  }
});

Deno.test("a retro skid tightens the turn and earns nothing", () => {
  const [race, kart] = atTopSpeed();
  kart.setExtraLayers([layerOf({ skid: { mode: "Retro" } })]);
  drive(race, 0.5, { steer: 0.3 });
  const plain = kart.wheelAngle;
  drive(race, 2, { skid: true });
  assertNear(kart.wheelAngle / plain, 2.5, 0.1);
  drive(race, 0.1, { skid: false });
  assert.equal(kart.boosts.bonus, 0);
});

Deno.test("a retro skid cannot begin again until it has cooled down", () => {
  const [race, kart] = atTopSpeed();
  kart.setExtraLayers([layerOf({ skid: { mode: "Retro" } })]);
  drive(race, 0.3, { steer: 0.1, skid: true });
  drive(race, 0.2, { skid: false });
  drive(race, kart.stats.skid.visualTime - 0.25, { skid: true });
  assert.equal(kart.skid.factor, 1);
  drive(race, 0.1);
  assert.ok(kart.skid.factor > 1);
});

Deno.test("a pad and a zipper neither cancel nor add, while nitro adds to them", () => {
  const course = flatCourse([{ fromZ: 150, toZ: 160, surface: { zipper: PAD } }]);
  const [race, kart] = atTopSpeed({ course });
  driveUntil(race, () => kart.body.position.z > 161);
  Object.assign(kart.slot, { type: "zipper", count: 1 });
  drive(race, 0.1, { fire: true });
  assert.ok(kart.boosts.zipper.full && kart.boosts.pad.full);
  assertNear(kart.cap, TOP_SPEED + 15, 0.001);
  kart.nitro.amount = 5;
  drive(race, 0.1, { nitro: true });
  assertNear(kart.cap, TOP_SPEED + 15 + 5.5, 0.001);
  assert.equal(eventsOf(race, "boost").filter(({ source }) => source === "pad").length, 1);
});

Deno.test("a tap of nitro burns one burst", () => {
  const [race, kart] = atTopSpeed();
  kart.nitro.amount = 5;
  drive(race, 0.05, { nitro: true });
  drive(race, 1, { nitro: false });
  assertNear(kart.nitro.amount, 5 - 0.5 * 1.375, 0.012);
  assert.ok(kart.boosts.nitro.full);
});

Deno.test("slow ground lowers the cap, but low-grip ground only weakens a hypercar's tyres", () => {
  const on = (maxSpeed, kartClass) => {
    const course = flatCourse([{ fromZ: 20, toZ: 900, surface: { maxSpeed } }]);
    return atTopSpeed({ course, kartClass })[1];
  };
  assertNear(on(0.5).cap, TOP_SPEED / 2, 0.001);
  assertNear(on(0.9).cap, TOP_SPEED, 0.001);
  assertNear(on(0.9, "hypercar").curvature(20) / on(1, "hypercar").curvature(20), 0.7, 1e-6);
});

Deno.test("a wall costs tyre life once in two seconds, and slows a hypercar", () => {
  const wall = solid([[[-50, -1, 60], [50, -1, 60], [50, 5, 60], [-50, 5, 60]]]);
  const course = buildCourse(testTrack([solid([strip(-100, 100)]), wall]));
  const race = planeRace({ course, entrants: [{ model: modelOfClass("hypercar") }] });
  const [kart] = race.karts;
  let before;
  driveUntil(race, () => kart.log.tally.wallHits > 0 || !(before = kart.tyres.turning), {
    throttle: 1,
  });
  assertNear(before - kart.tyres.turning, 5, 0.01);
  drive(race, 1.9);
  assert.equal(eventsOf(race, "wall").length, 1);
  assertNear(kart.cap, 44.4 * 0.8, 0.001);
});

Deno.test("the start boost goes by the first press after Set, and Ready is a false start", () => {
  const start = (pressAt) => {
    const race = planeRace({ countdown: true });
    drive(race, pressAt);
    driveUntil(race, () => race.clock > 0.5, { throttle: 1 });
    return [race.karts[0].boosts.bonus, race.karts[0].speed > 0];
  };
  assert.deepEqual(start(1.2), [6.5 * 0.875, true]);
  assert.deepEqual(start(1.45), [3.5 * 0.875, true]);
  assert.deepEqual(start(1.8), [0, true]);
  assert.deepEqual(start(0.5), [0, false]);
});

Deno.test("the rescue key sets the kart down at rest, without its attachment", () => {
  const [race, kart] = atTopSpeed();
  kart.attachment.set("swatter", 7);
  drive(race, 0.1, { rescue: true });
  assertNear(driveUntil(race, () => !kart.outOfControl, { rescue: false }), 0.9, 0.02);
  assert.deepEqual([kart.speed, kart.attachment.type, kart.log.tally.rescues], [0, "none", 1]);
});

Deno.test("extra layers change a running kart and keep its wear, and it can turn on the spot", () => {
  const [race, kart] = atTopSpeed();
  const { traction } = kart.tyres;
  kart.setExtraLayers([layerOf({ engine: { maxSpeed: "*1.1" } })]);
  assert.equal(kart.tyres.traction, traction);
  drive(race, 6);
  assertNear(kart.speed, TOP_SPEED * 1.1, 0.001);

  const still = planeRace();
  still.karts[0].extraYawRate = 1;
  drive(still, 1);
  assertNear(still.karts[0].body.heading, 1, 0.01);
});
