import { clamp } from "../../lib/maths.ts";
import { Vector } from "../vector.ts";

export interface LinePoint {
  position: Vector;
  /** The normal of the ground. */
  up: Vector;
  /** The most that a driver should do here, whatever its tyres allow. */
  speedLimit: number;
}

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
  /** From each point to the next. */
  readonly lengths: Float64Array;
  readonly curvatures: Float64Array;
  readonly #distances: Float64Array;

  constructor(readonly points: readonly LinePoint[], readonly closed: boolean) {
    const at = (index: number): Vector => points[this.wrap(index)].position;
    this.lengths = Float64Array.from(points, (_, index) => at(index).distanceTo(at(index + 1)));
    this.curvatures = Float64Array.from(
      points,
      ({ position, up }, index) => curvatureThrough(at(index - 1), position, at(index + 1), up),
    );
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
  /** The point that was passed last, and the distance since. */
  index = 0;
  beyond = 0;

  constructor(readonly line: Line) {}

  get atEnd(): boolean {
    return !this.line.closed && this.index === this.line.points.length - 1;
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
  advance(point: Vector): void {
    const { line } = this;
    for (let left = line.points.length; left > 0 && !this.atEnd; left--) {
      const next = line.wrap(this.index + 1);
      const from = line.points[this.index].position;
      const length = line.lengths[this.index];
      const ahead = first.setDifference(line.points[next].position, from)
        .dot(second.setDifference(point, from));
      this.beyond = ahead > 0 ? ahead / length : 0;
      if (this.beyond < length) return;
      this.index = next;
    }
  }

  /** Writes the point `distance` further along to `target`. An open line ends at its last point. */
  pointAhead(distance: number, target: Vector): Vector {
    const { line } = this;
    let index = this.index;
    let left = this.beyond + distance;
    for (let steps = line.points.length; steps > 0 && left >= line.lengths[index]; steps--) {
      left -= line.lengths[index];
      index = line.wrap(index + 1);
    }
    const share = left < line.lengths[index] ? left / line.lengths[index] : 0;
    return target.copy(line.points[index].position)
      .mix(line.points[line.wrap(index + 1)].position, share);
  }
}
