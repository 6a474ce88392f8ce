import { BOX_SIZE, type Visitor } from "../track/box-tree.ts";
import { type CollisionMesh, GUESTS } from "../track/collision.ts";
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
  /** The first `count` are the result of the last `gather`. There is room to add guests. */
  triangles = new Uint32Array(FIRST_CAPACITY + GUESTS);
  count = 0;

  #candidates = new Uint32Array(FIRST_CAPACITY);
  #boxes = new Float32Array(FIRST_CAPACITY * BOX_SIZE);
  #candidateCount = 0;
  readonly #searchedLow = new Vector(Infinity, Infinity, Infinity);
  readonly #searchedHigh = new Vector();

  constructor(readonly mesh: CollisionMesh, public layers: number) {}

  /** Finds the triangles whose boxes are within `reach` of `centre` along every axis. */
  gather(centre: Vector, reach: number, velocity: Vector): void {
    const lowX = centre.x - reach, lowY = centre.y - reach, lowZ = centre.z - reach;
    const highX = centre.x + reach, highY = centre.y + reach, highZ = centre.z + reach;
    const low = this.#searchedLow;
    const high = this.#searchedHigh;
    const isCovered = low.x <= lowX && low.y <= lowY && low.z <= lowZ &&
      highX <= high.x && highY <= high.y && highZ <= high.z;
    if (!isCovered) this.#search(centre, reach, velocity);
    const { triangles } = this;
    const candidates = this.#candidates;
    const boxes = this.#boxes;
    let count = 0;
    for (let index = 0, at = 0, end = this.#candidateCount; index < end; index++, at += 6) {
      if (boxes[at] > highX || boxes[at + 3] < lowX) continue;
      if (boxes[at + 2] > highZ || boxes[at + 5] < lowZ) continue;
      if (boxes[at + 1] <= highY && boxes[at + 4] >= lowY) triangles[count++] = candidates[index];
    }
    this.count = count;
  }

  visit(triangle: number): void {
    if ((this.mesh.layers[triangle] & this.layers) !== this.layers) return;
    if (this.#candidateCount === this.#candidates.length) this.#grow();
    const at = this.#candidateCount++;
    this.#candidates[at] = triangle;
    this.mesh.findPlane(triangle);
    writeBox(this.mesh.corners, triangle * TRIANGLE_SIZE, this.#boxes, at * BOX_SIZE);
  }

  #search(centre: Vector, reach: number, velocity: Vector): void {
    const seconds = TRAVEL / Math.max(velocity.length(), TRAVEL);
    const x = velocity.x * seconds, y = velocity.y * seconds, z = velocity.z * seconds;
    this.#searchedLow.set(
      centre.x - reach + Math.min(x, 0) - WANDER,
      centre.y - reach + Math.min(y, 0) - WANDER,
      centre.z - reach + Math.min(z, 0) - WANDER,
    );
    this.#searchedHigh.set(
      centre.x + reach + Math.max(x, 0) + WANDER,
      centre.y + reach + Math.max(y, 0) + WANDER,
      centre.z + reach + Math.max(z, 0) + WANDER,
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
    this.triangles = new Uint32Array(capacity + GUESTS);
  }
}
