import { type Powerup, POWERUPS } from "../powerups.ts";
import { BUILT_IN_FIGURES, type PowerupFigures } from "./figures.ts";

/** A row's attributes, which weigh getting 1, 2 or 3 of each powerup. */
export const AMOUNTS = ["single", "double", "triple"] as const;

interface Outcome {
  type: Powerup;
  count: number;
}

/** The 39 things that a box can give, in the order of a row's weights. */
export const OUTCOMES: readonly Outcome[] = AMOUNTS.flatMap((_, at) =>
  POWERUPS.map((type) => ({ type, count: at + 1 }))
);

export interface OddsTable {
  /** The size of field that it is meant for. */
  karts: number;
  /** From first place to last, each with a weight for every outcome. */
  rows: readonly (readonly number[])[];
}

/** What boxes give in a race, and how those powerups fly. */
export interface Odds {
  tables: readonly OddsTable[];
  /** Indices into `OUTCOMES`, best first. Only which random number gives what depends on it. */
  drawOrder: readonly number[];
  figures: PowerupFigures;
}

export function outcomeIndex(type: Powerup, count: number): number {
  return (count - 1) * POWERUPS.length + POWERUPS.indexOf(type);
}

/** What the mod gives every position by default, as count, type and weight, best first. */
const DEFAULT_WEIGHTS = new Map(([
  [1, "electro-shield", 10],
  [2, "bubblegum", 5],
  [3, "bowling", 5],
  [2, "swatter", 5],
  [1, "mini-wish", 15],
  [2, "bowling", 5],
  [1, "bubblegum", 10],
  [1, "swatter", 10],
  [1, "bowling", 10],
  [2, "plunger", 10],
  [1, "plunger", 10],
] as const).map(([count, type, weight]) => [outcomeIndex(type, count), weight]));

export const BUILT_IN_ODDS: Odds = {
  tables: [{ karts: 1, rows: [OUTCOMES.map((_, at) => DEFAULT_WEIGHTS.get(at) ?? 0)] }],
  drawOrder: [...new Set([...DEFAULT_WEIGHTS.keys(), ...OUTCOMES.keys()])],
  figures: BUILT_IN_FIGURES,
};
