import { BOX_SIZE } from "../track/box-tree.ts";
import { type CollisionMesh, GUESTS } from "../track/collision.ts";
import { TRIANGLE_SIZE, writeBox } from "../track/triangle.ts";
import { Vector } from "../vector.ts";

/** Space is cut into cubes of this size, in metres. */
const CUBE = 4;
/** A block is a cube with a margin, which is a multiple of this. */
const MARGIN_STEP = 1.8;
/** All are forgotten beyond this many, so that a kart that roams does not fill the memory. */
const MOST_BLOCKS = 50_000;
/** A point in a block is packed as three numbers of nine bits, each with a spare bit above it. */
const LAST_MARK = 511;
const SPARE_BITS = 1 << 9 | 1 << 19 | 1 << 29;

const box = new Float32Array(BOX_SIZE);
const low = new Vector();
const high = new Vector();

/** The triangles that can be touched from within one cube. */
class Block {
  /** The cube's lowest corner. */
  readonly corner = new Vector();
  declare readonly layers: number;
  declare readonly margin: number;
  /** Marks for each metre. */
  declare readonly scale: number;
  /** For each triangle, its number and the two packed corners of its box. */
  readonly entries: number[] = [];

  constructor(mesh: CollisionMesh, layers: number, margin: number, corner: Vector) {
    const { x, y, z } = this.corner.copy(corner);
    this.layers = layers;
    this.margin = margin;
    this.scale = LAST_MARK / (CUBE + 2 * margin);
    low.set(x - margin, y - margin, z - margin);
    high.set(x + CUBE + margin, y + CUBE + margin, z + CUBE + margin);
    mesh.tree.searchBox(low, high, { visit: (triangle) => this.#add(mesh, triangle) });
  }

  serves(point: Vector, reach: number, layers: number): boolean {
    const { corner } = this;
    const x = point.x - corner.x, y = point.y - corner.y, z = point.z - corner.z;
    return x >= 0 && x < CUBE && y >= 0 && y < CUBE && z >= 0 && z < CUBE &&
      reach <= this.margin && layers === this.layers;
  }

  /** The point `shift` along every axis from the one given. */
  pack(point: Vector, shift: number): number {
    const { corner, scale } = this;
    const lead = shift + this.margin;
    return markOf((point.x + lead - corner.x) * scale) |
      markOf((point.y + lead - corner.y) * scale) << 10 |
      markOf((point.z + lead - corner.z) * scale) << 20;
  }

  #add(mesh: CollisionMesh, triangle: number): void {
    if ((mesh.layers[triangle] & this.layers) !== this.layers) return;
    mesh.findPlane(triangle);
    writeBox(mesh.corners, triangle * TRIANGLE_SIZE, box, 0);
    low.set(box[0], box[1], box[2]);
    high.set(box[3], box[4], box[5]);
    this.entries.push(triangle, this.pack(low, 0), this.pack(high, 0) | SPARE_BITS);
  }
}

function markOf(value: number): number {
  return value > LAST_MARK ? LAST_MARK : value > 0 ? value | 0 : 0;
}

const blocksByMesh = new WeakMap<CollisionMesh, Map<number, Block>>();

/**
 * The few triangles that something moving can touch now. The track is searched once for each block,
 * which then serves every kart on every lap.
 */
export class NearbyTriangles {
  declare readonly mesh: CollisionMesh;
  declare layers: number;
  /** The first `count` are the result of the last `gather`. There is room to add guests. */
  triangles = new Uint32Array(2 * GUESTS);
  count = 0;

  readonly #blocks: Map<number, Block>;
  #block: Block | null = null;

  constructor(mesh: CollisionMesh, layers: number) {
    this.mesh = mesh;
    this.layers = layers;
    if (!blocksByMesh.has(mesh)) blocksByMesh.set(mesh, new Map());
    this.#blocks = blocksByMesh.get(mesh)!;
  }

  /** Finds the triangles whose boxes are within `reach` of `centre` along every axis, or nearly. */
  gather(centre: Vector, reach: number): void {
    let block = this.#block;
    if (block === null || !block.serves(centre, reach, this.layers)) {
      block = this.#enter(centre, reach);
    }
    const { entries } = block;
    const { triangles } = this;
    const from = block.pack(centre, -reach);
    const to = block.pack(centre, reach) | SPARE_BITS;
    let count = 0;
    for (let at = 0; at < entries.length; at += 3) {
      // One subtraction compares three axes: where a number is too small, it borrows its spare bit.
      const overlaps = to - entries[at + 1] & entries[at + 2] - from & SPARE_BITS;
      if (overlaps === SPARE_BITS) triangles[count++] = entries[at];
    }
    this.count = count;
  }

  #enter(point: Vector, reach: number): Block {
    const { mesh, layers } = this;
    const x = Math.floor(point.x / CUBE),
      y = Math.floor(point.y / CUBE),
      z = Math.floor(point.z / CUBE);
    const steps = Math.ceil(reach / MARGIN_STEP);
    // A small integer, which maps are quickest with. Of two blocks that share one, the later stays.
    const key = (((x * 1021 + z) * 67 + y) * 5 + steps ^ layers << 24) & 0x3fffffff;
    let block = this.#blocks.get(key);
    if (!block?.serves(point, reach, layers)) {
      if (this.#blocks.size === MOST_BLOCKS) this.#blocks.clear();
      block = new Block(mesh, layers, steps * MARGIN_STEP, low.set(x, y, z).scale(CUBE));
      this.#blocks.set(key, block);
    }
    const room = block.entries.length / 3 + GUESTS;
    if (room > this.triangles.length) this.triangles = new Uint32Array(2 * room);
    return this.#block = block;
  }
}
