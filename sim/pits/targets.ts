// Where a kart has to drive to take an item.
import { FULL_TURN } from "../../lib/maths.ts";
import { Vector } from "../vector.ts";
import { type Hazard, hazardCost, type Target } from "./errand.ts";
import { type Cell, CLEARANCE, type Ground, STRIDE } from "./ground.ts";

const AIM_DIRECTIONS = 16;
const RIDGE_HEIGHT = 0.3;
/** A kart that has driven so many arcs of so many strides is out of any corner. */
const ESCAPE = { arcs: 5, samples: 4 };
/** A kart's wheels may be this far under or over an item that it takes. */
const HEIGHTS = { under: 1.6, over: 1 };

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
