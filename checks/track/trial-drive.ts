// Where the driveline strays from the road, only driving shows whether the computer gets by.
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import type { Difficulty } from "../../formats/tuning/tuning.ts";
import { distance, UP, type Vec3 } from "../../lib/vec3.ts";
import { createDriver } from "../../sim/driver/driver.ts";
import { createRace } from "../../sim/race/race.ts";
import type { Course } from "../../sim/track/course.ts";
import type { DriveNode } from "../../sim/track/drive-node.ts";
import { inRaceOrder } from "../../sim/track/driveline.ts";
import { wallsOnCentreLine } from "../../sim/track/road-blocks.ts";
import { isLeap, isOnRoad } from "../../sim/track/routes.ts";
import { placeOfQuad } from "./driveline.ts";
import { directionName } from "./grid.ts";
import { DOWN } from "./landing.ts";
import { metres, type TrackFinding, trackFinding } from "./source.ts";

/** Two laps take in both ways of every fork. */
const LAPS = 2;
/** Seconds. A driver who gets no further for the first is stuck, and the second bounds the work. */
const PATIENCE = { stuck: 90, most: 1200 };
/** Our driver is not the game's, so it is believed only this near to a doubt. */
const NEAR = 60;
const OFF_LEVEL = { quads: 3, metres: 20 };

interface Doubt {
  node: DriveNode;
  cause: string;
}

function doubtsOf(course: Course): Doubt[] {
  const driveline = course.driveline!;
  const nodes = inRaceOrder(driveline.start);
  return [
    ...nodes.flatMap((node) =>
      node.successors.filter((next) => isLeap(node, next)).map((next) => ({
        node,
        cause: `the graph leaps ${metres(distance(node.exit, next.entry))} to quad ${next.index}`,
      }))
    ),
    ...nodes.filter((node) => !isOnRoad(course, node))
      .map((node) => ({ node, cause: "there is no road at the quad's height" })),
    ...wallsOnCentreLine(course, driveline)
      .map(({ from }) => ({ node: from, cause: "the driveline runs into a wall" })),
  ];
}

function isOffLevel(course: Course, node: DriveNode): boolean {
  return !node.steep && !isOnRoad(course, node) &&
    [UP, DOWN].some((way) => course.castRay(node.centre, way, { reach: OFF_LEVEL.metres }));
}

/** The furthest that it got, if it did not finish. */
export function stuckAt(course: Course, difficulty: Difficulty = "best"): Vec3 | undefined {
  const race = createRace({
    course,
    movingObjects: false,
    tuning: builtInTuning(),
    entrants: [{ driver: Object.assign(createDriver(), { patience: Infinity }) }],
    settings: { laps: LAPS, difficulty },
    countdown: false,
  });
  const { body } = race.karts[0];
  let best = { distance: -Infinity, time: 0, position: body.position.toVec3() };
  while (!race.over && race.clock < PATIENCE.most) {
    race.runUntil(race.clock + 1);
    if (body.raceDistance > best.distance + 1) {
      best = { distance: body.raceDistance, time: race.clock, position: body.position.toVec3() };
    } else if (race.clock > best.time + PATIENCE.stuck) return best.position;
  }
}

export function stuckFinding(courses: readonly Course[]): TrackFinding | undefined {
  for (const course of courses) {
    const doubts = doubtsOf(course);
    if (doubts.length === 0) continue;
    // Speed or luck can carry one driver past quads at the wrong height, where the next one circles.
    const isMisplaced = doubts.filter(({ node }) =>
      isOffLevel(course, node)
    ).length >= OFF_LEVEL.quads;
    const position = stuckAt(course) ??
      (isMisplaced ? stuckAt(course, "easy") ?? stuckAt(course, "hard") : undefined);
    if (!position) continue;
    const gapTo = ({ node }: Doubt): number => distance(node.centre, position);
    const doubt = doubts.reduce((nearest, one) => gapTo(one) < gapTo(nearest) ? one : nearest);
    if (gapTo(doubt) > NEAR) continue;
    const { node: { index, corners }, cause } = doubt;
    const message = `At quad ${index} ${cause}, and computer drivers get stuck there ${
      directionName(course)
    }.`;
    return trackFinding("driver-stuck", message, {
      ...placeOfQuad(course.track, index),
      position,
      outlines: [[...corners, corners[0]]],
    });
  }
}
