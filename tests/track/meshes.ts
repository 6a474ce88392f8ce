// Writes mesh files byte by byte from their layouts, without any of the code that reads them.
import { Buffer } from "node:buffer";

const typed = (Type) => (...values) => new Uint8Array(Type.from(values).buffer);
export const [u8, u16, i32, f16, f32] = [
  Uint8Array,
  Uint16Array,
  Int32Array,
  Float16Array,
  Float32Array,
].map(typed);

const joined = (...parts) =>
  new Uint8Array(Buffer.concat(parts.flat(Infinity).map((part) => Buffer.from(part))));

const counted = (text) => [u8(Buffer.byteLength(text)), text];

/** Each part is `{names, vertices: bytes for each, indices}`. */
export function rawSpm(parts, { flags = 0, kind = 0x0a } = {}) {
  return joined(
    ["SP", u8(kind, flags), f32(0, 0, 0, 0, 0, 0), u16(parts.length)],
    parts.map(({ names: [first, second = ""] }) => [counted(first), counted(second)]),
    u16(1, parts.length),
    parts.map(({ vertices, indices }, at) => [
      [i32(vertices.length, indices.length), u16(at), vertices],
      indices.map((index) => vertices.length > 255 ? u16(index) : u8(index)),
    ]),
  );
}

/** Four-cornered faces, by texture name. */
export function spm(facesByTexture) {
  return rawSpm(
    Object.entries(facesByTexture).map(([name, faces]) => ({
      names: [name],
      vertices: faces.flat().map((corner) => [f32(...corner), name ? f16(0, 0) : []]),
      indices: faces.flatMap((_, at) => [0, 2, 1, 0, 3, 2].map((corner) => 4 * at + corner)),
    })),
  );
}

/** Every optional field at once: normals, colours, tangents, two textures and joints. */
export function richSpm() {
  const up = i32(511 << 10);
  const west = i32(512);
  const rest = [f16(0.25, 0.5), f16(2, -1), i32(0), u16(0, 0, 0, 0), f16(1, 0, 0, 0)];
  const vertices = [
    [f32(0, 0, 0), up, u8(128), rest],
    [f32(0, 0, 2), west, u8(255, 10, 20, 30), rest],
    [f32(3, -1, 0), up, u8(128), rest],
  ];
  return rawSpm([{ names: ["é.png", "b.png"], vertices, indices: [0, 1, 2] }], {
    flags: 7,
    kind: 0x09,
  });
}

export function chunk(tag, ...content) {
  const bytes = joined(content);
  return joined(tag, i32(bytes.length), bytes);
}

export function b3dNode(
  { position = [0, 0, 0], scale = [1, 1, 1], turn = [1, 0, 0, 0] },
  ...content
) {
  return chunk("NODE", "node\0", f32(...position, ...scale, ...turn), content);
}

/** One red triangle facing up, scaled by 2 inside a node that is turned a quarter and moved. */
export function sampleB3d() {
  const mesh = chunk(
    "MESH",
    i32(0),
    chunk(
      "VRTS",
      i32(0, 1, 2),
      f32(9, 9, 9, 0, 0),
      f32(0, 0, 0, 0, 0),
      f32(0, 0, 1, 0, 1),
      f32(1, 0, 0, 1, 0),
    ),
    chunk("TRIS", i32(-1, 1, 2, 3)),
  );
  return chunk(
    "BB3D",
    i32(1),
    chunk("TEXS", "C:\\art/road.png\0", i32(1, 2), f32(0, 0, 3, 4, 0)),
    chunk("BRUS", i32(1), "red\0", f32(1, 0, 0, 1, 0), i32(1, 0, 0)),
    chunk("WHAT", "skipped"),
    b3dNode(
      { position: [10, 0, 0], turn: [Math.SQRT1_2, 0, Math.SQRT1_2, 0] },
      b3dNode({ scale: [2, 2, 2] }, mesh, chunk("KEYS", i32(0))),
    ),
  );
}
