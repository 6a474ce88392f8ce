// Places beside the road where a pit item could stand, found by walking out from the racing line.
import { HEIGHT_ABOVE_GROUND } from "../../formats/track/items.ts";
import { clamp, length2 } from "../../lib/maths.ts";
import { along, UP, type Vec3 } from "../../lib/vec3.ts";
import type { DriveNode } from "../track/drive-node.ts";
import { gapToTriangle, TRIANGLE_SIZE } from "../track/triangle.ts";
import { Vector } from "../vector.ts";
import { type Cell, CLEARANCE, COMPASS, STRIDE } from "./ground.ts";
import type { LapLine, LapPoint } from "./lap-line.ts";

/** Metres from the nearest quad. Nearer than `least`, racers would pit by accident. */
const ROAD_GAP = { least: 1.3, wanted: 4 };
const LEAST_CLEARANCE = 0.9;
/** How far beyond the road's own width a walk goes. */
const WALK_BEYOND = 10;
/** Every other point of the racing line is walked from, and fewer on a long lap. */
const WALKS = { every: 2, most: 400 };
const ITEM_GAP = 5;
const SLOPE_REACH = 2;
/** Metres of clear ground before and after a spot. */
const RUN_THROUGH = 4;
/** Quads further above or below a spot than this belong to another level. */
const OTHER_LEVEL = 4;
/** What makes a spot worse. A row adds these up, with what its spacing costs. */
const FLAW = {
  perMetreNearRoad: 2,
  perMetreFurther: 0.4,
  perMetreNearWall: 5,
  nearEdge: 3,
  slowGround: 4,
  /** Of the steepest ground nearby. The game smooths a bank into the drop below it, and karts slide. */
  perSlope: 150,
  /** Times the curvature: racers cut the inside of a bend. */
  insideBend: 150,
};

/** Between changers, so that a kart can turn in for one past the other. */
export const CHANGER_GAP = 7;
/** Where room is scarce, a row's items may be this far apart along the road. */
const FURTHEST = 260;
const ROW_FLAW = { perMetreSpread: 0.3, changeOfSide: 12, perMetreFromFinish: 0.01 };

export interface Spot {
  /** Of the racing line's point that it is beside. */
  index: number;
  /** -1 left, 1 right. */
  side: number;
  cell: Cell;
  /** What to write in the file. */
  position: Vec3;
  roadGap: number;
  flaws: number;
}

/** In driving order, with at most one on each side of a point. They keep away from `items`. */
export function findSpots(lap: LapLine, items: readonly Vector[]): Spot[] {
  const every = Math.max(WALKS.every, Math.ceil(lap.points.length / WALKS.most));
  const spots: Spot[] = [];
  for (const point of lap.points) {
    if (point.index % every !== 0 || !point.cell) continue;
    const reach = point.node.width + WALK_BEYOND;
    const quads = lap.driveline.nodes.filter(({ centre, radius }) =>
      length2(centre[0] - point.position.x, centre[2] - point.position.z) <
        radius + reach + ROAD_GAP.wanted
    );
    for (const side of [-1, 1]) {
      const best = walkOut(lap, point, side, reach, quads).sort((a, b) => a.flaws - b.flaws)
        .find((spot) => isFree(lap, spot, items) && canDriveThrough(lap, spot));
      if (best) {
        spots.push({ ...best, flaws: best.flaws + FLAW.perSlope * slopeAround(lap, best.cell) });
      }
    }
  }
  return spots;
}

function walkOut(
  lap: LapLine,
  { index, position, heading, cell: start }: LapPoint,
  side: number,
  reach: number,
  quads: readonly DriveNode[],
): Spot[] {
  const { ground, line } = lap;
  const bend = FLAW.insideBend * Math.max(0, side * line.curvatures[index]);
  const spots: Spot[] = [];
  let cell = start;
  for (let out = STRIDE; cell && out < reach; out += STRIDE) {
    const [east, north] = [side * out * Math.cos(heading), -side * out * Math.sin(heading)];
    cell = ground.stepTo(cell, position.x + east, position.z + north);
    if (!cell || cell.clearance < LEAST_CLEARANCE || cell.boost) continue;
    const roadGap = gapToRoad(cell, quads);
    if (roadGap < ROAD_GAP.least) continue;
    const written = along(cell.toVec3(), UP, HEIGHT_ABOVE_GROUND);
    const flaws = bend + flawsOf(cell, roadGap) + (ground.riskAt(cell) > 0 ? FLAW.nearEdge : 0);
    spots.push({ index, side, cell, position: written, roadGap, flaws });
    if (roadGap > ROAD_GAP.wanted + 1) break;
  }
  return spots;
}

function flawsOf({ clearance, pace }: Cell, roadGap: number): number {
  const spare = roadGap - ROAD_GAP.wanted;
  return (spare < 0 ? -spare * FLAW.perMetreNearRoad : spare * FLAW.perMetreFurther) +
    FLAW.perMetreNearWall * (CLEARANCE.measured - clearance) + FLAW.slowGround * (1 - pace);
}

/** 0 on level ground. */
function slopeAround({ ground }: LapLine, cell: Cell): number {
  const around = COMPASS.flatMap(([east, north]) => {
    const [x, z] = [cell.x + SLOPE_REACH * east, cell.z + SLOPE_REACH * north];
    return ground.cellAt(x, cell.heightAt(x, z), z) ?? [];
  });
  return 1 - Math.min(cell.normal.y, ...around.map(({ normal }) => normal.y));
}

const flatQuad = new Float32Array(2 * TRIANGLE_SIZE);
const gap = new Vector();
const QUAD_TRIANGLES = [0, 1, 2, 0, 2, 3];

/** Seen from above. */
function gapToRoad(point: Vector, quads: readonly DriveNode[]): number {
  let least = ROAD_GAP.wanted + WALK_BEYOND;
  for (const quad of quads) {
    const { centre, corners, radius, lowest } = quad;
    if (length2(centre[0] - point.x, centre[2] - point.z) - radius > least) continue;
    const level = clamp(point.y, lowest, 2 * centre[1] - lowest);
    if (quad.contains(point)) return 0;
    if (Math.abs(point.y - level) > OTHER_LEVEL) continue;
    QUAD_TRIANGLES.forEach((corner, at) => {
      flatQuad.set(corners[corner], 3 * at);
      flatQuad[3 * at + 1] = point.y;
    });
    for (const at of [0, TRIANGLE_SIZE]) {
      least = Math.min(least, gapToTriangle(flatQuad, at, point, gap));
    }
  }
  return least;
}

/** The game drops the item onto this very ground, which players can see, clear of other items. */
function isFree({ course }: LapLine, { cell, position }: Spot, items: readonly Vector[]): boolean {
  const { ground } = course.dropItem({ position });
  return ground !== null && ground.instance.visible &&
    Math.abs(ground.position[1] - cell.y) < 0.05 &&
    items.every((item) => item.distanceTo(cell) > ITEM_GAP);
}

/** Not a nook: a kart can pass over it in the direction of the road. */
function canDriveThrough(lap: LapLine, { index, cell: middle }: Spot): boolean {
  const { heading } = lap.at(index);
  return [-1, 1].every((direction) => {
    let cell: Cell | null = middle;
    for (let on = STRIDE; cell && on < RUN_THROUGH; on += STRIDE) {
      const [east, north] = [
        direction * on * Math.sin(heading),
        direction * on * Math.cos(heading),
      ];
      cell = lap.ground.stepTo(cell, middle.x + east, middle.z + north);
    }
    return cell !== null;
  });
}

/** Changers close together, and a pump far enough on to be a second stop. */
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
  const flaws = spots[first].flaws +
    ROW_FLAW.perMetreFromFinish * Math.min(along, lap.length - along);
  const row = { spots: [spots[first]], flaws };
  let at = first;
  for (const gap of gaps) {
    const last = spots[at % spots.length];
    let [best, leastFlaws] = [-1, Infinity];
    for (let next = at + 1; next < first + spots.length; next++) {
      const spot = spots[next % spots.length];
      const ahead = (lap.at(spot.index).along - lap.at(last.index).along + lap.length) % lap.length;
      const spread = ROW_FLAW.perMetreSpread * Math.max(0, ahead - gap);
      if (ahead > FURTHEST || spread > leastFlaws) break;
      const total = spot.flaws + spread + (spot.side === last.side ? 0 : ROW_FLAW.changeOfSide);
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
