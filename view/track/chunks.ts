// Parts of one large geometry that are culled and drawn on their own. Changing to another geometry
// would be a fifth of what a draw call costs.
import { Box3, type BufferGeometry, type Material, Mesh, Sphere, Vector3 } from "three";

/** Counted in corners, of which a triangle has three. */
export interface Range {
  start: number;
  count: number;
}

export class Chunk extends Mesh<BufferGeometry, Material> {
  constructor(
    geometry: BufferGeometry,
    material: Material | undefined,
    readonly range: Range,
    /** three.js culls by this, and not by the geometry's. */
    readonly boundingSphere: Sphere,
  ) {
    super(geometry, material);
  }

  override onBeforeRender(): void {
    this.geometry.drawRange = this.range;
  }

  override onBeforeShadow(): void {
    this.geometry.drawRange = this.range;
  }
}

/** Sorts the triangles of `range` into neighbourhoods of at most `mostTriangles`. */
export function chunksOf(
  geometry: BufferGeometry,
  { start, count }: Range,
  mostTriangles: number,
  material?: Material,
): Chunk[] {
  const sorted = geometry.index!.array;
  const corners = sorted.slice(start, start + count);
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

  function chunkOf(triangles: Uint32Array, box: Box3): Chunk {
    const range = { start, count: triangles.length * 3 };
    for (let at = 0; at < range.count; at++) {
      sorted[start++] = corners[triangles[Math.floor(at / 3)] * 3 + at % 3];
    }
    return new Chunk(geometry, material, range, box.getBoundingSphere(new Sphere()));
  }

  function split(triangles: Uint32Array): Chunk[] {
    const box = boxOf(triangles);
    if (triangles.length <= mostTriangles) return [chunkOf(triangles, box)];
    const axis = box.max.x - box.min.x > box.max.z - box.min.z ? 0 : 2;
    const along = (triangle: number): number => positions.array[corners[triangle * 3] * 3 + axis];
    triangles.sort((a, b) => along(a) - along(b));
    const half = triangles.length >> 1;
    return split(triangles.subarray(0, half)).concat(split(triangles.subarray(half)));
  }

  return count < 3 ? [] : split(new Uint32Array(count / 3).map((_, triangle) => triangle));
}
