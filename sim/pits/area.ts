// The ground that a route to some pit items may use, and where the racing line runs through it.
import FlatQueue from "flatqueue";
import { type Cell, COMPASS } from "./ground.ts";
import type { Checkpoint, LapLine } from "./lap-line.ts";

/** The area reaches this many times as far as the nearest road, and this much further. */
const REACH = { factor: 1.6, beyondRoad: 34 };
/** A wider look, for when the nearest road is of no use. */
export const WIDER = 2.6;
const MAX_CELLS = 60_000;
const MAX_CHECKPOINTS_EACH_WAY = 2;
const MAX_LAP_SHARE_EACH_WAY = 0.4;

export const STEP_LENGTHS = COMPASS.map(([east, north]) => Math.hypot(east, north));

/** A point of the racing line inside the area. */
export interface Junction {
  /** Counted on without a jump at the start line, so it may lie outside the lap. */
  index: number;
  cell: Cell;
  /** How many of the area's checkpoints the line has passed here. */
  passed: number;
}

export interface Area {
  cells: Cell[];
  /** Each cell's place in `cells`. */
  slots: Map<Cell, number>;
  /** In driving order. None if the items are cut off from the road. */
  junctions: Junction[];
  checkpoints: Checkpoint[];
}

export function exploreArea(lap: LapLine, seeds: readonly Cell[], widening: number): Area {
  const onLine = new Map(lap.points.map(({ cell, index }) => [cell, index]));
  const slots = new Map<Cell, number>();
  const best = new Map<Cell, number>();
  const queue = new FlatQueue<Cell>();
  for (const seed of seeds) queue.push(seed, 0);
  let reach = Infinity;
  let nearestIndex: number | undefined;
  while (queue.length > 0 && queue.peekValue()! < reach && slots.size < MAX_CELLS) {
    const travelled = queue.peekValue()!;
    const cell = queue.pop()!;
    if (slots.has(cell)) continue;
    slots.set(cell, slots.size);
    if (nearestIndex === undefined && onLine.has(cell)) {
      nearestIndex = onLine.get(cell);
      reach = travelled * REACH.factor + REACH.beyondRoad * widening;
    }
    lap.ground.linksOf(cell).forEach((next, direction) => {
      const further = travelled + STEP_LENGTHS[direction];
      if (!next || further >= (best.get(next) ?? Infinity)) return;
      best.set(next, further);
      queue.push(next, further);
    });
  }
  const road = nearestIndex === undefined
    ? { junctions: [], checkpoints: [] }
    : roadThrough(lap, slots, nearestIndex);
  return { cells: [...slots.keys()], slots, ...road };
}

function roadThrough(
  lap: LapLine,
  slots: Area["slots"],
  middle: number,
): Pick<Area, "junctions" | "checkpoints"> {
  const byIndex = new Map(lap.checkpoints.map((checkpoint) => [checkpoint.index, checkpoint]));
  const checkpointAt = (index: number): Checkpoint | undefined => byIndex.get(lap.at(index).index);
  const furthest = (direction: number): number => {
    let [found, met] = [middle, 0];
    for (let step = 1; step < MAX_LAP_SHARE_EACH_WAY * lap.points.length; step++) {
      const index = middle + direction * step;
      if (checkpointAt(index) && ++met > MAX_CHECKPOINTS_EACH_WAY) break;
      if (slots.has(lap.at(index).cell!)) found = index;
    }
    return found;
  };
  const junctions: Junction[] = [];
  const checkpoints: Checkpoint[] = [];
  for (let index = furthest(-1), last = furthest(1); index <= last; index++) {
    const checkpoint = checkpointAt(index);
    if (checkpoint && junctions.length > 0) checkpoints.push(checkpoint);
    const { cell } = lap.at(index);
    if (cell && slots.has(cell)) junctions.push({ index, cell, passed: checkpoints.length });
  }
  return { junctions, checkpoints };
}
