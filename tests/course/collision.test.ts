import assert from "node:assert/strict";
import * as fc from "fast-check";
import { placement } from "../../lib/matrix.ts";
import { add, along, cross, distance, dot, normalize, subtract } from "../../lib/vec3.ts";
import { NearbyTriangles } from "../../sim/motion/nearby-triangles.ts";
import { Random } from "../../sim/random.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { gapToTriangle, TRIANGLE_SIZE } from "../../sim/track/triangle.ts";
import { Vector } from "../../sim/vector.ts";
import { solid, strip, testTrack } from "../support/flat-course.ts";

const DOWN = [0, -1, 0];

function randomPoint(random, size) {
  return [0, 0, 0].map(() => random.between(-size, size));
}

/** Mostly small faces and a few huge ones, as on a real track. */
function scatteredCourse(random) {
  const faces = Array.from({ length: 300 }, (_, at) => {
    const centre = randomPoint(random, 20);
    return [0, 0, 0, 0].map(() => add(centre, randomPoint(random, at % 50 === 0 ? 40 : 2)));
  });
  return buildCourse(testTrack([solid(faces)]));
}

function trianglesOf({ collision: { corners } }) {
  return Array.from(
    { length: corners.length / TRIANGLE_SIZE },
    (_, at) => [0, 3, 6].map((k) => [...corners.subarray(9 * at + k, 9 * at + k + 3)]),
  );
}

/** By the plane's equation and three side tests, which shares nothing with the fast way. */
function slowRayDistance([a, b, c], origin, direction) {
  const normal = cross(subtract(b, a), subtract(c, a));
  const reach = dot(normal, subtract(a, origin)) / dot(normal, direction);
  const point = along(origin, direction, reach);
  const inside = [[a, b], [b, c], [c, a]].every(([from, to]) =>
    dot(cross(subtract(to, from), subtract(point, from)), normal) >= 0
  );
  return reach >= 0 && inside ? reach : Infinity;
}

Deno.test("a ray finds the same hit as a test of every triangle (seed 7)", () => {
  const random = new Random(7);
  const course = scatteredCourse(random);
  const triangles = trianglesOf(course);
  let hits = 0;
  for (let ray = 0; ray < 400; ray++) {
    const origin = randomPoint(random, 30);
    const direction = ray % 4 === 0 ? DOWN : normalize(randomPoint(random, 1));
    const expected = Math.min(...triangles.map((each) => slowRayDistance(each, origin, direction)));
    const found = course.castRay(origin, direction)?.distance ?? Infinity;
    assert.ok(found === expected || Math.abs(found - expected) < 1e-6, `ray ${ray}`);
    if (found < Infinity) hits++;
  }
  assert.ok(hits > 100 && hits < 400);
});

Deno.test("a moving sphere is offered every triangle that it touches (seed 11)", () => {
  const random = new Random(11);
  const course = scatteredCourse(random);
  const nearby = new NearbyTriangles(course.collision, course.kartLayers);
  const [centre, velocity, gap] = [new Vector(), new Vector(), new Vector()];
  let touches = 0;
  for (let step = 0; step < 1500; step++) {
    if (step % 40 === 0) velocity.setVec3(randomPoint(random, 20)).addScaled(centre, -1);
    nearby.gather(centre.addScaled(velocity, 0.02), 1);
    const offered = nearby.triangles.subarray(0, nearby.count);
    for (let triangle = 0; triangle < course.collision.layers.length; triangle++) {
      if (gapToTriangle(course.collision.corners, 9 * triangle, centre, gap) > 1) continue;
      assert.ok(offered.includes(triangle), `step ${step}`);
      touches++;
    }
  }
  assert.ok(touches > 100);
});

Deno.test("no point of a triangle is nearer than the gap to it", async () => {
  const point = fc.tuple(...[0, 0, 0].map(() => fc.integer({ min: -9, max: 9 })));
  await fc.assert(
    fc.property(point, point, point, point, (a, b, c, from) => {
      const corners = Float32Array.from([a, b, c].flat());
      const gap = gapToTriangle(corners, 0, Vector.from(from), new Vector());
      let nearest = Infinity;
      for (let u = 0; u <= 40; u++) {
        for (let v = 0; u + v <= 40; v++) {
          const sample = along(along(a, subtract(b, a), u / 40), subtract(c, a), v / 40);
          nearest = Math.min(nearest, distance(sample, from));
        }
      }
      assert.ok(gap <= nearest + 1e-9 && gap > nearest - 0.6);
    }),
    { seed: 3, numRuns: 200 },
  );
});

Deno.test("simple shapes fill the bounds of their model", () => {
  const diagonal = [[[-1, 0, -1], [1, 0, -1], [1, 2, 1], [-1, 2, 1]]];
  const heightOf = (shape, x, z) => {
    const collision = { shape, catchesItems: true };
    const matrix = placement([10, 0, 0], [0, 0, 0], [1, 1, 1]);
    const course = buildCourse(testTrack([solid(diagonal, {}, { collision, matrix })]));
    return course.castRay([10 + x, 9, z], DOWN)?.position[1].toFixed(1);
  };
  assert.deepEqual([heightOf("box", 0.95, 0.95), heightOf("box", 1.05, 0)], ["2.0", undefined]);
  assert.deepEqual([heightOf("cylinderY", 0.9, 0), heightOf("cylinderY", 0.9, 0.9)], [
    "2.0",
    undefined,
  ]);
  assert.deepEqual([heightOf("coneY", 0.5, 0), heightOf("sphere", 0, 0)], ["1.0", "2.0"]);
  assert.equal(heightOf("cylinderX", 0.95, 0), "2.0");
});

Deno.test("an item lands on the nearest thing below that catches items in this direction", () => {
  const floorAt = (y, surface, instance) => solid([strip(-9, 9, { fromY: y })], surface, instance);
  const track = testTrack([
    floorAt(0, { maxSpeed: 0.5 }),
    floorAt(1, {}, { onlyIn: "reverse", visible: false }),
    floorAt(2, { solid: false }),
    floorAt(3, {}, { collision: { shape: "exact", catchesItems: false } }),
  ], { quadGraph: null });
  const [forward, reverse] = [false, true].map((reverse) => buildCourse(track, { reverse }));
  const landing = forward.dropItem({ position: [1, 4, 2] });
  assert.ok(distance(landing.position, [1, 0, 2]) < 1e-9);
  assert.equal(landing.ground.surface.maxSpeed, 0.5);
  assert.equal(reverse.dropItem({ position: [1, 4, 2] }).position[1].toFixed(6), "1.000000");
  assert.equal(reverse.collision, forward.collision);
  assert.equal(forward.dropItem({ position: [1, -0.2, 2] }).ground, null);
  assert.deepEqual(forward.dropItem({ position: [1, 4, 2], drop: false }).position, [1, 4, 2]);
});

Deno.test("a track with nothing solid has no hits", () => {
  assert.equal(buildCourse(testTrack([])).castRay([0, 1, 0], DOWN), null);
});
