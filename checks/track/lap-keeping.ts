// Whether a lap through the pits counts, and how to widen the check line that it misses.
import { checkElements } from "../../formats/track/race-layout.ts";
import type { CheckLine } from "../../formats/track/track.ts";
import { appendChildren, setAttributes, writeEmptyElement } from "../../formats/xml/edit.ts";
import { childrenNamed } from "../../formats/xml/tree.ts";
import { formatDecimal } from "../../lib/numbers.ts";
import type { TextChange } from "../../lib/text.ts";
import {
  along,
  cross,
  distance,
  dot,
  midpoint,
  mix,
  normalize,
  subtract,
  UP,
  type Vec3,
} from "../../lib/vec3.ts";
import { CheckWall } from "../../sim/track/check-wall.ts";
import type { Course } from "../../sim/track/course.ts";
import type { Driveline } from "../../sim/track/driveline.ts";
import { LapCounter } from "../../sim/track/lap-counter.ts";
import { Place } from "../../sim/track/place.ts";
import { Vector } from "../../sim/vector.ts";
import type { Fix } from "../finding.ts";
import type { PitLane } from "./pit-lane.ts";
import type { Source } from "./source.ts";

/** A lap that counts this little past the finish is on time. */
const LATE_TOLERANCE = 4;
/** A widened line reaches this far past the way, as no two drivers take quite the same. */
const WIDENING_MARGIN = 6;
/** A line is written this far below a kart's nose. */
const NOSE_OVER_LINE = 0.5;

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

/** Where a path passes the upright plane through a line, nearest to the line. */
function crossingOf(
  { p1, p2 }: Pick<CheckLine, "p1" | "p2">,
  path: readonly Vec3[],
): Vec3 | undefined {
  const normal = cross(subtract(p2, p1), UP);
  const sides = path.map((point) => dot(subtract(point, p1), normal));
  const middle = midpoint(p1, p2);
  return path.slice(1)
    .flatMap((point, at) =>
      sides[at] < 0 === sides[at + 1] < 0
        ? []
        : [mix(path[at], point, sides[at] / (sides[at] - sides[at + 1]))]
    )
    .sort((a, b) => distance(a, middle) - distance(b, middle))[0];
}

function isCrossedBy(line: CheckLine, driveline: Driveline, path: readonly Vec3[]): boolean {
  const wall = new CheckWall(line, driveline);
  return path.slice(1).some((point, at) =>
    wall.isCrossed(Vector.from(path[at]), Vector.from(point))
  );
}

/** The line drawn out to take in the lanes, at a height that suits them and the road. */
function widened(
  line: CheckLine,
  driveline: Driveline,
  lanes: readonly PitLane[],
): CheckLine | undefined {
  const paths = lanes.map(({ throughPit }) => throughPit);
  const [x, , z] = subtract(line.p2, line.p1);
  const across = normalize([x, 0, z]);
  const offsetOf = (point: Vec3): number => dot(subtract(point, line.p1), across);
  const crossings = paths.map((path) => crossingOf(line, path)).filter((point) =>
    point !== undefined
  )
    .sort((a, b) => offsetOf(a) - offsetOf(b));
  if (crossings.length < paths.length) return;
  const reachOut = (end: Vec3, crossing: Vec3, sign: number, followsGround: boolean): Vec3 => {
    const extra = sign * (offsetOf(crossing) - offsetOf(end)) + WIDENING_MARGIN;
    if (extra <= 0) return end;
    const [x, y, z] = along(end, across, sign * extra);
    return [x, followsGround ? crossing[1] - NOSE_OVER_LINE : y, z];
  };
  const stillWanted = lanes.map(({ alongRoad }) => alongRoad).filter((path) =>
    isCrossedBy(line, driveline, path)
  );
  return (line.upright ? [false] : [false, true]).map((followsGround) => ({
    p1: reachOut(line.p1, crossings[0], -1, followsGround),
    p2: reachOut(line.p2, crossings.at(-1)!, 1, followsGround),
    upright: line.upright,
  })).find((wider) =>
    [...paths, ...stillWanted].every((path) => isCrossedBy(wider, driveline, path))
  );
}

function endAttributes(line: CheckLine, before?: CheckLine): Record<string, string> {
  const write = ([x, y, z]: Vec3): string =>
    (line.upright ? [x, z] : [x, y, z]).map((part) => formatDecimal(part, 2)).join(" ");
  const moved = (["p1", "p2"] as const).filter((end) => line[end] !== before?.[end]);
  return Object.fromEntries(moved.map((end) => [end, write(line[end])]));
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
  const line = lineOf(course, driveline, check);
  const wider = line && widened(line, driveline, misses.map(({ lane }) => lane));
  if (!wider) return;
  if (course.checks[check].wall) {
    const changes = setAttributes(checkElements(scene.root)[check], endAttributes(wider, line));
    return { label: `Widen line ${check}`, changes };
  }
  return {
    label: "Widen the finish with a lap line",
    changes: addLapLine(scene, course, check, wider),
  };
}

/** The new line goes last, so that no check changes its number, and is listed wherever `lap` is. */
function addLapLine(scene: Source, course: Course, lap: number, line: CheckLine): TextChange[] {
  const elements = checkElements(scene.root);
  const added = elements.length;
  const { otherIds, sameGroup } = course.checks[lap].source;
  const group = [...new Set([lap, ...sameGroup, added])];
  const listings = elements.flatMap((element, index) => {
    const lists: Record<string, string> = {};
    const switchedOn = course.checks[index].source.otherIds;
    if (switchedOn.includes(lap)) lists["other-ids"] = [...switchedOn, added].join(" ");
    if (group.includes(index)) lists["same-group"] = group.join(" ");
    return setAttributes(element, lists);
  });
  const element = writeEmptyElement("check-line", {
    kind: "lap",
    "other-ids": otherIds.join(" "),
    ...endAttributes(line),
    "same-group": group.join(" "),
  });
  return [
    ...listings,
    appendChildren(scene.text, childrenNamed(scene.root, "checks").at(-1)!, [element]),
  ];
}
