import assert from "node:assert/strict";
import { readMesh } from "../../formats/track/models.ts";
import { mutationTest } from "../support/mutation.ts";
import { richSpm, sampleB3d, spm } from "../track/meshes.ts";
import { floor, wall } from "../track/yard.ts";

function assertUsable({ buffers }) {
  for (const { positions, normals, indices } of buffers) {
    assert.ok(positions.every(Number.isFinite) && normals.every(Number.isFinite));
    assert.ok(indices.length % 3 === 0 && indices.every((index) => index * 3 < positions.length));
  }
}

mutationTest(
  "the SPM reader",
  () => [richSpm(), spm({ "": [floor(0, 0, 1, 1)], "a.png": [wall(0, 0, 1, 1)] })],
  (bytes) => assertUsable(readMesh(bytes, "a.spm")),
);

mutationTest(
  "the B3D reader",
  () => [sampleB3d()],
  (bytes) => assertUsable(readMesh(bytes, "a.b3d")),
);
