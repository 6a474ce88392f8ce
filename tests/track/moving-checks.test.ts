import assert from "node:assert/strict";
import { fitOn, siteOf } from "../lane/site.ts";
import { assertFinds, check } from "./assert-finds.ts";
import { spm } from "./meshes.ts";
import { changer, curve, floor, loadYard, scene, yardFiles } from "./yard.ts";

const files = { "cube.spm": spm({ "": [floor(-1, -1, 1, 1, -1), floor(-1, -1, 1, 1, 1)] }) };
const PIT = changer([-12, 0.3, 50]);
const moving = (curves, more = "") =>
  `<object id="train" model="cube.spm" xyz="0 1 0" shape="box" ${more}>${curves}</object>`;
/** Goes to and fro across the yard at this z, and starts far from the road. */
const train = (z, more, [from, to] = [-40, 20]) =>
  moving(curve("LocX", [[0, from], [9, to]]) + curve("LocZ", [[0, z]]), more);

async function rulesWith(lines) {
  const text = scene(lines);
  return check(await loadYard({ "scene.xml": text, ...files }, {}, {}), text).map(({ rule }) =>
    rule
  );
}

Deno.test("a pit, or the way to it, in the path of a moving object is found", async () => {
  const message = /soft changer is in the path.*“train”, on line 4 of the scene, blows up/;
  for (const z of [50, 46]) {
    await assertFinds("pit-crossed", message, { lines: [PIT, train(z, 'explode="y"')], files });
  }
  assert.deepEqual(await rulesWith([PIT, train(50, 'if="isTrackReverse"')]), ["pit-crossed"]);
});

Deno.test("what passes overhead, elsewhere, only over the road or as a ghost is not", async () => {
  const overhead = train(50).replace('"0 1 0"', '"0 3 0"');
  for (
    const line of [overhead, train(130), train(25, "", [-3, 20]), train(50, 'interaction="ghost"')]
  ) {
    assert.deepEqual(await rulesWith([PIT, line]), [], line);
  }
});

Deno.test("a lane in the path of a moving object is found", async () => {
  const findingsWith = async (line) =>
    fitOn(await siteOf(yardFiles({ "scene.xml": scene([line]), ...files }))).findings;
  const [finding, ...others] = await findingsWith(train(95, 'flatten="y"'));
  assert.deepEqual([finding.rule, others], ["lane-crossed", []]);
  assert.match(finding.message, /“train”.* flattens/);
  assert.ok(Math.abs(finding.position[2] - 95) < 2);
  assert.deepEqual(await findingsWith(train(160)), []);
});

Deno.test("an item that would not stay with its carrier is found", async () => {
  const box = '<item x="0" y="0.3" z="70" attached="train"/>';
  await assertFinds("item-outruns", /twice/, { lines: [box, train(160)], files });
  await assertFinds("item-attached", /no curves/, {
    lines: [box, moving("", 'interaction="ghost"')],
    files,
  });
  assert.deepEqual(
    await rulesWith([box, moving(curve("RotY", [[0, 0], [5, 360]]), 'interaction="ghost"')]),
    [],
  );
});
