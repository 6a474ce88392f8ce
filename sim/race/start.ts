import type { Kart } from "../kart/kart.ts";
import { TICK, TICKS_PER_SECOND } from "../tick.ts";

/** "Ready" and "Set" last a second each. */
export const SET_TICKS = TICKS_PER_SECOND;
export const COUNTDOWN_TICKS = 2 * TICKS_PER_SECOND;
const FALSE_START_TICKS = TICKS_PER_SECOND;
/** The game's karts exist for this long before "Go", which sets the phase of the wear's samples. */
const TICKS_BEFORE_GO = 604;

/** One kart's start: a false start, a boost, or neither. */
export class Start {
  /** Seconds into "Set" at which the throttle was first pressed. */
  #reaction = Infinity;
  #early = false;

  constructor(readonly kart: Kart) {
    for (let tick = 0; tick < TICKS_BEFORE_GO; tick++) kart.tyres.sampler.step(kart.load);
  }

  /** One tick of the countdown. A computer driver always gets its timing right. */
  watch(tick: number, byComputer: boolean): void {
    const { kart } = this;
    const { throttle, brake, nitro } = kart.controls;
    if (byComputer) this.#reaction = 0;
    else if (tick >= -SET_TICKS) {
      if (throttle > 0) this.#reaction = Math.min(this.#reaction, (tick + SET_TICKS) * TICK);
    } else if (!this.#early && (throttle > 0 || brake || nitro)) {
      this.#early = true;
      kart.report({ type: "false-start", kart });
    }
  }

  /** Acts on the kart's inputs in the first second of the race. */
  apply(tick: number): void {
    const { inputs } = this.kart;
    if (this.#early && tick < FALSE_START_TICKS) {
      inputs.throttle = 0;
      inputs.brake = inputs.nitro = false;
    } else if (tick === 0 && inputs.throttle > 0) this.#boost();
  }

  #boost(): void {
    const { kart } = this;
    const { time, boost, engineForce, duration, fadeOutTime } = kart.stats.startup;
    const rank = time.findIndex((limit) => this.#reaction <= limit);
    if (rank < 0) return;
    const speed = boost[rank] ?? 0;
    const force = engineForce[rank] ?? 0;
    kart.boost(kart.boosts.zipper, { speed, gain: speed, force, duration, fadeTime: fadeOutTime });
    kart.report({ type: "boost", kart, source: "start" });
  }
}
