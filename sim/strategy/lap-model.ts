// The lap model: a race as a row of legs between the places where a kart can stop. The time of a
// leg depends on the compound, on how much wear it has had, and on the fuel in whole levels.
import { clamp, lerp } from "../../lib/maths.ts";
import { QUARTERS } from "./plan.ts";

/** A compound's tables have this many rows for each lap of ordinary wear. */
export const ROWS_PER_LAP = 8;
/** The share of a tank at which those tables wear the tyres. */
export const TYPICAL_FUEL = 0.45;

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
  /** The share by which a whole tank more speeds up its wear. */
  wearPerTank: number;
  /** Fuel burnt on it, against the average compound. */
  thirst: number;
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
  /** Tanks burnt since the start, on the average compound. */
  burntFrom: number;
  burntTo: number;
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
  hasPump: boolean;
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
