import assert from "node:assert/strict";
import { demoTrackFiles } from "../../demo/demo-track.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { MOST_OF_A_STAT } from "../../free-play/garage.ts";
import { PART_NAMES } from "../../free-play/parts.ts";
import { Playground } from "../../free-play/playground.ts";
import { Shadow } from "../../free-play/stunts.ts";
import { createRace } from "../../sim/race/race.ts";
import { toTicks } from "../../sim/tick.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { locate } from "../../sim/track/place.ts";
import { assertNear } from "../support/assert-near.ts";
import { planeRace } from "../support/race.ts";

/** One kart on an empty plane, with these parts already collected. */
function play(...parts) {
  const race = planeRace();
  const [kart] = race.karts;
  const playground = new Playground(race.course, [kart]);
  const loose = playground.parts.splice(0);
  const [garage] = playground.garages;
  for (const name of parts) garage.collect(name);
  const drive = (seconds, controls) => {
    for (let tick = toTicks(seconds); tick > 0; tick--) {
      Object.assign(kart.controls, { throttle: 0, brake: false, steer: 0, fire: false }, controls);
      playground.step();
      race.step();
    }
    return kart;
  };
  return { kart, garage, playground, loose, drive };
}

Deno.test("each stat part raises its own figure, and they add up to a limit", () => {
  const speedAfter = (seconds, ...parts) => play(...parts).drive(seconds, { throttle: 1 }).speed;
  assertNear(speedAfter(8, "topSpeed", "topSpeed") / speedAfter(8), 1.04 ** 2, 0.001);
  assert.ok(speedAfter(0.3, "acceleration") > 1.04 * speedAfter(0.3));
  assertNear(play("turning").kart.curvature(20) / play().kart.curvature(20), 1.06, 0.001);
  const braked = ({ drive }) => (drive(6, { throttle: 1 }), drive(0.7, { brake: true }).speed);
  assert.ok(braked(play("braking")) < braked(play()) - 1);
  assert.equal(play(...Array(9).fill("braking")).garage.count("braking"), MOST_OF_A_STAT);
});

Deno.test("one body part is fitted in each place, and cycling through none restores the kart", () => {
  const plain = play().kart;
  const { kart, garage } = play("noseCone", "ram", "turbine");
  assert.deepEqual(garage.fitted, {
    front: "noseCone",
    sides: null,
    back: "turbine",
    ability: null,
  });
  assert.equal(kart.mass, plain.mass);
  garage.cycle("front");
  assert.deepEqual([kart.mass, kart.topSpeed], [2 * plain.mass, plain.topSpeed]);
  garage.cycle("front");
  garage.cycle("back");
  assert.deepEqual(kart.stats, plain.stats);
});

Deno.test("an ability drains the energy, stops when that is gone, and the bar refills", () => {
  const { kart, garage, drive } = play("afterburner", "jets");
  const topSpeed = drive(6, { throttle: 1 }).speed;
  assert.ok(drive(2, { throttle: 1, fire: true }).speed > 1.2 * topSpeed);
  assertNear(garage.energy, 1 / 3, 0.01);
  assertNear(drive(2, { throttle: 1, fire: true }).speed, topSpeed, 0.01);
  drive(8, {});
  assert.equal(garage.energy, 1);
  garage.cycle("ability");
  drive(1.5, { fire: true });
  assert.ok(kart.body.altitude > 3);
});

Deno.test("wings take off with enough speed, steer in the air and land off the throttle", () => {
  const { kart, drive } = play("wings");
  assert.ok(drive(2, { throttle: 1 }).grounded);
  drive(6, { throttle: 1 });
  assert.ok(kart.body.altitude > 2.5, `${kart.body.altitude} m`);
  assert.ok(drive(0.5, { throttle: 1, steer: 1 }).body.heading > 0.4);
  assert.ok(drive(4, {}).grounded);
  assert.ok(play().drive(8, { throttle: 1 }).grounded);
});

Deno.test("throttle and brake together turn the kart on the spot", () => {
  const { kart, drive } = play();
  drive(2, { throttle: 1 });
  drive(1.5, { throttle: 1, brake: true });
  const [{ x, z }, heading] = [kart.body.position, kart.body.heading];
  drive(0.5, { throttle: 1, brake: true, steer: -1 });
  assertNear(Math.sin(kart.body.heading - heading), -1, 0.1);
  assertNear(Math.hypot(kart.body.position.x - x, kart.body.position.z - z), 0, 0.1);
});

Deno.test("a part is collected by driving over it, or from afar with the magnet", () => {
  const { garage, playground, loose, drive } = play("magnet");
  const [near, far] = ["wings", "turbine"].map((name) => loose.find((part) => part.name === name));
  near.position.set(-0.75, 0, 5);
  far.position.set(9, 0, 15);
  playground.parts.push(near, far);
  drive(1.5, { throttle: 1 });
  assert.deepEqual([garage.count("wings"), garage.count("turbine")], [1, 0]);
  drive(0.1, { fire: true });
  assert.equal(garage.count("turbine"), 1);
});

Deno.test("every part lies somewhere on the road", async () => {
  const course = buildCourse(await loadTrack(demoTrackFiles()));
  const { parts } = new Playground(course, []);
  assert.deepEqual(new Set(parts.map(({ name }) => name)), new Set(PART_NAMES));
  assert.ok(parts.every(({ position }) => locate(course.driveline, position.toVec3()).onRoad));
});

Deno.test("a lap that is flown high over the check lines counts", async () => {
  const course = buildCourse(await loadTrack(demoTrackFiles()));
  const race = createRace({ course, tuning: builtInTuning(), entrants: [{}], countdown: false });
  const [{ body }] = race.karts;
  const shadow = new Shadow(race.karts[0], course.driveline);
  const { mainLoop } = course.driveline;
  for (const { centre: [x, y, z] } of [mainLoop.at(-1), ...mainLoop, ...mainLoop.slice(0, 2)]) {
    body.position.set(x, y + 15, z);
    Object.assign(body, { lift: 10, driven: false });
    body.progress.follow(body);
    shadow.follow();
  }
  assert.equal(body.laps.completed, 1);
});
