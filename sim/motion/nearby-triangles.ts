import { type CollisionMesh, GUESTS } from "../track/collision.ts";
import { TRIANGLE_SIZE } from "../track/triangle.ts";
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

const low = new Vector();
const high = new Vector();

/** The triangles that can be touched from within one cube. */
class Block {
  declare readonly x: number;
  declare readonly y: number;
  declare readonly z: number;
  declare readonly layers: number;
  declare readonly margin: number;
  /** For each triangle, its number and the two packed corners of its box. */
  readonly entries: number[] = [];

  constructor(
    mesh: CollisionMesh,
    layers: number,
    margin: number,
    x: number,
    y: number,
    z: number,
  ) {
    this.x = x;
    this.y = y;
    this.z = z;
    this.layers = layers;
    this.margin = margin;
    low.set(x * CUBE - margin, y * CUBE - margin, z * CUBE - margin);
    high.set((x + 1) * CUBE + margin, (y + 1) * CUBE + margin, (z + 1) * CUBE + margin);
    mesh.tree.searchBox(low, high, { visit: (triangle) => this.#add(mesh, triangle) });
  }

  /** The point `shift` along every axis from the one given. */
  pack(point: Vector, shift: number): number {
    const { margin } = this;
    const scale = LAST_MARK / (CUBE + 2 * margin);
    return markOf((point.x + shift + margin - this.x * CUBE) * scale) |
      markOf((point.y + shift + margin - this.y * CUBE) * scale) << 10 |
      markOf((point.z + shift + margin - this.z * CUBE) * scale) << 20;
  }

  #add(mesh: CollisionMesh, triangle: number): void {
    if ((mesh.layers[triangle] & this.layers) !== this.layers) return;
    mesh.findPlane(triangle);
    const { corners } = mesh;
    const at = triangle * TRIANGLE_SIZE;
    const ax = corners[at], ay = corners[at + 1], az = corners[at + 2];
    const bx = corners[at + 3], by = corners[at + 4], bz = corners[at + 5];
    const cx = corners[at + 6], cy = corners[at + 7], cz = corners[at + 8];
    low.set(Math.min(ax, bx, cx), Math.min(ay, by, cy), Math.min(az, bz, cz));
    high.set(Math.max(ax, bx, cx), Math.max(ay, by, cy), Math.max(az, bz, cz));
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
    const x = Math.floor(centre.x / CUBE) | 0;
    const y = Math.floor(centre.y / CUBE) | 0;
    const z = Math.floor(centre.z / CUBE) | 0;
    const steps = Math.ceil(reach / MARGIN_STEP) | 0;
    let block = this.#block;
    if (block === null || !this.#fits(block, x, y, z, steps)) block = this.#enter(x, y, z, steps);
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

  #fits(block: Block, x: number, y: number, z: number, steps: number): boolean {
    return block.x === x && block.y === y && block.z === z && block.layers === this.layers &&
      block.margin === steps * MARGIN_STEP;
  }

  #enter(x: number, y: number, z: number, steps: number): Block {
    const { mesh, layers } = this;
    // A small integer, which maps are quickest with. Of two blocks that share one, the later stays.
    const key = (((x * 1021 + z) * 67 + y) * 5 + steps ^ layers << 24) & 0x3fffffff;
    let block = this.#blocks.get(key);
    if (!block || !this.#fits(block, x, y, z, steps)) {
      if (this.#blocks.size === MOST_BLOCKS) this.#blocks.clear();
      this.#blocks.set(key, block = new Block(mesh, layers, steps * MARGIN_STEP, x, y, z));
    }
    const room = block.entries.length / 3 + GUESTS;
    if (room > this.triangles.length) this.triangles = new Uint32Array(2 * room);
    return this.#block = block;
  }
}
