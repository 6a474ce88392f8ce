import assert from "node:assert/strict";
import * as fc from "fast-check";
import { buildCourse } from "../../sim/track/course.ts";
import { LapCounter } from "../../sim/track/lap-counter.ts";
import { locate, Place } from "../../sim/track/place.ts";
import { Vector } from "../../sim/vector.ts";
import { flatCourse, straightRoad, testTrack } from "../support/flat-course.ts";

/** Quads 0 to 4 run from z = 0 to 100, and quad 5 lies behind the line. */
function roadWith(edges) {
  return testTrack([], { quadGraph: { ...straightRoad({ length: 100 }), edges } });
}

function check(type, kind, otherIds, more = {}) {
  return { type, kind, active: kind === "lap", otherIds, sameGroup: [], ...more };
}

function lineAt(z, otherIds) {
  return check("line", "activate", otherIds, { p1: [-5, 0, z], p2: [5, 0, z], upright: true });
}

/** Laps counted for a nose that jumps from point to point. */
function lapsAlong(course, points) {
  const [counter, place] = [new LapCounter(course.checks), new Place(course.driveline)];
  points.map(Vector.from).reduce((from, to) => (counter.advance(from, to, place.moveTo(to)), to));
  return counter.completed;
}

Deno.test("a point has a distance along the road and an offset to the right", () => {
  const { node, onRoad, distance, sideways } = locate(flatCourse().driveline, [3, 0.3, 47]);
  assert.deepEqual([node.index, onRoad, Math.round(distance), sideways], [2, true, 47, 3]);
  const beside = locate(flatCourse().driveline, [-14, 0.3, 45]);
  assert.deepEqual([beside.node.index, beside.onRoad, beside.sideways], [2, false, -14]);
  assert.equal(locate(flatCourse().driveline, [0, 5.1, 47]).onRoad, false);
});

Deno.test("in reverse, distance runs the other way and right is left", () => {
  const { driveline } = buildCourse(roadWith([]), { reverse: true });
  const [near, far] = [65, 45].map((z) => locate(driveline, [3, 0, z]));
  assert.equal(driveline.start.index, 5);
  assert.deepEqual([far.distance - near.distance, far.sideways], [20, -3]);
});

Deno.test("a moving point is placed like a fresh one", async () => {
  const { driveline } = flatCourse();
  const within = (size) => fc.integer({ min: -size, max: size }).map((value) => value + 0.25);
  await fc.assert(
    fc.property(fc.array(fc.tuple(within(60), within(8), within(90))), (points) => {
      const moving = new Place(driveline);
      for (const point of points) {
        const fresh = locate(driveline, point);
        moving.moveTo(Vector.from(point));
        assert.deepEqual([moving.node.index, moving.onRoad], [fresh.node.index, fresh.onRoad]);
      }
    }),
    { seed: 5 },
  );
});

Deno.test("where two branches meet, distances go on from the longer", () => {
  const { driveline } = buildCourse(roadWith([[0, 1], [1, 2], [2, 3], [3, 5], [1, 4], [4, 2]]));
  assert.deepEqual(driveline.mainLoop.map((node) => node.index), [0, 1, 2, 3, 5]);
  assert.equal(driveline.nodes[2].distance, 20 + 60 + 40);
});

Deno.test("a loop that avoids the start line leaves no driveline", () => {
  assert.equal(buildCourse(roadWith([[0, 1], [1, 2], [2, 1]])).driveline, null);
});

Deno.test("the grid is staggered behind the line, and a start element overrides a slot", () => {
  const { startGrid } = testTrack([]);
  const overrides = [{ slot: 4, position: [7, 1, 7], heading: 90 }];
  const course = flatCourse([], { startGrid: { ...startGrid, overrides } });
  const slots = [0, 1, 2, 3, 4].map((slot) => course.startPose(slot).position);
  assert.deepEqual(slots.map(([x, , z]) => [x, z]), [
    [-0.75, -2.25],
    [2.25, -3.75],
    [-2.25, -5.25],
    [0.75, -6.75],
    [7, 7],
  ]);
  assert.ok(slots.every(([, y]) => Math.abs(y) < 1e-9));
  assert.equal(course.startPose(4).forward[0], 1);
});

Deno.test("a lap counts only after every check line, in order", () => {
  const checks = [check("lap", "lap", [1]), lineAt(500, [2]), lineAt(900, [0])];
  const course = flatCourse([], { checks });
  const lapsVia = (x, y) =>
    lapsAlong(course, [
      [0, 0, -5],
      [0, 0, 5],
      [x, y, 490],
      [x, y, 510],
      [0, 0, 600],
      [0, 0, 990],
      [0, 0, 5],
    ]);
  assert.deepEqual([lapsVia(0, 0), lapsVia(4.9, 3.9)], [1, 1]);
  assert.deepEqual([lapsVia(5.1, 0), lapsVia(0, 4.1), lapsVia(0, -1.1)].map(Number), [0, 0, 0]);
});

Deno.test("in reverse the checks switch each other on the other way round", () => {
  const checks = [check("lap", "lap", [1]), lineAt(30, [2, 99]), lineAt(70, [0])];
  const course = buildCourse({ ...roadWith([]), checks }, { reverse: true });
  assert.deepEqual(course.checks.map((each) => each.switchesOn), [[2], [0], [1]]);
});
