import type { KartStats } from "../../formats/tuning/kart-stats.ts";
import { TICK, toTicks } from "../tick.ts";
import type { Boost, BoostSpec } from "./speed-cap.ts";

export class Nitro {
  /** In the tank. A nitro hack can take it below zero. */
  amount = 0;
  burning = false;
  /** Left of a nitro hack, which strengthens the boost. */
  hackTicks = 0;
  #burstTicks = 0;
  /** A press with less than one burst in the tank lasts for this share of the usual time. */
  #durationShare = 1;
  readonly #spec: BoostSpec = { speed: 0, gain: 0, force: 0, duration: 0, fadeTime: 0 };

  add(amount: number, stats: KartStats): void {
    this.amount = Math.min(stats.nitro.max, this.amount + amount);
  }

  /** In the air it burns and does nothing. */
  step(held: boolean, grounded: boolean, boost: Boost, stats: KartStats): void {
    if (this.hackTicks > 0) this.hackTicks--;
    if (this.#burstTicks > 0) this.#burstTicks--;
    const wasBurning = this.burning;
    this.burning = this.amount > 0 && (held || this.#burstTicks > 0);
    if (!this.burning) return;
    const { consumption, minBurst } = stats.nitro;
    if (!wasBurning) {
      this.#burstTicks = toTicks(minBurst);
      this.#durationShare = Math.min(1, this.amount / (consumption * minBurst));
    }
    this.amount = Math.max(0, this.amount - consumption * TICK);
    if (grounded) boost.start(this.#boost(stats));
  }

  #boost({ nitro, nitrohack }: KartStats): BoostSpec {
    const strength = this.hackTicks > 0 ? nitrohack.factor : 1;
    this.#spec.speed = nitro.maxSpeedIncrease * strength;
    this.#spec.force = nitro.engineForce * strength;
    this.#spec.duration = nitro.duration * this.#durationShare;
    this.#spec.fadeTime = nitro.fadeOutTime;
    return this.#spec;
  }
}
