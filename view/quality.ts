const GRAPHICS_CARD: Quality = {
  antialias: true,
  anisotropy: 8,
  pictureSize: 1024,
  loadingRedrawMs: 250,
};
const SOFTWARE: Quality = {
  antialias: false,
  anisotropy: 1,
  pictureSize: 512,
  loadingRedrawMs: Infinity,
};

const SLOW_FRAME_MS = 30;
const QUICK_FRAME_MS = 18;
/** A longer gap is a pause or a hidden tab, and says nothing about the machine. */
const PAUSE_MS = 1500;
/** Resizing the canvas costs a frame, and going up too readily would see-saw. */
const SLOW_MS_BEFORE_LOWERING = 400;
const QUICK_MS_BEFORE_RAISING = 3000;
const SCALES = [1, 0.8, 0.65, 0.5, 0.4];

interface Quality {
  antialias: boolean;
  anisotropy: number;
  /** Larger pictures cost four times the memory for detail that is only seen from a metre away. */
  pictureSize: number;
  /** While pictures stream in, drawing after each would keep the machine from loading the rest. */
  loadingRedrawMs: number;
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

/** Chooses the share of the screen's resolution to draw at, from the time that frames take. */
export class AdaptiveResolution {
  #level = 0;
  #slowMs = 0;
  #quickMs = 0;

  get scale(): number {
    return SCALES[this.#level];
  }

  record(frameMs: number): void {
    if (frameMs > PAUSE_MS) return;
    // One hitch, such as a texture upload, must not count as a slow machine.
    const counted = Math.min(frameMs, SLOW_MS_BEFORE_LOWERING / 3);
    this.#slowMs = frameMs > SLOW_FRAME_MS ? this.#slowMs + counted : 0;
    this.#quickMs = frameMs < QUICK_FRAME_MS ? this.#quickMs + counted : 0;
    if (this.#slowMs > SLOW_MS_BEFORE_LOWERING) this.#step(1);
    else if (this.#quickMs > QUICK_MS_BEFORE_RAISING) this.#step(-1);
  }

  #step(by: number): void {
    if (this.#level + by in SCALES) this.#level += by;
    this.#slowMs = this.#quickMs = 0;
  }
}
