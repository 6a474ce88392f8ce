// Where a kart can stand, sampled on a lattice as it is asked for. Bridges give a column of the
// lattice several cells, so every question comes with the height that it is asked from.
import { clamp, length2 } from "../../lib/maths.ts";
import { NearbyTriangles } from "../motion/nearby-triangles.ts";
import { type CollisionMesh, Ray } from "../track/collision.ts";
import type { Course } from "../track/course.ts";
import { gapToTriangle, TRIANGLE_SIZE } from "../track/triangle.ts";
import { Vector, ZERO } from "../vector.ts";

/** Distances from a kart's middle to a wall: what it needs, and the most that is measured. */
export const CLEARANCE = { least: 0.7, measured: 1.8 };
/** The longest move for `stepTo`: no wall fits between two such points unseen. */
export const STRIDE = 0.67;
/** Searches step by whole metres, and look at half metres only near walls and edges. */
const FINE = 2;
const PROBE = { above: 0.9, below: 1.4 };
const SAME_LEVEL = 0.6;
/** Wheels lose their grip at 0.85. */
const MIN_LEVELNESS = 0.87;
const STEP = { up: 0.24, down: 0.9 };
/** The part of a kart that walls stop, as heights above the ground. The mod stops at a 27 cm kerb. */
const CHASSIS = { bottom: 0.23, middle: 0.55, top: 1.1 };
/** Costs for each metre driven, as metres at racing speed. */
const RISK = { nearWall: 3, nearEdge: 0.5, slippery: 6 };
/** Keys stay small integers, which maps are quickest with. Columns 16 km apart share one. */
const KEY = { bits: 15, mask: 0x7fff };

/** East, north, west, south, and then the diagonal that follows each. */
export const COMPASS = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];
/** The place in `COMPASS` of each step, in a square of three by three. */
const DIRECTION_OF = Int8Array.from(
  { length: 9 },
  (_, at) => COMPASS.findIndex(([east, north]) => 3 * east + north + 4 === at),
);

export class Cell extends Vector {
  readonly normal = new Vector(0, 1, 0);
  /** The share of top speed that the ground allows. 0 where a kart cannot be. */
  pace = ZERO;
  boost = false;
  clearance = ZERO;
  /** Level enough as a face, but the game smooths it into a steep one, so a slow kart slides off. */
  slippery = false;
  /** By `COMPASS`, null where a kart cannot go. Read it through `Ground.linksOf`. */
  links: (Cell | null)[] | null = null;
  /** Read it through `Ground.riskAt`. */
  risk = -1;
  /** Read it through `Ground.evenCellBy`. */
  even: Cell | null | undefined = undefined;

  /** A whole-metre cell that is known to have room all round. */
  get isOpen(): boolean {
    return this.risk === 0 && this.links !== null;
  }

  heightAt(x: number, z: number): number {
    const { normal } = this;
    return this.y - (normal.x * (x - this.x) + normal.z * (z - this.z)) / normal.y;
  }
}

export class Ground {
  readonly course: Course;
  /** Calls of `stepTo` so far: a measure of search work that needs no clock. */
  steps = 0;
  readonly #columns = new Map<number, Cell[]>();
  readonly #ray = new Ray();
  readonly #nearby: NearbyTriangles;
  readonly #chassis = new Vector();
  readonly #gap = new Vector();

  constructor(course: Course) {
    this.course = course;
    this.#nearby = new NearbyTriangles(course.collision, course.kartLayers);
  }

  /** The whole-metre cell nearest to a point on the ground, if a kart can stand on it. */
  cellAt(x: number, y: number, z: number): Cell | null {
    return this.#cell(Math.round(x), y, Math.round(z));
  }

  /** As `cellAt`, to the half metre. */
  fineCellAt(x: number, y: number, z: number): Cell | null {
    return this.#cell(Math.round(x * FINE) / FINE, y, Math.round(z * FINE) / FINE);
  }

  /** The one that stands for a whole-metre cell on a lattice of two metres. */
  evenCellBy(cell: Cell): Cell | null {
    if (cell.even === undefined) cell.even = this.#cell(cell.x & ~1, cell.y, cell.z & ~1);
    return cell.even;
  }

  /** What a kart on `from` finds a short way on, or null if it cannot drive there. */
  stepTo(from: Cell, x: number, z: number): Cell | null {
    this.steps++;
    const linked = from.isOpen && linkTowards(from, x, z);
    if (linked && linked.isOpen) return linked;
    const y = from.heightAt(x, z);
    const coarse = this.cellAt(x, y, z);
    const open = coarse !== null && this.riskAt(coarse) === 0;
    const cell = open ? coarse : this.fineCellAt(x, y, z);
    return cell && cell.clearance >= CLEARANCE.least && canStep(from, cell) ? cell : null;
  }

  linksOf(cell: Cell): readonly (Cell | null)[] {
    if (cell.links) return cell.links;
    const links: (Cell | null)[] = cell.links = [];
    COMPASS.forEach(([east, north], at) => {
      const cutsCorner = at >= 4 && !(links[at - 4] && links[(at - 3) % 4]);
      const [x, z] = [cell.x + east, cell.z + north];
      const next = cutsCorner ? null : this.#cell(x, cell.heightAt(x, z), z);
      // Of two cells with a thin wall between them, one is within half a metre of it.
      links.push(next && next.clearance > 0.5 && canStep(cell, next) ? next : null);
    });
    return links;
  }

  /** The cost of each metre here, for the chance of hitting a wall or leaving the ground. */
  riskAt(cell: Cell): number {
    if (cell.risk >= 0) return cell.risk;
    const squeeze = (CLEARANCE.measured - cell.clearance) / (CLEARANCE.measured - CLEARANCE.least);
    const whole = this.cellAt(cell.x, cell.y, cell.z);
    const nearEdge = !whole || this.linksOf(whole).includes(null);
    return cell.risk = RISK.nearWall * clamp(squeeze, 0, 1) + (nearEdge ? RISK.nearEdge : 0) +
      (cell.slippery ? RISK.slippery : 0);
  }

  #cell(x: number, y: number, z: number): Cell | null {
    const key = (x * FINE & KEY.mask) << KEY.bits | z * FINE & KEY.mask;
    let column = this.#columns.get(key);
    if (!column) this.#columns.set(key, column = []);
    let cell: Cell | undefined;
    for (const known of column) {
      if (known.x === x && known.z === z && Math.abs(known.y - y) < SAME_LEVEL) cell = known;
    }
    cell ??= this.#probe(new Cell(x, y, z), column);
    return cell.pace > 0 ? cell : null;
  }

  #probe(cell: Cell, column: Cell[]): Cell {
    const { collision, kartLayers } = this.course;
    const ray = this.#ray;
    ray.origin.set(cell.x, cell.y + PROBE.above, cell.z);
    if (collision.cast(ray, PROBE.above + PROBE.below, kartLayers)) {
      cell.y = ray.origin.y - ray.distance;
      const known = column.find((other) => other.distanceTo(cell) < 0.01);
      if (known) return known;
      this.#survey(cell, ray);
    }
    column.push(cell);
    return cell;
  }

  #survey(cell: Cell, ray: Ray): void {
    const { triangle, normal } = ray;
    const { collision, smoothNormals } = this.course;
    const { surface, instance } = collision.partOf(triangle);
    if (surface.reset || instance.collision?.effect !== "none" || normal.y < MIN_LEVELNESS) return;
    cell.normal.copy(normal);
    cell.slippery = smoothNormals !== null && smoothNormals.levelness(ray) < MIN_LEVELNESS;
    cell.boost = surface.zipper !== null;
    cell.pace = cell.boost ? 1 : Math.min(surface.maxSpeed, 1);
    cell.clearance = this.#clearanceOf(cell);
  }

  #clearanceOf(cell: Cell): number {
    const nearby = this.#nearby;
    const { corners, planes } = nearby.mesh;
    const chassis = this.#chassis.copy(cell).addScaled(cell.normal, CHASSIS.middle);
    nearby.gather(chassis, CLEARANCE.measured);
    let nearest = CLEARANCE.measured;
    for (let index = 0; index < nearby.count; index++) {
      const triangle = nearby.triangles[index];
      const at = triangle * TRIANGLE_SIZE;
      const level = Math.abs(planes[4 * triangle + 1]) >= MIN_LEVELNESS;
      if (level && isBelow(corners, at, chassis.y)) continue;
      if (nearby.mesh.distanceToPlane(triangle, chassis) >= nearest) continue;
      const distance = gapToTriangle(corners, at, chassis, this.#gap);
      const height = CHASSIS.middle - this.#gap.dot(cell.normal);
      if (distance >= nearest || height < CHASSIS.bottom || height > CHASSIS.top) continue;
      // Level ground at this height a little way off is a slope, which the wheels climb.
      if (!level || distance < CLEARANCE.least) nearest = length2(this.#gap.x, this.#gap.z);
    }
    return nearest;
  }
}

/** The cell itself or its neighbour, whichever is nearest to a point at most a metre away. */
function linkTowards(cell: Cell, x: number, z: number): Cell | null {
  const east = Math.round(x) - cell.x;
  const north = Math.round(z) - cell.z;
  if (east === 0 && north === 0) return cell;
  if (Math.abs(east) > 1 || Math.abs(north) > 1) return null;
  return cell.links![DIRECTION_OF[3 * east + north + 4]];
}

function isBelow(corners: Float32Array, at: number, y: number): boolean {
  return corners[at + 1] < y && corners[at + 4] < y && corners[at + 7] < y;
}

/** A change of slope is no step: only what neither cell's own slope accounts for is. */
function canStep(from: Cell, to: Cell): boolean {
  const overFrom = to.y - from.heightAt(to.x, to.z);
  const underTo = to.heightAt(from.x, from.z) - from.y;
  return Math.min(overFrom, underTo) < STEP.up && Math.max(overFrom, underTo) > -STEP.down;
}

const grounds = new WeakMap<Course | CollisionMesh, Ground>();

/** Both directions share one, unless something solid is there in only one of them. */
export function groundOf(course: Course): Ground {
  if (!grounds.has(course)) {
    const differs = course.track.instances.some(({ collision, onlyIn }) => collision && onlyIn);
    const key = differs ? course : course.collision;
    const ground = grounds.get(key) ?? new Ground(course);
    grounds.set(key, ground).set(course, ground);
  }
  return grounds.get(course)!;
}
