import { type OddsTable, outcomeIndex, OUTCOMES } from "../../formats/odds/odds.ts";
import type { PoolEntry } from "../../formats/policy/policy.ts";
import { sum } from "../../lib/maths.ts";

type Row = readonly number[];

function blend(from: Row, to: Row, share: number): number[] {
  return from.map((weight, at) => weight * (1 - share) + to[at] * share);
}

/** The rows for a field of `karts`, blended from the two nearest tables. */
export function rowsForField(tables: readonly OddsTable[], karts: number): readonly Row[] {
  const sorted = tables.toSorted((a, b) => a.karts - b.karts);
  const below = sorted.findLast((table) => table.karts <= karts) ?? sorted[0];
  const above = sorted.find((table) => table.karts >= karts) ?? below;
  if (below.karts === above.karts) return below.rows;
  const share = (karts - below.karts) / (above.karts - below.karts);
  return below.rows.slice(0, above.rows.length)
    .map((row, at) => blend(row, above.rows[at], share).map(Math.round));
}

/** With `leaderApart`, as in follow-the-leader, the first row is for the leader alone. */
export function weightsAtRank(
  rows: readonly Row[],
  rank: number,
  karts: number,
  leaderApart = false,
): Row {
  if (rows.length === 1 || rank === 1) return rows[0];
  const apart = leaderApart ? 1 : 0;
  const place = apart +
    (rank - 1 - apart) * (rows.length - 1 - apart) / Math.max(karts - 1 - apart, 1);
  const index = Math.floor(place);
  return index >= rows.length - 1
    ? rows[rows.length - 1]
    : blend(rows[index], rows[index + 1], place - index);
}

/** A pool as box weights: single items only, without `nothing`, and the last of a repeated name. */
export function poolAsWeights(pool: readonly PoolEntry[]): Row {
  const weights = OUTCOMES.map(() => 0);
  for (const { type, weight } of pool) {
    if (type !== "nothing") weights[outcomeIndex(type, 1)] = weight;
  }
  return weights;
}

export const DRAW_STEPS = 16384;

/** Running totals in draw order, scaled so that the last is `DRAW_STEPS`. */
export function runningTotals(weights: Row, drawOrder: readonly number[]): Int32Array {
  const total = sum(weights);
  let running = 0;
  return Int32Array.from(drawOrder, (outcome) => {
    running += weights[outcome];
    return Math.round(running * DRAW_STEPS / total);
  });
}

/** The index into `OUTCOMES` that a roll gives, or -1 when no outcome has any weight. */
export function outcomeOfRoll(
  totals: Int32Array,
  drawOrder: readonly number[],
  roll: number,
): number {
  const wanted = roll % DRAW_STEPS + 1;
  for (let at = 0; at < totals.length; at++) if (totals[at] >= wanted) return drawOrder[at];
  return -1;
}

/** Each weight's share of the total. */
export function chancesOf(weights: Row): number[] {
  const total = sum(weights);
  return weights.map((weight) => total > 0 ? weight / total : 0);
}
