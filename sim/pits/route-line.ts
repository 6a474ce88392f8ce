// Turns the search's chain of arcs into a smooth line that begins and ends on the racing line.
import { Line, type LinePoint } from "../driver/line.ts";
import { Vector } from "../vector.ts";
import { type Errand, hazardCost, riskCost } from "./errand.ts";
import { type Cell, CLEARANCE } from "./ground.ts";
import type { Way } from "./search.ts";

/** Metres of the racing line before the route leaves it, for braking, and after it has rejoined. */
const LEAD = { in: 44, out: 14 };
/** So many points of the racing line at each end are smoothed along with the route. */
const BLEND_POINTS = 6;
const PASSES = 60;
const RELAXATION = 0.6;
/** In m/s, where a kart has little room to stray. */
const CAREFUL_SPEED = 13;

interface Knot extends LinePoint {
  /** Null for a point that has to stay where it is. */
  cell: Cell | null;
}

export interface RouteLine {
  line: Line;
  /** The racing line's points at which `line` begins and ends. */
  firstIndex: number;
  lastIndex: number;
}

export function smoothLine(errand: Errand, { exit, waypoints, entry }: Way): RouteLine {
  const { lap } = errand;
  const onLine = (from: number, to: number, blendsAt: number): Knot[] =>
    Array.from({ length: to - from + 1 }, (_, step) => {
      const { position, cell, index } = lap.at(from + step);
      const blends = Math.abs(from + step - blendsAt) <= BLEND_POINTS;
      const { up, speedLimit } = lap.line.points[index];
      const copy = new Vector().copy(position);
      return { position: copy, up, speedLimit, cell: blends ? cell : null };
    });
  const detour = waypoints.map((point, at): Knot => {
    const previous = waypoints[at - 1] ?? point;
    const next = waypoints[at + 1] ?? point;
    const fixed = point.taken !== previous.taken || next.passed !== previous.passed;
    return {
      position: new Vector().copy(point),
      up: point.cell.normal,
      speedLimit: Infinity,
      cell: fixed ? null : point.cell,
    };
  });
  const firstIndex = Math.min(lap.indexAfter(exit.index, -LEAD.in), exit.index - 1);
  const lastIndex = Math.max(lap.indexAfter(entry.index, LEAD.out), entry.index + 2);
  const knots = [
    ...onLine(firstIndex, exit.index - 1, exit.index),
    ...detour,
    ...onLine(entry.index + 2, lastIndex, entry.index),
  ];
  for (let pass = 0; pass < PASSES; pass++) {
    for (let at = 2; at < knots.length - 2; at++) relax(errand, knots, at);
  }
  for (const knot of detour) {
    if (knot.cell && knot.cell.clearance < CLEARANCE.wanted) knot.speedLimit = CAREFUL_SPEED;
  }
  return { line: new Line(knots, false), firstIndex, lastIndex };
}

const moved = new Vector();

/** Moves a point towards the smoothest curve through its neighbours, if it is as safe there. */
function relax({ lap: { ground }, hazards }: Errand, knots: Knot[], at: number): void {
  const knot = knots[at];
  if (!knot.cell) return;
  moved.set(0, 0, 0)
    .addScaled(knots[at - 1].position, 4 / 6).addScaled(knots[at + 1].position, 4 / 6)
    .addScaled(knots[at - 2].position, -1 / 6).addScaled(knots[at + 2].position, -1 / 6)
    .mix(knot.position, 1 - RELAXATION);
  const cell = ground.stepTo(knot.cell, moved.x, moved.z);
  if (!cell) return;
  moved.y = cell.heightAt(moved.x, moved.z);
  const danger = (on: Cell, point: Vector) =>
    Math.max(riskCost(ground, on), 1) + hazardCost(hazards, point);
  if (danger(cell, moved) > danger(knot.cell, knot.position)) return;
  knot.position.copy(moved);
  knot.cell = cell;
}
