import { clamp } from "../../lib/maths.ts";
import type { Course } from "../track/course.ts";
import type { Driveline } from "../track/driveline.ts";
import { Vector } from "../vector.ts";
import { type Gate, surveyCorridor } from "./corridor.ts";
import { curvatureThrough, Line } from "./line.ts";

/** The line is smoothed over this many gates first, and last from one to the next. */
const STRIDES = [8, 4, 2, 1];
const PASSES = 40;
/** Moving a point changes its neighbours' curvature too, so it goes only part of the way. */
const RELAXATION = 0.6;
/** A jump is lined up for from this many gates before its run-up. */
const LINING_UP_GATES = 15;

export interface RacingLine {
  line: Line;
  /** One for each point of the line. */
  gates: Gate[];
  /** Of each point, to the right of its gate's centre. */
  offsets: Float64Array;
  /** 1 for each gate from which a kart lines up for a jump. */
  nearsJump: Uint8Array;
}

const racingLines = new WeakMap<Course, RacingLine>();

/** The smoothest lap that keeps to good ground on the main road. Worked out once for a course. */
export function racingLineOf(course: Course, driveline: Driveline): RacingLine {
  const known = racingLines.get(course);
  if (known) return known;
  const gates = surveyCorridor(course, driveline);
  const offsets = Float64Array.from(gates, ({ low, high }) => (low + high) / 2);
  const positions = gates.map((gate, at) => placeOn(gate, offsets[at], new Vector()));
  for (const stride of STRIDES.filter((stride) => 8 * stride < gates.length)) {
    for (let pass = 0; pass < PASSES; pass++) evenOutCurvature(gates, offsets, positions, stride);
  }
  const points = positions.map((position, at) => ({
    position,
    up: gates[at].up,
    speedLimit: Infinity,
  }));
  const nearsJump = new Uint8Array(gates.length);
  const racingLine = { line: new Line(points, true), gates, offsets, nearsJump };
  gates.forEach(({ flown }, at) => {
    for (let back = 0; flown && back < LINING_UP_GATES; back++) {
      nearsJump[racingLine.line.wrap(at - back)] = 1;
    }
  });
  // Slowing for a bend that a cannon or a jump takes the kart round would only make it fall short.
  gates.forEach(({ groundHeight }, at) => {
    if (Number.isNaN(groundHeight)) racingLine.line.curvatures[at] = 0;
  });
  racingLines.set(course, racingLine);
  return racingLine;
}

/** Slides each point along its gate towards the curvature that is midway between its neighbours'. */
function evenOutCurvature(
  gates: Gate[],
  offsets: Float64Array,
  positions: Vector[],
  stride: number,
): void {
  const count = gates.length;
  for (let at = 0; at < count; at++) {
    const gate = gates[at];
    const here = positions[at];
    const before = positions[(at + count - stride) % count];
    const after = positions[(at + stride) % count];
    const behind = here.distanceTo(before);
    const ahead = here.distanceTo(after);
    if (behind * ahead === 0) continue;
    const coming = curvatureThrough(
      positions[(at + count - 2 * stride) % count],
      before,
      here,
      gate.up,
    );
    const going = curvatureThrough(here, after, positions[(at + 2 * stride) % count], gate.up);
    const wanted = gate.flown ? 0 : (coming * ahead + going * behind) / (behind + ahead);
    const excess = curvatureThrough(before, here, after, gate.up) - wanted;
    offsets[at] = clamp(
      offsets[at] + RELAXATION * excess * behind * ahead / 2,
      gate.low,
      gate.high,
    );
    placeOn(gate, offsets[at], here);
  }
}

function placeOn(gate: Gate, offset: number, position: Vector): Vector {
  return position.copy(gate.centre).addScaled(gate.right, offset);
}
