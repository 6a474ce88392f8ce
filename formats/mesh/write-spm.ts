// Writes the game's SPM format: a header with bounds, the texture names, then one sector that
// holds a buffer of vertices and indices for each texture. Little-endian, with no padding.
import { channelsOf } from "../../lib/colour.ts";
import { encodeText } from "../../lib/encoding.ts";
import type { Bytes } from "../../lib/files.ts";
import type { Vec3 } from "../../lib/vec3.ts";
import type { MeshBuilder, Triangles } from "./mesh-builder.ts";

const STATIC_VERSION_1 = 0x0a;
const WITH_NORMALS_AND_COLOURS = 0b011;
const COLOUR_FOLLOWS = 0xff;
const MOST_VERTICES_FOR_BYTE_INDICES = 255;
const NORMAL_SCALE = 511;
const NO_SECOND_TEXTURE = 0;
const SECTORS = 1;
/** Position, normal, colour and texture place. */
const VERTEX_BYTES = 12 + 4 + 4 + 4;
const HEADER_BYTES = 1024;

/** Little-endian values, one after another. */
class Writer {
  readonly #view: DataView<ArrayBuffer>;
  #size = 0;

  constructor(capacity: number) {
    this.#view = new DataView(new ArrayBuffer(capacity));
  }

  get bytes(): Bytes {
    return new Uint8Array(this.#view.buffer.slice(0, this.#size));
  }

  u8(value: number): void {
    this.#view.setUint8(this.#reserve(1), value);
  }

  u16(value: number): void {
    this.#view.setUint16(this.#reserve(2), value, true);
  }

  u32(value: number): void {
    this.#view.setUint32(this.#reserve(4), value, true);
  }

  f16(value: number): void {
    this.#view.setFloat16(this.#reserve(2), value, true);
  }

  point(point: Vec3): void {
    for (const value of point) this.#view.setFloat32(this.#reserve(4), value, true);
  }

  #reserve(bytes: number): number {
    return (this.#size += bytes) - bytes;
  }
}

function packNormal(normal: Vec3): number {
  const part = (axis: number): number =>
    (Math.round(normal[axis] * NORMAL_SCALE) & 0x3ff) << 10 * axis;
  return part(0) | part(1) | part(2);
}

function writeBuffer(out: Writer, buffer: Triangles, material: number, textured: boolean): void {
  const { vertices, indices } = buffer;
  out.u32(vertices.length);
  out.u32(indices.length);
  out.u16(material);
  for (const { position, normal, colour, uv } of vertices) {
    out.point(position);
    out.u32(packNormal(normal));
    out.u8(COLOUR_FOLLOWS);
    for (const channel of channelsOf(colour)) out.u8(channel);
    if (textured) { for (const value of uv) out.f16(value); }
  }
  const wide = vertices.length > MOST_VERTICES_FOR_BYTE_INDICES;
  for (const index of indices) wide ? out.u16(index) : out.u8(index);
}

function extreme(buffers: readonly Triangles[], pick: (a: number, b: number) => number): Vec3 {
  let [x, y, z] = buffers[0].vertices[0].position;
  for (const { vertices } of buffers) {
    for (const { position } of vertices) {
      x = pick(x, position[0]);
      y = pick(y, position[1]);
      z = pick(z, position[2]);
    }
  }
  return [x, y, z];
}

export function writeSpm({ byTexture }: MeshBuilder): Bytes {
  const buffers = [...byTexture.values()];
  const sizes = buffers.map(({ vertices, indices }) =>
    VERTEX_BYTES * vertices.length + 2 * indices.length
  );
  const out = new Writer(sizes.reduce((sum, size) => sum + size, HEADER_BYTES));
  for (const byte of [...encodeText("SP"), STATIC_VERSION_1, WITH_NORMALS_AND_COLOURS]) {
    out.u8(byte);
  }
  out.point(extreme(buffers, Math.min));
  out.point(extreme(buffers, Math.max));
  out.u16(buffers.length);
  for (const texture of byTexture.keys()) {
    for (const byte of [texture.length, ...encodeText(texture), NO_SECOND_TEXTURE]) out.u8(byte);
  }
  out.u16(SECTORS);
  out.u16(buffers.length);
  [...byTexture].forEach(([texture, buffer], at) => writeBuffer(out, buffer, at, texture !== ""));
  return out.bytes;
}
