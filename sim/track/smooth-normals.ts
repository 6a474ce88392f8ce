// Where a track asks for it, wheels feel the meshes' vertex normals, blended across each triangle.
import { Vector } from "../vector.ts";
import type { CollisionMesh, Ray } from "./collision.ts";
import { TRIANGLE_SIZE } from "./triangle.ts";

/** A vertex normal that is further than this from its face's is not used. */
const SMOOTHING_LIMIT = Math.cos(0.65);

const face = new Vector();
const own = new Vector();

export class SmoothNormals {
  /** Laid out as the mesh's corners. A triangle is read when a wheel first comes to it. */
  readonly #normals: Float32Array;
  readonly #known: Uint8Array;

  constructor(private readonly mesh: CollisionMesh) {
    this.#normals = new Float32Array(mesh.corners.length);
    this.#known = new Uint8Array(mesh.firstGuest);
  }

  /** At `u` of the way to a found triangle's second corner and `v` to its third. */
  at(triangle: number, u: number, v: number, normal: Vector): Vector {
    if (triangle >= this.mesh.firstGuest) return this.mesh.normalOf(triangle, normal);
    if (this.#known[triangle] === 0) this.#read(triangle);
    const normals = this.#normals;
    const at = triangle * TRIANGLE_SIZE;
    const w = 1 - u - v;
    return normal.set(
      w * normals[at] + u * normals[at + 3] + v * normals[at + 6],
      w * normals[at + 1] + u * normals[at + 4] + v * normals[at + 7],
      w * normals[at + 2] + u * normals[at + 5] + v * normals[at + 8],
    ).normalize();
  }

  /** The upward share of the normal where a ray came straight down. */
  levelness({ triangle, origin: { x, z } }: Ray): number {
    const { corners } = this.mesh;
    const at = triangle * TRIANGLE_SIZE;
    const ax = corners[at + 3] - corners[at], az = corners[at + 5] - corners[at + 2];
    const bx = corners[at + 6] - corners[at], bz = corners[at + 8] - corners[at + 2];
    const ox = x - corners[at], oz = z - corners[at + 2];
    const area = ax * bz - az * bx;
    return Math.abs(
      this.at(triangle, (ox * bz - oz * bx) / area, (ax * oz - az * ox) / area, own).y,
    );
  }

  #read(triangle: number): void {
    this.mesh.normalOf(triangle, face);
    for (let corner = 0; corner < 3; corner++) {
      const isUsable = this.mesh.vertexNormal(triangle, corner, own).dot(face) >= SMOOTHING_LIMIT;
      this.#normals.set((isUsable ? own : face).toVec3(), triangle * TRIANGLE_SIZE + 3 * corner);
    }
    this.#known[triangle] = 1;
  }
}

const byMesh = new WeakMap<CollisionMesh, SmoothNormals>();

export function smoothNormalsOf(mesh: CollisionMesh): SmoothNormals {
  if (!byMesh.has(mesh)) byMesh.set(mesh, new SmoothNormals(mesh));
  return byMesh.get(mesh)!;
}
