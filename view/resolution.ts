const SLOW_FRAME_MS = 30;
const QUICK_FRAME_MS = 18;
/** A longer gap is a pause or a hidden tab, and says nothing about the machine. */
const PAUSE_MS = 1500;
/** Resizing the canvas costs a frame, and going up too readily would see-saw. */
const SLOW_MS_BEFORE_LOWERING = 400;
const QUICK_MS_BEFORE_RAISING = 3000;
const SCALES = [1, 0.8, 0.65, 0.5, 0.4];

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
