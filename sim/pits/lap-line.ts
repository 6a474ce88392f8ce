// The racing line as a pit route sees it: places to leave and rejoin, and checks to pass between.
import { headingOf } from "../../lib/maths.ts";
import { along, distance, UP } from "../../lib/vec3.ts";
import type { Line } from "../driver/line.ts";
import { racingLineOf } from "../driver/racing-line.ts";
import type { CheckWall } from "../track/check-wall.ts";
import type { Course } from "../track/course.ts";
import type { DriveNode } from "../track/drive-node.ts";
import type { Driveline } from "../track/driveline.ts";
import { LAP_CHECK_SHARE, LapCounter } from "../track/lap-counter.ts";
import { Place } from "../track/place.ts";
import { Vector } from "../vector.ts";
import { type Cell, type Ground, groundOf } from "./ground.ts";

const NOSE_HEIGHT = 0.4;
const SHORT_MOVE = 2;
const PROMPT = 5;
/** A route crosses a check line at least this far from its ends. */
const WALL_MARGIN = 0.9;
/** The road's surface is between these heights over a quad. */
const PROBE = { above: 1.5, below: 2.5 };

const noseFrom = new Vector();
const noseTo = new Vector();

/** One step of the lap's checks. Any of its walls will do, and for the finish so will its quads. */
export class Checkpoint {
  /** Seen from above, a short move can only pass it by ending between these. */
  readonly #bounds: { x: number[]; z: number[] };

  constructor(
    /** The first point of the line that is past it. */
    readonly index: number,
    readonly walls: readonly CheckWall[],
    readonly quads: readonly DriveNode[],
  ) {
    const corners = [...walls, ...quads].flatMap(({ corners }) => corners);
    const [x, z] = [0, 2].map((axis) => {
      const values = corners.map((corner) => corner[axis]).sort((a, b) => a - b);
      return [values[0] - SHORT_MOVE, values.at(-1)! + SHORT_MOVE];
    });
    this.#bounds = { x, z };
  }

  /** The same, without the finish's later quads, on which the game counts a lap late. */
  withoutDelay(): Checkpoint {
    return new Checkpoint(
      this.index,
      this.walls,
      this.quads.filter((quad) => quad.distance < PROMPT),
    );
  }

  isNear(point: Vector): boolean {
    const { x, z } = this.#bounds;
    return point.x > x[0] && point.x < x[1] && point.z > z[0] && point.z < z[1];
  }

  /** For a short move between two points on the ground. */
  isPassed(from: Vector, to: Vector): boolean {
    if (!this.isNear(to)) return false;
    noseFrom.set(from.x, from.y + NOSE_HEIGHT, from.z);
    noseTo.set(to.x, to.y + NOSE_HEIGHT, to.z);
    for (const wall of this.walls) {
      if (!wall.isCrossed(noseFrom, noseTo)) continue;
      const margin = Math.min(WALL_MARGIN / distance(wall.p1, wall.p2), 0.25);
      if (Math.abs(wall.shareAt(noseTo) - 0.5) < 0.5 - margin) return true;
    }
    for (const quad of this.quads) if (quad.contains(noseTo)) return true;
    return false;
  }
}

export interface LapPoint {
  index: number;
  /** On the ground, where there is any. */
  position: Vector;
  heading: number;
  /** Along the line from its first point. */
  along: number;
  /** As the game measures a lap. */
  lapDistance: number;
  node: DriveNode;
  /** Null in a jump or a loop, where no route can leave or join. */
  cell: Cell | null;
}

export class LapLine {
  readonly ground: Ground;
  readonly line: Line;
  readonly points: LapPoint[];
  readonly length: number;
  readonly checkpoints: Checkpoint[];

  constructor(readonly course: Course, readonly driveline: Driveline) {
    this.ground = groundOf(course);
    const line = this.line = racingLineOf(course, driveline).line;
    const place = new Place(driveline);
    let travelled = 0;
    this.points = line.points.map(({ position }, index) => {
      const next = line.points[line.wrap(index + 1)].position;
      const origin = along(position.toVec3(), UP, PROBE.above);
      const hit = course.castRay(origin, [0, -1, 0], { reach: PROBE.above + PROBE.below });
      const { distance: lapDistance, node } = place.moveTo(position);
      travelled += line.lengths[index];
      return {
        index,
        position: hit ? Vector.from(hit.position) : position,
        heading: headingOf(next.x - position.x, next.z - position.z),
        along: travelled - line.lengths[index],
        lapDistance,
        node,
        cell: hit && this.ground.cellAt(...hit.position),
      };
    });
    this.length = travelled;
    this.checkpoints = this.#findCheckpoints();
  }

  /** Indices outside the lap are taken round it. */
  at(index: number): LapPoint {
    return this.points[this.line.wrap(index)];
  }

  nearest(to: Vector): LapPoint {
    return this.points.reduce((a, b) =>
      b.position.distanceTo(to) < a.position.distanceTo(to) ? b : a
    );
  }

  /** Goes on growing past the end of the lap, and below 0 before it. */
  alongAt(index: number): number {
    return this.at(index).along + this.length * Math.floor(index / this.points.length);
  }

  /** The index that is about `metres` further on, which may be negative. */
  indexAfter(index: number, metres: number): number {
    return index + Math.round(metres * this.points.length / this.length);
  }

  /** The laps that the game has counted at each point of a line that starts at `firstIndex`. */
  lapsAlong({ points }: Line, firstIndex: number): number[] {
    const noses = points.map(({ position, up }) => noseOver(position, up));
    const counter = new LapCounter(this.course.checks);
    const place = new Place(this.driveline);
    counter.skipTo(this.driveline, this.at(firstIndex).node, noses[0]);
    return noses.map((nose, at) => {
      counter.advance(noses[at - 1] ?? nose, nose, place.moveTo(nose));
      return counter.completed;
    });
  }

  /** Drives the line through the game's checks, and notes each that fires on a flying lap. */
  #findCheckpoints(): Checkpoint[] {
    const { course: { checks }, driveline, line } = this;
    const counter = new LapCounter(checks);
    const place = new Place(driveline);
    const noses = this.points.map(({ position }, index) =>
      noseOver(position, line.points[index].up)
    );
    const finishQuads = driveline.nodes.filter((node) =>
      node.distance + node.length < LAP_CHECK_SHARE * driveline.lapLength
    );
    const checkpoints: Checkpoint[] = [];
    for (let step = 1; step < 2 * noses.length; step++) {
      const index = line.wrap(step);
      const active = checks.filter((check) => counter.active[check.index] && !check.flight);
      counter.advance(noses[line.wrap(step - 1)], noses[index], place.moveTo(noses[index]));
      const effects = active.filter((check) => !counter.active[check.index])
        .map(({ switchesOn }) => switchesOn.join());
      if (step < noses.length || effects.length === 0) continue;
      const alike = active.filter(({ switchesOn }) => effects.includes(switchesOn.join()));
      const walls = alike.flatMap(({ wall }) => wall ?? []);
      const quads = alike.some(({ source }) => source.type === "lap") ? finishQuads : [];
      if (walls.length + quads.length === 0) continue;
      checkpoints.push(new Checkpoint(index, walls, quads));
    }
    return checkpoints;
  }
}

function noseOver(ground: Vector, up: Vector): Vector {
  return new Vector().copy(ground).addScaled(up, NOSE_HEIGHT);
}

const lapLines = new WeakMap<Course, LapLine>();

/** Null on a track without a driveline. */
export function lapLineOf(course: Course): LapLine | null {
  if (!course.driveline) return null;
  if (!lapLines.has(course)) lapLines.set(course, new LapLine(course, course.driveline));
  return lapLines.get(course)!;
}
