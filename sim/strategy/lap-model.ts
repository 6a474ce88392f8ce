// The lap model: a race as a row of legs between the places where a kart can stop. The time of a
// leg depends on the compound, on how much wear it has had, and on the fuel in whole levels.
import { clamp, lerp } from "../../formats/maths.ts";
import { QUARTERS } from "./plan.ts";

/** A compound's tables have this many rows for each lap of ordinary wear. */
export const ROWS_PER_LAP = 8;
/** Levels that a plan leaves in the tank, so that their rounding never runs it dry. */
const RESERVE_LEVELS = 1;

export interface TyreModel {
  compound: number;
  /** How many sets may be used, the first included. */
  sets: number;
  canStart: boolean;
  /** Seconds driven since new, by row: with an empty, a half-full and a full tank. */
  elapsed: readonly [number[], number[], number[]];
  /** Life left in percent, by row. */
  traction: number[];
  turning: number[];
}

/** Seconds lost by stopping at one place, pumping not included. Infinite for what is not there. */
export interface StopCosts {
  /** In the order of the model's tyres. */
  tyres: number[];
  tyresAndFuel: number[];
  fuel: number;
}

export interface Leg {
  /** In laps from the start line. */
  from: number;
  to: number;
  /** Laps of ordinary wear since the start, which the rules' multipliers speed up or slow down. */
  wearFrom: number;
  wearTo: number;
  /** The same reading for a set fitted here, less what getting back up to speed takes from it. */
  wearOfNewSet: number;
  /** In fuel levels. */
  burn: number;
  /** The share of it that is driven dry, where no pump can change that. */
  dry?: number;
  /** At its end. Null at the finish. */
  stop: StopCosts | null;
}

export interface FuelModel {
  litresPerLevel: number;
  /** 0 when no fuel is burnt: the tank then has the one level 0. */
  levelsPerQuarter: number;
  secondsPerQuarter: number;
  /** Seconds for a lap with an empty tank. */
  dryLapTime: number;
}

export interface LapModel {
  laps: number;
  tyres: TyreModel[];
  legs: Leg[];
  fuel: FuelModel;
  /** What the standing start and the run to the line add to the first lap. */
  startLoss: number;
}

export function fullLevel({ fuel }: Pick<LapModel, "fuel">): number {
  return QUARTERS * fuel.levelsPerQuarter;
}

/** The lap during which a leg's stop is made, from 1. */
export function stopLap(leg: Leg): number {
  return Math.floor(leg.to) + 1;
}

export function lifeAt(table: readonly number[], wear: number): number {
  const row = clamp(wear * ROWS_PER_LAP, 0, table.length - 1);
  return lerp(table[Math.floor(row)], table[Math.ceil(row)], row % 1);
}

/** Past the table's end the tyre is as worn as it gets, and keeps its last pace. */
function elapsedAt(table: readonly number[], wear: number): number {
  const position = wear * ROWS_PER_LAP;
  const row = Math.min(Math.floor(position), table.length - 2);
  return lerp(table[row], table[row + 1], position - row);
}

/** The mean seconds per lap between two amounts of wear. */
export function paceBetween(table: readonly number[], from: number, to: number): number {
  const span = Math.max(to - from, 1e-6);
  return (elapsedAt(table, from + span) - elapsedAt(table, from)) / span;
}

export function dryShare(model: Pick<LapModel, "fuel">, leg: Leg, level: number): number {
  if (fullLevel(model) === 0) return 0;
  if (leg.dry !== undefined) return leg.dry;
  if (leg.burn === 0) return level === 0 ? 1 : 0;
  return clamp(1 - (level - RESERVE_LEVELS) / leg.burn, 0, 1);
}

/** Gives the times of legs, for every fuel level at once. */
export class LegTimer {
  readonly levels: number;
  /** For each leg and level: the weights of the three paces, then the seconds spent dry. */
  readonly #weights: Float64Array[];
  readonly #times: Float64Array;

  constructor(readonly model: LapModel) {
    this.levels = fullLevel(model) + 1;
    this.#times = new Float64Array(this.levels);
    this.#weights = model.legs.map((leg) => {
      const weights = new Float64Array(4 * this.levels);
      for (let level = 0; level < this.levels; level++) {
        const dry = dryShare(model, leg, level);
        const fuelled = (leg.to - leg.from) * (1 - dry);
        const load = Math.max(0, level - leg.burn / 2) / Math.max(1, this.levels - 1);
        // A parabola through the paces at empty, half and full.
        weights[4 * level] = fuelled * 2 * (load - 0.5) * (load - 1);
        weights[4 * level + 1] = fuelled * 4 * load * (1 - load);
        weights[4 * level + 2] = fuelled * 2 * load * (load - 0.5);
        weights[4 * level + 3] = (leg.to - leg.from) * dry * model.fuel.dryLapTime;
      }
      return weights;
    });
  }

  /** By the level at the leg's start, on tyres fitted at the start of `firstLeg`. Not a copy. */
  times(tyre: number, firstLeg: number, leg: number): Float64Array {
    const { legs, tyres } = this.model;
    const { elapsed } = tyres[tyre];
    const from = legs[leg].wearFrom - legs[firstLeg].wearOfNewSet;
    const to = legs[leg].wearTo - legs[firstLeg].wearOfNewSet;
    const empty = paceBetween(elapsed[0], from, to);
    const half = paceBetween(elapsed[1], from, to);
    const full = paceBetween(elapsed[2], from, to);
    const weights = this.#weights[leg];
    const times = this.#times;
    for (let level = 0, at = 0; level < times.length; level++, at += 4) {
      times[level] = weights[at] * empty + weights[at + 1] * half + weights[at + 2] * full +
        weights[at + 3];
    }
    return times;
  }
}
