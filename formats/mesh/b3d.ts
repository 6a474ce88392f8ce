// B3D is little-endian chunks, each a 4-letter tag, an i32 length and the content:
//
//   BB3D  i32 version, then TEXS (textures), BRUS (brushes) and NODE
//   NODE  name, position, scale, quaternion, then MESH and NODE
//   MESH  i32 brush, then VRTS (vertices) and any number of TRIS (a brush and its triangles)
import type { Bytes } from "../../lib/files.ts";
import { LIMITS } from "../../lib/limits.ts";
import {
  IDENTITY,
  type Matrix,
  matrixFromAxes,
  multiplyMatrices,
  transformPoint,
} from "../../lib/matrix.ts";
import type { Vec3 } from "../../lib/vec3.ts";
import { ByteReader } from "./byte-reader.ts";
import { addBuffer, computeNormals, finishMesh, normaliseAll } from "./geometry.ts";
import type { Mesh, MeshBuffer } from "./mesh.ts";

const HAS_NORMALS = 1;
const HAS_COLOURS = 2;
const MOST_UV_SETS = 2;
const MOST_FLOATS_PER_SET = 3;

interface Texture {
  name: string;
  scale: [u: number, v: number];
}

interface Brush {
  colour: number[];
  textures: (Texture | undefined)[];
}

interface Contents {
  textures: Texture[];
  brushes: Brush[];
  buffers: MeshBuffer[];
}

/** A VRTS chunk. Each `…At` is a field's offset in a vertex, counted in floats, or −1. */
interface VertexTable {
  floats: Float32Array;
  stride: number;
  normalAt: number;
  colourAt: number;
  uvsAt: number[];
}

/** Normals need the inverse of a scale, and no translation. */
interface Transform {
  points: Matrix;
  normals: Matrix;
}

const UNMOVED: Transform = { points: IDENTITY, normals: IDENTITY };
const PLAIN_BRUSH: Brush = { colour: [1, 1, 1, 1], textures: [] };

function* chunksOf(reader: ByteReader): Generator<[tag: string, content: ByteReader]> {
  while (reader.remaining > 0) yield [reader.text(4), reader.section(reader.i32())];
}

function readFloats(reader: ByteReader, count: number): number[] {
  return Array.from({ length: count }, () => reader.f32());
}

function readVector(reader: ByteReader): Vec3 {
  return [reader.f32(), reader.f32(), reader.f32()];
}

export function readB3d(bytes: Bytes, file: string): Mesh {
  const whole = new ByteReader(bytes, file);
  if (whole.text(4) !== "BB3D") whole.refuse("It is not a B3D mesh");
  const reader = whole.section(whole.i32());
  reader.i32();
  const contents: Contents = { textures: [], brushes: [], buffers: [] };
  for (const [tag, chunk] of chunksOf(reader)) {
    if (tag === "TEXS") readTextures(chunk, contents);
    else if (tag === "BRUS") readBrushes(chunk, contents);
    else if (tag === "NODE") readNode(chunk, contents, UNMOVED, 1);
  }
  return finishMesh(reader, contents.buffers);
}

function readTextures(reader: ByteReader, { textures }: Contents): void {
  while (reader.remaining > 0) {
    const name = reader.textToNul().split(/[/\\]/).at(-1)!;
    const [_flags, _blend, _offsetU, _offsetV, scaleU, scaleV] = readFloats(reader, 7);
    textures.push({ name, scale: [scaleU, scaleV] });
  }
}

function readBrushes(reader: ByteReader, { textures, brushes }: Contents): void {
  const texturesPerBrush = reader.i32();
  while (reader.remaining > 0) {
    reader.textToNul();
    const colour = readFloats(reader, 7).slice(0, 4);
    const numbers = reader.section(texturesPerBrush * 4);
    const used = Math.min(texturesPerBrush, MOST_UV_SETS);
    brushes.push({ colour, textures: Array.from({ length: used }, () => textures[numbers.i32()]) });
  }
}

function readNode(reader: ByteReader, contents: Contents, parent: Transform, depth: number): void {
  if (depth > LIMITS.meshDepth) {
    reader.refuse(`Nodes nest more than ${LIMITS.meshDepth} deep, which is the limit`);
  }
  reader.textToNul();
  const transform = readTransform(reader, parent);
  for (const [tag, chunk] of chunksOf(reader)) {
    if (tag === "MESH") readNodeMesh(chunk, contents, transform);
    else if (tag === "NODE") readNode(chunk, contents, transform, depth + 1);
  }
}

/** The rotation is that of the stored quaternion's conjugate. */
function readTransform(reader: ByteReader, parent: Transform): Transform {
  const position = readVector(reader);
  const size = readVector(reader);
  const w = reader.f32();
  const [x, y, z] = readVector(reader).map((part) => -part);
  const axes: [Vec3, Vec3, Vec3] = [
    [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)],
    [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)],
    [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)],
  ];
  const inverseSize: Vec3 = [1 / size[0], 1 / size[1], 1 / size[2]];
  return {
    points: multiplyMatrices(parent.points, matrixFromAxes(...axes, position, size)),
    normals: multiplyMatrices(parent.normals, matrixFromAxes(...axes, [0, 0, 0], inverseSize)),
  };
}

function readNodeMesh(reader: ByteReader, contents: Contents, transform: Transform): void {
  const meshBrush = contents.brushes[reader.i32()] ?? PLAIN_BRUSH;
  let table: VertexTable | undefined;
  for (const [tag, chunk] of chunksOf(reader)) {
    if (tag === "VRTS") table = readVertexTable(chunk, transform);
    if (tag !== "TRIS") continue;
    const vertices = table ?? chunk.refuse("Triangles come before their vertices");
    const brush = contents.brushes[chunk.i32()] ?? meshBrush;
    addBuffer(chunk, contents.buffers, readTriangles(chunk, vertices, brush));
  }
}

function readVertexTable(reader: ByteReader, transform: Transform): VertexTable {
  const [flags, sets, perSet] = [reader.i32(), reader.i32(), reader.i32()];
  if (sets < 0 || sets > MOST_UV_SETS || perSet < 0 || perSet > MOST_FLOATS_PER_SET) {
    reader.refuse("Its vertices have more texture coordinates than the game reads");
  }
  let stride = 3;
  const field = (floats: number): number => floats === 0 ? -1 : (stride += floats) - floats;
  const normalAt = field(flags & HAS_NORMALS ? 3 : 0);
  const colourAt = field(flags & HAS_COLOURS ? 4 : 0);
  const uvsAt = Array.from({ length: sets }, () => field(perSet)).filter(() => perSet >= 2);
  const floats = new Float32Array(Math.floor(reader.remaining / (stride * 4)) * stride);
  for (let at = 0; at < floats.length; at++) floats[at] = reader.f32();
  const vectorAt = (at: number): Vec3 => [floats[at], floats[at + 1], floats[at + 2]];
  for (let at = 0; at < floats.length; at += stride) {
    floats.set(transformPoint(transform.points, vectorAt(at)), at);
    if (normalAt < 0) continue;
    floats.set(transformPoint(transform.normals, vectorAt(at + normalAt)), at + normalAt);
  }
  return { floats, stride, normalAt, colourAt, uvsAt };
}

/** The triangles of one brush, with a copy of just the vertices they use. */
function readTriangles(reader: ByteReader, table: VertexTable, brush: Brush): MeshBuffer {
  const indices = new Uint32Array(Math.floor(reader.remaining / 12) * 3);
  const used = new Map<number, number>();
  for (let at = 0; at < indices.length; at++) {
    const vertex = reader.i32();
    if (vertex < 0 || vertex * table.stride >= table.floats.length) {
      reader.refuse("A triangle names a vertex that is missing");
    }
    if (!used.has(vertex)) used.set(vertex, used.size);
    indices[at] = used.get(vertex)!;
  }
  const gather = (offset: number, factors: readonly number[]): Float32Array => {
    const values = new Float32Array(used.size * factors.length);
    for (const [vertex, copy] of used) {
      factors.forEach((factor, part) => {
        const value = offset < 0 ? 1 : table.floats[vertex * table.stride + offset + part];
        values[copy * factors.length + part] = value * factor;
      });
    }
    return values;
  };
  const uvsOf = (set: number): Float32Array | null =>
    brush.textures[set] && set < table.uvsAt.length
      ? gather(table.uvsAt[set], brush.textures[set].scale)
      : null;
  const positions = gather(0, [1, 1, 1]);
  const tint = (table.colourAt < 0 ? brush : PLAIN_BRUSH).colour.map((part) => part * 255);
  return {
    textureName: brush.textures[0]?.name ?? "",
    secondTextureName: brush.textures[1]?.name ?? "",
    positions,
    normals: table.normalAt < 0
      ? computeNormals(positions, indices)
      : normaliseAll(gather(table.normalAt, [1, 1, 1])),
    colours: new Uint8Array(new Uint8ClampedArray(gather(table.colourAt, tint))),
    uvs: uvsOf(0),
    secondUvs: uvsOf(1),
    indices,
  };
}
