import {
  BufferAttribute,
  BufferGeometry,
  Group,
  InstancedMesh,
  type Material,
  Matrix3,
  Matrix4,
  Mesh,
} from "three";
import type { MeshBuffer } from "../formats/mesh/mesh.ts";
import type { Model } from "../formats/track/track.ts";
import { sumOf } from "../lib/maths.ts";
import { IDENTITY, type Matrix } from "../lib/matrix.ts";
import type { MaterialStore } from "./materials.ts";

export interface PlacedBuffer {
  buffer: MeshBuffer;
  matrix?: Matrix;
}

/** One geometry of many buffers, each moved by its matrix. */
export function mergeBuffers(parts: readonly PlacedBuffer[]): BufferGeometry {
  const vertices = sumOf(parts, ({ buffer }) => buffer.positions.length / 3);
  const corners = sumOf(parts, ({ buffer }) => buffer.indices.length);
  const positions = new Float32Array(vertices * 3);
  const normals = new Float32Array(vertices * 3);
  const colours = new Uint8Array(vertices * 4).fill(255);
  const uvs = new Float32Array(vertices * 2);
  const decalUvs = parts.some(({ buffer }) => buffer.secondUvs) ? uvs.slice() : null;
  const indices = new Uint32Array(corners);

  const transform = new Matrix4();
  const turn = new Matrix3();
  let vertex = 0;
  let corner = 0;
  for (const { buffer, matrix = IDENTITY } of parts) {
    transform.fromArray(matrix);
    append(positions, buffer.positions, vertex).applyMatrix4(transform);
    append(normals, buffer.normals, vertex).applyNormalMatrix(turn.getNormalMatrix(transform));
    if (buffer.colours) colours.set(buffer.colours, vertex * 4);
    if (buffer.uvs) uvs.set(buffer.uvs, vertex * 2);
    if (buffer.secondUvs) decalUvs?.set(buffer.secondUvs, vertex * 2);
    // A mirroring matrix turns triangles inside out, and reading them backwards undoes that.
    const order = transform.determinant() < 0 ? buffer.indices.toReversed() : buffer.indices;
    for (let at = 0; at < order.length; at++) indices[corner++] = vertex + order[at];
    vertex += buffer.positions.length / 3;
  }

  const geometry = new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("normal", new BufferAttribute(normals, 3))
    .setAttribute("color", new BufferAttribute(colours, 4, true))
    .setAttribute("uv", new BufferAttribute(uvs, 2))
    .setIndex(new BufferAttribute(indices, 1));
  return decalUvs ? geometry.setAttribute("decalUv", new BufferAttribute(decalUvs, 2)) : geometry;
}

/** Copies vectors in, and returns an attribute over just those. */
function append(all: Float32Array, vectors: Float32Array, vertex: number): BufferAttribute {
  all.set(vectors, vertex * 3);
  return new BufferAttribute(all.subarray(vertex * 3, vertex * 3 + vectors.length), 3);
}

/** Lets a mesh cast and receive the sun's shadows, unless it can be seen through. */
export function shaded<Shaded extends Mesh<BufferGeometry, Material>>(mesh: Shaded): Shaded {
  const { transparent, userData } = mesh.material;
  mesh.castShadow = mesh.receiveShadow = !transparent;
  // three.js sorts by material alone, and would change shaders back and forth.
  if (!transparent) {
    mesh.renderOrder = -2 * (userData.shader ?? 0) - Number(mesh instanceof InstancedMesh);
  }
  return mesh;
}

/** One model on its own, such as a kart's body or wheel. Clones share its geometry. */
export function modelObject(model: Model, materials: MaterialStore): Group {
  const group = new Group();
  const byMaterial = Map.groupBy(model.buffers, (buffer) => materials.get(buffer.material));
  for (const [material, buffers] of byMaterial) {
    group.add(shaded(new Mesh(mergeBuffers(buffers.map((buffer) => ({ buffer }))), material)));
  }
  return group;
}
