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
import type { Stage } from "../stage.ts";

/** Anything with a smaller radius on screen is left out. */
const LEAST_PIXELS = 1.5;
const MIRROR = new Matrix4().makeScale(-1, 1, 1);
const box = new Box3();
const transform = new Matrix4();

export type ModelParts = { geometry: BufferGeometry; material: Material }[];

/** Every copy of one model that is in sight, drawn with one call for each material. */
interface Batch {
  group: Group;
  matrices: InstancedBufferAttribute;
  count: number;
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

  constructor(instances: readonly Instance[], partsOf: (model: Model) => ModelParts) {
    const isMirrored = ({ matrix }: Instance): boolean =>
      new Matrix4().fromArray(matrix).determinant() < 0;
    for (const [mirrored, alike] of Map.groupBy(instances, isMirrored)) {
      const uses = Map.groupBy(alike.flatMap(({ levels }) => levels), ({ model }) => model);
      const batches = new Map<Model, Batch>();
      for (const [model, { length }] of uses) {
        batches.set(model, this.#addBatch(partsOf(model), length, mirrored));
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

  /** With `keepFar`, the coarsest level stays in sight beyond the distance where the game drops it. */
  choose({ camera, world, height }: Stage, keepFar: boolean): void {
    this.#toScreen.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    this.#frustum.setFromProjectionMatrix(this.#toScreen.multiply(world.matrix));
    this.#eye.copy(camera.position).applyMatrix4(world.matrix);
    const pixelsAtOneMetre = camera.projectionMatrix.elements[5] * height / 2;

    for (const batch of this.#batches) batch.count = 0;
    for (const { matrix, bounds, levels } of this.#repeats.values()) {
      const distance = bounds.center.distanceTo(this.#eye);
      if (bounds.radius * pixelsAtOneMetre < LEAST_PIXELS * distance) continue;
      if (!this.#frustum.intersectsSphere(bounds)) continue;
      let level = 0;
      while (level < levels.length - 1 && distance > levels[level].distance) level++;
      if (!keepFar && distance - bounds.radius > levels[level].distance) continue;
      const { batch } = levels[level];
      batch.matrices.array.set(matrix, batch.count++ * matrix.length);
    }
    for (const { group, matrices, count } of this.#batches) {
      group.visible = matrices.needsUpdate = count > 0;
      for (const mesh of group.children) (mesh as InstancedMesh).count = count;
    }
  }

  #addBatch(parts: ModelParts, capacity: number, mirrored: boolean): Batch {
    const matrices = new InstancedBufferAttribute(new Float32Array(capacity * 16), 16);
    matrices.setUsage(DynamicDrawUsage);
    const group = new Group();
    // three.js turns triangles round for a mirrored mesh, but not for a mirrored instance.
    if (mirrored) group.applyMatrix4(MIRROR);
    for (const { geometry, material } of parts) {
      const mesh = new InstancedMesh(geometry, material, 0);
      mesh.instanceMatrix = matrices;
      mesh.frustumCulled = false;
      group.add(mesh);
    }
    const batch = { group, matrices, count: 0 };
    this.group.add(group);
    this.#batches.push(batch);
    return batch;
  }
}
