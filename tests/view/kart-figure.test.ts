import assert from "node:assert/strict";
import { Color, Matrix4, Vector3 } from "three";
import { KartLook } from "../../sim/telemetry/kart-look.ts";
import { KartEffects } from "../../view/kart/kart-effects.ts";
import { KartFigure } from "../../view/kart/kart-figure.ts";

const model = { buffers: [], bounds: { min: [-0.1, -0.2, -0.2], max: [0.1, 0.2, 0.2] } };
const REAR_WHEELS = [["rear-left", -0.6], ["rear-right", 0.6]]
  .map(([name, x]) => ({ name, position: [x, 0.2, -0.8], model }));

function shared(kind, wheels, distance) {
  const [figure, effects] = [new KartFigure("blue"), new KartEffects()];
  figure.useModel({ body: model, wheels, width: 1, length: 2 });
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
