import assert from "node:assert/strict";
import { Group, PerspectiveCamera, Vector3 } from "three";
import { SceneUniforms } from "../../view/game-shading.ts";
import { MaterialStore } from "../../view/materials.ts";
import { DETAILS } from "../../view/quality.ts";
import { Lighting } from "../../view/track/lighting.ts";
import { buildScenery } from "../../view/track/scenery.ts";
import { assertNear } from "../support/assert-near.ts";
import { spm } from "../track/meshes.ts";
import { floor, loadYard, scene } from "../track/yard.ts";

const TILE = { "a.spm": spm({ "Fire.png": [floor(-1, -1, 1, 1)] }), "Fire.png": "" };

/** A track as a camera at the origin sees it, looking along +Z. */
async function shown(lines, { files = {}, game = null, effects = true } = {}) {
  const track = await loadYard({ "scene.xml": scene(lines), ...TILE, ...files }, {}, game);
  const uniforms = new SceneUniforms();
  const materials = new MaterialStore({ load: () => Promise.resolve({}) }, uniforms, { effects });
  const lighting = new Lighting(track, uniforms, effects);
  const scenery = await buildScenery(track.instances, [], materials, {
    trianglesPerCall: 1000,
    castsShadows: effects,
  });
  const world = new Group().add(lighting.group, scenery.group);
  world.scale.z = -1;
  world.updateMatrixWorld(true);
  const camera = new PerspectiveCamera(70, 1.6, 0.3, 1000);
  const draw = (detail = DETAILS[0]) => {
    const stage = { camera, world, detail, height: 800, focusDistance: 3 };
    scenery.repeats.choose(stage, false, lighting.prepare(stage, true));
  };
  const lamps = () =>
    Array.from({ length: uniforms.lampCount.value }, (_, at) => {
      const [, , z, , red] = uniforms.lamps.value.subarray(8 * at);
      return { ahead: -z, red };
    });
  return { track, uniforms, materials, lighting, scenery, draw, lamps };
}

const lampAt = (z, rest = "") => `<light xyz="0 0 ${z}" color="255 0 0" distance="5" ${rest}/>`;

Deno.test("lamps are read from the scene and its libraries, with the game's defaults", async () => {
  const { track } = await shown([
    '<light xyz="1 2 3" color="9 8 7" energy="2" if="isTrackReverse"/>',
    '<library name="post" xyz="10 0 0" scale="2 2 2"/>',
  ], { game: { "library/post/node.xml": '<scene><light xyz="0 3 0" distance="8"/></scene>' } });
  assert.deepEqual(track.lamps.map(Object.values), [
    [[1, 2, 3], [9, 8, 7], 2, 40, "reverse", undefined],
    [[10, 6, 0], [0, 0, 0], 1, 8, null, undefined],
  ]);
});

Deno.test("the nearest lamps in sight shine, and the last of them is fading", async () => {
  const { draw, lamps } = await shown([90, 50, -20, 10, 30, 55, 20].map((z) => lampAt(z)));
  draw({ ...DETAILS[0], lamps: 4 });
  assert.deepEqual(lamps().map(({ ahead }) => ahead), [10, 20, 30, 50]);
  assert.equal(lamps()[2].red, 20);
  assertNear(lamps()[3].red, 20 / 3, 1e-4);
});

Deno.test("a night is dark and has headlights only in a race, and only where lamps are drawn", async () => {
  const files = { "track.xml": '<track version="7" is-during-day="N"/>' };
  const lightOf = async (effects, racing) => {
    const night = await shown(['<sun ambient="0 0 0"/>', lampAt(9)], { files, effects });
    if (racing) night.lighting.lightForRacing([new Vector3(0, 0, 4)]);
    night.draw();
    return [night.uniforms.skyLight.value.g, night.lamps().length];
  };
  assert.deepEqual(await lightOf(true, true), [0, 2]);
  assert.deepEqual(await lightOf(true, false), [0.3, 1]);
  assert.deepEqual(await lightOf(false, true), [0.3, 0]);
});

Deno.test("a copy behind the camera casts its shadow without being drawn", async () => {
  const copies = [10, -10, -900].map((z) =>
    `<object model="a.spm" type="movable" interaction="move" mass="5" xyz="0 0 ${z}"/>`
  );
  const { scenery, draw } = await shown(copies);
  const [mesh, outline] = scenery.repeats.group.children[0].children;
  draw();
  outline.onBeforeShadow();
  assert.deepEqual([outline.visible && outline.castShadow, outline.count], [true, 2]);
  assert.deepEqual([mesh.count, mesh.instanceMatrix.array[14]], [1, 10]);
  draw(DETAILS.at(-1));
  assert.deepEqual([mesh.castShadow, outline.visible], [false, false]);
});

Deno.test("each copy's picture flows at its own speed, or in whole steps", async () => {
  const { scenery, materials } = await shown(
    ['dy="0.5"', 'dy="0.25" dt="0.1" animByStep="true"'].map((how) =>
      `<object model="a.spm" type="movable" interaction="move" mass="5"><animated-texture name="fire.png" ${how}/></object>`
    ),
  );
  await new Promise((loaded) => setTimeout(loaded));
  materials.setTime(0.25);
  const { children } = scenery.repeats.group;
  assert.deepEqual(children.map(({ children: [mesh] }) => mesh.material.map.matrix.elements[7]), [
    0.125,
    0.5,
  ]);
});
