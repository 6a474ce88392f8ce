import assert from "node:assert/strict";
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { radians } from "../../lib/maths.ts";
import { createRace } from "../../sim/race/race.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { levelPose } from "../../sim/track/pose.ts";
import { solid, strip, testTrack } from "../support/flat-course.ts";

/** How far a kart at rest has slid after 2 s on level ground whose normals lean so far to +x. */
function slideOn(degrees, smoothNormals) {
  const ground = solid([strip(-50, 50)]);
  const normal = [Math.sin(radians(degrees)), Math.cos(radians(degrees)), 0];
  ground.levels[0].model.buffers[0].normals = Float32Array.from(Array(4).fill(normal).flat());
  const track = testTrack([ground]);
  const race = createRace({
    course: buildCourse({ ...track, info: { ...track.info, smoothNormals } }),
    tuning: builtInTuning(),
    entrants: [{ pose: levelPose([0, 0, 10], 0) }],
    countdown: false,
  });
  race.runUntil(2);
  return race.karts[0].body.position.x;
}

Deno.test("wheels feel vertex normals where the track asks, unless they lean over 37 degrees", () => {
  assert.ok(slideOn(35, true) > 3);
  assert.equal(slideOn(35, false), 0);
  assert.equal(slideOn(40, true), 0);
});
