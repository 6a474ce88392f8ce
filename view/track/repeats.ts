import {
  Box3,
  type BufferGeometry,
  DynamicDrawUsage,
  Frustum,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  Matrix4,
  Sphere,
  Vector3,
} from "three";
import type { Instance, Model } from "../../formats/track/track.ts";
import type { Matrix } from "../../lib/matrix.ts";
import { shaded } from "../geometry.ts";
import type { Stage } from "../stage.ts";
import { SHADOW_ONLY_LAYER } from "./sun-shadow.ts";

/** Anything with a smaller radius on screen is left out. */
const LEAST_PIXELS = 1.5;
/** Nothing casts a shadow whose radius is below this share of its distance beyond the focus. */
const LEAST_CASTER = 0.025;
const MIRROR = new Matrix4().makeScale(-1, 1, 1);
const box = new Box3();
const transform = new Matrix4();

export type ModelParts = { geometry: BufferGeometry; material: Material }[];

/** Every copy of one model that is in sight, drawn with one call for each material. */
interface Batch {
  group: Group;
  matrices: InstancedBufferAttribute;
  /** The copies in sight come first in `matrices`. */
  count: number;
  /** Out of sight, but their shadows may not be. */
  casters: Float32Array[];
  /** Whether any copy is where shadows are drawn. */
  casts: boolean;
}

interface Repeat {
  mirrored: boolean;
  matrix: Float32Array;
  bounds: Sphere;
  levels: { batch: Batch; distance: number }[];
}

/** Models that repeat, move or have levels of detail, chosen afresh for each picture. */
export class Repeats {
  readonly group: Group = new Group();
  readonly #batches: Batch[] = [];
  readonly #repeats = new Map<Instance, Repeat>();
  readonly #frustum = new Frustum();
  readonly #toScreen = new Matrix4();
  readonly #eye = new Vector3();

  /** Copies whose pictures flow alike share their parts, and `user` is one of them. */
  constructor(
    instances: readonly Instance[],
    partsOf: (model: Model, user: Instance) => ModelParts,
  ) {
    const isMirrored = ({ matrix }: Instance): boolean =>
      new Matrix4().fromArray(matrix).determinant() < 0;
    const kindOf = (instance: Instance): string =>
      JSON.stringify([isMirrored(instance), instance.scrolls]);
    for (const alike of Map.groupBy(instances, kindOf).values()) {
      const mirrored = isMirrored(alike[0]);
      const uses = Map.groupBy(alike.flatMap(({ levels }) => levels), ({ model }) => model);
      const batches = new Map<Model, Batch>();
      for (const [model, { length }] of uses) {
        batches.set(model, this.#addBatch(partsOf(model, alike[0]), length, mirrored));
      }
      for (const instance of alike) {
        const levels = instance.levels
          .map(({ model, distance }) => ({ batch: batches.get(model)!, distance }));
        const matrix = new Float32Array(16);
        this.#repeats.set(instance, { mirrored, matrix, bounds: new Sphere(), levels });
        this.move(instance, instance.matrix);
      }
    }
  }

  /** It shows in the next picture. */
  move(instance: Instance, to: Matrix): void {
    const repeat = this.#repeats.get(instance);
    if (!repeat) return;
    const { min, max } = instance.levels[0].model.bounds;
    box.min.fromArray(min);
    box.max.fromArray(max);
    box.getBoundingSphere(repeat.bounds).applyMatrix4(transform.fromArray(to));
    repeat.matrix.set((repeat.mirrored ? transform.premultiply(MIRROR) : transform).elements);
  }

  /**
   * With `keepFar`, the coarsest level stays in sight beyond the distance where the game drops it.
   * Whatever is in `shadowed` casts its shadow, in sight or not.
   */
  choose(
    { camera, world, height, focusDistance }: Stage,
    keepFar: boolean,
    shadowed?: Frustum,
  ): void {
    this.#toScreen.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    this.#frustum.setFromProjectionMatrix(this.#toScreen.multiply(world.matrix));
    this.#eye.copy(camera.position).applyMatrix4(world.matrix);
    const pixelsAtOneMetre = camera.projectionMatrix.elements[5] * height / 2;

    for (const batch of this.#batches) {
      batch.count = batch.casters.length = 0;
      batch.casts = false;
    }
    for (const { matrix, bounds, levels } of this.#repeats.values()) {
      const distance = bounds.center.distanceTo(this.#eye);
      if (bounds.radius * pixelsAtOneMetre < LEAST_PIXELS * distance) continue;
      const inSight = this.#frustum.intersectsSphere(bounds);
      const casts = bounds.radius > LEAST_CASTER * (distance - focusDistance) &&
        shadowed?.intersectsSphere(bounds);
      if (!inSight && !casts) continue;
      let level = 0;
      while (level < levels.length - 1 && distance > levels[level].distance) level++;
      if (!keepFar && distance - bounds.radius > levels[level].distance) continue;
      const { batch } = levels[level];
      if (inSight) batch.matrices.array.set(matrix, batch.count++ * matrix.length);
      else batch.casters.push(matrix);
      batch.casts ||= Boolean(casts);
    }
    for (const { group, matrices, count, casters, casts } of this.#batches) {
      casters.forEach((matrix, at) => matrices.array.set(matrix, (count + at) * matrix.length));
      group.visible = matrices.needsUpdate = count + casters.length > 0;
      for (const mesh of group.children as InstancedMesh[]) {
        mesh.count = count;
        mesh.castShadow = casts && mesh.receiveShadow;
        mesh.layers.set(count > 0 ? 0 : SHADOW_ONLY_LAYER);
      }
    }
  }

  #addBatch(parts: ModelParts, capacity: number, mirrored: boolean): Batch {
    const matrices = new InstancedBufferAttribute(new Float32Array(capacity * 16), 16);
    matrices.setUsage(DynamicDrawUsage);
    const group = new Group();
    const batch: Batch = { group, matrices, count: 0, casters: [], casts: false };
    // three.js turns triangles round for a mirrored mesh, but not for a mirrored instance.
    if (mirrored) group.applyMatrix4(MIRROR);
    for (const { geometry, material } of parts) {
      const mesh = shaded(new InstancedMesh(geometry, material, 0));
      mesh.onBeforeShadow = () => mesh.count = batch.count + batch.casters.length;
      mesh.onAfterShadow = () => mesh.count = batch.count;
      mesh.instanceMatrix = matrices;
      mesh.frustumCulled = false;
      group.add(mesh);
    }
    this.group.add(group);
    this.#batches.push(batch);
    return batch;
  }
}
