import { PLAIN_SETTINGS } from "../../formats/track/materials.ts";
import { canMove } from "../../formats/track/objects.ts";
import type { Instance, Material, Surface } from "../../formats/track/track.ts";
import { LIMITS } from "../../lib/limits.ts";
import { sumOf } from "../../lib/maths.ts";
import type { Matrix } from "../../lib/matrix.ts";
import { InputError } from "../../lib/problem.ts";
import { Vector } from "../vector.ts";
import { BOX_SIZE, BoxTree, type RayVisitor } from "./box-tree.ts";
import { fittedShape, type Triangles } from "./fitted-shapes.ts";
import type { Frame } from "./frame.ts";
import { rayDistance, TRIANGLE_SIZE, triangleNormal, writeBox } from "./triangle.ts";

/** Bits that say what a triangle takes part in. A query finds those that have all of its bits. */
export const LAYER = {
  karts: 1,
  items: 2,
  visible: 4,
  forward: 8,
  reverse: 16,
  still: 32,
} as const;

/** The most triangles of moving objects that one kart can touch at once. */
export const GUESTS = 128;

/** Triangles of one instance that share a material. */
export interface CollisionPart {
  instance: Instance;
  /** Null on a fitted shape. */
  material: Material | null;
  surface: Surface;
}

interface SolidPart extends CollisionPart, Triangles {
  normals?: Float32Array;
}

/** A ray to cast, and afterwards what it hit. Reuse one, and casting allocates nothing. */
export class Ray {
  readonly origin = new Vector();
  /** Of unit length. */
  readonly direction = new Vector(0, -1, 0);
  /** Of the triangle that was hit, on the side that the ray came from. */
  readonly normal = new Vector(0, 1, 0);
  distance = Infinity;
  /** -1 if nothing was hit. */
  triangle = -1;
}

const face = new Vector();

/**
 * Every fixed solid triangle of a track, in world coordinates, for both directions. Ground that
 * moves has a stand-in where the scene places it, which lacks `LAYER.still`.
 */
export class CollisionMesh {
  /** `TRIANGLE_SIZE` floats for each triangle. */
  declare readonly corners: Float32Array;
  /** The `LAYER` bits of each triangle. */
  declare readonly layers: Uint8Array;
  /** For each triangle given to `findPlane`, its unit normal and its offset along that. */
  declare readonly planes: Float64Array;
  declare readonly tree: BoxTree;
  /** Triangles from this one on are guests, which no search finds. See `host`. */
  declare readonly firstGuest: number;
  readonly #guests: { mesh: CollisionMesh; triangle: number; velocity: Vector }[] = [];
  readonly #parts: SolidPart[];
  readonly #partNumbers: Uint32Array;
  readonly #firstTriangles: number[] = [];
  readonly #nearestHit: NearestHit;

  /** Throws an `InputError` past the limit on solid triangles. */
  constructor(instances: readonly Instance[], sceneFile: string) {
    this.#parts = instances.flatMap(solidParts);
    const count = sumOf(this.#parts, triangleCount);
    if (count > LIMITS.solidTriangles) {
      const message =
        `The track has ${count} solid triangles. The limit is ${LIMITS.solidTriangles}.`;
      throw new InputError({ file: sceneFile, message });
    }
    const room = count + (instances.some(({ animation }) => animation) ? GUESTS : 0);
    this.firstGuest = count;
    this.corners = new Float32Array(room * TRIANGLE_SIZE);
    this.layers = new Uint8Array(count);
    this.planes = new Float64Array(room * 4);
    this.#partNumbers = new Uint32Array(count);
    let first = 0;
    this.#parts.forEach((part, number) => {
      const end = first + triangleCount(part);
      placeCorners(part, part.instance.matrix, this.corners, first * TRIANGLE_SIZE);
      this.layers.fill(layersOf(part.instance), first, end);
      this.#partNumbers.fill(number, first, end);
      this.#firstTriangles.push(first);
      first = end;
    });
    this.tree = new BoxTree(boxesOf(this.corners.subarray(0, count * TRIANGLE_SIZE)));
    this.#nearestHit = new NearestHit(this.corners, this.layers);
  }

  partOf(triangle: number): CollisionPart {
    if (triangle < this.firstGuest) return this.#parts[this.#partNumbers[triangle]];
    const guest = this.#guests[triangle - this.firstGuest];
    return guest.mesh.partOf(guest.triangle);
  }

  /**
   * Copies a triangle of a moving object's `mesh` into one of the `GUESTS` slots, and returns its
   * number here. Wheels and walls then treat it as any other, until the next kart takes the slot.
   */
  host(slot: number, mesh: CollisionMesh, triangle: number, at: Frame, velocity: Vector): number {
    const guest = this.firstGuest + slot;
    for (let corner = 0; corner < TRIANGLE_SIZE; corner += 3) {
      const from = triangle * TRIANGLE_SIZE + corner, to = guest * TRIANGLE_SIZE + corner;
      at.toWorld(face.set(mesh.corners[from], mesh.corners[from + 1], mesh.corners[from + 2]));
      this.corners[to] = face.x;
      this.corners[to + 1] = face.y;
      this.corners[to + 2] = face.z;
    }
    this.planes[4 * guest + 3] = 0;
    this.findPlane(guest);
    this.#guests[slot] = { mesh, triangle, velocity: new Vector().copy(velocity) };
    return guest;
  }

  /** Null unless it is a guest. */
  velocityOf(triangle: number): Vector | null {
    return triangle < this.firstGuest ? null : this.#guests[triangle - this.firstGuest].velocity;
  }

  /** Most triangles are never near a kart, so a plane is worked out when it is first needed. */
  findPlane(triangle: number): void {
    const { planes, corners } = this;
    const to = 4 * triangle;
    if (planes[to + 3] !== 0) return;
    const at = triangle * TRIANGLE_SIZE;
    const { x, y, z } = triangleNormal(corners, at, face);
    planes[to] = x;
    planes[to + 1] = y;
    planes[to + 2] = z;
    planes[to + 3] = x * corners[at] + y * corners[at + 1] + z * corners[at + 2];
  }

  /** For a triangle that a search has found. */
  normalOf(triangle: number, normal: Vector): Vector {
    const { planes } = this;
    return normal.set(planes[4 * triangle], planes[4 * triangle + 1], planes[4 * triangle + 2]);
  }

  /** For a triangle that a search has found. */
  distanceToPlane(triangle: number, { x, y, z }: Vector): number {
    const { planes } = this;
    const at = 4 * triangle;
    return Math.abs(planes[at] * x + planes[at + 1] * y + planes[at + 2] * z - planes[at + 3]);
  }

  /** As its model has it: the game does not turn it with the object. Zero on a fitted shape. */
  vertexNormal(triangle: number, corner: number, normal: Vector): Vector {
    const number = this.#partNumbers[triangle];
    const { normals, indices } = this.#parts[number];
    const at = 3 * indices[3 * (triangle - this.#firstTriangles[number]) + corner];
    return normals
      ? normal.set(normals[at], normals[at + 1], normals[at + 2])
      : normal.set(0, 0, 0);
  }

  /** Finds the nearest triangle within `reach` that has all of `layers`, from either side. */
  cast(ray: Ray, reach: number, layers: number): boolean {
    const search = this.#nearestHit;
    search.ray = ray;
    search.wanted = layers;
    search.distance = reach;
    ray.triangle = -1;
    this.tree.searchRay(ray.origin, ray.direction, search);
    ray.distance = search.distance;
    if (ray.triangle < 0) return false;
    this.findPlane(ray.triangle);
    triangleNormal(this.corners, ray.triangle * TRIANGLE_SIZE, ray.normal);
    if (ray.normal.dot(ray.direction) > 0) ray.normal.scale(-1);
    return true;
  }
}

class NearestHit implements RayVisitor {
  readonly corners: Float32Array;
  readonly layers: Uint8Array;
  ray = new Ray();
  wanted = 0;
  distance = Infinity;

  constructor(corners: Float32Array, layers: Uint8Array) {
    this.corners = corners;
    this.layers = layers;
  }

  visit(triangle: number): void {
    if ((this.layers[triangle] & this.wanted) !== this.wanted) return;
    const { ray } = this;
    const distance = rayDistance(this.corners, triangle * TRIANGLE_SIZE, ray.origin, ray.direction);
    if (distance >= this.distance) return;
    this.distance = distance;
    ray.triangle = triangle;
  }
}

function solidParts(instance: Instance): SolidPart[] {
  const { collision } = instance;
  // Frozen at rest, a door or a loose barrel would block a road that is open in the game.
  if (!collision || (canMove(instance) && !collision.driveable)) return [];
  const { model } = instance.levels[0];
  // An object that rescues on touch does so under the wheels too.
  const feel = (surface: Surface): Surface =>
    collision.effect === "reset" ? { ...surface, reset: true } : surface;
  if (collision.shape !== "exact") {
    const shape = fittedShape(collision.shape, model.bounds);
    return [{ instance, material: null, surface: feel(PLAIN_SETTINGS.surface), ...shape }];
  }
  return model.buffers.filter(({ material }) => material.surface.solid).map((buffer) => {
    const { material, positions, normals, indices } = buffer;
    return { instance, material, surface: feel(material.surface), positions, normals, indices };
  });
}

function triangleCount({ indices }: Triangles): number {
  return Math.floor(indices.length / 3);
}

function layersOf(instance: Instance): number {
  const { collision, visible, onlyIn } = instance;
  return LAYER.karts | (canMove(instance) ? 0 : LAYER.still) |
    (collision?.catchesItems ? LAYER.items : 0) |
    (visible ? LAYER.visible : 0) | (onlyIn ? LAYER[onlyIn] : LAYER.forward | LAYER.reverse);
}

function placeCorners(part: Triangles, matrix: Matrix, corners: Float32Array, first: number): void {
  const { positions, indices } = part;
  const [xx, xy, xz, , yx, yy, yz, , zx, zy, zz, , originX, originY, originZ] = matrix;
  for (let corner = 0, end = 3 * triangleCount(part); corner < end; corner++) {
    const from = 3 * indices[corner];
    const x = positions[from], y = positions[from + 1], z = positions[from + 2];
    corners[first + 3 * corner] = xx * x + yx * y + zx * z + originX;
    corners[first + 3 * corner + 1] = xy * x + yy * y + zy * z + originY;
    corners[first + 3 * corner + 2] = xz * x + yz * y + zz * z + originZ;
  }
}

function boxesOf(corners: Float32Array): Float32Array {
  const boxes = new Float32Array(corners.length / TRIANGLE_SIZE * BOX_SIZE);
  for (let from = 0, to = 0; from < corners.length; from += TRIANGLE_SIZE, to += BOX_SIZE) {
    writeBox(corners, from, boxes, to);
  }
  return boxes;
}
