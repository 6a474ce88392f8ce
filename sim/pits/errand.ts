// What a route has to do, and what each metre of it costs. Costs are metres at racing speed.
import { length2 } from "../../lib/maths.ts";
import type { Vector } from "../vector.ts";
import type { Area } from "./area.ts";
import type { Cell } from "./ground.ts";
import type { LapLine } from "./lap-line.ts";

/** So that a route keeps to the racing line where leaving it gains nothing. */
const OFF_LINE_COST = 1.06;
const SLOWEST_PACE = 0.25;
/** A kart that passes an item within `touch` takes it. The driver may stray up to `wary`. */
const ITEM_GAP = { touch: 1.15, wary: 1.9, height: 1.6 };

/** For each metre within reach of an item that is not wanted. */
export const HAZARD_COST = { pit: 40, banana: 12 };

/** An item to drive through. */
export interface Target {
  item: Vector;
  /** On the ground, within reach of the item or nearly so. */
  point: Vector;
  cell: Cell;
  /** The distance that the kart covers under the stop's speed limit. */
  crawl: number;
}

/** An item to keep away from. */
export interface Hazard {
  position: Vector;
  cost: number;
}

export interface Errand {
  lap: LapLine;
  area: Area;
  targets: readonly Target[];
  hazards: readonly Hazard[];
}

export function surfaceCost(cell: Cell): number {
  return OFF_LINE_COST / Math.max(cell.pace, SLOWEST_PACE);
}

export function hazardCost(hazards: readonly Hazard[], point: Vector): number {
  let total = 0;
  for (const { position, cost } of hazards) {
    const gap = length2(position.x - point.x, position.z - point.z);
    if (gap >= ITEM_GAP.wary || Math.abs(position.y - point.y) > ITEM_GAP.height) continue;
    total += gap < ITEM_GAP.touch ? cost : cost * (ITEM_GAP.wary - gap) / 4;
  }
  return total;
}
