// The checks that need the track's meshes and driveline, put together for each item.
import { isPitItem } from "../../formats/track/items.ts";
import { checkElements } from "../../formats/track/race-layout.ts";
import { midpoint, type Vec3 } from "../../lib/vec3.ts";
import { listInWords } from "../../lib/words.ts";
import type { Course } from "../../sim/track/course.ts";
import { directionName, type GridSlot, itemOnGrid } from "./grid.ts";
import { type Dropped, landingFinding } from "./landing.ts";
import { lineOf, type Miss, missOf, wideningFix } from "./lap-keeping.ts";
import { crossingFindings } from "./moving.ts";
import { pitLane, reachesRoad, remembered } from "./pit-lane.ts";
import type { CheckedRace } from "./race.ts";
import { cannonOver, jumpOver, pitOnRoad, underJumpFinding } from "./road.ts";
import type { Source, TrackFinding } from "./source.ts";
import { trapFindings } from "./traps.ts";

/** Ways are searched for this many pit items. The most that a real track has is 21. */
export const MOST_PITS_DRIVEN = 50;

export interface Setting {
  /** Forwards first. */
  courses: readonly Course[];
  slots: readonly GridSlot[];
  scene: Source;
  race: CheckedRace;
}

/** Each item gets the first finding that applies, as the later ones would follow from it. */
export function* placementFindings(
  items: readonly Dropped[],
  setting: Setting,
): Generator<TrackFinding> {
  const { courses: [course], slots } = setting;
  const { groundIsComplete } = course.track;
  const usable: Dropped[] = [];
  let driven = 0;
  for (const dropped of items) {
    const isDriven = isPitItem(dropped.placed.item) && driven++ < MOST_PITS_DRIVEN;
    const landing = landingFinding(dropped, course);
    // What looks like no ground may be ground that could not be loaded.
    if (landing && !groundIsComplete && landing.severity === "error") continue;
    const finding = landing ?? itemOnGrid(dropped, slots) ??
      (isDriven ? drivingFinding(dropped, setting) : undefined);
    if (finding) yield finding;
    else if (isDriven) usable.push(dropped);
  }
  const pits = items.filter(({ placed }) => isPitItem(placed.item)).slice(0, MOST_PITS_DRIVEN);
  yield* trapFindings(pits, course, setting.race);
  yield* crossingFindings(usable, setting.courses);
  yield* lapFindings(usable, setting);
}

function drivingFinding(dropped: Dropped, { courses, race }: Setting): TrackFinding | undefined {
  const { placed, name, landing: { position } } = dropped;
  const [{ driveline, track }] = courses;
  if (!driveline) return;
  for (const course of courses) {
    const speed = race.stats.engine.maxSpeed;
    const arc = remembered(
      course,
      `jump ${position} ${speed}`,
      () =>
        cannonOver(course, position) ??
          (course.driveline && jumpOver(course, course.driveline, position, speed)),
    );
    if (arc) return underJumpFinding(dropped, course, arc);
  }
  const isReachable = (): boolean => reachesRoad(courses[0], driveline, position);
  if (!track.groundIsComplete || remembered(courses[0], `reach ${position}`, isReachable)) {
    return pitOnRoad(dropped, driveline);
  }
  const message =
    `This ${name} is out of reach: walls, steps, steep ground or out-of-bounds ground cut it off from the road.`;
  return placed.finding("pit-out-of-reach", message, { position });
}

interface PitMiss extends Miss {
  pit: Dropped;
  course: Course;
}

function missAt(course: Course, position: Vec3): Miss | null {
  const { driveline } = course;
  return driveline && remembered(course, `lane ${position}`, () => {
    const lane = pitLane(course, driveline, position);
    return lane && missOf(course, driveline, lane);
  });
}

/** One finding for each line, whose fix serves all the items and directions that miss it. */
function* lapFindings(
  pits: readonly Dropped[],
  { courses, scene }: Setting,
): Generator<TrackFinding> {
  const misses = courses.flatMap((course) =>
    pits.flatMap((pit): PitMiss[] => {
      const miss = missAt(course, pit.landing.position);
      return miss ? [{ ...miss, pit, course }] : [];
    })
  );
  for (const [check, group] of Map.groupBy(misses, (miss) => miss.check)) {
    const [{ course, pit, lane }] = group;
    const driveline = course.driveline!;
    const line = lineOf(course, driveline, check);
    const late = group.every((miss) => miss.late);
    const names = listInWords([...new Set(group.map(({ pit }) => `the ${pit.name}`))]);
    const isOneWay = courses.length > 1 && group.every((miss) => miss.course === course);
    const when = isOneWay ? ` ${directionName(course)}` : "";
    const lineName = course.checks[check].source.kind === "lap"
      ? `the lap line (check ${check})`
      : `check line ${check}`;
    const effect = late ? "counts late, only when the kart is back on the road" : "does not count";
    const message = `The way to ${names} passes outside ${lineName}${when}, so that lap ${effect}.`;
    const corners = course.checks[check].wall?.corners ?? (line ? [line.p1, line.p2] : []);
    yield scene.at(
      checkElements(scene.root)[check],
      late ? "pit-misses-finish" : "pit-misses-check",
      message,
      {
        check,
        item: pit.placed.item,
        position: line ? midpoint(line.p1, line.p2) : pit.landing.position,
        outlines: [[...corners, ...corners.slice(0, 1)], lane.throughPit],
        fix: wideningFix(scene, course, driveline, group),
      },
    );
  }
}
