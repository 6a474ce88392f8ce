// Groups spots into rows: changers close together, and a pump far enough on to be a second stop.
import type { LapLine } from "./lap-line.ts";
import type { Spot } from "./spots.ts";

/** Between changers, so that a kart can turn in for one past the other. */
export const CHANGER_GAP = 7;
/** Where room is scarce, a row's items may be this far apart along the road. */
const FURTHEST = 260;
const FLAW = { perMetreSpread: 0.3, changeOfSide: 12, perMetreFromFinish: 0.01 };

export interface Row {
  /** In driving order. */
  spots: Spot[];
  flaws: number;
}

/**
 * Best first: a row from each spot. `gaps` are the least distances from each item to all those
 * before it.
 */
export function rankRows(lap: LapLine, spots: readonly Spot[], gaps: readonly number[]): Row[] {
  return spots.flatMap((_, first) => rowFrom(lap, spots, first, gaps) ?? [])
    .sort((a, b) => a.flaws - b.flaws);
}

function rowFrom(
  lap: LapLine,
  spots: readonly Spot[],
  first: number,
  gaps: readonly number[],
): Row | null {
  const { along } = lap.at(spots[first].index);
  const flaws = spots[first].flaws + FLAW.perMetreFromFinish * Math.min(along, lap.length - along);
  const row = { spots: [spots[first]], flaws };
  let at = first;
  for (const gap of gaps) {
    const last = spots[at % spots.length];
    let [best, leastFlaws] = [-1, Infinity];
    for (let next = at + 1; next < first + spots.length; next++) {
      const spot = spots[next % spots.length];
      const ahead = (lap.at(spot.index).along - lap.at(last.index).along + lap.length) % lap.length;
      const spread = FLAW.perMetreSpread * Math.max(0, ahead - gap);
      if (ahead > FURTHEST || spread > leastFlaws) break;
      const total = spot.flaws + spread + (spot.side === last.side ? 0 : FLAW.changeOfSide);
      if (total >= leastFlaws || row.spots.some(({ cell }) => cell.distanceTo(spot.cell) < gap)) {
        continue;
      }
      [best, leastFlaws] = [next, total];
    }
    if (best < 0) return null;
    at = best;
    row.spots.push(spots[best % spots.length]);
    row.flaws += leastFlaws;
  }
  return row;
}
