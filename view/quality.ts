const GRAPHICS_CARD: Quality = {
  effects: true,
  antialias: true,
  anisotropy: 8,
  pictureSize: 1024,
  loadingRedrawMs: 250,
  trianglesPerCall: 8000,
};
const SOFTWARE: Quality = {
  effects: false,
  antialias: false,
  anisotropy: 1,
  pictureSize: 512,
  loadingRedrawMs: Infinity,
  trianglesPerCall: 1000,
};

const SLOW_FRAME_MS = 30;
const QUICK_FRAME_MS = 18;
/** A longer gap is a pause or a hidden tab, and says nothing about the machine. */
const PAUSE_MS = 1500;
/** Resizing the canvas costs a frame, and going up too readily would see-saw. */
const SLOW_MS_BEFORE_LOWERING = 400;
const QUICK_MS_BEFORE_RAISING = 3000;
/** Shadows that come and go are worse than none, so each step up that fails doubles the wait. */
const MOST_QUICK_MS = 100_000;

export const DETAILS: readonly Detail[] = [
  { scale: 1, shadows: true, lamps: 24 },
  { scale: 0.8, shadows: true, lamps: 16 },
  { scale: 0.65, shadows: false, lamps: 12 },
  { scale: 0.5, shadows: false, lamps: 8 },
  { scale: 0.4, shadows: false, lamps: 4 },
];

/** What can change from one picture to the next, without a new shader. */
export interface Detail {
  /** The share of the screen's resolution. */
  scale: number;
  shadows: boolean;
  /** How many of the nearest lamps shine. */
  lamps: number;
}

export interface Quality {
  /** Shadows, lamps, light from the sky's pictures, glowing surfaces, ripples and wind. */
  effects: boolean;
  antialias: boolean;
  anisotropy: number;
  /** Larger pictures cost four times the memory for detail that is only seen from a metre away. */
  pictureSize: number;
  /** While pictures stream in, drawing after each would keep the machine from loading the rest. */
  loadingRedrawMs: number;
  /** About how many more triangles it is worth drawing, to make one draw call fewer. */
  trianglesPerCall: number;
}

let found: Quality | undefined;

/** Virtual machines and browsers without hardware acceleration draw on the processor. */
export function quality(): Quality {
  return found ??= /swiftshader|llvmpipe|software|basic render/i.test(rendererName())
    ? SOFTWARE
    : GRAPHICS_CARD;
}

function rendererName(): string {
  const probe = document.createElement("canvas").getContext("webgl2");
  const names = probe?.getExtension("WEBGL_debug_renderer_info");
  const name = names ? probe!.getParameter(names.UNMASKED_RENDERER_WEBGL) : "";
  probe?.getExtension("WEBGL_lose_context")?.loseContext();
  return name;
}

/** Chooses how much to draw, from the time that frames take. */
export class AdaptiveDetail {
  #level = 0;
  #slowMs = 0;
  #quickMs = 0;
  #quickMsNeeded = QUICK_MS_BEFORE_RAISING;
  #lastStep = 0;

  get detail(): Detail {
    return DETAILS[this.#level];
  }

  record(frameMs: number): void {
    if (frameMs > PAUSE_MS) return;
    // One hitch, such as a texture upload, must not count as a slow machine.
    const counted = Math.min(frameMs, SLOW_MS_BEFORE_LOWERING / 3);
    this.#slowMs = frameMs > SLOW_FRAME_MS ? this.#slowMs + counted : 0;
    this.#quickMs = frameMs < QUICK_FRAME_MS ? this.#quickMs + counted : 0;
    if (this.#slowMs > SLOW_MS_BEFORE_LOWERING) this.#step(1);
    else if (this.#quickMs > this.#quickMsNeeded) this.#step(-1);
  }

  #step(by: number): void {
    this.#slowMs = this.#quickMs = 0;
    if (!(this.#level + by in DETAILS)) return;
    if (this.#lastStep < 0) {
      const longer = Math.min(2 * this.#quickMsNeeded, MOST_QUICK_MS);
      this.#quickMsNeeded = by > 0 ? longer : QUICK_MS_BEFORE_RAISING;
    }
    this.#level += by;
    this.#lastStep = by;
  }
}
