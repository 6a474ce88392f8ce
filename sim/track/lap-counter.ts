import { length3 } from "../../lib/maths.ts";
import { along } from "../../lib/vec3.ts";
import { Vector } from "../vector.ts";
import type { CourseCheck } from "./course-checks.ts";
import type { DriveNode } from "./drive-node.ts";
import { type Driveline, nodeBefore } from "./driveline.ts";
import { Place } from "./place.ts";

/** The lap check fires anywhere on the road within this first share of the lap. */
export const LAP_CHECK_SHARE = 0.1;

/** Lifts a path along the centre line to where a kart's nose is. */
export const NOSE_HEIGHT = 0.5;

/** One kart's state of the track's checks, which decide when a lap counts. */
export class LapCounter {
  declare readonly checks: readonly CourseCheck[];
  /** -1 on the grid: the first crossing of the line begins lap 1. */
  completed = -1;
  /** 1 for each check that this kart can fire now. */
  declare readonly active: Uint8Array;

  constructor(checks: readonly CourseCheck[]) {
    this.checks = checks;
    this.active = Uint8Array.from(checks, ({ source }) => Number(source.active));
  }

  /** Fires the checks that a nose meets on its move to `place`. Returns a cannon that it entered. */
  advance(from: Vector, to: Vector, place: Place | null): CourseCheck | null {
    const { active, checks } = this;
    let cannon = null;
    for (let index = 0; index < checks.length; index++) {
      if (active[index] === 0) continue;
      const check = checks[index];
      if (!fires(check, from, to, place)) continue;
      if (check.flight) cannon = check;
      else this.fire(check);
    }
    return cannon;
  }

  /** In metres: a nose that moves less than this from `point` fires nothing. */
  roomAround(point: Vector): number {
    const { active, checks } = this;
    let room = Infinity;
    for (let index = 0; index < checks.length; index++) {
      if (active[index] === 1) room = Math.min(room, checks[index].wall?.distanceTo(point) ?? 0);
    }
    return room;
  }

  /** For a kart that starts on `node`: as if it had driven there from the line, on lap 1. */
  skipTo(driveline: Driveline, node: DriveNode, nose: Vector): void {
    const way = [node];
    for (let at = node; at !== driveline.start && way.length <= driveline.nodes.length;) {
      way.push(at = nodeBefore(at));
    }
    const place = new Place(driveline);
    const points = way.reverse().map((at) => Vector.from(along(at.entry, at.normal, NOSE_HEIGHT)));
    points.push(nose);
    const lap = this.checks.find(({ source }) => source.kind === "lap" && source.active);
    if (lap) this.fire(lap);
    for (let at = 1; at < points.length; at++) {
      this.advance(points[at - 1], points[at], place.moveTo(points[at]));
    }
    this.completed = 0;
  }

  fire({ source: { kind }, switchesOn, switchesOff }: CourseCheck): void {
    if (kind === "lap") this.completed++;
    for (const other of kind === "none" ? [] : switchesOn) {
      this.active[other] = kind === "toggle" ? 1 - this.active[other] : 1;
    }
    for (const other of switchesOff) this.active[other] = 0;
  }
}

/** Whether a nose's move crosses a check's wall or sphere. */
export function crosses({ wall, sphere }: CourseCheck, from: Vector, to: Vector): boolean {
  if (wall) return wall.isCrossed(from, to);
  return sphere !== null && isInside(sphere, from) !== isInside(sphere, to);
}

function fires(check: CourseCheck, from: Vector, to: Vector, place: Place | null): boolean {
  if (check.source.type !== "lap") return crosses(check, from, to);
  return place !== null && place.onRoad &&
    place.distance < LAP_CHECK_SHARE * place.driveline.lapLength;
}

function isInside({ centre, radius }: NonNullable<CourseCheck["sphere"]>, point: Vector): boolean {
  return length3(point.x - centre[0], point.y - centre[1], point.z - centre[2]) < radius;
}
