import { Box3, BufferAttribute, BufferGeometry, Sphere, Vector3 } from "three";

/** Below this, one more draw call costs more than the triangles that culling would spare. */
const MAX_TRIANGLES = 4000;

/** Cuts a large geometry into neighbourhoods that are culled on their own. They share vertices. */
export function splitIntoChunks(geometry: BufferGeometry): BufferGeometry[] {
  const corners = geometry.index!.array;
  const positions = geometry.attributes.position;
  const point = new Vector3();

  function boxOf(triangles: Uint32Array): Box3 {
    const box = new Box3();
    for (const triangle of triangles) {
      for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
        box.expandByPoint(point.fromBufferAttribute(positions, corners[corner]));
      }
    }
    return box;
  }

  function chunkOf(triangles: Uint32Array, box: Box3): BufferGeometry {
    const indices = new Uint32Array(triangles.length * 3);
    for (let at = 0; at < indices.length; at++) {
      indices[at] = corners[triangles[Math.floor(at / 3)] * 3 + at % 3];
    }
    const chunk = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
    chunk.attributes = geometry.attributes;
    chunk.boundingSphere = box.getBoundingSphere(new Sphere());
    return chunk;
  }

  function split(triangles: Uint32Array): BufferGeometry[] {
    const box = boxOf(triangles);
    if (triangles.length <= MAX_TRIANGLES) return [chunkOf(triangles, box)];
    const axis = box.max.x - box.min.x > box.max.z - box.min.z ? 0 : 2;
    const along = (triangle: number): number => positions.array[corners[triangle * 3] * 3 + axis];
    triangles.sort((a, b) => along(a) - along(b));
    const half = triangles.length >> 1;
    return split(triangles.subarray(0, half)).concat(split(triangles.subarray(half)));
  }

  return split(new Uint32Array(Math.floor(corners.length / 3)).map((_, triangle) => triangle));
}
