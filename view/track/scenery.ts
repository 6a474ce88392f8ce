// Few draw calls: what stands alone is merged by material, and what repeats or moves is instanced.
import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  Group,
  type Material,
  Mesh,
  Sphere,
  Sprite,
  Vector3,
} from "three";
import { triangleCount } from "../../formats/mesh/geometry.ts";
import { matrixAt } from "../../formats/track/animation.ts";
import { canMove } from "../../formats/track/objects.ts";
import type { Billboard, Instance, ModelBuffer } from "../../formats/track/track.ts";
import { mergeBuffers, shaded } from "../geometry.ts";
import type { MaterialStore } from "../materials.ts";
import { type ModelParts, Repeats } from "./repeats.ts";

/** The most triangles that the extra copies of one model may add by being merged. */
const MAX_COPIED_TRIANGLES = 1500;
/** How long building may hold the page before it lets input through. */
const SLICE_MS = 20;

/** Below this, one more draw call costs more than the triangles that culling would spare. */
const MAX_TRIANGLES = 4000;

export interface Scenery {
  group: Group;
  repeats: Repeats;
  /** Puts what follows curves where it is at `seconds` after "Go". */
  setTime(seconds: number): void;
}

export async function buildScenery(
  instances: readonly Instance[],
  billboards: readonly Billboard[],
  materials: MaterialStore,
): Promise<Scenery> {
  const uses = Map.groupBy(instances, ({ levels }) => levels[0].model);
  const { merged = [], repeated = [] } = Object.groupBy(instances, (instance) => {
    const [first] = instance.levels;
    if (canMove(instance)) return "repeated";
    const copied = (uses.get(first.model)!.length - 1) * triangleCount(first.model);
    return first.distance < Infinity || copied > MAX_COPIED_TRIANGLES ? "repeated" : "merged";
  });
  const materialOf = (buffer: ModelBuffer, { scrolls }: Instance, instanced = false): Material =>
    materials.get(
      buffer.material,
      scrolls.find((scroll) =>
        scroll.textureName.toLowerCase() === buffer.textureName.toLowerCase()
      ),
      instanced,
    );

  const group = new Group();
  const parts = merged.flatMap((instance) =>
    instance.levels[0].model.buffers.map((buffer) => ({
      buffer,
      matrix: instance.matrix,
      material: materialOf(buffer, instance),
    }))
  );
  let sliceStart = performance.now();
  for (const [material, alike] of Map.groupBy(parts, (part) => part.material)) {
    for (const chunk of splitIntoChunks(mergeBuffers(alike))) {
      group.add(shaded(new Mesh(chunk, material)));
    }
    if (performance.now() - sliceStart < SLICE_MS) continue;
    await new Promise((resume) => setTimeout(resume));
    sliceStart = performance.now();
  }

  const repeats = new Repeats(repeated, (model, user): ModelParts => {
    const byMaterial = Map.groupBy(model.buffers, (buffer) => materialOf(buffer, user, true));
    return [...byMaterial].map(([material, buffers]) => ({
      material,
      geometry: mergeBuffers(buffers.map((buffer) => ({ buffer }))),
    }));
  });
  group.add(repeats.group);
  const sprites = billboards.map((billboard) => spriteOf(billboard, materials));
  for (const sprite of sprites) group.add(sprite);
  group.traverse((object) => {
    object.updateMatrix();
    object.matrixAutoUpdate = false;
  });
  const animated = instances.filter(({ animation }) => animation);
  const setTime = (seconds: number): void => {
    for (const instance of animated) repeats.move(instance, matrixAt(instance.animation!, seconds));
    billboards.forEach(({ animation }, at) => {
      if (!animation) return;
      sprites[at].position.fromArray(matrixAt(animation, seconds), 12);
      sprites[at].updateMatrix();
    });
  };
  return { group, repeats, setTime };
}

function spriteOf(billboard: Billboard, materials: MaterialStore): Sprite {
  const sprite = new Sprite(materials.billboard(billboard.material));
  sprite.position.set(...billboard.position);
  sprite.scale.set(billboard.width, billboard.height, 1);
  return sprite;
}

/** Cuts a large geometry into neighbourhoods that are culled on their own. They share vertices. */
function splitIntoChunks(geometry: BufferGeometry): BufferGeometry[] {
  const corners = geometry.index!.array;
  const positions = geometry.attributes.position;
  const point = new Vector3();

  function boxOf(triangles: Uint32Array): Box3 {
    const box = new Box3();
    for (const triangle of triangles) {
      for (let corner = triangle * 3; corner < triangle * 3 + 3; corner++) {
        box.expandByPoint(point.fromBufferAttribute(positions, corners[corner]));
      }
    }
    return box;
  }

  function chunkOf(triangles: Uint32Array, box: Box3): BufferGeometry {
    const indices = new Uint32Array(triangles.length * 3);
    for (let at = 0; at < indices.length; at++) {
      indices[at] = corners[triangles[Math.floor(at / 3)] * 3 + at % 3];
    }
    const chunk = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
    chunk.attributes = geometry.attributes;
    chunk.boundingSphere = box.getBoundingSphere(new Sphere());
    return chunk;
  }

  function split(triangles: Uint32Array): BufferGeometry[] {
    const box = boxOf(triangles);
    if (triangles.length <= MAX_TRIANGLES) return [chunkOf(triangles, box)];
    const axis = box.max.x - box.min.x > box.max.z - box.min.z ? 0 : 2;
    const along = (triangle: number): number => positions.array[corners[triangle * 3] * 3 + axis];
    triangles.sort((a, b) => along(a) - along(b));
    const half = triangles.length >> 1;
    return split(triangles.subarray(0, half)).concat(split(triangles.subarray(half)));
  }

  return split(new Uint32Array(Math.floor(corners.length / 3)).map((_, triangle) => triangle));
}
