// Few draw calls: what stands alone is merged by material, and what repeats or moves is instanced.
import { BufferAttribute, BufferGeometry, Group, type Material, Sprite } from "three";
import { triangleCount } from "../../formats/mesh/geometry.ts";
import { matrixAt } from "../../formats/track/animation.ts";
import { canMove } from "../../formats/track/objects.ts";
import type { Billboard, Instance, Model, ModelBuffer } from "../../formats/track/track.ts";
import { sumOf } from "../../lib/maths.ts";
import { mergeBuffers, type PlacedBuffer, shaded } from "../geometry.ts";
import type { MaterialStore } from "../materials.ts";
import type { Quality } from "../quality.ts";
import { chunksOf } from "./chunks.ts";
import { type ModelParts, Repeats } from "./repeats.ts";
import { castsWhole, shadowOnly } from "./sun-shadow.ts";

/** How long building may hold the page before it lets input through. */
const SLICE_MS = 20;

/** In calls' worth of triangles. Halving a chunk costs a call, and culling spares only part of it. */
const LARGEST_CHUNK = 4;

interface SceneryOptions extends Pick<Quality, "trianglesPerCall"> {
  castsShadows: boolean;
}

type Part = PlacedBuffer & { material: Material };

export interface Scenery {
  group: Group;
  repeats: Repeats;
  /** Puts what follows curves where it is at `seconds` after "Go". */
  setTime(seconds: number): void;
}

/**
 * The copies of each model whose merging spares more than it costs. They are then drawn in their
 * finest form, from however far, whenever their neighbours are.
 */
function worthMerging(instances: readonly Instance[], trianglesPerCall: number): Set<Instance> {
  const uses = Map.groupBy(instances, ({ levels }) => levels[0].model);
  const picturesOf = ({ buffers }: Model): string[] => [
    ...new Set(buffers.map(({ textureName }) => textureName)),
  ];
  const users = Map.groupBy([...uses.keys()].flatMap(picturesOf), (picture) => picture);
  const worthIt = uses.entries().filter(([model, copies]) => {
    const pictures = picturesOf(model);
    const triangles = triangleCount(model);
    if (copies[0].levels[0].distance === Infinity) {
      return (copies.length - 1) * triangles <= pictures.length * trianglesPerCall;
    }
    // A picture that no other model has would go on taking its call beyond the distance.
    const isShared = pictures.every((picture) => users.get(picture)!.length > 1);
    return isShared && copies.length * triangles <= pictures.length * trianglesPerCall;
  });
  return new Set(worthIt.flatMap(([, copies]) => copies));
}

/** What a shadow needs of a geometry's first so many corners. */
function outlineOf({ index, attributes }: BufferGeometry, corners?: number): BufferGeometry {
  return new BufferGeometry().setAttribute("position", attributes.position)
    .setIndex(new BufferAttribute(index!.array.slice(0, corners), 1));
}

async function mergedGroup(
  parts: readonly Part[],
  { trianglesPerCall, castsShadows }: SceneryOptions,
): Promise<Group> {
  const cornersIn = (some: readonly Part[]): number =>
    sumOf(some, ({ buffer }) => buffer.indices.length);
  const whole = parts.filter(({ material }) => castsWhole(material));
  const others = parts.filter(({ material }) => !castsWhole(material));
  const byMaterial = Map.groupBy([...whole, ...others], ({ material }) => material);
  const geometry = mergeBuffers([...byMaterial.values()].flat());
  const mostTriangles = LARGEST_CHUNK * trianglesPerCall;
  const group = new Group();
  let [start, sliceStart] = [0, performance.now()];
  for (const [material, alike] of byMaterial) {
    const count = cornersIn(alike);
    for (const chunk of chunksOf(geometry, { start, count }, mostTriangles, material)) {
      shaded(chunk).castShadow &&= !castsWhole(material);
      group.add(chunk);
    }
    start += count;
    if (performance.now() - sliceStart < SLICE_MS) continue;
    await new Promise((resume) => setTimeout(resume));
    sliceStart = performance.now();
  }
  const count = castsShadows ? cornersIn(whole) : 0;
  for (const chunk of chunksOf(outlineOf(geometry, count), { start: 0, count }, mostTriangles)) {
    group.add(shadowOnly(chunk));
  }
  return group;
}

export async function buildScenery(
  instances: readonly Instance[],
  billboards: readonly Billboard[],
  materials: MaterialStore,
  options: SceneryOptions,
): Promise<Scenery> {
  const mergeable = worthMerging(instances, options.trianglesPerCall);
  const { merged = [], repeated = [] } = Object.groupBy(
    instances,
    (instance) => mergeable.has(instance) && !canMove(instance) ? "merged" : "repeated",
  );
  const materialOf = (buffer: ModelBuffer, { scrolls }: Instance, instanced = false): Material =>
    materials.get(
      buffer.material,
      scrolls.find((scroll) =>
        scroll.textureName.toLowerCase() === buffer.textureName.toLowerCase()
      ),
      instanced,
    );

  const parts = merged.flatMap((instance) =>
    instance.levels[0].model.buffers.map((buffer) => ({
      buffer,
      matrix: instance.matrix,
      material: materialOf(buffer, instance),
    }))
  );
  const group = await mergedGroup(parts, options);
  const repeats = new Repeats(repeated, (model, user): ModelParts => {
    const own = model.buffers.map((buffer) => ({
      buffer,
      material: materialOf(buffer, user, true),
    }));
    const casters = own.filter(({ material }) => options.castsShadows && castsWhole(material));
    return {
      parts: [...Map.groupBy(own, ({ material }) => material)]
        .map(([material, alike]) => ({ material, geometry: mergeBuffers(alike) })),
      outline: casters.length > 0 ? outlineOf(mergeBuffers(casters)) : undefined,
    };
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
