import type { Vector } from "../vector.ts";

/** Floats in a box: the lowest x, y and z, then the highest. */
export const BOX_SIZE = 6;

const LEAF_SIZE = 8;
/** Deeper nodes are split in half by count, so that no input can make the tree a long chain. */
const MAX_SPATIAL_DEPTH = 48;
const MAX_DEPTH = MAX_SPATIAL_DEPTH + 32;
/** Stands in for a ray component of zero, whose inverse would make 0 × Infinity. */
const NEARLY_ZERO = 1e-30;
/** Lets a ray along a box's face enter it in spite of rounding. */
const RAY_MARGIN = 1e-6;

/** Takes the entries that a search finds. */
export interface Visitor {
  visit(entry: number): void;
}

export interface RayVisitor extends Visitor {
  /** Boxes further along the ray than this are passed over. `visit` may shorten it. */
  readonly distance: number;
}

/**
 * A bounding volume hierarchy over boxes. A node is split when a search first enters it, so
 * building costs one pass, and scenery far from the road is never sorted at all.
 */
export class BoxTree {
  readonly #boxes: Float32Array;
  readonly #entries: Uint32Array;
  readonly #nodeBoxes: Float32Array;
  readonly #starts: Uint32Array;
  readonly #ends: Uint32Array;
  readonly #depths: Uint8Array;
  /** The second child follows the first. 0 for a node that has not been split. */
  readonly #firstChildren: Uint32Array;
  readonly #stack = new Uint32Array(MAX_DEPTH + 2);
  #nodeCount = 0;

  /** Takes over `boxes`, and reorders it. Entries are numbered by their first place in it. */
  constructor(boxes: Float32Array) {
    const count = boxes.length / BOX_SIZE;
    const maxNodes = 2 * count + 1;
    this.#boxes = boxes;
    this.#entries = new Uint32Array(count);
    for (let entry = 0; entry < count; entry++) this.#entries[entry] = entry;
    this.#nodeBoxes = new Float32Array(maxNodes * BOX_SIZE);
    this.#starts = new Uint32Array(maxNodes);
    this.#ends = new Uint32Array(maxNodes);
    this.#depths = new Uint8Array(maxNodes);
    this.#firstChildren = new Uint32Array(maxNodes);
    this.#addNode(0, count, 0);
  }

  /** The lowest y of any box. */
  get bottom(): number {
    return this.#nodeBoxes[1];
  }

  /** Visits every entry whose box overlaps the one from `low` to `high`. */
  searchBox(low: Vector, high: Vector, visitor: Visitor): void {
    const stack = this.#stack;
    const nodeBoxes = this.#nodeBoxes;
    const boxes = this.#boxes;
    const { x: lowX, y: lowY, z: lowZ } = low;
    const { x: highX, y: highY, z: highZ } = high;
    const overlaps = (boxes: Float32Array, at: number): boolean =>
      boxes[at] <= highX && boxes[at + 3] >= lowX &&
      boxes[at + 2] <= highZ && boxes[at + 5] >= lowZ &&
      boxes[at + 1] <= highY && boxes[at + 4] >= lowY;
    stack[0] = 0;
    for (let size = 1; size > 0;) {
      const node = stack[--size];
      if (!overlaps(nodeBoxes, node * BOX_SIZE)) continue;
      const child = this.#firstChild(node);
      if (child > 0) {
        stack[size++] = child;
        stack[size++] = child + 1;
        continue;
      }
      for (let at = this.#starts[node], end = this.#ends[node]; at < end; at++) {
        if (overlaps(boxes, at * BOX_SIZE)) visitor.visit(this.#entries[at]);
      }
    }
  }

  /** Visits every entry whose box the ray may enter. */
  searchRay(origin: Vector, direction: Vector, visitor: RayVisitor): void {
    const stack = this.#stack;
    const boxes = this.#nodeBoxes;
    const perX = 1 / (direction.x || NEARLY_ZERO);
    const perY = 1 / (direction.y || NEARLY_ZERO);
    const perZ = 1 / (direction.z || NEARLY_ZERO);
    stack[0] = 0;
    for (let size = 1; size > 0;) {
      const node = stack[--size];
      const at = node * BOX_SIZE;
      const x0 = (boxes[at] - RAY_MARGIN - origin.x) * perX;
      const y0 = (boxes[at + 1] - RAY_MARGIN - origin.y) * perY;
      const z0 = (boxes[at + 2] - RAY_MARGIN - origin.z) * perZ;
      const x1 = (boxes[at + 3] + RAY_MARGIN - origin.x) * perX;
      const y1 = (boxes[at + 4] + RAY_MARGIN - origin.y) * perY;
      const z1 = (boxes[at + 5] + RAY_MARGIN - origin.z) * perZ;
      const enter = Math.max(Math.min(x0, x1), Math.min(y0, y1), Math.min(z0, z1), 0);
      const leave = Math.min(Math.max(x0, x1), Math.max(y0, y1), Math.max(z0, z1));
      if (!(enter <= leave && enter <= visitor.distance)) continue;
      const child = this.#firstChild(node);
      if (child > 0) {
        stack[size++] = child;
        stack[size++] = child + 1;
        continue;
      }
      for (let place = this.#starts[node]; place < this.#ends[node]; place++) {
        visitor.visit(this.#entries[place]);
      }
    }
  }

  /** 0 for a leaf. */
  #firstChild(node: number): number {
    const child = this.#firstChildren[node];
    return child > 0 || this.#ends[node] - this.#starts[node] <= LEAF_SIZE
      ? child
      : this.#split(node);
  }

  #split(node: number): number {
    const start = this.#starts[node];
    const end = this.#ends[node];
    const depth = this.#depths[node];
    let middle = depth < MAX_SPATIAL_DEPTH ? this.#partition(node) : start;
    if (middle === start || middle === end) middle = (start + end) >>> 1;
    this.#firstChildren[node] = this.#addNode(start, middle, depth + 1);
    this.#addNode(middle, end, depth + 1);
    return this.#firstChildren[node];
  }

  /**
   * Sorts a node's entries into two runs along its longest axis, and returns where the second
   * starts. Entries that span most of the node are set apart first: left among small ones, a
   * rescue plane would stretch every box on its way down the tree.
   */
  #partition(node: number): number {
    const boxes = this.#boxes;
    const start = this.#starts[node];
    const end = this.#ends[node];
    const axis = longestAxis(this.#nodeBoxes, node * BOX_SIZE);
    const low = this.#nodeBoxes[node * BOX_SIZE + axis];
    const high = this.#nodeBoxes[node * BOX_SIZE + axis + 3];
    let middle = start;
    for (let at = start; at < end; at++) {
      const size = boxes[at * BOX_SIZE + axis + 3] - boxes[at * BOX_SIZE + axis];
      if (2 * size > high - low) this.#swap(at, middle++);
    }
    if (middle > start && end - middle > LEAF_SIZE) return middle;
    middle = start;
    for (let at = start; at < end; at++) {
      const twiceCentre = boxes[at * BOX_SIZE + axis] + boxes[at * BOX_SIZE + axis + 3];
      if (twiceCentre < low + high) this.#swap(at, middle++);
    }
    return middle;
  }

  #swap(first: number, second: number): void {
    if (first === second) return;
    const boxes = this.#boxes;
    for (let part = 0; part < BOX_SIZE; part++) {
      const value = boxes[first * BOX_SIZE + part];
      boxes[first * BOX_SIZE + part] = boxes[second * BOX_SIZE + part];
      boxes[second * BOX_SIZE + part] = value;
    }
    const entry = this.#entries[first];
    this.#entries[first] = this.#entries[second];
    this.#entries[second] = entry;
  }

  #addNode(start: number, end: number, depth: number): number {
    const node = this.#nodeCount++;
    const boxes = this.#boxes;
    this.#starts[node] = start;
    this.#ends[node] = end;
    this.#depths[node] = depth;
    for (let axis = 0; axis < 3; axis++) {
      let low = Infinity;
      let high = -Infinity;
      for (let at = start * BOX_SIZE + axis; at < end * BOX_SIZE; at += BOX_SIZE) {
        if (boxes[at] < low) low = boxes[at];
        if (boxes[at + 3] > high) high = boxes[at + 3];
      }
      this.#nodeBoxes[node * BOX_SIZE + axis] = low;
      this.#nodeBoxes[node * BOX_SIZE + axis + 3] = high;
    }
    return node;
  }
}

function longestAxis(boxes: Float32Array, at: number): number {
  const x = boxes[at + 3] - boxes[at];
  const y = boxes[at + 4] - boxes[at + 1];
  const z = boxes[at + 5] - boxes[at + 2];
  return x >= y && x >= z ? 0 : y > z ? 1 : 2;
}
