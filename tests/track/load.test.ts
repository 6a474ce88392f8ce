import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { loadTrack } from "../../formats/track/load-track.ts";
import { transformPoint } from "../../lib/matrix.ts";
import { describeProblem } from "../../lib/problem.ts";
import { spm } from "./meshes.ts";
import { floor, loadYard, scene, yardFiles } from "./yard.ts";

const tile = (texture = "") => spm({ [texture]: [floor(0, 0, 1, 1)] });
const withScene = (lines, files = {}, game = null) =>
  loadYard({ "scene.xml": scene(lines), "a.spm": tile(), ...files }, {}, game);
const problemsOf = (track) => track.problems.map(describeProblem).join("\n");

Deno.test("an object is scaled, turned about x, y and z in that order, and then moved", async () => {
  const track = await withScene([
    '<object model="a.spm" xyz="1 2 3" hpr="10 20 30" scale="2 2 2"/>',
  ]);
  const point = transformPoint(track.instances[1].matrix, [1, 2, 3]);
  assert.deepEqual(point.map((part) => part.toFixed(5)), ["3.13485", "6.57812", "8.52116"]);
});

Deno.test("an object's attributes decide whether it is drawn, stops karts and catches items", async () => {
  const cases = [
    ['shape="exact"/>', [true, "exact", true, null]],
    ['interaction="ghost"/>', [true, undefined, undefined, null]],
    ['renderpass="skybox"/>', [true, undefined, undefined, null]],
    ['interaction="physicsonly" shape="cone"/>', [false, "coneY", true, null]],
    ['type="movable" shape="sphere"/>', [true, "sphere", false, null]],
    ['explode="y"/>', [true, "box", false, null]],
    ['shape="exact"><curve/></object>', [true, "exact", false, null]],
    ['shape="exact" driveable="y"><curve/></object>', [true, "exact", true, null]],
    ['if="isTrackReverse"/>', [true, "box", true, "reverse"]],
    ['if="isNotReverse"/>', [true, "box", true, "forward"]],
    ['if="isNotCTF"/>', [true, "box", true, null]],
  ];
  const hidden = ['if="isCTF"/>', 'if="false"/>', 'type="sfx-emitter"/>'];
  const track = await withScene(
    [...cases.map(([rest]) => rest), ...hidden].map((rest) => `<object model="a.spm" ${rest}`),
  );
  assert.deepEqual(
    track.instances.slice(1).map((
      { visible, collision, onlyIn },
    ) => [visible, collision?.shape, collision?.catchesItems, onlyIn]),
    cases.map(([, expected]) => expected),
  );
});

Deno.test("libraries nest, share levels of detail, and each file is read once", async () => {
  const files = yardFiles(
    {
      "scene.xml": scene([
        '<library name="row" id="r" xyz="10 0 0"/>',
        '<library name="row" xyz="20 0 0"/>',
      ]),
      "library/row/node.xml": '<scene><library name="tree" id="t" xyz="0 0 5"/></scene>',
    },
    {},
    {
      "library/tree/node.xml": `<scene><lod><group>
      <static-object lod_group="tree" lod_distance="50" model="near.spm" xyz="9 9 9"/>
      <static-object lod_group="tree" lod_distance="200" model="far.spm"/></group></lod>
      <object lod_instance="true" lod_group="tree" id="trunk"/></scene>`,
      "library/tree/near.spm": tile(),
      "library/tree/far.spm": tile(),
    },
  );
  const reads = [];
  const progress = [];
  const game = { ...files.game, read: (path) => (reads.push(path), files.game.read(path)) };
  const track = structuredClone(
    await loadTrack({ ...files, game }, { onProgress: (...now) => progress.push(now) }),
  );
  const [, first, second] = track.instances;
  assert.deepEqual([first.id, first.line, transformPoint(second.matrix, [0, 0, 0])], [
    "t::trunk",
    3,
    [20, 0, 5],
  ]);
  assert.deepEqual(first.levels.map(({ distance }) => distance), [50, 200]);
  assert.equal(first.levels[0].model, second.levels[0].model);
  assert.deepEqual(reads.sort(), game.paths.toSorted());
  assert.deepEqual(progress.at(-1), [progress.length, progress.length]);
});

Deno.test("a track's own texture does not take the game's material of that name", async () => {
  const game = {
    "textures/materials.xml":
      '<materials><material name="Mud.png" max-speed="0.5" alpha="Y"/></materials>',
    "textures/Mud.png": "",
  };
  const materialWith = async (files) =>
    (await withScene(['<object model="a.spm"/>'], { "a.spm": tile("Mud.png"), ...files }, game))
      .models[1].buffers[0].material;
  const shared = await materialWith({});
  assert.deepEqual([shared.texture.root, shared.shader, shared.surface.maxSpeed], [
    "game",
    "alphablend",
    0.5,
  ]);
  const own = await materialWith({ "Mud.png": "" });
  assert.deepEqual([own.texture.root, own.shader, own.surface.maxSpeed], ["folder", "solid", 1]);
  const overridden = await materialWith({
    "materials.xml": '<m><material name="mud.png" max-speed="0.7"/></m>',
  });
  assert.deepEqual([overridden.shader, overridden.surface.maxSpeed], ["solid", 0.7]);
});

Deno.test("a file in the wrong letter case is used, with a problem", async () => {
  const track = await withScene(['<object model="B.SPM"/>'], { "b.spm": tile("Lava.PNG") });
  assert.equal(track.models[1].buffers[0].material.surface.reset, true);
  assert.deepEqual(track.problems.map(({ kind, file }) => `${kind} ${file}`), [
    "letter-case b.spm",
    "letter-case lava.png",
  ]);
});

Deno.test("a mode renames the track's files, and names are decoded for display", async () => {
  const info = '<track name="Caf&#233;|z" version="7"><mode scene="night.xml"/></track>';
  const track = await loadYard({ "track.xml": info, "scene.xml": null, "night.xml": scene() });
  assert.deepEqual([track.info.name, track.info.sceneFile, track.problems], [
    "Café",
    "night.xml",
    [],
  ]);
});

Deno.test("a byte-order mark, CRLF and UTF-16 change nothing", async () => {
  const text = scene(['<object model="é 木.spm" xyz="1 2 3"/>']);
  const placed = async (content) =>
    (await loadYard({ "scene.xml": content, "é 木.spm": tile() })).instances;
  const plain = await placed(text);
  assert.equal(plain.length, 2);
  const utf16 = new Uint8Array(Buffer.from(`\uFEFF${text}`, "utf16le"));
  for (const content of [`\uFEFF${text}`, text.replaceAll("\n", "\r\n"), utf16]) {
    assert.deepEqual(await placed(content), plain);
  }
});

const BROKEN = {
  "a truncated mesh": [
    ['<object model="b.spm"/>'],
    { "b.spm": tile().slice(0, 60) },
    /^b\.spm: .*cut short/,
  ],
  "a missing model": [
    ['<object model="c.spm"/>'],
    {},
    /^scene\.xml:3: The model “c\.spm” was not found/,
  ],
  "an empty model name": [['<object model=""/>'], {}, /^scene\.xml:3: .*empty model name/],
  "a missing library": [
    ['<library name="x"/>'],
    {},
    /^scene\.xml:3: The library “x” was not found/,
  ],
  "a missing texture": [
    ['<object type="billboard" texture="x.png"/>'],
    {},
    /^scene\.xml:3: The texture “x\.png”/,
  ],
  "a library cycle": [['<library name="a"/>'], {
    "library/a/node.xml": '<scene><library name="b"/></scene>',
    "library/b/node.xml": '<scene>\n<library name="a"/></scene>',
  }, /^library\/b\/node\.xml:2: .*contains itself/],
  "no track.xml": [[], { "track.xml": null }, /^track\.xml: The file is missing/],
  "no quads.xml": [[], { "quads.xml": null }, /^quads\.xml: .*laps are unavailable/],
  "a bad quad reference": [
    [],
    { "quads.xml": '<quads>\n<quad p0="7:1"/></quads>' },
    /quads\.xml:2: Quad 0 has p0="7:1"/,
  ],
  "an edge to no quad": [
    [],
    { "graph.xml": '<graph>\n<edge from="0" to="80"/></graph>' },
    /^graph\.xml:2: .*to="80"/,
  ],
};

for (const [name, [lines, files, message]] of Object.entries(BROKEN)) {
  Deno.test(`with ${name} the rest opens, and a problem names file and cause`, async () => {
    const track = await withScene([...lines, '<object model="a.spm"/>'], files, {});
    assert.match(problemsOf(track), message);
    assert.deepEqual(track.instances.map(({ kind }) => kind), ["main", "object"]);
  });
}

Deno.test("without the game's data, one problem says that the ground is not all known", async () => {
  const track = await withScene(['<library name="x"/>', '<object model="a.spm"/>'], {
    "a.spm": tile("shared.png"),
  });
  assert.deepEqual([track.problems.map(({ kind }) => kind), track.groundIsComplete], [[
    "no-game-data",
  ], false]);
});

Deno.test("a folder without a scene is refused, and so are libraries that multiply without end", async () => {
  await assert.rejects(loadYard({ "scene.xml": null }), /scene\.xml: The file is missing/);
  const levels = Array.from(
    { length: 12 },
    (
      _,
      at,
    ) => [`library/${at}/node.xml`, `<scene>${`<library name="${at + 1}"/>`.repeat(10)}</scene>`],
  );
  await assert.rejects(
    withScene(['<library name="0"/>'], Object.fromEntries(levels)),
    /which is the limit/,
  );
});
