import { type Colour, WHITE } from "../../lib/colour.ts";
import { FULL_TURN } from "../../lib/maths.ts";
import { add, cross, length, normalize, subtract, type Vec3 } from "../../lib/vec3.ts";

type Uv = readonly [u: number, v: number];
export type UvRectangle = readonly [left: number, top: number, right: number, bottom: number];

const WHOLE: UvRectangle = [0, 0, 1, 1];

interface Vertex {
  position: Vec3;
  normal: Vec3;
  colour: Colour;
  uv: Uv;
}

export interface Triangles {
  vertices: Vertex[];
  indices: number[];
}

export interface Paint {
  texture?: string;
  colour?: Colour;
  /** For a face of four corners that starts at its bottom left. */
  area?: UvRectangle;
  /** Or laid on from above, repeating every so many metres. */
  tile?: number;
}

export function faceNormal(a: Vec3, b: Vec3, c: Vec3): Vec3 {
  return normalize(cross(subtract(b, a), subtract(c, a)));
}

/** Collects triangles by texture. The empty name holds those that have only vertex colours. */
export class MeshBuilder {
  readonly byTexture: Map<string, Triangles> = new Map();

  #bufferFor(texture: string): Triangles {
    if (!this.byTexture.has(texture)) this.byTexture.set(texture, { vertices: [], indices: [] });
    return this.byTexture.get(texture)!;
  }

  /** Takes only the vertices that the indices use. */
  add(texture: string, { vertices, indices }: Triangles): void {
    const buffer = this.#bufferFor(texture);
    const places: number[] = new Array(vertices.length);
    for (const index of indices) {
      buffer.indices.push(places[index] ??= buffer.vertices.push(vertices[index]) - 1);
    }
  }

  /** A flat face, as a fan from its first corner. Corners run clockwise, seen from its front. */
  face(
    corners: readonly Vec3[],
    { texture = "", colour = WHITE, area = WHOLE, tile }: Paint,
  ): void {
    const { vertices, indices } = this.#bufferFor(texture);
    const first = vertices.length;
    let normal: Vec3 | undefined;
    for (let at = 2; at < corners.length; at++) {
      const facing = cross(
        subtract(corners[at - 1], corners[0]),
        subtract(corners[at], corners[0]),
      );
      if (length(facing) === 0) continue;
      normal ??= normalize(facing);
      indices.push(first, first + at - 1, first + at);
    }
    if (!normal) return;
    corners.forEach((position, at) => {
      const uv: Uv = tile
        ? [position[0] / tile, position[2] / tile]
        : [area[at < 2 ? 0 : 2], area[at === 1 || at === 2 ? 1 : 3]];
      vertices.push({ position, normal, colour, uv });
    });
  }

  /** An upright face. Seen from its front, `left` and `right` are its bottom corners. */
  wall(left: Vec3, right: Vec3, height: number, paint: Paint): void {
    this.face([left, add(left, [0, height, 0]), add(right, [0, height, 0]), right], paint);
  }

  /** Joins two rings of points that run clockwise, seen from above. */
  tube(lower: readonly Vec3[], upper: readonly Vec3[], paint: Paint): void {
    lower.forEach((point, at) => {
      const next = (at + 1) % lower.length;
      this.face([lower[next], upper[next], upper[at], point], paint);
    });
  }

  prism(lower: readonly Vec3[], upper: readonly Vec3[], paint: Paint): void {
    this.tube(lower, upper, paint);
    this.face(upper, paint);
    if (lower.some(([, y]) => y > 0)) this.face(lower.toReversed(), paint);
  }

  box([x0, y0, z0]: Vec3, [x1, y1, z1]: Vec3, colour: Colour): void {
    this.prism(rectangle(x0, z0, x1, z1, y0), rectangle(x0, z0, x1, z1, y1), { colour });
  }
}

/** A level rectangle that faces up, from its least to its greatest x and z. */
export function rectangle(x0: number, z0: number, x1: number, z1: number, y: number): Vec3[] {
  return [[x0, y, z0], [x0, y, z1], [x1, y, z1], [x1, y, z0]];
}

export function ring(centre: Vec3, radius: number, sides: number, twist = 0): Vec3[] {
  return Array.from({ length: sides }, (_, side) => {
    const angle = FULL_TURN * (side + twist) / sides;
    return add(centre, [radius * Math.sin(angle), 0, radius * Math.cos(angle)]);
  });
}
