// Writes the game's SPM format: a header with bounds, the texture names, then one sector that
// holds a buffer of vertices and indices for each texture. Little-endian, with no padding.
import { encodeText } from "../encoding.ts";
import type { Bytes } from "../files.ts";
import type { Vec3 } from "../vec3.ts";
import { channelsOf } from "./colour.ts";
import type { MeshBuilder, Triangles } from "./mesh-builder.ts";

const STATIC_VERSION_1 = 0x0a;
const WITH_NORMALS_AND_COLOURS = 0b011;
const COLOUR_FOLLOWS = 0xff;
const MOST_VERTICES_FOR_BYTE_INDICES = 255;
const NORMAL_SCALE = 511;

const scratch = new DataView(new ArrayBuffer(4));
const SIZES = { Uint8: 1, Uint16: 2, Float16: 2, Uint32: 4, Float32: 4 };

function put(out: number[], type: keyof typeof SIZES, values: Iterable<number>): void {
  for (const value of values) {
    scratch[`set${type}`](0, value, true);
    for (let at = 0; at < SIZES[type]; at++) out.push(scratch.getUint8(at));
  }
}

function packNormal(normal: Vec3): number {
  const [x, y, z] = normal.map((part) => Math.round(part * NORMAL_SCALE) & 0x3ff);
  return x | y << 10 | z << 20;
}

function putBuffer(out: number[], buffer: Triangles, material: number, textured: boolean): void {
  const { vertices, indices } = buffer;
  put(out, "Uint32", [vertices.length, indices.length]);
  put(out, "Uint16", [material]);
  for (const { position, normal, colour, uv } of vertices) {
    put(out, "Float32", position);
    put(out, "Uint32", [packNormal(normal)]);
    out.push(COLOUR_FOLLOWS, ...channelsOf(colour));
    if (textured) put(out, "Float16", uv);
  }
  put(out, vertices.length > MOST_VERTICES_FOR_BYTE_INDICES ? "Uint16" : "Uint8", indices);
}

export function writeSpm({ byTexture }: MeshBuilder): Bytes {
  const out = [...encodeText("SP"), STATIC_VERSION_1, WITH_NORMALS_AND_COLOURS];
  const vertices = [...byTexture.values()].flatMap((buffer) => buffer.vertices);
  for (const pick of [Math.min, Math.max]) {
    const extreme = (axis: number) =>
      vertices.reduce((best, { position }) => pick(best, position[axis]), pick());
    put(out, "Float32", [0, 1, 2].map(extreme));
  }
  put(out, "Uint16", [byTexture.size]);
  for (const texture of byTexture.keys()) out.push(texture.length, ...encodeText(texture), 0);
  put(out, "Uint16", [1, byTexture.size]);
  [...byTexture].forEach(([texture, buffer], at) => putBuffer(out, buffer, at, texture !== ""));
  return Uint8Array.from(out);
}
