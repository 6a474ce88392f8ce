// The pace car is only a speed limit, the pit limiter's, which lasts until the field has closed up.
import type { PolicyBuild } from "../../formats/policy/layouts.ts";
import type { Section } from "../../formats/policy/policy.ts";
import { hasRule } from "../../formats/policy/vocabulary.ts";

export type PaceCarPhase = "racing" | "formation" | "gathering" | "release";

/** The game's slowdown timer holds 32767 ticks. */
export const LONGEST_SLOWDOWN_SECONDS = 32767 / 120;

/** What the pace car does to one kart on this tick. */
export interface PacedKart {
  /** Held to the pit limiter's speed. */
  limited: boolean;
  /** In formation, or waiting for its release: cakes, balls and swatters do not hit it. */
  waiting: boolean;
  /** A ghost that collects nothing, with its throttle forced on. */
  controlled: boolean;
  /** Ahead of its grid position in a rolling start, and braked until it drops back. */
  braked: boolean;
  /** Released while others still wait, which cancels any pit slowdown. */
  stopsCancelled: boolean;
}

/** The second on the race clock from which a position is free, once the last kart has crossed. */
export function releaseTime(gatheredAt: number, gap: number, position: number): number {
  const wait = Math.fround(Math.fround(gap) * position);
  return Math.trunc(Math.fround(Math.trunc(gatheredAt) + wait)) + 1;
}

export class PaceCar {
  declare phase: PaceCarPhase;
  /** Indexed by grid slot. */
  declare readonly karts: readonly PacedKart[];
  readonly #build: PolicyBuild;
  /** When each kart's gathering limiter runs out. */
  readonly #limitedUntil: Float64Array;
  #crossings = 0;
  #gatheredAt = 0;

  constructor(kartCount: number, rollingStart: boolean, build: PolicyBuild) {
    this.phase = rollingStart ? "formation" : "racing";
    this.#build = build;
    this.#limitedUntil = new Float64Array(kartCount).fill(rollingStart ? Infinity : -Infinity);
    this.karts = Array.from({ length: kartCount }, () => ({
      limited: rollingStart,
      waiting: rollingStart,
      controlled: rollingStart && build.paceCarTakesControl,
      braked: false,
      stopsCancelled: false,
    }));
  }

  cross(kart: number, position: number, lap: number, clock: number, leaders: Section): void {
    const onStartLap = lap === leaders.startLap;
    if (position === 1 && onStartLap && hasRule(leaders, "paceCar")) {
      this.phase = "gathering";
      this.#crossings = 0;
    }
    if (this.phase !== "gathering" || (hasRule(leaders, "unlapping") && !onStartLap)) return;
    this.#limitedUntil[kart] = clock + LONGEST_SLOWDOWN_SECONDS;
    // The game counts crossings, not karts.
    if (++this.#crossings < this.karts.length) return;
    this.phase = "release";
    this.#gatheredAt = clock;
    this.#limitedUntil.fill(-Infinity);
  }

  /** A stop's limiter has replaced the one that gathers this kart. */
  replaceLimiter(kart: number): void {
    this.#limitedUntil[kart] = -Infinity;
  }

  update(kart: number, position: number, clock: number, gap: number, opening: boolean): void {
    const releasing = this.phase === "release";
    const released = releasing && clock >= releaseTime(this.#gatheredAt, gap, position);
    const state = this.karts[kart];
    state.waiting = this.phase === "formation" || (releasing && !released);
    state.limited = state.waiting || clock < this.#limitedUntil[kart];
    state.controlled = state.waiting && this.#build.paceCarTakesControl;
    state.braked = state.controlled && opening && position < kart + 1;
    state.stopsCancelled = released;
    if (released && position === this.karts.length) this.phase = "racing";
  }
}
