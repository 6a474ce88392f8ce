// Whether a lap through the pits counts, and how to widen the check line that it misses.
import { writeChecks } from "../../formats/track/check-edits.ts";
import type { Check, CheckLine } from "../../formats/track/track.ts";
import { distance, dot, subtract, type Vec3 } from "../../lib/vec3.ts";
import type { Course } from "../../sim/track/course.ts";
import type { Driveline } from "../../sim/track/driveline.ts";
import { LapCounter } from "../../sim/track/lap-counter.ts";
import { Place } from "../../sim/track/place.ts";
import { crossingOf, widened } from "../../sim/track/road-span.ts";
import { Vector } from "../../sim/vector.ts";
import type { Fix } from "../finding.ts";
import type { PitLane } from "./pit-lane.ts";
import type { Source } from "./source.ts";

/** A lap that counts this little past the finish is on time. */
const LATE_TOLERANCE = 4;

export interface Miss {
  /** The check that the main road fires and the pit lane does not, or not on time. */
  check: number;
  /** The lap still counts, but late. */
  late: boolean;
  lane: PitLane;
}

interface Run {
  counter: LapCounter;
  /** Each check that was switched off, and where. */
  fired: Map<number, Vec3>;
}

function drive(course: Course, driveline: Driveline, lane: PitLane, path: readonly Vec3[]): Run {
  const counter = new LapCounter(course.checks);
  const noses = path.map((point) => Vector.from(point));
  counter.skipTo(driveline, lane.start, noses[0]);
  const place = new Place(driveline);
  const fired = new Map<number, Vec3>();
  for (let at = 1; at < noses.length; at++) {
    const active = course.checks.filter(({ index }) => counter.active[index]);
    counter.advance(noses[at - 1], noses[at], place.moveTo(noses[at]));
    for (const { index } of active) if (!counter.active[index]) fired.set(index, path[at]);
  }
  return { counter, fired };
}

export function missOf(course: Course, driveline: Driveline, lane: PitLane): Miss | null {
  const road = drive(course, driveline, lane, lane.alongRoad);
  if (road.fired.size === 0) return null;
  const pit = drive(course, driveline, lane, lane.throughPit);
  const isSame = road.counter.completed === pit.counter.completed &&
    road.counter.active.every((isOn, index) => isOn === pit.counter.active[index]);
  const { entry, forward } = driveline.start;
  const isLate = (index: number): boolean =>
    course.checks[index].source.kind === "lap" && pit.fired.has(index) &&
    dot(subtract(pit.fired.get(index)!, road.fired.get(index)!), forward) > LATE_TOLERANCE &&
    dot(subtract(pit.fired.get(index)!, entry), forward) > LATE_TOLERANCE;
  const missed = [...road.fired.keys()].filter((index) =>
    isSame ? isLate(index) : !pit.fired.has(index)
  );
  if (missed.length === 0) return null;
  // One crossing switches off a whole group, of which the line nearest to the lane is to be widened.
  const group = missed.filter((index) => road.fired.get(index) === road.fired.get(missed[0]));
  const gapTo = (index: number): number => {
    const { wall } = course.checks[index];
    const crossing = wall && crossingOf(wall, lane.throughPit);
    return crossing
      ? Math.min(distance(crossing, wall.p1), distance(crossing, wall.p2))
      : Number.MAX_VALUE;
  };
  return { check: group.toSorted((a, b) => gapTo(a) - gapTo(b))[0], late: isSame, lane };
}

/** The line of a check. A lap check has none of its own, and stands for the road's start line. */
export function lineOf(course: Course, driveline: Driveline, check: number): CheckLine | undefined {
  const { source } = course.checks[check];
  if (source.type === "line") return source;
  const [p1, p2] = driveline.nodes[0].corners;
  return source.type === "lap" ? { p1, p2, upright: false } : undefined;
}

export function wideningFix(
  scene: Source,
  course: Course,
  driveline: Driveline,
  misses: readonly Miss[],
): Fix | undefined {
  const { check } = misses[0];
  const { checks } = course.track;
  const line = lineOf(course, driveline, check);
  const wider = line && widened(
    line,
    driveline,
    misses.map(({ lane }) => lane.throughPit),
    misses.map(({ lane }) => lane.alongRoad),
  );
  if (!wider) return;
  const [label, mended] = course.checks[check].wall
    ? [`Widen line ${check}`, checks.with(check, { ...checks[check], ...wider })]
    : ["Widen the finish with a lap line", withLapLine(checks, check, wider)];
  return { label, changes: writeChecks(scene.text, mended) };
}

/** The new line is listed wherever `lap` is. */
function withLapLine(checks: readonly Check[], lap: number, line: CheckLine): Check[] {
  const added = checks.length;
  const group = [...new Set([lap, ...checks[lap].sameGroup, added])];
  return [...checks, { ...checks[lap], type: "line" as const, ...line }].map((check, index) => ({
    ...check,
    otherIds: check.otherIds.includes(lap) ? [...check.otherIds, added] : check.otherIds,
    sameGroup: group.includes(index) ? group : check.sameGroup,
  }));
}
