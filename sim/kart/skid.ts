import type { KartStats } from "../../formats/tuning/kart-stats.ts";
import { approach, clamp, lerp } from "../../lib/maths.ts";
import { TICK, toTicks } from "../tick.ts";
import { ZERO } from "../vector.ts";
import type { Controls } from "./controls.ts";

type SkidState = "idle" | "skidding" | "exit" | "broken";

const RELEASED_BELOW_SHARE = 1 / 3;
const BROKEN_BELOW_SPEED = 0.1;
const UNWIND_PER_TICK = 0.1;
const RETRO_BRAKING_FACTOR = 1.08;
const HOP_HEIGHT = 0.2;

/** Skidding loses no grip. It remaps the steering, and its release turns and boosts the kart. */
export class Skid {
  declare stats: KartStats["skid"];
  declare readonly retroCoolsDown: boolean;
  state: SkidState = "idle";
  /** +1 right, -1 left. It is kept through the exit. */
  direction = 0;
  /** Seconds since the skid began. */
  timer = ZERO;
  /** The bonus thresholds passed: 1 yellow, 2 red, 3 purple. */
  level = 0;
  /** The level that a release on this tick has earned, otherwise 0. */
  earned = 0;
  /** Radians by which the kart is drawn turned, positive to the right. */
  visualAngle = ZERO;
  /** Radians a second that the exit adds to the real heading. */
  exitRate = ZERO;
  /** From 1 up. It outlasts the key, and the tyres count a skid while it is above 1. */
  factor = NaN;
  /** The steering that reaches the wheels. */
  steering = 0;
  /** The direction that the held key has picked, or 0. */
  #asked = 0;
  #needsNewPress = false;
  #hopTicks = 0;
  #exitTicks = 0;
  #unwindPerTick = ZERO;
  #retroHeld = false;
  #coolDownTicks = 0;

  constructor(stats: KartStats["skid"], retroCoolsDown: boolean) {
    this.stats = stats;
    this.retroCoolsDown = retroCoolsDown;
    this.reset();
  }

  get retro(): boolean {
    return this.stats.mode === "Retro";
  }

  /** Metres by which the kart is drawn raised. */
  get hopHeight(): number {
    const share = this.#hopTicks * TICK / this.stats.graphicalJumpTime;
    return share > 0 ? 4 * HOP_HEIGHT * share * (1 - share) : 0;
  }

  reset(): void {
    this.state = "idle";
    this.timer = this.level = this.earned = 0;
    this.visualAngle = this.exitRate = 0;
    this.factor = 1;
  }

  /** `steer` is the smoothed steering. */
  step(controls: Controls, steer: number, speed: number, grounded: boolean): void {
    this.earned = 0;
    if (this.#hopTicks > 0) this.#hopTicks--;
    this.#readKey(controls);
    if (this.retro) return this.#stepRetro(controls, speed, grounded);
    if (this.state === "idle") this.#begin(speed);
    else if (this.state === "broken") this.#unwind();
    else if (speed < BROKEN_BELOW_SPEED) this.#break();
    else if (this.state === "skidding") this.#hold(speed);
    else this.#leave();
    const waiting = this.#asked !== 0 && speed > this.stats.minSpeed;
    this.#stepFactor(waiting || this.state === "skidding", grounded);
    this.steering = this.state === "skidding" ? this.#remap(steer) : steer;
  }

  #readKey({ skid, steer }: Controls): void {
    if (!skid) this.#needsNewPress = false;
    if (!skid || !this.stats.enabled || this.#needsNewPress) this.#asked = 0;
    else if (this.#asked === 0) this.#asked = Math.sign(steer);
  }

  #stepFactor(held: boolean, grounded: boolean): void {
    const { increase, timeTillMax, decrease, max } = this.stats;
    if (!grounded) this.factor = 1;
    else if (held) {
      this.factor = Math.min(max, this.factor + increase * TICK / timeTillMax);
    } else if (this.factor > 1) this.factor = Math.max(1, this.factor * decrease);
  }

  #stepRetro({ steer, brake, throttle }: Controls, speed: number, grounded: boolean): void {
    const { minSpeed, visualTime } = this.stats;
    if (this.#coolDownTicks > 0) this.#coolDownTicks--;
    const asked = this.#asked !== 0 && this.#coolDownTicks === 0;
    if (this.#retroHeld && !asked && this.retroCoolsDown) this.#coolDownTicks = toTicks(visualTime);
    this.#retroHeld = asked;
    this.#stepFactor(asked && steer !== 0 && speed > minSpeed, grounded);
    this.steering = steer * this.factor * (brake && throttle === 0 ? RETRO_BRAKING_FACTOR : 1);
  }

  #begin(speed: number): void {
    if (this.#asked === 0 || speed < this.stats.minSpeed || this.#hopTicks > 0) return;
    this.state = "skidding";
    this.direction = this.#asked;
    this.timer = 0;
    this.#hopTicks = toTicks(this.stats.graphicalJumpTime);
  }

  #hold(speed: number): void {
    const { timeTillBonus, minSpeed, visual, visualTime } = this.stats;
    this.timer += TICK;
    if (this.level < timeTillBonus.length && this.timer > timeTillBonus[this.level]) this.level++;
    const built = this.timer < visualTime ? this.timer / visualTime : 1;
    this.visualAngle = clamp(visual * this.steering * built, -1, 1);
    if (this.#asked === 0 || speed < minSpeed * RELEASED_BELOW_SHARE) this.#release(speed);
  }

  #release(speed: number): void {
    const { minSpeed, visualTime, revertVisualTime, postSkidRotateFactor } = this.stats;
    this.state = "exit";
    this.earned = speed < minSpeed ? 0 : this.level;
    this.level = 0;
    this.#exitTicks = Math.max(1, toTicks(Math.min(this.timer, visualTime, revertVisualTime)));
    this.#unwindPerTick = this.visualAngle / this.#exitTicks;
    this.exitRate = this.#unwindPerTick * postSkidRotateFactor / TICK;
  }

  #leave(): void {
    this.visualAngle -= this.#unwindPerTick;
    if (--this.#exitTicks > 0) return;
    this.state = "idle";
    this.timer = this.visualAngle = this.exitRate = 0;
  }

  #break(): void {
    this.state = "broken";
    this.timer = this.level = this.exitRate = 0;
    this.#needsNewPress = true;
  }

  #unwind(): void {
    this.visualAngle = approach(this.visualAngle, 0, UNWIND_PER_TICK);
    if (this.visualAngle === 0) this.state = "idle";
  }

  /** The kart always turns into the skid, and less tightly than at ordinary full lock. */
  #remap(steer: number): number {
    const { reduceTurnMin, reduceTurnMax } = this.stats;
    return this.direction * lerp(reduceTurnMin, reduceTurnMax, (1 + this.direction * steer) / 2);
  }
}
