// Finds the gaps in the main road, and tries each of them with a class of kart.
import type { Difficulty, Tuning } from "../../formats/tuning/tuning.ts";
import { distance, type Vec3 } from "../../lib/vec3.ts";
import { mainRoad } from "../driver/corridor.ts";
import { createDriver } from "../driver/driver.ts";
import type { DrivingStyle } from "../driver/styles.ts";
import { modelOfClass } from "../kart/models.ts";
import { createRace } from "../race/race.ts";
import type { Course } from "../track/course.ts";
import type { DriveNode } from "../track/drive-node.ts";
import { poseOnSurface } from "../track/pose.ts";
import { lanePoints, roadAt } from "../track/routes.ts";

const PROBE_SPACING = 2;
/** In metres. Anything shorter is a crack. */
const SHORTEST_GAP = 4;
/** A kart has made it when it is on the ground so many metres beyond the gap. */
const SAFE_BEYOND = 25;
/** The cheap try comes first. The others have all the run-up that could help. */
const TRIES: readonly Try[] = [
  { style: "game", runUp: 100, speed: 20 },
  { style: "smooth", runUp: 400, speed: 15 },
  { style: "attacking", runUp: 400, speed: 15 },
  { style: "game", runUp: 200, speed: 20 },
];
const SLOWEST_PACE = 5;
/** A kart that is lost more than this many metres before the gap has not tried it. */
const NEAR_THE_EDGE = 10;

/** In percent of a medium tyre's lives. */
export const NEW = 100;
const WORN = 50;

/** It starts so many metres before the gap, at so many m/s. */
interface Try {
  style: DrivingStyle;
  runUp: number;
  speed: number;
}

export interface Jump {
  /** The quad on which the road ends, and the place. */
  node: DriveNode;
  edge: Vec3;
  /** In metres: from the start line, and of the gap. */
  at: number;
  length: number;
}

/** Stretches of the main road with nothing to drive on in its middle. Cannons are among them. */
export function jumpsOf(course: Course): Jump[] {
  const road = mainRoad(course.driveline!);
  const jumps: Jump[] = [];
  let open: Jump | null = null;
  for (const [index, node] of road.entries()) {
    const points = lanePoints(node, road[(index + 1) % road.length], 0, PROBE_SPACING);
    for (const edge of points.slice(0, -1)) {
      if (roadAt(course, node, edge)) open = null;
      else {
        const at = node.distance + distance(points[0], edge);
        if (!open) jumps.push(open = { node, edge, at, length: 0 });
        open.length += distance(points[0], points[1]);
      }
    }
  }
  return jumps.filter(({ length }) => length >= SHORTEST_GAP);
}

export interface Jumper {
  tuning: Tuning;
  difficulty: Difficulty;
  kartClass: string;
}

/** The fullest tyres on which a class does not make it, in percent of their life. Null if on none. */
export function failsAt(course: Course, jump: Jump, jumper: Jumper): number | null {
  if (!fails(course, jump, jumper, WORN)) return null;
  return fails(course, jump, jumper, NEW) ? NEW : WORN;
}

/** True if it gets over in none of the tries, and some try fell in. */
function fails(course: Course, jump: Jump, jumper: Jumper, life: number): boolean {
  let fell = false;
  for (const attempt of TRIES) {
    const outcome = tryJump(course, jump, jumper, { ...attempt, life });
    if (outcome === "over") return false;
    fell ||= outcome === "fell";
  }
  return fell;
}

function tryJump(
  course: Course,
  jump: Jump,
  { tuning, difficulty, kartClass }: Jumper,
  { style, runUp, speed, life }: Try & { life: number },
): "over" | "fell" | "lost" {
  const { lapLength } = course.driveline!;
  const before = ({ distance }: DriveNode): number => (jump.at - distance + lapLength) % lapLength;
  const [start] = mainRoad(course.driveline!)
    .filter((node) => before(node) <= runUp && roadAt(course, node, node.centre))
    .sort((a, b) => before(b) - before(a));
  if (!start) return "lost";
  const { position, normal } = roadAt(course, start, start.centre)!;
  const driver = Object.assign(createDriver({ style }), { mainRoadOnly: true });
  const pose = poseOnSurface(position, start.forward, normal);
  const model = modelOfClass(kartClass);
  const race = createRace({
    course,
    tuning,
    settings: { difficulty },
    entrants: [{ model, driver, pose, tractionPercent: life, turningPercent: life }],
    countdown: false,
    endless: true,
    movingObjects: false,
  });
  const [kart] = race.karts;
  const { body } = kart;
  body.speed = Math.min(speed, kart.topSpeed);
  const edge = body.raceDistance - body.place!.distance + start.distance + before(start);
  let lastOnGround = -Infinity;
  while (
    body.animation !== "rescue" && race.clock < (runUp + jump.length + SAFE_BEYOND) / SLOWEST_PACE
  ) {
    race.step();
    if (!kart.grounded || !body.place!.onRoad || body.surface?.reset) continue;
    lastOnGround = body.raceDistance - edge;
    if (lastOnGround > jump.length + SAFE_BEYOND && body.place!.node.onMainLoop) return "over";
  }
  return body.animation === "rescue" && lastOnGround > -NEAR_THE_EDGE ? "fell" : "lost";
}
