import { type CubeTexture, Group } from "three";
import type { Direction, Instance, Track } from "../../formats/track/track.ts";
import type { Matrix } from "../../lib/matrix.ts";
import { disposeObject } from "../dispose.ts";
import { type AssetFiles, type ImageProgress, ImageStore } from "../images.ts";
import { MaterialStore } from "../materials.ts";
import { quality } from "../quality.ts";
import type { Stage } from "../stage.ts";
import { createLights, loadSkyBox, setPlainSky } from "./environment.ts";
import { buildScenery, type Scenery } from "./scenery.ts";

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
  /** For a view from afar: no fog, and no object too far to draw. */
  overview = false;

  readonly #group = new Group();
  readonly #images: ImageStore;
  readonly #fogMax: number;
  #scenery: Scenery | undefined;
  #seconds = 0;
  #sky: CubeTexture | null = null;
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
    this.materials = new MaterialStore(this.#images, reverse);
    this.#fogMax = track.environment.fog?.max ?? 0;
    setPlainSky(stage.scene, track);
    this.#group.updateMatrix();
    this.#group.matrixAutoUpdate = false;
    stage.world.add(this.#group.add(createLights(track)));
    stage.beforeDraw.add(this.#prepare);
    this.ready = this.#build(track, reverse ? "reverse" : "forward");
  }

  /** Shows the track as it is at `seconds` after "Go", from the next picture on. */
  setTime(seconds: number): void {
    this.#seconds = seconds;
    this.materials.setTime(seconds);
    this.#scenery?.setTime(seconds);
  }

  /** For a loose object that has been knocked away. It shows in the next picture. */
  move(instance: Instance, to: Matrix): void {
    this.#scenery?.repeats.move(instance, to);
  }

  dispose(): void {
    this.#disposed = true;
    this.stage.beforeDraw.delete(this.#prepare);
    this.stage.scene.background = this.stage.scene.fog = null;
    disposeObject(this.#group);
    this.#sky?.dispose();
    this.materials.dispose();
    this.#images.dispose();
  }

  async #build(track: Track, direction: Direction): Promise<void> {
    const present = ({ onlyIn }: { onlyIn: Direction | null }): boolean =>
      !onlyIn || onlyIn === direction;
    const sky = this.#showSky(track);
    const scenery = await buildScenery(
      track.instances.filter((instance) => instance.visible && present(instance)),
      track.billboards.filter(present),
      this.materials,
    );
    if (this.#disposed) return;
    this.#scenery = scenery;
    scenery.setTime(this.#seconds);
    this.#group.add(scenery.group);
    this.stage.requestDraw();
    await Promise.all([sky, this.#images.settled()]);
    this.stage.requestDraw();
  }

  async #showSky({ environment }: Track): Promise<void> {
    this.#sky = environment.skyBox && await loadSkyBox(environment.skyBox, this.#images);
    if (this.#sky && !this.#disposed) this.stage.scene.background = this.#sky;
  }

  #prepare = (): void => {
    this.materials.fogMax.value = this.overview ? 0 : this.#fogMax;
    this.#scenery?.repeats.choose(this.stage, this.overview && !this.stage.struggling);
  };
}
