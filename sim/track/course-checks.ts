import type { CannonFlight, Check, CheckLine } from "../../formats/track/track.ts";
import type { Vec3 } from "../../lib/vec3.ts";
import { CheckWall } from "./check-wall.ts";
import type { Driveline } from "./driveline.ts";

/** A child of `<checks>` as it acts in the direction of the race. */
export interface CourseCheck {
  index: number;
  /** As the scene has it. */
  source: Check;
  /** For a line or a cannon. */
  wall: CheckWall | null;
  sphere: { centre: Vec3; radius: number } | null;
  flight: CannonFlight | null;
  /** The checks that firing switches on, or flips. */
  switchesOn: number[];
  /** The checks that firing switches off, itself included. */
  switchesOff: number[];
}

export function buildChecks(
  sources: readonly Check[],
  driveline: Driveline | null,
  reverse: boolean,
): CourseCheck[] {
  const exists = (id: number): boolean => sources[id] !== undefined;
  const checks = sources.map((source, index): CourseCheck => {
    const cannon = source.type !== "cannon" ? null : reverse ? turnedRound(source) : source;
    const line = source.type === "line" ? source : cannon;
    return {
      index,
      source,
      wall: line && new CheckWall(line, driveline),
      sphere: source.type === "sphere" ? source : null,
      flight: cannon,
      switchesOn: [],
      switchesOff: [index].concat(source.sameGroup.filter(exists)),
    };
  });
  sources.forEach((source, index) => {
    for (const other of source.otherIds.filter(exists)) {
      if (reverse) checks[other].switchesOn.push(index);
      else checks[index].switchesOn.push(other);
    }
  });
  return checks;
}

function turnedRound(cannon: CheckLine & CannonFlight): CheckLine & CannonFlight {
  return {
    ...cannon,
    p1: cannon.targetP1,
    p2: cannon.targetP2,
    targetP1: cannon.p1,
    targetP2: cannon.p2,
    curve: cannon.curve.map(({ point, before, after }) => ({ point, before: after, after: before }))
      .reverse(),
  };
}
