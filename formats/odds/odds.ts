import { clamp } from "../../lib/maths.ts";
import { type Powerup, POWERUPS } from "../powerups.ts";
import { attributeText, childrenNamed, type XmlElement } from "../xml/tree.ts";
import { readFloat } from "../xml/values.ts";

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
  /** For follow-the-leader, where the first row is the leader's alone. */
  leaderTables: readonly OddsTable[];
  /** Indices into `OUTCOMES`, best first. Only which random number gives what depends on it. */
  drawOrder: readonly number[];
  figures: PowerupFigures;
}

export function outcomeIndex(type: Powerup, count: number): number {
  return (count - 1) * POWERUPS.length + POWERUPS.indexOf(type);
}

/** From the weights of single items, in the order of `POWERUPS`, and those of triples. */
export function weightRow(
  singles: number[],
  triples: Partial<Record<Powerup, number>> = {},
): number[] {
  const weights = OUTCOMES.map((_, at) => singles[at] ?? 0);
  for (const type of POWERUPS) weights[outcomeIndex(type, 3)] = triples[type] ?? 0;
  return weights;
}

const LEADER_ROWS = [
  weightRow([35, 0, 25, 35, 25, 15, 25], { bubblegum: 20, zipper: 20 }),
  weightRow([25, 0, 60, 25, 58, 2, 30]),
  weightRow([35, 0, 55, 35, 25, 3, 25], { bowling: 10, plunger: 12 }),
  weightRow([25, 0, 40, 45, 15, 5, 15, 10, 5], { bubblegum: 10, bowling: 15, zipper: 15 }),
  weightRow([20, 0, 15, 25, 0, 0, 0, 0, 15], { bubblegum: 20, bowling: 25, zipper: 80 }),
];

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

/** The numbers on the `item` elements that the simulation goes by, as the mod ships them. */
export const BUILT_IN_FIGURES = {
  "bowling": { "speed": 4 },
  "cake": { "speed": 45, "max-distance": 50 },
  "plunger": { "speed": 35 },
  "rubber-ball": {
    "min-speed-offset": 6,
    "max-speed-offset": 35,
    "min-offset-distance": 40,
    "max-offset-distance": 220,
    "interval": 0.77,
    "max-height": 3.85,
    "squash-slowdown": 0.6,
    "squash-duration": 2,
    "delete-time": 5,
  },
  "nitro-hack": {
    "max-targets": 6,
    "negative-multiply": 1,
    "bonus-no-kart": 0.125,
    "stolen-max": 1.25,
    "stolen-add": 0.275,
    "stolen-multiply": 0.34,
  },
} satisfies Partial<Record<Powerup, Record<string, number>>>;

export type PowerupFigures = typeof BUILT_IN_FIGURES;

/** Far beyond any sensible figure, and small enough for the simulation to stay finite. */
const LARGEST = 1000;

/** A figure that is missing, or no number, keeps its shipped value. */
export function readFigures(root: XmlElement): PowerupFigures {
  const read = structuredClone(BUILT_IN_FIGURES);
  const byName = new Map<string | undefined, Record<string, number>>(Object.entries(read));
  for (const item of childrenNamed(root, "item")) {
    const figures = byName.get(attributeText(item, "name")) ?? {};
    for (const name of Object.keys(figures)) {
      figures[name] = clamp(
        readFloat(attributeText(item, name)) ?? figures[name],
        -LARGEST,
        LARGEST,
      );
    }
  }
  return read;
}

export const BUILT_IN_ODDS: Odds = {
  tables: [{ karts: 1, rows: [OUTCOMES.map((_, at) => DEFAULT_WEIGHTS.get(at) ?? 0)] }],
  leaderTables: [{ karts: 1, rows: LEADER_ROWS }],
  drawOrder: [...new Set([...DEFAULT_WEIGHTS.keys(), ...OUTCOMES.keys()])],
  figures: BUILT_IN_FIGURES,
};
