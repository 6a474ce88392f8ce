import { BOX_SIZE, overlaps, type Visitor } from "../track/box-tree.ts";
import type { CollisionMesh } from "../track/collision.ts";
import { TRIANGLE_SIZE, writeBox } from "../track/triangle.ts";
import { Vector } from "../vector.ts";

/** One search of the track serves for this much travel. */
const TRAVEL = 5;
/** And for this much wandering off the straight line. */
const WANDER = 0.7;
const FIRST_CAPACITY = 256;

/**
 * The few triangles that something moving can touch now. It searches the track once for the next
 * few metres of its way, and picks from that short list in between.
 */
export class NearbyTriangles implements Visitor {
  /** The first `count` are the result of the last `gather`. */
  triangles = new Uint32Array(FIRST_CAPACITY);
  count = 0;

  #candidates = new Uint32Array(FIRST_CAPACITY);
  #boxes = new Float32Array(FIRST_CAPACITY * BOX_SIZE);
  #candidateCount = 0;
  readonly #searchedLow = new Vector(Infinity, Infinity, Infinity);
  readonly #searchedHigh = new Vector();
  readonly #low = new Vector();
  readonly #high = new Vector();

  constructor(readonly mesh: CollisionMesh, readonly layers: number) {}

  /** Finds the triangles whose boxes are within `reach` of `centre` along every axis. */
  gather(centre: Vector, reach: number, velocity: Vector): void {
    const low = this.#low.set(centre.x - reach, centre.y - reach, centre.z - reach);
    const high = this.#high.set(centre.x + reach, centre.y + reach, centre.z + reach);
    if (!isOrdered(this.#searchedLow, low) || !isOrdered(high, this.#searchedHigh)) {
      this.#search(velocity);
    }
    const boxes = this.#boxes;
    let count = 0;
    for (let at = 0; at < this.#candidateCount; at++) {
      if (overlaps(boxes, at * BOX_SIZE, low, high)) this.triangles[count++] = this.#candidates[at];
    }
    this.count = count;
  }

  visit(triangle: number): void {
    if ((this.mesh.layers[triangle] & this.layers) !== this.layers) return;
    if (this.#candidateCount === this.#candidates.length) this.#grow();
    const at = this.#candidateCount++;
    this.#candidates[at] = triangle;
    writeBox(this.mesh.corners, triangle * TRIANGLE_SIZE, this.#boxes, at * BOX_SIZE);
  }

  #search(velocity: Vector): void {
    const seconds = TRAVEL / Math.max(velocity.length(), TRAVEL);
    const x = velocity.x * seconds, y = velocity.y * seconds, z = velocity.z * seconds;
    this.#searchedLow.set(
      this.#low.x + Math.min(x, 0) - WANDER,
      this.#low.y + Math.min(y, 0) - WANDER,
      this.#low.z + Math.min(z, 0) - WANDER,
    );
    this.#searchedHigh.set(
      this.#high.x + Math.max(x, 0) + WANDER,
      this.#high.y + Math.max(y, 0) + WANDER,
      this.#high.z + Math.max(z, 0) + WANDER,
    );
    this.#candidateCount = 0;
    this.mesh.tree.searchBox(this.#searchedLow, this.#searchedHigh, this);
  }

  #grow(): void {
    const capacity = 2 * this.#candidates.length;
    const candidates = new Uint32Array(capacity);
    const boxes = new Float32Array(capacity * BOX_SIZE);
    candidates.set(this.#candidates);
    boxes.set(this.#boxes);
    this.#candidates = candidates;
    this.#boxes = boxes;
    this.triangles = new Uint32Array(capacity);
  }
}

function isOrdered(low: Vector, high: Vector): boolean {
  return low.x <= high.x && low.y <= high.y && low.z <= high.z;
}
