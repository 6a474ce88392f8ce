import assert from "node:assert/strict";
import { Frustum, Group, Matrix4, PerspectiveCamera, Triangle, Vector3 } from "three";
import { demoTrackFiles } from "../../demo/demo-track.ts";
import { triangleCount } from "../../formats/mesh/geometry.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import { placement } from "../../lib/matrix.ts";
import { mergeBuffers } from "../../view/geometry.ts";
import { SceneUniforms } from "../../view/game-shading.ts";
import { MaterialStore } from "../../view/materials.ts";
import { AdaptiveDetail } from "../../view/quality.ts";
import { buildScenery } from "../../view/track/scenery.ts";
import { installedTrackFiles } from "../support/game.ts";
import { testWith } from "../support/needs.ts";

const NO_IMAGES = { load: () => Promise.resolve(null) };

/** Returns a function that counts what a camera would have drawn. */
async function counterFor(instances, trianglesPerCall = 8000) {
  const { group, repeats } = await buildScenery(
    instances,
    [],
    new MaterialStore(NO_IMAGES, new SceneUniforms()),
    { trianglesPerCall, castsShadows: true },
  );
  const world = new Group().add(group);
  world.updateMatrixWorld(true);
  return (eye, target, { height = 800, keepFar = false } = {}) => {
    const camera = new PerspectiveCamera(70, 1.6, 0.3, 50_000);
    camera.position.set(...eye);
    camera.lookAt(...target);
    camera.updateMatrixWorld();
    repeats.choose({ camera, world, height }, keepFar);
    const toScreen = new Matrix4().multiplyMatrices(
      camera.projectionMatrix,
      camera.matrixWorldInverse,
    );
    const frustum = new Frustum().setFromProjectionMatrix(toScreen);
    const drawn = { calls: 0, triangles: 0, shadowCalls: 0, shadowTriangles: 0 };
    world.traverseVisible((mesh) => {
      if (!mesh.isMesh || (mesh.frustumCulled && !frustum.intersectsObject(mesh))) return;
      const triangles = (mesh.range ?? mesh.geometry.index).count / 3 * mesh.count;
      if (mesh.castShadow) {
        drawn.shadowCalls++;
        drawn.shadowTriangles += triangles;
      }
      if (!mesh.layers.test(camera.layers)) return;
      drawn.calls++;
      drawn.triangles += triangles;
    });
    return drawn;
  };
}

Deno.test("merging and instancing draw every triangle once, and none that is out of sight", async () => {
  const instances = (await loadTrack(await demoTrackFiles())).instances.filter(({ visible }) =>
    visible
  );
  const count = await counterFor(instances, 100);
  const all = instances.reduce((sum, { levels }) => sum + triangleCount(levels.at(-1).model), 0);
  assert.equal(count([0, 9000, 1], [0, 0, 0], { height: Infinity, keepFar: true }).triangles, all);
  assert.equal(count([0, 9000, 1], [0, 10_000, 0]).triangles, 0);
});

Deno.test("levels of detail follow the distance, and end where the game's do", async () => {
  const { instances: [main], models } = await loadTrack(await demoTrackFiles());
  const [coarse, fine] = models.toSorted((a, b) => triangleCount(a) - triangleCount(b))
    .map((model) => ({ ...model, bounds: { min: [-1, -1, -1], max: [1, 1, 1] } }));
  const levels = [{ model: fine, distance: 50 }, { model: coarse, distance: 100 }];
  const count = await counterFor([{ ...main, levels }], 100);
  const drawn = [40, 60, 120].map((away) => count([0, 0, away], [0, 0, 0]).triangles);
  assert.deepEqual(drawn, [triangleCount(fine), triangleCount(coarse), 0]);
});

Deno.test("solid scenery of many materials casts its whole shadow in one call", async () => {
  const { instances: [main] } = await loadTrack(await demoTrackFiles());
  const { model } = main.levels[0];
  const buffers = model.buffers.map((one) => ({
    ...one,
    material: { ...one.material, shader: "solid" },
  }));
  const count = await counterFor([{
    ...main,
    levels: [{ model: { ...model, buffers }, distance: Infinity }],
  }], 1e6);
  const { calls, shadowCalls, shadowTriangles } = count([0, 9000, 1], [0, 0, 0]);
  assert.deepEqual([calls > 1, shadowCalls, shadowTriangles], [true, 1, triangleCount(model)]);
});

Deno.test("a mirrored copy still faces the way of its normals", () => {
  const buffer = {
    positions: new Float32Array([0, 0, 0, 0, 0, 1, 1, 0, 0]),
    normals: new Float32Array([0, 1, 0, 0, 1, 0, 0, 1, 0]),
    indices: new Uint16Array([0, 1, 2]),
  };
  const { attributes, index } = mergeBuffers([{
    buffer,
    matrix: placement([5, 0, 0], [0, 0, 0], [-2, 1, 1]),
  }]);
  const triangle = new Triangle().setFromAttributeAndIndices(attributes.position, ...index.array);
  assert.deepEqual([triangle.getNormal(new Vector3()).y, attributes.normal.getY(0)], [1, 1]);
});

Deno.test("resolution drops on slow frames but not on one hitch, and comes back", () => {
  const resolution = new AdaptiveDetail();
  const run = (frames, milliseconds) => {
    for (let frame = 0; frame < frames; frame++) resolution.record(milliseconds);
    return resolution.detail.scale;
  };
  assert.equal(run(1, 900), 1);
  assert.ok(run(40, 100) < 0.5);
  assert.equal(run(1000, 16), 1);
});

Deno.test("a machine that is just too slow for shadows tries them ever more rarely", () => {
  const adaptive = new AdaptiveDetail();
  let tries = 0;
  for (let clock = 0; clock < 300_000;) {
    const { shadows } = adaptive.detail;
    adaptive.record(shadows ? 40 : 16);
    clock += shadows ? 40 : 16;
    if (!shadows && adaptive.detail.shadows) tries++;
  }
  assert.ok(tries >= 3 && tries <= 8, `${tries} tries in five minutes`);
});

testWith(
  ["game"],
  "the two busiest tracks leave a field of karts 100 of the 300 draw calls, all round the lap",
  async () => {
    for (const ident of ["candela_city", "black_forest"]) {
      const { instances, quadGraph: { quads } } = await loadTrack(installedTrackFiles(ident));
      const count = await counterFor(instances.filter(({ visible }) => visible));
      const calls = quads.map(({ corners }) => count(corners[0], corners[3]).calls);
      assert.ok(
        Math.max(...calls) < 200 && Math.min(...calls) > 0,
        `${ident}: ${Math.max(...calls)}`,
      );
    }
  },
);
