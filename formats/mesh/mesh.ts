import type { Vec3 } from "../../lib/vec3.ts";

/** Triangles that share their textures. The front is on the side of (v1 − v0) × (v2 − v0). */
export interface MeshBuffer {
  /** Bare file names, empty where there is none. */
  textureName: string;
  secondTextureName: string;
  positions: Float32Array;
  /** Unit length. Computed from the triangles where the file has none. */
  normals: Float32Array;
  /** Red, green, blue and alpha, in sRGB. Null means white. */
  colours: Uint8Array | null;
  /** (0, 0) is the image's top left. */
  uvs: Float32Array | null;
  secondUvs: Float32Array | null;
  indices: Uint16Array | Uint32Array;
}

export interface Bounds {
  min: Vec3;
  max: Vec3;
}

export interface Mesh {
  buffers: MeshBuffer[];
  bounds: Bounds;
}

/** The smallest box round at least one point. */
export function boundsAround(points: readonly Vec3[]): Bounds {
  const extreme = (pick: (a: number, b: number) => number): Vec3 =>
    points.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1]), pick(a[2], b[2])]);
  return { min: extreme(Math.min), max: extreme(Math.max) };
}
