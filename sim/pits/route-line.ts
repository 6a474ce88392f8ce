// Turns the search's chain of arcs into a smooth line that begins and ends on the racing line.
import { length2, sumOf } from "../../lib/maths.ts";
import { Line, type LinePoint } from "../driver/line.ts";
import { Vector } from "../vector.ts";
import { type Errand, hazardCost } from "./errand.ts";
import { type Cell, CLEARANCE } from "./ground.ts";
import type { LapLine } from "./lap-line.ts";
import type { Way, Waypoint } from "./search.ts";

/** Metres of the racing line before the route leaves it, for braking, and after it has rejoined. */
const LEAD = { in: 64, out: 14 };
/** So many points of the racing line at each end are smoothed along with the route. */
const BLEND_POINTS = 14;
const PASSES = 200;
/** Past 1, which smooths long waves in fewer passes. */
const RELAXATION = 1.4;
/** In m/s, where a kart has little room to stray. */
const SPEED = { careful: 9, brushingWall: 9, crawl: 2.5 };
/** A driver aims this many seconds ahead, which is about so many points, and so cuts bends. */
const AIM = { seconds: 0.25, points: 3 };
/** How far it may cut a bend at an item or beside a wall, in metres. */
const TOLERANCE = 0.3;
const CRAWL_CURVATURE = 1 / 5.5;
/** Any kart that passes this close to an item takes it. */
const SURE_REACH = 0.5;
const LEAN_POINTS = 4;
const OVERRUN = 3;

interface Knot extends LinePoint {
  /** Null for a point that has to stay where it is. */
  cell: Cell | null;
  /** At an item or beside a wall. */
  precise?: boolean;
}

export interface RouteLine {
  line: Line;
  /** The racing line's points at which `line` begins and ends. They may lie outside the lap. */
  firstIndex: number;
  lastIndex: number;
  /** The point of `line` at which it leaves the racing line. */
  exitPoint: number;
  /** The point of `line` at which each item is taken. */
  itemPoints: readonly number[];
}

export function smoothLine(errand: Errand, { exit, waypoints, entry }: Way): RouteLine {
  const { lap } = errand;
  const firstIndex = Math.min(lap.indexAfter(exit.index, -LEAD.in), exit.index - 1);
  const lastIndex = entry
    ? Math.max(lap.indexAfter(entry.index, LEAD.out), entry.index + 2)
    : exit.index;
  const detour = waypoints.map((_, at) => detourKnot(waypoints, at));
  const knots = [
    ...lineKnots(lap, firstIndex, exit.index - 1, exit.index),
    ...detour,
    ...entry
      ? lineKnots(lap, entry.index + 2, lastIndex, entry.index)
      : [overrun(waypoints.at(-1)!)],
  ];
  for (let pass = 0; pass < PASSES; pass++) {
    for (let at = 2; at < knots.length - 2; at++) relax(errand, knots, at);
  }
  const itemPoints = errand.targets.map((_, item) =>
    exit.index - firstIndex + waypoints.findIndex(({ taken }) => taken > item)
  );
  errand.targets.forEach(({ item }, at) => leanTowards(item, knots, itemPoints[at]));
  const line = new Line(knots, false);
  limitSpeeds(knots, line.curvatures);
  return { line, firstIndex, lastIndex, exitPoint: exit.index - firstIndex, itemPoints };
}

/** The same line, slow enough from the turn-off to the last item for no bump to throw a kart. */
export function carefulLine({ line, exitPoint, itemPoints }: RouteLine): Line {
  const points = line.points.map((point, at) =>
    at < exitPoint || at > itemPoints.at(-1)!
      ? point
      : { ...point, speedLimit: Math.min(point.speedLimit, SPEED.careful) }
  );
  return new Line(points, false);
}

function lineKnots(lap: LapLine, from: number, to: number, junction: number): Knot[] {
  return Array.from({ length: to - from + 1 }, (_, step) => {
    const { position, cell, index } = lap.at(from + step);
    const { up, speedLimit } = lap.line.points[index];
    const atCheck = lap.checkpoints.some((checkpoint) => Math.abs(checkpoint.index - index) <= 1);
    const blends = !atCheck && Math.abs(from + step - junction) <= BLEND_POINTS;
    return { position: new Vector().copy(position), up, speedLimit, cell: blends ? cell : null };
  });
}

function detourKnot(waypoints: readonly Waypoint[], at: number): Knot {
  const point = waypoints[at];
  const previous = waypoints[at - 1] ?? point;
  const atItem = point.taken !== previous.taken;
  const crossesCheck = (waypoints[at + 1] ?? point).passed !== previous.passed;
  return {
    position: new Vector().copy(point),
    up: point.cell.normal,
    speedLimit: Infinity,
    cell: atItem || crossesCheck ? null : point.cell,
    precise: atItem || point.cell.clearance < CLEARANCE.measured,
  };
}

/** Bends the line towards an item that it would pass by, even if that brushes a wall. */
function leanTowards(item: Vector, knots: readonly Knot[], middle: number): void {
  const pull = new Vector().setDifference(item, knots[middle].position);
  const gap = length2(pull.x, pull.z);
  if (gap <= SURE_REACH) return;
  pull.y = 0;
  for (let step = 1 - LEAN_POINTS; step < LEAN_POINTS; step++) {
    const knot = knots[middle + step];
    if (!knot) continue;
    const share = (1 + Math.cos(Math.PI * step / LEAN_POINTS)) / 2;
    knot.position.addScaled(pull, share * (1 - SURE_REACH / gap));
    knot.speedLimit = Math.min(knot.speedLimit, SPEED.brushingWall);
  }
}

/** Something to steer for beyond the item in a dead end. */
function overrun({ x, y, z, heading, cell }: Waypoint): Knot {
  const position = new Vector(x + OVERRUN * Math.sin(heading), y, z + OVERRUN * Math.cos(heading));
  return { position, up: cell.normal, speedLimit: SPEED.crawl, cell: null };
}

function limitSpeeds(knots: readonly Knot[], curvatures: Float64Array): void {
  knots.forEach((knot, at) => {
    if (Math.abs(curvatures[at]) > CRAWL_CURVATURE) knot.speedLimit = SPEED.crawl;
    if (!knot.precise) return;
    const from = Math.max(0, at - AIM.points);
    const around = curvatures.subarray(from, at + AIM.points);
    const bend = sumOf([...around], Math.abs) / around.length;
    const limit = Math.sqrt(2 * TOLERANCE / bend) / AIM.seconds;
    for (const before of knots.slice(from, at + 1)) {
      before.speedLimit = Math.min(before.speedLimit, limit);
    }
  });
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
  const danger = (on: Cell, point: Vector): number =>
    ground.riskAt(on) + hazardCost(hazards, point);
  if (danger(cell, moved) > danger(knot.cell, knot.position)) return;
  knot.position.copy(moved);
  knot.cell = cell;
  knot.precise = cell.clearance < CLEARANCE.measured;
}
