import type { KartStats } from "../../formats/tuning/kart-stats.ts";
import { TICK, toTicks } from "../tick.ts";

/** A boost as the tuning describes it. */
export interface BoostSpec {
  /** Added to the cap, in m/s. */
  speed: number;
  /** Added to the kart's speed at once, up to the new cap. */
  gain: number;
  force: number;
  duration: number;
  fadeTime: number;
}

/** A slot joins its kart's list of these when it starts, so that idle ones cost a tick nothing. */
interface Running {
  /** One tick. False once there is no more to do. */
  age(): boolean;
}

/** One slot that raises the cap. Starting it again overwrites it, even with something weaker. */
export class Boost implements Running {
  readonly #cap: Pick<SpeedCap, "running" | "changed">;
  /** The m/s that it adds now. */
  speed = NaN;
  /** The newtons that it adds now. */
  force = NaN;
  /** Left of the full phase. Negative while it fades. */
  ticks = 0;
  /** Running, fade-out included. */
  active = false;
  #fadeTicks = 0;
  #fadePerTick = NaN;

  constructor(cap: Pick<SpeedCap, "running" | "changed">) {
    this.#cap = cap;
    this.speed = this.force = 0;
  }

  get full(): boolean {
    return this.ticks > 0;
  }

  start({ speed, force, duration, fadeTime }: BoostSpec): void {
    if (!this.active) this.#cap.running.push(this);
    this.#cap.changed = this.active = true;
    this.speed = speed;
    this.force = force;
    this.ticks = toTicks(duration);
    this.#fadeTicks = toTicks(fadeTime);
    this.#fadePerTick = speed / Math.max(1, this.#fadeTicks);
  }

  /** Cuts the full phase short, so that it begins to fade. */
  end(): void {
    this.ticks = Math.min(this.ticks, 0);
  }

  age(): boolean {
    if (--this.ticks > 0) return true;
    this.#cap.changed = true;
    this.force = 0;
    this.active = this.ticks > -this.#fadeTicks;
    this.speed = this.active ? this.speed - this.#fadePerTick : 0;
    return this.active;
  }
}

/** One slot that lowers the cap: it fades in, and lifts at once. */
class Slowdown implements Running {
  readonly #cap: Pick<SpeedCap, "running" | "changed">;
  fraction = NaN;
  /** Left to run, or 0 if it has no end. */
  ticks = 0;
  #target = NaN;
  #fallPerTick = NaN;

  constructor(cap: Pick<SpeedCap, "running" | "changed">) {
    this.#cap = cap;
    this.fraction = 1;
  }

  start(target: number, fadeInTime: number, duration = 0): void {
    if (!this.#cap.running.includes(this)) this.#cap.running.push(this);
    this.#target = target;
    this.#fallPerTick = 1 / Math.max(1, toTicks(fadeInTime));
    this.ticks = toTicks(duration);
  }

  age(): boolean {
    if (this.ticks > 0 && --this.ticks === 0) this.#target = 1;
    if (this.fraction === this.#target) return this.ticks > 0;
    this.fraction = Math.max(this.#target, this.fraction - this.#fallPerTick);
    return this.#cap.changed = true;
  }
}

/** The boosts and slowdowns of one kart, and how they stack. */
export class SpeedCap {
  /** Shared with the start boost. */
  readonly zipper = new Boost(this);
  readonly pad = new Boost(this);
  /** Yellow, red and purple. */
  readonly skids = [new Boost(this), new Boost(this), new Boost(this)] as const;
  readonly nitro = new Boost(this);
  readonly slipstream = new Boost(this);
  readonly band = new Boost(this);
  readonly electro = new Boost(this);
  readonly gumBoost = new Boost(this);

  readonly terrain = new Slowdown(this);
  readonly gum = new Slowdown(this);
  readonly squash = new Slowdown(this);
  readonly wall = new Slowdown(this);
  readonly skidding = new Slowdown(this);

  /** The m/s that all boosts add together. */
  bonus = NaN;
  /** The newtons that all boosts add together. */
  force = NaN;
  /** The strongest slowdown, as a fraction. */
  slow = NaN;

  readonly running: Running[] = [];
  /** Whether those three are out of date. */
  changed = false;

  constructor() {
    this.sum();
  }

  age(): void {
    const { running } = this;
    for (let at = running.length - 1; at >= 0; at--) {
      if (!running[at].age()) running.splice(at, 1);
    }
    if (this.changed) this.sum();
  }

  /** Of the zipper and the pad only the larger counts, and so among skids. The rest add up. */
  sum(): void {
    const { zipper, pad, skids, nitro, slipstream, band, electro, gumBoost } = this;
    const yellow = skids[0], red = skids[1], purple = skids[2];
    this.bonus = Math.max(zipper.speed, pad.speed) +
      Math.max(yellow.speed, red.speed, purple.speed) +
      nitro.speed + slipstream.speed + band.speed + electro.speed + gumBoost.speed;
    this.force = Math.max(zipper.force, pad.force) +
      Math.max(yellow.force, red.force, purple.force) +
      nitro.force + slipstream.force + band.force + electro.force + gumBoost.force;
    const { terrain, gum, squash, wall, skidding } = this;
    this.slow = Math.min(
      1,
      terrain.fraction,
      gum.fraction,
      squash.fraction,
      wall.fraction,
      skidding.fraction,
    );
    this.changed = false;
  }
}

export class Nitro {
  /** In the tank. A nitro hack can take it below zero. */
  amount = NaN;
  burning = false;
  /** Left of a nitro hack, which strengthens the boost. */
  hackTicks = 0;
  #burstTicks = 0;
  /** A press with less than one burst in the tank lasts for this share of the usual time. */
  #durationShare = NaN;
  readonly #spec: BoostSpec = { speed: 0, gain: 0, force: 0, duration: 0, fadeTime: 0 };

  constructor() {
    this.amount = 0;
  }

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
