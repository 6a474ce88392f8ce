// Lays a strip along a line: cut off at the road and at walls, and just over the ground.
import { clamp, lerp } from "../lib/maths.ts";
import { along, midpoint, type Vec3 } from "../lib/vec3.ts";
import type { Course } from "../sim/track/course.ts";
import { type Section, STRIPS } from "./description.ts";
import { groundBelow, KART_HEIGHTS, WALK_STEP, walkOut } from "./ground.ts";
import { levelDirection, type Road, type Side, toSide } from "./road.ts";
import { pointFromEdge, pointOn, widthOf } from "./surface.ts";

/** Over the ground, so that the two do not flicker from afar. The shoulders ramp down from it. */
const LIFT = 0.04;
export const SHOULDER = 0.5;
/** The lane stands further over the ground than this only behind a guard wall. */
const HIGHEST_SHOULDER = 0.35;
/** A thinner strip between lane and road is paved too. */
const LEAST_ISLAND = 1.2;
const FURTHEST_ROAD = 9;
const NARROWEST = 0.1;
const WALL_GAP = 0.1;
/** Metres across for each metre along, by which the lane narrows for a wall. */
const NARROWING = 0.3;
/** The surface sags into hollows no more tightly than these radii. */
const SAG_RADIUS = { along: 45, across: 10 };
const SAG_ROUNDS = 80;
/** How far the ground may rise or fall from one section to the next and still be followed. */
const FOLLOW = { above: 0.7, below: 0.5 };

/** A section before it has its heights. */
export interface Cut {
  /** At the inner edge, on the ground or level with the ground before it. */
  start: Vec3;
  out: Vec3;
  /** What the road leaves of the lane's width. */
  wanted: number;
  /** What walls leave of that. */
  room: number;
  roadGap: number;
  /** As `Walk` has them. */
  heights: number[];
}

/** Leaves out the ends of the line, where all of the strip is on the road. */
export function cutsAlong(road: Road, line: readonly Vec3[], side: Side, width: number): Cut[] {
  const { course } = road;
  let overLine = 0;
  const cuts = line.map((centre, row): Cut => {
    const out = toSide(levelDirection(line[row - 1] ?? centre, line[row + 1] ?? centre), side);
    const level: Vec3 = [centre[0], centre[1] + overLine, centre[2]];
    const roadEnd = road.spansAlong(level, out, width / 2 + FURTHEST_ROAD)
      .findLast(([from]) => from < width / 2)?.[1] ?? -Infinity;
    const roadGap = Math.min(-width / 2 - roadEnd, FURTHEST_ROAD);
    const inner = Math.min(roadGap < LEAST_ISLAND ? roadEnd : -width / 2, width / 2);
    const edge = along(level, out, inner);
    const ground = groundBelow(course, edge, FOLLOW.above, FOLLOW.below);
    const start = ground && !ground.surface.reset ? ground.position : edge;
    overLine = start === edge ? overLine * 0.9 : start[1] - centre[1];
    const wanted = width / 2 - inner;
    const { room, heights } = walkOut(course, start, out, wanted + WALL_GAP);
    const gap = roadGap < LEAST_ISLAND ? 0 : roadGap;
    return { start, out, wanted, room: room - WALL_GAP, roadGap: gap, heights };
  });
  const isOffRoad = ({ wanted }: Cut): boolean => wanted >= NARROWEST;
  return cuts.slice(cuts.findIndex(isOffRoad), cuts.findLastIndex(isOffRoad) + 1);
}

export function sectionsOf(course: Course, cuts: readonly Cut[]): Section[] {
  const walled = cuts.flatMap(({ room, wanted }, row) => room < wanted - 0.01 ? [row] : []);
  const sections = cuts.map(({ start, out, wanted, roadGap, heights }, row): Section => {
    const allowed = walled.map((at) =>
      cuts[at].room - cuts[at].wanted + NARROWING * Math.max(0, Math.abs(at - row) - 1)
    );
    const width = Math.max(NARROWEST, wanted + Math.min(0, ...allowed));
    const [x, , z] = along(start, out, width);
    return {
      inner: [start[0], start[2]],
      outer: [x, z],
      heights: Array.from({ length: STRIPS + 1 }, (_, column) => {
        const steps = clamp(width * column / STRIPS / WALK_STEP, 0, heights.length - 1);
        return lerp(heights[Math.floor(steps)], heights[Math.ceil(steps)], steps % 1);
      }),
      feet: [null, null],
      roadGap,
    };
  });
  clearGround(course, sections);
  spanHollows(sections);
  for (const section of sections) {
    section.feet = [footOf(course, section, 0), footOf(course, section, 1)];
  }
  return sections;
}

/** Raises each corner by as much as the ground comes through there, or halfway to a neighbour. */
function clearGround(course: Course, sections: readonly Section[]): void {
  const rises = sections.map(({ heights }) => heights.map(() => 0));
  for (let row = 0; row <= sections.length - 1; row += 0.5) {
    const rows = [Math.floor(row), Math.ceil(row)];
    for (let column = 0; column <= STRIPS; column += 0.5) {
      const share = column / STRIPS;
      const point = midpoint(pointOn(sections[rows[0]], share), pointOn(sections[rows[1]], share));
      const ground = groundBelow(course, point, KART_HEIGHTS[0], 0);
      if (!ground) continue;
      for (const at of rows) {
        for (const corner of [Math.floor(column), Math.ceil(column)]) {
          rises[at][corner] = Math.max(rises[at][corner], ground.position[1] - point[1]);
        }
      }
    }
  }
  sections.forEach((section, row) => {
    section.heights = section.heights.map((height, column) => height + rises[row][column] + LIFT);
  });
}

/** Like a stiff cloth, it only ever rises. Along the road it stays down, to leave no step. */
function spanHollows(sections: readonly Section[]): void {
  const sagAlong = 1 / (2 * SAG_RADIUS.along);
  for (let round = 0; round < SAG_ROUNDS; round++) {
    for (let row = 1; row < sections.length - 1; row++) {
      const { heights, roadGap } = sections[row];
      const [before, after] = [sections[row - 1].heights, sections[row + 1].heights];
      const strip = widthOf(sections[row]) / STRIPS;
      const sagAcross = strip ** 2 / (2 * SAG_RADIUS.across);
      for (let column = roadGap > 0 ? 0 : 1; column <= STRIPS; column++) {
        const across = column % STRIPS === 0
          ? -Infinity
          : (heights[column - 1] + heights[column + 1]) / 2 - sagAcross;
        const lengthwise = (before[column] + after[column]) / 2 - sagAlong;
        const ramp = roadGap > 0 ? Infinity : heights[0] + NARROWING * strip * column;
        heights[column] = Math.max(heights[column], Math.min(ramp, Math.max(across, lengthwise)));
      }
    }
  }
}

function footOf(course: Course, section: Section, edge: 0 | 1): number | null {
  const [rim, beyond] = [0, -SHOULDER].map((metres) => pointFromEdge(section, edge, metres));
  const out = levelDirection(rim, beyond);
  if (walkOut(course, rim, out, SHOULDER).room < SHOULDER) return rim[1] - LIFT;
  const ground = groundBelow(course, beyond, KART_HEIGHTS[0], HIGHEST_SHOULDER);
  return ground && !ground.surface.reset ? Math.min(ground.position[1], rim[1]) : null;
}
