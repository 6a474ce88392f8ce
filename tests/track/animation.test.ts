import assert from "node:assert/strict";
import { matrixAt } from "../../formats/track/animation.ts";
import { transformPoint } from "../../lib/matrix.ts";
import { spm } from "./meshes.ts";
import { curve, floor, loadYard, scene } from "./yard.ts";

const TILE = spm({ "": [floor(0, 0, 1, 1)] });
const load = (lines, files) => loadYard({ "scene.xml": scene(lines), "a.spm": TILE, ...files });
const pointAt = ({ animation }, seconds, point = [0, 0, 0]) =>
  transformPoint(matrixAt(animation, seconds), point).map((part) => +part.toFixed(3) + 0);

async function xAt(children, times, more = "") {
  const { instances } = await load([
    `<object model="a.spm" xyz="7 1 2"${more}>${children}</object>`,
  ]);
  return times.map((seconds) => pointAt(instances[1], seconds)[0]);
}

Deno.test("a curve replaces its channel, waits for Go, and then repeats or stays", async () => {
  const keys = [[0, 0], [2, 10]];
  assert.deepEqual(await xAt(curve("LocX", keys), [-1, 1, 2, 2.5]), [0, 5, 10, 2.5]);
  assert.deepEqual(await xAt(curve("LocX", keys, { extend: "const" }), [1, 9]), [5, 10]);
  assert.deepEqual(await xAt(curve("LocX", keys), [0.5], ' fps="50"'), [5]);
  assert.deepEqual(await xAt(curve("LocY", keys), [1]), [7]);
});

Deno.test("a curve that cannot be followed leaves its object in one place", async () => {
  const broken = ["<curve/>", curve("Colour", [[0, 0], [1, 5]]), curve("LocX", [])];
  for (const text of broken) assert.deepEqual(await xAt(text, [0.5]), [7]);
  assert.deepEqual(await xAt(curve("LocX", [[1, 3]]), [0, 1, 5]), [3, 3, 3]);
  assert.deepEqual(await xAt(curve("LocX", [[1, 3], [1, 4]]), [0, 1, 5]), [3, 3, 3]);
});

Deno.test("a path is followed at its speed", async () => {
  const points = ["0 0 0", "30 40 0"].map((point) => `<p c="${point}"/>`).join("");
  const path = `<curve channel="LocXYZ" speed="10" extend="const">${points}</curve>`;
  assert.deepEqual(await xAt(path, [1, 4, 60]), [6, 24, 30]);
});

Deno.test("a library carries its objects, but not its loose ones", async () => {
  const track = await load(
    [`<library name="cart" id="cart" xyz="0 0 5">${curve("RotY", [[0, 0], [4, 360]])}</library>`],
    {
      "library/cart/node.xml": `<scene><object model="a.spm" xyz="0 0 2"/>
        <object model="a.spm" type="movable" mass="20"/></scene>`,
    },
  );
  const [, carried, loose] = track.instances;
  assert.deepEqual([0, 1, 2].map((at) => pointAt(carried, at)), [[0, 0, 7], [2, 0, 5], [0, 0, 3]]);
  assert.deepEqual([loose.animation, loose.loose.mass], [undefined, 20]);
  assert.deepEqual([...track.animations.keys()], ["cart"]);
});
