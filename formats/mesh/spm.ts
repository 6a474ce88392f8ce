// SPM is little-endian, without padding:
//
//   "SP", u8 version and kind, u8 flags, 6 × f32 bounds
//   u16 materials, each two names (u8 length, bytes)
//   u16 sectors, each u16 buffers, each:
//     u32 vertices, u32 indices, u16 material, the vertices, the indices (u8 up to 255 vertices, else u16)
//   a skeleton if skinned. Vertices are stored posed, so a still model does not need it.
import type { Bytes } from "../../lib/files.ts";
import { ByteReader } from "./byte-reader.ts";
import { addBuffer, computeNormals, finishMesh, normaliseAll } from "./geometry.ts";
import type { Mesh, MeshBuffer } from "./mesh.ts";

const SKINNED = 0x09;
const STATIC = 0x0a;
const HAS_NORMALS = 1;
const HAS_COLOURS = 2;
const HAS_TANGENTS = 4;
const WHITE_MARK = 128;
const BOUNDS_BYTES = 24;
const TANGENT_BYTES = 4;
const JOINT_BYTES = 16;
const MOST_VERTICES = 0xffff;

interface Layout {
  flags: number;
  skinned: boolean;
}

type TextureNames = Pick<MeshBuffer, "textureName" | "secondTextureName">;
type Vertices = Pick<MeshBuffer, "positions" | "colours" | "uvs" | "secondUvs"> & {
  normals: Float32Array | null;
};

export function readSpm(bytes: Bytes, file: string): Mesh {
  const reader = new ByteReader(bytes, file);
  if (reader.text(2) !== "SP") reader.refuse("It is not an SPM mesh");
  const kind = reader.u8();
  if (kind !== SKINNED && kind !== STATIC) reader.refuse("The game does not read this SPM version");
  const layout = { flags: reader.u8(), skinned: kind === SKINNED };
  reader.take(BOUNDS_BYTES);
  const materials = Array.from({ length: reader.u16() }, () => ({
    textureName: reader.text(reader.u8()),
    secondTextureName: reader.text(reader.u8()),
  }));
  const buffers: MeshBuffer[] = [];
  for (let sectors = reader.u16(); sectors > 0; sectors--) {
    for (let left = reader.u16(); left > 0; left--) {
      addBuffer(reader, buffers, readBuffer(reader, layout, materials));
    }
  }
  return finishMesh(reader, buffers);
}

function readBuffer(reader: ByteReader, layout: Layout, materials: TextureNames[]): MeshBuffer {
  const vertexCount = reader.i32();
  const indexCount = reader.i32();
  const names = materials[reader.u16()] ?? reader.refuse("A part names a material that is missing");
  if (vertexCount > MOST_VERTICES) reader.refuse(`A part has more than ${MOST_VERTICES} vertices`);
  const vertices = readVertices(reader, vertexCount, layout, names);
  const indices = readIndices(reader, indexCount, vertexCount);
  const normals = vertices.normals
    ? normaliseAll(vertices.normals)
    : computeNormals(vertices.positions, indices);
  return { ...names, ...vertices, normals, indices };
}

function readVertices(
  reader: ByteReader,
  count: number,
  { flags, skinned }: Layout,
  names: TextureNames,
): Vertices {
  const textured = names.textureName !== "";
  const uvSets = textured ? (names.secondTextureName ? 2 : 1) : 0;
  const unusedBytes = (textured && flags & HAS_TANGENTS ? TANGENT_BYTES : 0) +
    (skinned ? JOINT_BYTES : 0);
  const leastBytes = 12 + (flags & HAS_NORMALS ? 4 : 0) + (flags & HAS_COLOURS ? 1 : 0) +
    uvSets * 4 + unusedBytes;
  reader.need(count * leastBytes);

  const positions = new Float32Array(count * 3);
  const normals = flags & HAS_NORMALS ? new Float32Array(count * 3) : null;
  const colours = flags & HAS_COLOURS ? new Uint8Array(count * 4).fill(255) : null;
  const halves = Array.from({ length: uvSets }, () => new Uint32Array(count));
  const { view, bytes } = reader;
  for (let vertex = 0; vertex < count; vertex++) {
    let at = reader.take(leastBytes) + 12;
    positions[vertex * 3] = view.getFloat32(at - 12, true);
    positions[vertex * 3 + 1] = view.getFloat32(at - 8, true);
    positions[vertex * 3 + 2] = view.getFloat32(at - 4, true);
    if (normals) {
      unpackNormal(view.getInt32(at, true), normals, vertex * 3);
      at += 4;
    }
    if (colours && bytes[at++] !== WHITE_MARK) {
      reader.take(3);
      for (let channel = 0; channel < 3; channel++) colours[vertex * 4 + channel] = bytes[at++];
    }
    for (let set = 0; set < uvSets; set++) halves[set][vertex] = view.getUint32(at + set * 4, true);
  }
  const [uvs = null, secondUvs = null] = halves.map(({ buffer }) =>
    new Float32Array(new Float16Array(buffer))
  );
  return { positions, normals, colours, uvs, secondUvs };
}

/** Three signed numbers of ten bits. Their length does not matter, as they are normalised later. */
function unpackNormal(packed: number, normals: Float32Array, at: number): void {
  normals[at] = packed << 22 >> 22;
  normals[at + 1] = packed << 12 >> 22;
  normals[at + 2] = packed << 2 >> 22;
}

function readIndices(reader: ByteReader, count: number, vertexCount: number): Uint16Array {
  const wide = vertexCount > 0xff;
  const start = reader.take(wide ? count * 2 : count);
  const indices = new Uint16Array(count - count % 3);
  const { view, bytes } = reader;
  for (let at = 0; at < indices.length; at++) {
    const index = wide ? view.getUint16(start + at * 2, true) : bytes[start + at];
    if (index >= vertexCount) reader.refuse("A triangle names a vertex that is missing");
    indices[at] = index;
  }
  return indices;
}
