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

/** One slot that raises the cap. Starting it again overwrites it, even with something weaker. */
export class Boost {
  /** The m/s that it adds now. */
  speed = 0;
  /** The newtons that it adds now. */
  force = 0;
  /** Left of the full phase. Negative while it fades. */
  ticks = 0;
  /** Running, fade-out included. */
  active = false;
  #fadeTicks = 0;
  #fadePerTick = 0;

  get full(): boolean {
    return this.ticks > 0;
  }

  start({ speed, force, duration, fadeTime }: BoostSpec): void {
    this.active = true;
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

  /** One tick of an active boost. */
  age(): void {
    if (--this.ticks > 0) return;
    this.force = 0;
    this.active = this.ticks > -this.#fadeTicks;
    this.speed = this.active ? this.speed - this.#fadePerTick : 0;
  }
}

/** One slot that lowers the cap: it fades in, and lifts at once. */
class Slowdown {
  fraction = 1;
  /** Left to run, or 0 if it has no end. */
  ticks = 0;
  #target = 1;
  #fallPerTick = 1;

  start(target: number, fadeInTime: number, duration = 0): void {
    this.#target = target;
    this.#fallPerTick = 1 / Math.max(1, toTicks(fadeInTime));
    this.ticks = toTicks(duration);
  }

  age(): void {
    if (this.ticks > 0 && --this.ticks === 0) this.#target = 1;
    if (this.fraction === this.#target) return;
    this.fraction = Math.max(this.#target, this.fraction - this.#fallPerTick);
  }
}

/** The boosts and slowdowns of one kart, and how they stack. */
export class SpeedCap {
  /** Shared with the start boost. */
  readonly zipper = new Boost();
  readonly pad = new Boost();
  /** Yellow, red and purple. */
  readonly skids = [new Boost(), new Boost(), new Boost()] as const;
  readonly nitro = new Boost();
  readonly slipstream = new Boost();
  readonly band = new Boost();
  readonly electro = new Boost();
  readonly gumBoost = new Boost();

  readonly terrain = new Slowdown();
  readonly gum = new Slowdown();
  readonly squash = new Slowdown();
  readonly wall = new Slowdown();
  readonly skidding = new Slowdown();

  /** The m/s that all boosts add together. */
  bonus = 0;
  /** The newtons that all boosts add together. */
  force = 0;
  /** The strongest slowdown, as a fraction. */
  slow = 1;

  readonly #adding = [this.nitro, this.slipstream, this.band, this.electro, this.gumBoost];
  readonly #boosts = [this.zipper, this.pad, ...this.skids, ...this.#adding];
  readonly #slowdowns = [this.terrain, this.gum, this.squash, this.wall, this.skidding];

  age(): void {
    const boosts = this.#boosts;
    const slowdowns = this.#slowdowns;
    let isBoosted = false;
    for (let at = 0; at < boosts.length; at++) {
      if (!boosts[at].active) continue;
      boosts[at].age();
      isBoosted = true;
    }
    if (isBoosted) this.sum();
    let slow = 1;
    for (let at = 0; at < slowdowns.length; at++) {
      const slowdown = slowdowns[at];
      slowdown.age();
      if (slowdown.fraction < slow) slow = slowdown.fraction;
    }
    this.slow = slow;
  }

  /** Of the zipper and the pad only the larger counts, and so among skids. The rest add up. */
  sum(): void {
    const { zipper, pad, skids } = this;
    let bonus = Math.max(zipper.speed, pad.speed) +
      Math.max(skids[0].speed, skids[1].speed, skids[2].speed);
    let force = Math.max(zipper.force, pad.force) +
      Math.max(skids[0].force, skids[1].force, skids[2].force);
    for (let at = 0; at < this.#adding.length; at++) {
      bonus += this.#adding[at].speed;
      force += this.#adding[at].force;
    }
    this.bonus = bonus;
    this.force = force;
  }
}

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
