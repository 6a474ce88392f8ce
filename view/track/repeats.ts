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
  MeshDepthMaterial,
  Sphere,
  Vector3,
} from "three";
import type { Instance, Model } from "../../formats/track/track.ts";
import type { Matrix } from "../../lib/matrix.ts";
import { shaded } from "../geometry.ts";
import type { Stage } from "../stage.ts";
import { SHADOW_ONLY_LAYER, shadowOnly } from "./sun-shadow.ts";

/** Anything with a smaller radius on screen is left out. */
const LEAST_PIXELS = 1.5;
/** Nothing casts a shadow whose radius is below this share of its distance beyond the focus. */
const LEAST_CASTER = 0.025;
const MIRROR = new Matrix4().makeScale(-1, 1, 1);
const box = new Box3();
const transform = new Matrix4();

export interface ModelParts {
  parts: { geometry: BufferGeometry; material: Material }[];
  /** Casts the shadow of those that `castsWhole`. */
  outline?: BufferGeometry;
}

/** Every copy of one model that is in sight, drawn with one call for each material. */
interface Batch {
  group: Group;
  drawn: InstancedMesh[];
  outline?: InstancedMesh;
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

/** From one picture to the next most copies keep their slots, and nothing has to be sent. */
function place(matrices: InstancedBufferAttribute, slot: number, matrix: Float32Array): void {
  const { array } = matrices;
  for (let at = 0; at < 16; at++) {
    if (array[16 * slot + at] === matrix[at]) continue;
    array.set(matrix, 16 * slot);
    matrices.needsUpdate = true;
    return;
  }
}

/** Models that repeat, move or have levels of detail, chosen afresh for each picture. */
export class Repeats {
  readonly group: Group = new Group();
  readonly #batches: Batch[] = [];
  readonly #repeats = new Map<Instance, Repeat>();
  readonly #frustum = new Frustum();
  readonly #toScreen = new Matrix4();
  readonly #eye = new Vector3();
  /** three.js's own would look its shader up again whenever it goes from plain to instanced use. */
  readonly #depth = new MeshDepthMaterial();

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
      if (inSight) place(batch.matrices, batch.count++, matrix);
      else batch.casters.push(matrix);
      batch.casts ||= Boolean(casts);
    }
    for (const { group, drawn, outline, matrices, count, casters, casts } of this.#batches) {
      casters.forEach((matrix, at) => place(matrices, count + at, matrix));
      group.visible = count + casters.length > 0;
      if (outline) outline.visible = casts;
      for (const mesh of group.visible ? drawn : []) {
        mesh.count = count;
        mesh.castShadow = casts && (mesh.material as Material).alphaTest > 0;
        mesh.layers.set(count > 0 ? 0 : SHADOW_ONLY_LAYER);
      }
    }
  }

  #addBatch({ parts, outline }: ModelParts, capacity: number, mirrored: boolean): Batch {
    const matrices = new InstancedBufferAttribute(new Float32Array(capacity * 16), 16);
    matrices.setUsage(DynamicDrawUsage);
    const batch: Batch = {
      group: new Group(),
      drawn: parts.map(({ geometry, material }) =>
        shaded(new InstancedMesh(geometry, material, 0))
      ),
      outline: outline && shadowOnly(new InstancedMesh(outline, undefined, 0)),
      matrices,
      count: 0,
      casters: [],
      casts: false,
    };
    if (batch.outline) batch.outline.customDepthMaterial = this.#depth;
    // three.js turns triangles round for a mirrored mesh, but not for a mirrored instance.
    if (mirrored) batch.group.applyMatrix4(MIRROR);
    for (const mesh of batch.drawn.concat(batch.outline ?? [])) {
      mesh.onBeforeShadow = () => mesh.count = batch.count + batch.casters.length;
      mesh.onAfterShadow = () => mesh.count = batch.count;
      mesh.instanceMatrix = matrices;
      mesh.frustumCulled = false;
      batch.group.add(mesh);
    }
    this.group.add(batch.group);
    this.#batches.push(batch);
    return batch;
  }
}
