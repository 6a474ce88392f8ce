import { Group, Mesh } from "three";
import type { Model } from "../../formats/track/track.ts";
import type { FileSource } from "../../lib/files.ts";
import { modelObject } from "../geometry.ts";
import { ImageStore } from "../images.ts";
import { MaterialStore } from "../materials.ts";
import { quality } from "../quality.ts";
import type { Stage } from "../stage.ts";

/** Draws a pit lane apart from its track, so that it can change on every frame of a drag. */
export class LaneView {
  readonly #group = new Group();
  readonly #images: ImageStore;
  readonly #materials: MaterialStore;

  /** `folder` has its pictures. */
  constructor(private readonly stage: Stage, folder: FileSource) {
    const redraw = (): void => queueMicrotask(() => stage.requestDraw());
    this.#images = new ImageStore({ folder, game: null }, redraw);
    this.#materials = new MaterialStore(this.#images, stage.uniforms, quality());
    stage.world.add(this.#group);
  }

  show(models: readonly Model[]): void {
    this.#group.traverse((object) => object instanceof Mesh && object.geometry.dispose());
    this.#group.clear();
    for (const model of models) this.#group.add(modelObject(model, this.#materials));
    this.stage.requestDraw();
  }

  dispose(): void {
    this.show([]);
    this.#group.removeFromParent();
    this.#materials.dispose();
    this.#images.dispose();
  }
}
