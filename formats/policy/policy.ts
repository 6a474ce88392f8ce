import { sumOf } from "../../lib/maths.ts";
import type { PowerupOrNothing } from "../powerups.ts";

export interface PoolEntry {
  type: PowerupOrNothing;
  weight: number;
}

/** The rules from one lap on. The game reads the fractional numbers as 32-bit floats. */
export interface Section {
  /** Laps finished when it starts, so 0 is what players call lap 1. */
  startLap: number;
  /** Masks from `RULE`. Bits that the game does not know are kept. */
  rules: number;
  /** Masks from `INPUT`. */
  forbiddenInputs: number;
  lumpFactor: number;
  itemsPerLap: number;
  capFactor: number;
  paceCarGap: number;
  wearMultiplier: number;
  fuelMultiplier: number;
  pitTime: number;
  pool: readonly PoolEntry[];
}

export interface Policy {
  /** At least one, in written order: the game never sorts them. */
  sections: readonly Section[];
}

export const NEUTRAL_SECTION: Section = {
  startLap: 0,
  rules: 0,
  forbiddenInputs: 0,
  lumpFactor: 0,
  itemsPerLap: 0,
  capFactor: 0,
  paceCarGap: 0,
  wearMultiplier: 1,
  fuelMultiplier: 1,
  pitTime: 0,
  pool: [],
};

export const NORMAL_POLICY: Policy = { sections: [NEUTRAL_SECTION] };

/** The section of a kart that has finished `lap` laps. On the grid, at -1, that is the last one. */
export function sectionIndexAt({ sections }: Policy, lap: number): number {
  for (let index = 0; index < sections.length - 1; index++) {
    if (sections[index].startLap <= lap && lap < sections[index + 1].startLap) return index;
  }
  return sections.length - 1;
}

/** The lap that a section's grants count up to, even when the race is over before it. */
export function sectionEnd({ sections }: Policy, index: number, raceLaps: number): number {
  return sections[index + 1]?.startLap ?? raceLaps;
}

export function totalWeight(pool: readonly PoolEntry[]): number {
  return sumOf(pool, (entry) => entry.weight);
}
