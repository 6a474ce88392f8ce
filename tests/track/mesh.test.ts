import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { triangleCount } from "../../formats/mesh/geometry.ts";
import { loadMesh, readMesh } from "../../formats/track/models.ts";
import { writeZip } from "../../lib/zip.ts";
import { GAME, testWith } from "../support/needs.ts";
import { b3dNode, chunk, f32, i32, rawSpm, richSpm, sampleB3d } from "./meshes.ts";

const rounded = (values) => [...values].map((value) => Math.round(value * 1000) / 1000 + 0);

Deno.test("an SPM with every optional field gives each of them", () => {
  const { buffers: [buffer], bounds } = readMesh(richSpm(), "a.SPM");
  assert.deepEqual([buffer.textureName, buffer.secondTextureName], ["é.png", "b.png"]);
  assert.deepEqual(rounded(buffer.normals), [0, 1, 0, -1, 0, 0, 0, 1, 0]);
  assert.deepEqual([...buffer.colours.subarray(0, 8)], [255, 255, 255, 255, 10, 20, 30, 255]);
  assert.deepEqual([...buffer.uvs.subarray(4), ...buffer.secondUvs.subarray(4)], [
    0.25,
    0.5,
    2,
    -1,
  ]);
  assert.deepEqual(bounds, { min: [0, -1, 0], max: [3, 0, 2] });
});

Deno.test("SPM indices are one byte up to 255 vertices and two from 256", () => {
  for (const count of [255, 256]) {
    const vertices = Array.from({ length: count }, (_, at) => f32(at, 0, at % 2));
    const indices = [0, 1, count - 1];
    const mesh = readMesh(rawSpm([{ names: [""], vertices, indices }]), "a.spm");
    assert.deepEqual([...mesh.buffers[0].indices], indices);
  }
});

Deno.test("a B3D's nodes are applied to its vertices, and its brush gives colour and texture", async () => {
  const zipped = await writeZip(new Map([["a.b3d", sampleB3d()]]));
  for (const mesh of [readMesh(sampleB3d(), "a.b3d"), await loadMesh(zipped, "a.b3dz")]) {
    const [buffer] = mesh.buffers;
    assert.equal(buffer.textureName, "road.png");
    assert.deepEqual(rounded(buffer.positions), [10, 0, 0, 8, 0, 0, 10, 0, 2]);
    assert.deepEqual(rounded(buffer.normals.subarray(0, 3)), [0, 1, 0]);
    assert.deepEqual([...buffer.uvs], [0, 0, 0, 4, 3, 0]);
    assert.deepEqual([...buffer.colours.subarray(0, 4)], [255, 0, 0, 255]);
  }
});

Deno.test("a mesh cut at any byte is refused by name", () => {
  for (const [bytes, file] of [[richSpm(), "a.spm"], [sampleB3d(), "a.b3d"]]) {
    for (let length = 0; length < bytes.length; length++) {
      assert.throws(() => readMesh(bytes.slice(0, length), file), {
        name: "InputError",
        message: /^a\.\w+: .*cut short/,
      });
    }
  }
});

Deno.test("a mesh that is damaged or past a limit says why", () => {
  const triangle = (corner, indices) =>
    rawSpm([{ names: [""], vertices: [f32(0, 0, 0), f32(0, 0, 1), corner], indices }]);
  assert.throws(
    () => readMesh(triangle(f32(1, 0, 0), [0, 1, 3]), "a.spm"),
    /vertex that is missing/,
  );
  assert.throws(() => readMesh(triangle(f32(NaN, 0, 0), [0, 1, 2]), "a.spm"), /no usable position/);
  assert.throws(() => readMesh(sampleB3d(), "a.spm"), /not an SPM/);
  assert.throws(() => readMesh(richSpm(), "a.obj"), /must be an \.spm/);
  const nested = Array.from({ length: 101 }).reduce((inner) => b3dNode({}, inner), []);
  assert.throws(() => readMesh(chunk("BB3D", i32(1), nested), "a.b3d"), /nest more than 100/);
});

testWith(["game"], "every mesh of the game is read, with all of its triangles", () => {
  const totals = { spm: [0, 0], b3d: [0, 0] };
  for (const path of readdirSync(GAME, { recursive: true })) {
    const total = totals[/\.(spm|b3d)$/.exec(path)?.[1]];
    if (!total) continue;
    total[0]++;
    total[1] += triangleCount(readMesh(Deno.readFileSync(join(GAME, path)), path));
  }
  assert.deepEqual(totals, { spm: [1222, 2_328_898], b3d: [1, 3374] });
});
