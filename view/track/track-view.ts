import { Group } from "three";
import type { Direction, Instance, Track } from "../../formats/track/track.ts";
import type { Matrix } from "../../lib/matrix.ts";
import { disposeObject } from "../dispose.ts";
import { type AssetFiles, type ImageProgress, ImageStore } from "../images.ts";
import { MaterialStore } from "../materials.ts";
import { quality } from "../quality.ts";
import type { Stage } from "../stage.ts";
import { Lighting } from "./lighting.ts";
import { buildScenery, type Scenery } from "./scenery.ts";
import { Sky } from "./sky.ts";

interface TrackViewOptions {
  reverse?: boolean;
  onProgress?: (progress: ImageProgress) => void;
}

/** Puts a track on a stage: shapes first, then pictures as they arrive. */
export class TrackView {
  /** Resolves when every shape and picture is in place. */
  readonly ready: Promise<void>;
  /** For anything else that is drawn from the same files, such as karts. */
  readonly materials: MaterialStore;
  readonly lighting: Lighting;
  /** For a view from afar: no fog, and no object too far to draw. */
  overview = false;

  readonly #group = new Group();
  readonly #images: ImageStore;
  readonly #sky: Sky;
  #scenery: Scenery | undefined;
  #seconds = 0;
  #redrawAt = performance.now() + quality().loadingRedrawMs;
  #disposed = false;

  constructor(
    private readonly stage: Stage,
    track: Track,
    files: AssetFiles,
    { reverse = false, onProgress }: TrackViewOptions = {},
  ) {
    this.#images = new ImageStore(files, (progress) => {
      onProgress?.(progress);
      if (performance.now() < this.#redrawAt) return;
      this.#redrawAt = performance.now() + quality().loadingRedrawMs;
      stage.requestDraw();
    });
    const direction = reverse ? "reverse" : "forward";
    const present = ({ onlyIn }: { onlyIn: Direction | null }): boolean =>
      !onlyIn || onlyIn === direction;
    const shown = {
      ...track,
      instances: track.instances.filter((instance) => instance.visible && present(instance)),
      billboards: track.billboards.filter(present),
      lamps: track.lamps.filter(present),
    };
    this.materials = new MaterialStore(this.#images, stage.uniforms, {
      ...quality(),
      reverse,
      onTexture: (texture) => stage.preload(texture),
    });
    this.lighting = new Lighting(shown, stage.uniforms, quality().effects);
    this.#sky = new Sky(track.environment);
    this.#group.updateMatrix();
    this.#group.matrixAutoUpdate = false;
    stage.world.add(this.#group.add(this.lighting.group, this.#sky.mesh));
    stage.beforeDraw.add(this.#prepare);
    this.ready = this.#build(shown);
  }

  /** Shows the track as it is at `seconds` after "Go", from the next picture on. */
  setTime(seconds: number): void {
    this.#seconds = seconds;
    this.materials.setTime(seconds);
    this.lighting.lamps.setTime(seconds);
    this.#scenery?.setTime(seconds);
  }

  /** For a loose object that has been knocked away. It shows in the next picture. */
  move(instance: Instance, to: Matrix): void {
    this.#scenery?.repeats.move(instance, to);
  }

  dispose(): void {
    this.#disposed = true;
    this.stage.beforeDraw.delete(this.#prepare);
    disposeObject(this.#group);
    this.#sky.dispose();
    this.lighting.dispose();
    this.materials.dispose();
    this.#images.dispose();
  }

  async #build({ instances, billboards, info }: Track): Promise<void> {
    const sky = [this.#sky.load(this.#images), this.lighting.load(this.#images)];
    const scenery = await buildScenery(instances, billboards, this.materials, {
      ...quality(),
      castsShadows: quality().effects && info.hasShadows,
    });
    if (this.#disposed) return;
    this.#scenery = scenery;
    scenery.setTime(this.#seconds);
    this.#group.add(scenery.group);
    this.stage.requestDraw();
    await Promise.all([...sky, this.#images.settled()]);
    this.stage.preload();
    this.stage.requestDraw();
  }

  #prepare = (): void => {
    const { stage, overview } = this;
    const shadowed = this.lighting.prepare(stage, !overview);
    this.#scenery?.repeats.choose(stage, overview && !stage.struggling, shadowed);
  };
}
