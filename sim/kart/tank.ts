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
  litres = 0;
  /** Litres burnt since the start. */
  burnt = 0;

  constructor(public stats: KartStats["fuel"], readonly mode: FuelMode) {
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
    return this.stats.massReal * this.#weighingLitres();
  }

  /** In kg, for tyre wear. */
  get virtualMass(): number {
    return this.stats.massVirtual * this.#weighingLitres();
  }

  /** What is left of a top speed with this much fuel. */
  topSpeed(unladen: number): number {
    if (this.empty) return EMPTY_TANK_SPEED;
    return unladen - this.stats.maxSpeedDecrease * this.#weighingLitres();
  }

  /** What is left of a wheel angle with this much fuel. */
  steering(unladen: number): number {
    return unladen / (1 + this.stats.turnRadiusIncrease * this.#weighingLitres());
  }

  setLitres(litres: number): void {
    this.litres = clamp(Math.fround(litres), 0, this.stats.capacity);
  }

  burn({ speed, throttle, fuelMultiplier }: Load): void {
    if (this.mode === "off") return;
    const { consumption, liftAndCoastFactor } = this.stats;
    const rate = consumption * (throttle > COASTING_THROTTLE ? 1 : liftAndCoastFactor);
    const before = this.litres;
    this.setLitres(before - speed * TICK * rate * fuelMultiplier / METRES_PER_KILOMETRE);
    this.burnt += before - this.litres;
  }

  #weighingLitres(): number {
    if (this.mode !== "on") return 0;
    const { massReal, massVirtual } = this.stats;
    return massReal < WEIGHTLESS_BELOW && massVirtual < WEIGHTLESS_BELOW ? 0 : this.litres;
  }
}
