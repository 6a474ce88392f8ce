import type { FuelMode } from "../../formats/race-settings.ts";
import type { KartStats } from "../../formats/tuning/kart-stats.ts";
import { clamp } from "../../lib/maths.ts";
import { TICK } from "../tick.ts";
import type { Load } from "./load.ts";

export const EMPTY_TANK_SPEED = 5;
export const EMPTY_AT_LITRES = 0.1;
export const COASTING_THROTTLE = 0.2;
const WEIGHTLESS_BELOW = 0.001;
export const METRES_PER_KILOMETRE = 1000;

export class Tank {
  declare stats: KartStats["fuel"];
  declare readonly mode: FuelMode;
  litres = 0;
  /** Litres burnt since the start. */
  burnt = 0;
  /** The litres that have weight. */
  #weighing = NaN;

  constructor(stats: KartStats["fuel"], mode: FuelMode) {
    this.stats = stats;
    this.mode = mode;
    this.setLitres(stats.capacity);
  }

  get capacity(): number {
    return this.stats.capacity;
  }

  get empty(): boolean {
    return this.litres <= EMPTY_AT_LITRES;
  }

  /** In kg, for the physics. */
  get realMass(): number {
    return this.stats.massReal * this.#weighing;
  }

  /** In kg, for tyre wear. */
  get virtualMass(): number {
    return this.stats.massVirtual * this.#weighing;
  }

  /** What is left of a top speed with this much fuel. */
  topSpeed(unladen: number): number {
    if (this.empty) return EMPTY_TANK_SPEED;
    return unladen - this.stats.maxSpeedDecrease * this.#weighing;
  }

  /** What is left of a wheel angle with this much fuel. */
  steering(unladen: number): number {
    return unladen / (1 + this.stats.turnRadiusIncrease * this.#weighing);
  }

  setLitres(litres: number): void {
    this.litres = clamp(Math.fround(litres), 0, this.stats.capacity);
    const { massReal, massVirtual } = this.stats;
    const isWeightless = massReal < WEIGHTLESS_BELOW && massVirtual < WEIGHTLESS_BELOW;
    this.#weighing = this.mode !== "on" || isWeightless ? 0 : this.litres;
  }

  burn({ speed, throttle, fuelMultiplier }: Load): void {
    if (this.mode === "off") return;
    const { consumption, liftAndCoastFactor } = this.stats;
    const rate = consumption * (throttle > COASTING_THROTTLE ? 1 : liftAndCoastFactor);
    const before = this.litres;
    this.setLitres(before - speed * TICK * rate * fuelMultiplier / METRES_PER_KILOMETRE);
    this.burnt += before - this.litres;
  }
}
