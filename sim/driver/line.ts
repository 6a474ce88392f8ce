import { clamp } from "../../lib/maths.ts";
import { Vector } from "../vector.ts";

export interface LinePoint {
  position: Vector;
  /** The normal of the ground. */
  up: Vector;
  /** The most that a driver should do here, whatever its tyres allow. */
  speedLimit: number;
}

const LEG_SIZE = 6;

const first = new Vector();
const second = new Vector();
const turn = new Vector();

/** Of the circle through three points, as seen along `up`. Positive to the right. */
export function curvatureThrough(a: Vector, b: Vector, c: Vector, up: Vector): number {
  first.setDifference(b, a);
  second.setDifference(c, b);
  const lengths = first.length() * second.length() * a.distanceTo(c);
  return lengths > 0 ? 2 * turn.setCross(first, second).dot(up) / lengths : 0;
}

/** A path to drive along: a closed one for a lap, or an open one through the pits. */
export class Line {
  declare readonly points: readonly LinePoint[];
  declare readonly closed: boolean;
  /** From each point to the next. */
  declare readonly lengths: Float64Array;
  declare readonly curvatures: Float64Array;
  /** Six numbers for each point: its position, and the unit direction to the next. */
  declare readonly legs: Float64Array;
  readonly #distances: Float64Array;

  constructor(points: readonly LinePoint[], closed: boolean) {
    this.points = points;
    this.closed = closed;
    const at = (index: number): Vector => points[this.wrap(index)].position;
    this.lengths = Float64Array.from(points, (_, index) => at(index).distanceTo(at(index + 1)));
    this.curvatures = Float64Array.from(
      points,
      ({ position, up }, index) => curvatureThrough(at(index - 1), position, at(index + 1), up),
    );
    this.legs = new Float64Array(LEG_SIZE * points.length);
    points.forEach(({ position }, index) => {
      const { x, y, z } = first.setDifference(at(index + 1), position).normalize();
      this.legs.set([position.x, position.y, position.z, x, y, z], LEG_SIZE * index);
    });
    let total = 0;
    this.#distances = this.lengths.map((length) => (total += length) - length);
  }

  /** Along the line from its first point. */
  distanceTo(index: number): number {
    return this.#distances[index];
  }

  /** An index taken round a closed line, or held to the ends of an open one. */
  wrap(index: number): number {
    const count = this.points.length;
    if (index >= 0 && index < count) return index;
    return this.closed ? (index % count + count) % count : clamp(index, 0, count - 1);
  }
}

/** A moving point's place along a line. */
export class LineCursor {
  declare readonly line: Line;
  /** The point that was passed last, and the distance since. */
  index = 0;
  beyond = 0;

  constructor(line: Line) {
    this.line = line;
  }

  /** Starts again from the nearest point of the whole line. */
  find(point: Vector): void {
    let least = Infinity;
    this.line.points.forEach(({ position }, index) => {
      const distance = position.distanceTo(point);
      if (distance >= least) return;
      least = distance;
      this.index = this.line.wrap(index - 1);
    });
    this.advance(point);
  }

  /** Moves on, and never back, to the place that is level with `point`. */
  advance({ x, y, z }: Vector): void {
    const { legs, lengths, closed } = this.line;
    const last = lengths.length - 1;
    let { index, beyond } = this;
    for (let left = last; left >= 0 && (closed || index < last); left--) {
      const at = LEG_SIZE * index;
      const ahead = (x - legs[at]) * legs[at + 3] + (y - legs[at + 1]) * legs[at + 4] +
        (z - legs[at + 2]) * legs[at + 5];
      beyond = ahead > 0 ? ahead : 0;
      if (beyond < lengths[index]) break;
      index = index < last ? index + 1 : 0;
    }
    this.index = index;
    this.beyond = beyond;
  }

  /** Writes the point `distance` further along to `target`. An open line ends at its last point. */
  pointAhead(distance: number, target: Vector): Vector {
    const { legs, lengths, closed } = this.line;
    const last = lengths.length - 1;
    let { index } = this;
    let left = this.beyond + distance;
    for (let steps = last; steps >= 0 && left >= lengths[index]; steps--) {
      if (index === last && !closed) break;
      left -= lengths[index];
      index = index < last ? index + 1 : 0;
    }
    const at = LEG_SIZE * index;
    const along = left < lengths[index] ? left : 0;
    target.x = legs[at] + legs[at + 3] * along;
    target.y = legs[at + 1] + legs[at + 4] * along;
    target.z = legs[at + 2] + legs[at + 5] * along;
    return target;
  }
}
