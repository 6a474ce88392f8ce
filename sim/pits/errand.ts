// What a route has to do, and what each metre of it costs. Costs are metres at racing speed.
import FlatQueue from "flatqueue";
import { FULL_TURN, length2 } from "../../lib/maths.ts";
import { Vector } from "../vector.ts";
import { type Cell, CLEARANCE, COMPASS, type Ground, STRIDE } from "./ground.ts";
import type { Checkpoint, LapLine } from "./lap-line.ts";

/** So that a route keeps to the racing line where leaving it gains nothing. */
const OFF_LINE_COST = 1.06;
const SLOWEST_PACE = 0.25;
/** A kart that passes an item within `touch` takes it. The driver may stray up to `wary`. */
const ITEM_GAP = { touch: 1.15, wary: 1.9, height: 1.6 };

/** For each metre within reach of an item that is not wanted. */
export const HAZARD_COST = { pit: 40, banana: 12 };

/** The area reaches this many times as far as the nearest road, and this much further. */
const REACH = { factor: 1.6, beyondRoad: 34 };
/** A wider look, for when the nearest road is of no use. */
export const WIDER = 2.6;
const MAX_CELLS = 60_000;
const MAX_CHECKPOINTS_EACH_WAY = 2;
const MAX_LAP_SHARE_EACH_WAY = 0.4;

export const STEP_LENGTHS = COMPASS.map(([east, north]) => Math.hypot(east, north));

const AIM_DIRECTIONS = 16;
const RIDGE_HEIGHT = 0.3;
/** A kart that has driven so many arcs of so many strides is out of any corner. */
const ESCAPE = { arcs: 5, samples: 4 };
/** A kart's wheels may be this far under or over an item that it takes. */
const HEIGHTS = { under: 1.6, over: 1 };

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

/** A point of the racing line inside the area. */
export interface Junction {
  /** Counted on without a jump at the start line, so it may lie outside the lap. */
  index: number;
  cell: Cell;
  /** How many of the area's checkpoints the line has passed here. */
  passed: number;
}

/** The ground that a route may use, and where the racing line runs through it. */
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

/**
 * Offsets from the item's middle, and how far below it to look for ground. An item on top of a low
 * wall, or against one, is taken by driving past and brushing the wall.
 */
export const APPROACHES = {
  through: { offsets: [0, 0.45], below: 0.2 },
  past: { offsets: [1.7], below: 0.9 },
};
type Approach = (typeof APPROACHES)[keyof typeof APPROACHES];

/** Aims beside the item's middle where that keeps the kart off a wall or another item. */
export function aimAt(
  ground: Ground,
  item: Vector,
  { offsets, below }: Approach,
  hazards: readonly Hazard[],
): Omit<Target, "crawl"> | null {
  let best = null;
  let leastDanger = Infinity;
  for (const offset of offsets) {
    for (let aim = 0; aim < (offset === 0 ? 1 : AIM_DIRECTIONS); aim++) {
      const angle = FULL_TURN * aim / AIM_DIRECTIONS;
      const [x, z] = [item.x + offset * Math.sin(angle), item.z + offset * Math.cos(angle)];
      const under = ground.fineCellAt(x, item.y - below, z);
      const cell = under && ground.cellAt(x, under.y, z);
      if (!cell || under.clearance < CLEARANCE.least || isRidge(ground, cell)) continue;
      if (item.y - under.y > HEIGHTS.under || under.y - item.y > HEIGHTS.over) continue;
      const point = new Vector(x, under.y, z);
      const danger = ground.riskAt(under) + hazardCost(hazards, point) + 8 * offset;
      if (danger >= leastDanger) continue;
      leastDanger = danger;
      best = { item, point, cell };
    }
  }
  return best;
}

/** The top of a wall has level ground in two directions at most, and no wall to account for it. */
function isRidge(ground: Ground, cell: Cell): boolean {
  const level = ground.linksOf(cell).filter((next) => next && cell.y - next.y < RIDGE_HEIGHT);
  return level.length < 3 && cell.clearance === CLEARANCE.measured;
}

/** Whether a kart that turns no tighter than `curvature` could pass over a target at all. */
export function hasRoom(ground: Ground, { cell, point }: Target, curvature: number): boolean {
  const getsAway = (from: Cell, x: number, z: number, heading: number, arcs: number): boolean =>
    arcs === 0 || [0, curvature, -curvature].some((bend) => {
      let [on, east, north]: [Cell | null, number, number] = [from, x, z];
      for (let sample = 0.5; on && sample < ESCAPE.samples; sample++) {
        east += STRIDE * Math.sin(heading + bend * STRIDE * sample);
        north += STRIDE * Math.cos(heading + bend * STRIDE * sample);
        on = ground.stepTo(on, east, north);
      }
      return on && getsAway(on, east, north, heading + bend * STRIDE * ESCAPE.samples, arcs - 1);
    });
  return Array.from({ length: AIM_DIRECTIONS }, (_, at) => Math.PI * at / AIM_DIRECTIONS).some((
    heading,
  ) =>
    [heading, heading + Math.PI].every((way) => getsAway(cell, point.x, point.z, way, ESCAPE.arcs))
  );
}
