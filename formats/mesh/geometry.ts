import { LIMITS } from "../../lib/limits.ts";
import { sumOf } from "../../lib/maths.ts";
import type { ByteReader } from "./byte-reader.ts";
import type { Mesh, MeshBuffer } from "./mesh.ts";

/** Further out than this, 32-bit coordinates are too coarse to be meant. */
const FURTHEST_VERTEX = 1e9;

/** Makes each vector unit length, in place. One of no length points up. */
export function normaliseAll(vectors: Float32Array): Float32Array {
  for (let at = 0; at < vectors.length; at += 3) {
    const x = vectors[at], y = vectors[at + 1], z = vectors[at + 2];
    const scale = 1 / Math.sqrt(x * x + y * y + z * z);
    const usable = scale > 0 && scale < Infinity;
    vectors[at] = usable ? x * scale : 0;
    vectors[at + 1] = usable ? y * scale : 1;
    vectors[at + 2] = usable ? z * scale : 0;
  }
  return vectors;
}

/** Each vertex gets the mean of its triangles' normals, weighted by their areas. */
export function computeNormals(
  positions: Float32Array,
  indices: MeshBuffer["indices"],
): Float32Array {
  const normals = new Float32Array(positions.length);
  for (let at = 0; at < indices.length; at += 3) {
    const a = indices[at] * 3, b = indices[at + 1] * 3, c = indices[at + 2] * 3;
    for (let axis = 0; axis < 3; axis++) {
      const u = (axis + 1) % 3, v = (axis + 2) % 3;
      const part = (positions[b + u] - positions[a + u]) * (positions[c + v] - positions[a + v]) -
        (positions[b + v] - positions[a + v]) * (positions[c + u] - positions[a + u]);
      normals[a + axis] += part;
      normals[b + axis] += part;
      normals[c + axis] += part;
    }
  }
  return normaliseAll(normals);
}

export function triangleCount(mesh: Mesh): number {
  return sumOf(mesh.buffers, (buffer) => buffer.indices.length / 3);
}

export function addBuffer(reader: ByteReader, buffers: MeshBuffer[], buffer: MeshBuffer): void {
  if (buffers.push(buffer) > LIMITS.meshParts) {
    reader.refuse(`The mesh has more than ${LIMITS.meshParts} parts, which is the limit`);
  }
}

/** Bounds come from the vertices, as in the game, whatever the file says. */
export function finishMesh(reader: ByteReader, buffers: MeshBuffer[]): Mesh {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (const { positions } of buffers) {
    for (let axis = 0; axis < 3; axis++) {
      let low = min[axis], high = max[axis];
      for (let at = axis; at < positions.length; at += 3) {
        const value = positions[at];
        if (!(Math.abs(value) < FURTHEST_VERTEX)) reader.refuse("A vertex has no usable position");
        if (value < low) low = value;
        if (value > high) high = value;
      }
      min[axis] = low;
      max[axis] = high;
    }
  }
  return { buffers, bounds: min[0] <= max[0] ? { min, max } : { min: [0, 0, 0], max: [0, 0, 0] } };
}
