import assert from "node:assert/strict";
import { Color, Matrix4, Vector3 } from "three";
import { KartLook } from "../../sim/telemetry/kart-look.ts";
import { KartEffects } from "../../view/kart/kart-effects.ts";
import { KartFigure } from "../../view/kart/kart-figure.ts";

const model = { buffers: [], bounds: { min: [-0.1, -0.2, -0.2], max: [0.1, 0.2, 0.2] } };
const REAR_WHEELS = [["rear-left", -0.6], ["rear-right", 0.6]]
  .map(([name, x]) => ({ name, position: [x, 0.2, -0.8], model }));

function bandsOf(wheels, distance) {
  const [figure, { bands }] = [new KartFigure("blue"), new KartEffects()];
  figure.useModel({ body: model, wheels, width: 1, length: 2 });
  figure.show(Object.assign(new KartLook(), { tyreColour: "red" }), 0);
  figure.setDetail(distance, false);
  figure.putBands(bands);
  return Array.from({ length: bands.count }, (_, at) => {
    const [matrix, colour] = [new Matrix4(), new Color()];
    bands.getMatrixAt(at, matrix);
    bands.getColorAt(at, colour);
    return `${new Vector3().setFromMatrixPosition(matrix).x.toFixed(1)} ${colour.getHexString()}`;
  });
}

Deno.test("the game's karts wear the compound's colour on each wheel, or on the skirt if they hover", () => {
  assert.deepEqual(bandsOf(REAR_WHEELS, 5), ["-0.6 ff0000", "0.6 ff0000"]);
  assert.deepEqual(bandsOf([], 5), ["0.0 ff0000"]);
  assert.deepEqual(bandsOf(REAR_WHEELS, 100), []);
});
