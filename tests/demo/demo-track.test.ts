import assert from "node:assert/strict";
import { decode } from "fast-png";
import { checkTrack } from "../../checks/track/check-track.ts";
import { groundHeight } from "../../demo/circuit.ts";
import { demoTrackFiles } from "../../demo/demo-track.ts";
import { triangleCount } from "../../formats/mesh/geometry.ts";
import { DEFAULT_RACE_SETTINGS } from "../../formats/race-settings.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import { InputError } from "../../lib/problem.ts";
import { along, normalize, subtract, UP } from "../../lib/vec3.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { assertNear } from "../support/assert-near.ts";

const DOWN = [0, -1, 0];
const track = await loadTrack(demoTrackFiles());
const course = buildCourse(track);

Deno.test("the demo loads with no game, and gives no error or warning in any fuel mode", () => {
  assert.deepEqual(track.problems, []);
  assert.ok(track.groundIsComplete && track.info.isRaceTrack && track.info.allowsReverse);
  for (const fuelMode of ["off", "on"]) {
    const settings = { ...DEFAULT_RACE_SETTINGS, fuelMode };
    const { findings } = checkTrack({ track, settings });
    assert.deepEqual(findings.filter(({ severity }) => severity !== "note"), []);
  }
});

Deno.test("the demo is a lap of about 900 m over a hill, and light enough to draw in software", () => {
  assertNear(course.driveline.lapLength, 900, 25);
  assert.ok(Math.max(...course.driveline.nodes.map(({ centre }) => centre[1])) > 7);
  const triangles = track.instances.reduce(
    (sum, { levels }) => sum + triangleCount(levels[0].model),
    0,
  );
  assert.ok(triangles < 32_000, `${triangles} triangles`);
});

Deno.test("from barrier to barrier the demo's ground has no hole, and faces up", () => {
  const paces = new Set();
  let pads = 0;
  for (const { centre, right } of course.driveline.nodes) {
    for (let offset = -20.3; offset < 21; offset += 0.9) {
      const hit = course.castRay(along(along(centre, right, offset), UP, 4), DOWN, { reach: 8 });
      assert.ok(hit, `nothing at ${offset} m from ${centre}`);
      paces.add(hit.surface.maxSpeed.toFixed(2));
      if (hit.surface.zipper) pads++;
      if (Math.abs(offset) < 5.5) assert.equal(hit.surface.maxSpeed, 1);
    }
  }
  assert.deepEqual([...paces].sort(), ["0.35", "0.60", "1.00"]);
  assert.ok(pads > 0);
  const { buffers } = track.instances[0].levels[0].model;
  for (
    const { normals, textureName } of buffers.filter((one) =>
      /grass|road|kerb|gravel|apron/.test(one.textureName)
    )
  ) {
    assert.ok(normals.every((part, at) => at % 3 !== 1 || part > 0.9), textureName);
  }
});

Deno.test("the demo's barriers close the circuit on both sides", () => {
  for (const { centre, right, index } of course.driveline.nodes) {
    for (const side of [-1, 1]) {
      const over = (offset) => {
        const [x, , z] = along(centre, right, side * offset);
        return [x, groundHeight(x, z) + 0.5, z];
      };
      const meetsWall = (_, step) =>
        course.castRay(over(step), normalize(subtract(over(step + 1), over(step))), { reach: 1.1 });
      assert.ok(Array.from({ length: 200 }).some(meetsWall), `no barrier beside quad ${index}`);
    }
  }
});

Deno.test("each of the demo's twenty grid slots has its painted mark just ahead", () => {
  const { positions } = track.instances[0].levels[0].model.buffers
    .find(({ textureName }) => textureName.includes("paint"));
  for (let slot = 0; slot < 20; slot++) {
    const [x, , z] = course.gridPose(slot).position;
    const isCorner = (side) => (_, at) =>
      at % 3 === 0 &&
      Math.hypot(positions[at] - x - side * 0.9, positions[at + 2] - z - 1.1) < 0.05;
    assert.ok(positions.some(isCorner(-1)) && positions.some(isCorner(1)), `slot ${slot}`);
  }
});

Deno.test("every picture of the demo is a PNG, and its textures have sides that are powers of two", async () => {
  const { folder } = demoTrackFiles();
  for (const path of folder.paths.filter((name) => name.endsWith(".png"))) {
    const { width, height } = decode(await folder.read(path));
    const sides = [width, height].map(Math.log2);
    assert.ok(path === "pitwall_demo.png" || sides.every(Number.isInteger), path);
  }
});

Deno.test("a reader cannot spoil the demo's files for the next, and a missing one is an input error", async () => {
  const { folder } = demoTrackFiles();
  const original = (await folder.read("track.xml")).slice();
  (await folder.read("track.xml")).fill(0);
  assert.deepEqual(await demoTrackFiles().folder.read("track.xml"), original);
  await assert.rejects(folder.read("navmesh.xml"), InputError);
});
