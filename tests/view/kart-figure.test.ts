import assert from "node:assert/strict";
import { Color, Matrix4, Vector3 } from "three";
import { PLAIN_SETTINGS } from "../../formats/track/materials.ts";
import { KartLook } from "../../sim/telemetry/kart-look.ts";
import { SceneUniforms } from "../../view/game-shading.ts";
import { cornerColours } from "../../view/kart/distant-body.ts";
import { KartEffects } from "../../view/kart/kart-effects.ts";
import { KartFigure } from "../../view/kart/kart-figure.ts";
import { MaterialStore } from "../../view/materials.ts";

const model = { buffers: [], bounds: { min: [-0.1, -0.2, -0.2], max: [0.1, 0.2, 0.2] } };
const REAR_WHEELS = [["rear-left", -0.6], ["rear-right", 0.6]]
  .map(([name, x]) => ({ name, position: [x, 0.2, -0.8], model }));

const materials = new MaterialStore({ load: () => Promise.resolve(null) }, new SceneUniforms());

function shared(kind, wheels, distance) {
  const [figure, effects] = [new KartFigure("blue"), new KartEffects()];
  figure.useModel({ body: model, wheels, width: 1, length: 2 }, materials);
  figure.show(Object.assign(new KartLook(), { tyreColour: "red" }), 0);
  figure.setDetail(distance, false);
  figure.putWheels(effects.wheels);
  const copies = effects.wheels[kind];
  return Array.from({ length: copies.count }, (_, at) => {
    const [matrix, colour] = [new Matrix4(), new Color()];
    copies.getMatrixAt(at, matrix);
    copies.getColorAt(at, colour);
    return `${new Vector3().setFromMatrixPosition(matrix).x.toFixed(1)} ${colour.getHexString()}`;
  });
}

Deno.test("the game's karts wear the compound's colour on each wheel, or on the skirt if they hover", () => {
  assert.deepEqual(shared("bands", REAR_WHEELS, 5), ["-0.6 ff0000", "0.6 ff0000"]);
  assert.deepEqual(shared("bands", [], 5), ["0.0 ff0000"]);
  assert.deepEqual(shared("bands", REAR_WHEELS, 100), []);
});

Deno.test("plain tyres stand in for wheels only at a distance", () => {
  assert.deepEqual([5, 30, 100].map((away) => shared("tyres", REAR_WHEELS, away).length), [
    0,
    2,
    0,
  ]);
});

const TRIANGLE = {
  positions: new Float32Array(9),
  normals: new Float32Array(9),
  uvs: new Float32Array([1.4, 0, 2, 0, 2, 0.6]),
  colours: null,
  indices: new Uint16Array([0, 1, 2]),
};

Deno.test("a body takes one call from afar, besides its glass, and one for its shadow", async () => {
  const buffers = [["a", "solid"], ["b", "solid"], ["c", "alphatest"], ["d", "alphablend"]]
    .map(([name, shader]) => ({ ...TRIANGLE, material: { ...PLAIN_SETTINGS, name, shader } }));
  const figure = new KartFigure("blue");
  await figure.useModel({ body: { buffers }, wheels: [], width: 1, length: 2 }, materials);
  const callsAt = (distance) => {
    const meshes = [];
    figure.setDetail(distance, false);
    figure.object.traverseVisible((part) => part.isMesh && meshes.push(part));
    return [({ layers }) => layers.isEnabled(0), ({ castShadow }) => castShadow]
      .map((isIn) => meshes.filter(isIn).length);
  };
  assert.deepEqual([5, 30].map(callsAt), [[4, 1], [2, 0]]);
});

Deno.test("a corner takes the colour under its triangle's middle, times its own", () => {
  const pixels = { width: 2, data: [0, 0, 0, 255, 200, 100, 50, 255, ...Array(8).fill(0)] };
  const colours = new Uint8Array(12).fill(255).with(4, 0);
  assert.deepEqual([...cornerColours({ ...TRIANGLE, colours }, pixels).slice(0, 8)], [
    ...[200, 100, 50, 255],
    ...[0, 100, 50, 255],
  ]);
});
