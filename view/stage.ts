import { Group, PerspectiveCamera, Scene, type Texture, Vector3, WebGLRenderer } from "three";
import { distance, UP, type Vec3 } from "../lib/vec3.ts";
import { disposeObject } from "./dispose.ts";
import { SceneUniforms } from "./game-shading.ts";
import { AdaptiveDetail, type Detail, DETAILS, quality } from "./quality.ts";

const NO_WEBGL = "This browser cannot draw in 3D: WebGL 2 is switched off or not supported. " +
  "Turn on hardware acceleration or try another browser. You can still edit and save your files.";
const CONTEXT_LOST =
  "The browser took the 3D view away, usually because graphics memory ran out. " +
  "If it does not come back, reload the page. Your edits are kept.";

const MAX_PIXEL_RATIO = 2;
/** How long a picture must stand still before it is drawn again at full resolution. */
const SHARPEN_AFTER_MS = 250;

/** In CSS pixels from the canvas's top left corner. */
export interface ScreenPoint {
  x: number;
  y: number;
}

interface DrawStats {
  /** Of the main pass. */
  calls: number;
  shadowCalls: number;
  triangles: number;
  geometries: number;
  textures: number;
}

/** Told why nothing can be drawn, in the user's words, and told null when drawing works again. */
type FailureListener = (message: string | null) => void;

/** Fills `host` with a canvas. Without WebGL it tells `onFailure` and returns null. */
export function createStage(host: HTMLElement, onFailure: FailureListener): Stage | null {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("webgl2", { antialias: quality().antialias, alpha: false });
  if (context) return new Stage(host, new WebGLRenderer({ canvas, context }), onFailure);
  onFailure(NO_WEBGL);
  return null;
}

/**
 * A canvas, a camera and a scene. The game is left-handed and three.js is not, so `world` is
 * mirrored: its children, and every point that the methods take or give, are in the game's frame.
 */
export class Stage {
  readonly scene: Scene = new Scene();
  readonly world: Group = new Group();
  /** Set its lens directly, and move it with `aim`. */
  readonly camera: PerspectiveCamera = new PerspectiveCamera(60, 1, 0.3, 5000);
  /** The light and fog of the track that is on the stage. */
  readonly uniforms: SceneUniforms = new SceneUniforms();
  /** Run before every picture, once the camera is in place. */
  readonly beforeDraw: Set<() => void> = new Set();
  width = 1;
  height = 1;
  /** Of the picture being drawn. */
  detail: Detail = DETAILS[0];
  /** From the camera to what it was aimed at. */
  focusDistance = 0;

  readonly #renderer: WebGLRenderer;
  readonly #adaptive = new AdaptiveDetail();
  readonly #resizes: ResizeObserver;
  readonly #listening = new AbortController();
  readonly #point = new Vector3();
  #panes: readonly (() => void)[] = [];
  #shadowCalls = 0;
  #frame = 0;
  #wanted = false;
  #lastDrawn = -Infinity;
  #sharpenTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(host: HTMLElement, renderer: WebGLRenderer, onFailure: FailureListener) {
    this.#renderer = renderer;
    renderer.info.autoReset = false;
    this.#enableShadows();
    this.world.scale.z = -1;
    this.scene.add(this.world);
    // Scenery never moves, and a root that recomputes its matrix makes all of it follow suit.
    for (const root of [this.scene, this.world]) {
      root.updateMatrix();
      root.matrixAutoUpdate = false;
    }
    Object.assign(this.canvas.style, { position: "absolute", inset: 0 });
    Object.assign(this.canvas.style, { width: "100%", height: "100%" });
    host.prepend(this.canvas);

    const { signal } = this.#listening;
    this.canvas.addEventListener("webglcontextlost", () => onFailure(CONTEXT_LOST), { signal });
    this.canvas.addEventListener("webglcontextrestored", () => {
      onFailure(null);
      this.requestDraw();
    }, { signal });
    this.#resizes = new ResizeObserver(() => this.#fit(host));
    this.#resizes.observe(host);
    this.#fit(host);
  }

  get canvas(): HTMLCanvasElement {
    return this.#renderer.domElement;
  }

  /** Whether the picture being drawn is a coarse one, because the machine cannot keep up. */
  get struggling(): boolean {
    return this.detail !== DETAILS[0];
  }

  aim(eye: Vec3, target: Vec3, up: Vec3 = UP): void {
    this.camera.position.set(eye[0], eye[1], -eye[2]);
    this.camera.up.set(up[0], up[1], -up[2]);
    this.camera.lookAt(target[0], target[1], -target[2]);
    this.camera.updateMatrixWorld();
    this.focusDistance = distance(eye, target);
  }

  /** Where a point is on the canvas, or null if it is behind the camera or cut away. */
  project(point: Vec3): ScreenPoint | null {
    const { x, y, z } = this.#point.set(point[0], point[1], -point[2]).project(this.camera);
    if (Math.abs(z) > 1) return null;
    return { x: (1 + x) / 2 * this.width, y: (1 - y) / 2 * this.height };
  }

  /** The line of sight through a pixel. It starts at the near plane, where the picture does. */
  rayAt({ x, y }: ScreenPoint): { origin: Vec3; direction: Vec3 } {
    const point = this.#point.set(2 * x / this.width - 1, 1 - 2 * y / this.height, -1);
    point.unproject(this.camera);
    const origin: Vec3 = [point.x, point.y, -point.z];
    point.sub(this.camera.position).normalize();
    return { origin, direction: [point.x, point.y, -point.z] };
  }

  /** Draws once, at the next frame, however often it is asked. */
  requestDraw(): void {
    if (this.#listening.signal.aborted) return;
    this.#wanted = true;
    this.#frame ||= requestAnimationFrame(this.#onFrame);
  }

  /**
   * Draws now, for a caller with a frame loop of its own. With `panes` the canvas is split side by
   * side, and each of them aims the camera for its part.
   */
  draw(panes: readonly (() => void)[] = this.#panes): void {
    this.#panes = panes;
    const now = performance.now();
    this.#adaptive.record(now - this.#lastDrawn);
    this.#lastDrawn = now;
    this.#wanted = false;
    clearTimeout(this.#sharpenTimer);
    this.#render(this.#adaptive.detail);
  }

  /** Draws now at full resolution, so that the canvas can be copied before the frame ends. */
  drawSharp(): void {
    this.#render(DETAILS[0]);
  }

  /**
   * Readies a texture, or else every shader, so that a corner does not stutter when it first comes
   * into view. In software that would only make loading slower.
   */
  preload(texture?: Texture): void {
    if (!quality().effects || this.#listening.signal.aborted) return;
    if (texture) this.#renderer.initTexture(texture);
    else this.#renderer.compile(this.scene, this.camera);
  }

  /** What the last picture cost, and what the graphics card holds. */
  stats(): DrawStats {
    const { render, memory } = this.#renderer.info;
    const shadowCalls = this.#shadowCalls;
    return {
      calls: render.calls - shadowCalls,
      shadowCalls,
      triangles: render.triangles,
      ...memory,
    };
  }

  /** Frees everything still in the scene, and the WebGL context itself. */
  dispose(): void {
    this.#listening.abort();
    this.#resizes.disconnect();
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#sharpenTimer);
    this.beforeDraw.clear();
    disposeObject(this.scene);
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
    this.canvas.remove();
  }

  #onFrame = (): void => {
    this.#frame = 0;
    if (this.#wanted) {
      this.draw();
      // One more frame tells a run of pictures, which can be timed, from a single one.
      this.#frame ||= requestAnimationFrame(this.#onFrame);
    } else if (this.#lastDrawn > -Infinity) {
      this.#adaptive.record(performance.now() - this.#lastDrawn);
      this.#lastDrawn = -Infinity;
      if (this.#renderer.getPixelRatio() < fullPixelRatio()) {
        this.#sharpenTimer = setTimeout(() => this.#render(DETAILS[0]), SHARPEN_AFTER_MS);
      }
    }
  };

  #enableShadows(): void {
    const { shadowMap, info } = this.#renderer;
    shadowMap.enabled = quality().effects;
    // three.js counts the calls of both passes together.
    const render = shadowMap.render.bind(shadowMap);
    shadowMap.render = (...pass) => {
      const before = info.render.calls;
      render(...pass);
      this.#shadowCalls += info.render.calls - before;
    };
  }

  #render(detail: Detail): void {
    const ratio = fullPixelRatio() * detail.scale;
    const resized = this.canvas.width !== Math.floor(this.width * ratio) ||
      this.canvas.height !== Math.floor(this.height * ratio) ||
      this.#renderer.getPixelRatio() !== ratio;
    if (resized) this.#renderer.setDrawingBufferSize(this.width, this.height, ratio);
    this.detail = detail;
    this.#shadowCalls = 0;
    this.#renderer.info.reset();
    const count = Math.max(1, this.#panes.length);
    const width = this.width / count;
    this.#renderer.setScissorTest(count > 1);
    for (let pane = 0; pane < count; pane++) {
      this.#renderer.setViewport(pane * width, 0, width, this.height);
      this.#renderer.setScissor(pane * width, 0, width, this.height);
      this.#panes[pane]?.();
      this.camera.aspect = width / this.height;
      this.camera.updateProjectionMatrix();
      for (const prepare of this.beforeDraw) prepare();
      this.#renderer.render(this.scene, this.camera);
    }
  }

  #fit(host: HTMLElement): void {
    if (host.clientWidth === 0 || host.clientHeight === 0) return;
    this.width = host.clientWidth;
    this.height = host.clientHeight;
    this.camera.aspect = this.width / this.height;
    this.camera.updateProjectionMatrix();
    this.requestDraw();
  }
}

function fullPixelRatio(): number {
  return Math.min(devicePixelRatio, MAX_PIXEL_RATIO);
}
