import { Group, Mesh } from "three";
import type { Model } from "../formats/track/track.ts";
import { mergeBuffers } from "./geometry.ts";
import type { MaterialStore } from "./materials.ts";

/** One model on its own, such as a kart's body or wheel. Clones share its geometry. */
export function modelObject(model: Model, materials: MaterialStore): Group {
  const group = new Group();
  const byMaterial = Map.groupBy(model.buffers, (buffer) => materials.get(buffer.material));
  for (const [material, buffers] of byMaterial) {
    group.add(new Mesh(mergeBuffers(buffers.map((buffer) => ({ buffer }))), material));
  }
  return group;
}
