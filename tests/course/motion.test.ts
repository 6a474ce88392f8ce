import assert from "node:assert/strict";
import * as fc from "fast-check";
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { kartStats } from "../../formats/tuning/kart-stats.ts";
import { Body } from "../../sim/motion/body.ts";
import { moveBody, shoveBody } from "../../sim/motion/move.ts";
import { startRescue } from "../../sim/motion/rescue.ts";
import { TICK } from "../../sim/tick.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { levelPose } from "../../sim/track/pose.ts";
import { assertNear } from "../support/assert-near.ts";
import { solid, strip, testTrack } from "../support/flat-course.ts";

const STATS = kartStats(builtInTuning());
const PLANE = solid([strip(-100, 1000)]);

function courseOf(instances, parts) {
  return buildCourse(testTrack(instances, parts));
}

function bodyOn(course, position = [0, 0, 0], heading = 0) {
  return new Body(course, levelPose(position, heading), { width: 0.82, length: 1.44 }, STATS);
}

/** Moves the body until `isDone`, holding `speed` if there is one. Returns the seconds it took. */
function run(body, speed, isDone) {
  for (let tick = 1; tick < 2400; tick++) {
    if (speed !== null) body.speed = speed;
    moveBody(body, 0);
    if (isDone(tick * TICK)) return tick * TICK;
  }
  assert.fail("It never got there.");
}

function wallAt(z, surface, height = 3) {
  return solid([strip(z, z, { toY: height })], surface);
}

Deno.test("a kart rides 0.29 m over level ground at rest, and lower at speed", () => {
  const body = bodyOn(courseOf([PLANE]));
  run(body, 0, (time) => time > 1);
  assertNear(body.position.y, 0.29, 0.01, "at rest");
  run(body, 26, (time) => time > 1);
  assertNear(body.position.y, 0.26, 0.01, "at speed");
  assert.ok(body.grounded);
});

Deno.test("a ramp laid over the ground is climbed, and pulls back by g sin θ", () => {
  const body = bodyOn(courseOf([PLANE, solid([strip(10, 110, { toY: 20 })], { maxSpeed: 0.7 })]));
  run(body, 20, () => body.position.z > 60);
  assertNear(body.altitude, 0.27, 0.02, "altitude");
  assertNear(body.slopeAcceleration, -9.80665 * Math.sin(Math.atan(0.2)), 0.01, "slope");
  assert.equal(body.surface.maxSpeed, 0.7);
});

Deno.test("off a ledge it falls at 17.8 m/s², and lands on its wheels", () => {
  const body = bodyOn(courseOf([solid([strip(-9, 10), strip(-9, 200, { fromY: -20 })])]));
  run(body, 20, () => !body.driven);
  const falling = body.velocity.y;
  run(body, null, (time) => time >= 1);
  assertNear(falling - body.velocity.y, 17.8, 0.1, "acceleration");
  run(body, null, (time) => time >= 1);
  assert.ok(body.grounded);
  assertNear(body.position.y, -19.73, 0.03, "height");
  assertNear(body.speed, 20, 0.5, "speed");
});

Deno.test("a low kerb is driven over, and on a slope of 45° the wheels lose their grip", () => {
  const kerb = solid([strip(10, 10, { toY: 0.15 }), strip(10, 40, { fromY: 0.15 })]);
  const body = bodyOn(courseOf([PLANE, kerb, solid([strip(50, 100, { toY: 50 })])]));
  run(body, 10, () => body.wallHit > 0 || body.position.z > 30);
  assertNear(body.position.y, 0.43, 0.02, "on the kerb");
  run(body, 10, () => body.velocity.z < 0);
  assert.ok(!body.driven && body.position.y < 7);
});

Deno.test("no speed or angle takes a kart through a wall", async () => {
  const course = courseOf([PLANE, wallAt(10)]);
  await fc.assert(
    fc.property(
      fc.integer({ min: 3, max: 90 }),
      fc.integer({ min: -70, max: 70 }),
      (speed, angle) => {
        const body = bodyOn(course, [0, 0, 8], angle * Math.PI / 180);
        run(body, speed, () => body.wallHit > 0);
        run(body, speed, (time) => time > 0.5);
        assert.ok(body.position.z < 10);
      },
    ),
    { seed: 9, numRuns: 60 },
  );
});

Deno.test("a strip of another surface is felt on exactly the ticks that it is under the kart", () => {
  const metres = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((cm) => cm / 100);
  const isFelt = (from, width, speed, heading) => {
    const patch = solid([strip(from, from + width, { fromY: 1e-3 })], { maxSpeed: 0.5 });
    const body = bodyOn(courseOf([PLANE, patch]), [0, 0, 0], heading);
    run(body, speed, () => {
      const { z } = body.position;
      const isClearOfEdges = Math.min(Math.abs(z - from), Math.abs(z - from - width)) > 0.01;
      if (isClearOfEdges) assert.equal(body.surface.maxSpeed < 1, z > from && z < from + width);
      return z > from + width + 2;
    });
  };
  const inputs = [metres(5, 8), metres(0.1, 3), metres(3, 45), metres(-1, 1)];
  fc.assert(fc.property(...inputs, isFelt), { seed: 3, numRuns: 150 });
});

Deno.test("a wall is hit as the nose comes to it, wherever the kart last looked ahead", () => {
  const course = courseOf([PLANE, wallAt(10)]);
  for (let start = 0; start < 2; start += 0.07) {
    const body = bodyOn(course, [0, 0, start]);
    run(body, 25, () => body.wallHit > 0 || body.position.z + 0.72 > 10);
    assert.ok(body.wallHit > 0, `from ${start}`);
  }
});

Deno.test("a glancing hit turns the kart along the wall and keeps most of its speed", () => {
  const body = bodyOn(courseOf([PLANE, wallAt(10)]), [0, 0, 8], 1.3);
  run(body, 25, () => body.wallHit > 0);
  run(body, null, (time) => time > 0.5);
  assertNear(body.heading, Math.PI / 2, 0.15, "heading");
  assert.ok(body.speed > 22 && body.speed < 25);
});

Deno.test("walls and ground can throw a kart back or ask for a rescue", () => {
  const after = (instance) => {
    const body = bodyOn(courseOf([PLANE, instance]));
    run(body, 15, () => body.wallHit > 0 || body.position.z > 15);
    return [body.engineCut > 0, body.needsRescue, body.touched];
  };
  const bomb = { ...wallAt(10), collision: { shape: "exact", effect: "explode" } };
  assert.deepEqual(after(wallAt(10)), [false, false, null]);
  assert.deepEqual(after(wallAt(10, { collisionReaction: "push" })), [true, false, null]);
  assert.deepEqual(after(wallAt(10, { collisionReaction: "reset" })), [false, true, null]);
  assert.deepEqual(after(bomb), [false, false, "explode"]);
  const lava = solid([strip(10, 20, { fromY: 0.01 })], { reset: true });
  assert.deepEqual(after(lava), [false, true, null]);
  const trap = solid([strip(10, 20, { fromY: 0.01 })], {}, {
    collision: { shape: "exact", effect: "reset" },
  });
  assert.deepEqual(after(trap), [false, true, null]);
});

Deno.test("a surface with its own gravity holds a slow kart upside down", () => {
  const point = (step) => [20 + 8 * Math.sin(step / 10), 8 - 8 * Math.cos(step / 10)];
  const loop = Array.from({ length: 40 }, (_, step) => {
    const [[fromZ, fromY], [toZ, toY]] = [point(step), point(step + 1)];
    return strip(fromZ, toZ, { fromY, toY });
  });
  const body = bodyOn(courseOf([PLANE, solid(loop, { hasGravity: true })]));
  run(body, 5, () => body.up.y < -0.99);
  run(body, 0, (time) => time > 1);
  assert.ok(body.grounded && !body.needsRescue && body.position.y > 15);
});

Deno.test("a shove slides the kart sideways until its tyres grip again", () => {
  const body = bodyOn(courseOf([PLANE]));
  shoveBody(body, 5, 0, 0);
  run(body, 10, (time) => time > 1);
  assertNear(body.position.x, 0.6, 0.1, "slide");
  assertNear(body.velocity.x, 0, 1e-6, "sideways speed");
});

Deno.test("a kart that falls off is set down on good road, clear of other karts", () => {
  const lava = solid([strip(40, 60, { fromY: 0.01, halfWidth: 10 })], { reset: true });
  const course = courseOf([solid([strip(-20, 70)]), lava]);
  const [body, other] = [bodyOn(course, [0, 0, 62]), bodyOn(course, [0, 0, 30])];
  run(body, 20, () => body.needsRescue);
  startRescue(body, 1, [body, other]);
  assertNear(run(body, null, () => body.animation === null), 1, 0.01, "duration");
  assert.deepEqual([body.position.x, body.position.z, body.heading, body.speed], [5, 30, 0, 0]);
  startRescue(body, 1, [body, other]);
  run(body, null, () => body.animation === null);
  assert.equal(body.position.z, 10);
});

Deno.test("a cannon carries a kart over a gap at its own speed, both ways", () => {
  const curvePoint = (z, y) => ({ point: [0, y, z], before: [0, y, z - 9], after: [0, y, z + 9] });
  const cannon = {
    ...{ type: "cannon", kind: "", active: true, otherIds: [], sameGroup: [], speed: 40 },
    ...{ p1: [-5, 0, 20], p2: [5, 0, 20], targetP1: [-10, 0, 100], targetP2: [10, 0, 100] },
    curve: [curvePoint(20, 0), curvePoint(60, 5), curvePoint(100, 0)],
  };
  const track = testTrack([solid([strip(-9, 25), strip(95, 200)])], { checks: [cannon] });
  for (const [reverse, start, endX, endZ] of [[false, 0, 4, 100], [true, 120, 1, 20]]) {
    const body = bodyOn(buildCourse(track, { reverse }), [2, 0, start], reverse ? Math.PI : 0);
    run(body, 20, () => body.animation === "cannon");
    assertNear(run(body, null, () => body.animation === null), 2, 0.05, "flight time");
    assertNear(body.position.x, endX, 0.01, "place across the road");
    assertNear(body.position.z, endZ, 0.01, "end");
    run(body, null, (time) => time > 0.3);
    assert.ok(body.grounded && body.speed > 20);
  }
});

Deno.test("a kart started in mid-lap has passed the check lines behind it", () => {
  const line = (z, otherIds) => ({
    ...{ type: "line", kind: "activate", active: false, otherIds, sameGroup: [] },
    ...{ p1: [-9, 0, z], p2: [9, 0, z], upright: true },
  });
  const lap = { type: "lap", kind: "lap", active: true, otherIds: [1], sameGroup: [] };
  const body = bodyOn(courseOf([PLANE], { checks: [lap, line(505, [2]), line(900, [0])] }));
  body.startMidLap(levelPose([0, 0, 600], 0));
  assert.deepEqual([body.laps.completed, [...body.laps.active]], [0, [0, 0, 1]]);
  assertNear(body.raceDistance, 600.72, 0.01, "race distance");
});
