import { along, distance, dot } from "../../lib/vec3.ts";
import { toTicks } from "../tick.ts";
import type { Course } from "../track/course.ts";
import type { DriveNode } from "../track/drive-node.ts";
import { nodeBefore } from "../track/driveline.ts";
import { type Pose, poseAlongRoad, poseOnSurface } from "../track/pose.ts";
import type { Animation, Body } from "./body.ts";
import { RIDE_HEIGHT } from "./chassis.ts";

/** The kart rises for this share of a rescue, and comes down at its destination for the rest. */
const RISING_SHARE = 0.4;
const RESCUE_HEIGHT = 2;
/** A kart that fails again before it is this far past its last rescue gets a longer run-up. */
const REPEAT_WITHIN = 15;
/** In metres. It doubles with each further failure. */
const RUN_UP = { first: 8, longest: 256 };
/** Ground is looked for from this far above a quad, and may lean this much against gravity. */
const PROBE_HEIGHT = 1.5;
const MIN_LEVELNESS = 0.87;
/** Places across the road to try, as shares of its width from the middle. */
const SIDE_STEPS = [0, 0.25, -0.25];

/** Lifts a kart and sets it down at rest on good road, behind where it left it. */
export function startRescue(body: Body, seconds: number, others: readonly Body[] = []): void {
  if (body.script) return;
  body.script = new Rescue(findRescuePose(body, others), Math.max(toTicks(seconds), 1));
  body.stop();
  body.grounded = body.driven = false;
}

class Rescue implements Animation {
  readonly kind = "rescue";
  #ticks = 0;

  constructor(readonly destination: Pose, readonly duration: number) {}

  advance(body: Body): boolean {
    const share = ++this.#ticks / this.duration;
    if (share < RISING_SHARE) {
      body.position.addScaled(body.sky, RESCUE_HEIGHT / (RISING_SHARE * this.duration));
      return true;
    }
    body.placeAt(this.destination);
    if (share >= 1) return false;
    body.script = this;
    body.grounded = body.driven = false;
    body.altitude = RIDE_HEIGHT + RESCUE_HEIGHT * (1 - share) / (1 - RISING_SHARE);
    body.position.addScaled(body.up, body.altitude - RIDE_HEIGHT);
    return true;
  }
}

function findRescuePose(body: Body, others: readonly Body[]): Pose {
  const { course, place, progress } = body;
  if (!place) return progress.home;
  const isRepeat = progress.raceDistance < progress.rescueDistance + REPEAT_WITHIN;
  progress.rescueCount = isRepeat ? progress.rescueCount + 1 : 0;
  progress.rescueDistance = Math.max(progress.rescueDistance, progress.raceDistance);
  let node = nodeBefore(progress.lastRoad ?? place.node);
  const doublings = progress.rescueCount - 2;
  let runUp = doublings < 0 ? 0 : Math.min(RUN_UP.first * 2 ** doublings, RUN_UP.longest);
  for (let left = place.driveline.nodes.length; left > 0; left--, node = nodeBefore(node)) {
    const pose = runUp > 0 ? undefined : SIDE_STEPS.map((side) => standingPose(course, node, side))
      .find((pose) => pose && others.every((other) => isClearOf(other, body, pose)));
    runUp -= node.length;
    if (!pose) continue;
    progress.lastRoad = node;
    return pose;
  }
  return progress.home;
}

/** Null unless a kart could stand there and drive off. */
function standingPose(course: Course, node: DriveNode, side: number): Pose | null {
  const above = along(along(node.centre, node.right, side * node.width), node.normal, PROBE_HEIGHT);
  const pose = poseAlongRoad(node, above);
  const ground = course.groundUnder(pose);
  if (!ground || ground.surface.reset) return null;
  const levelness = ground.surface.hasGravity ? dot(ground.normal, node.normal) : ground.normal[1];
  if (levelness < MIN_LEVELNESS) return null;
  return poseOnSurface(ground.position, pose.forward, ground.normal);
}

function isClearOf(other: Body, body: Body, pose: Pose): boolean {
  const where = other.script instanceof Rescue
    ? other.script.destination.position
    : other.position.toVec3();
  return other === body ||
    distance(where, pose.position) > (body.chassis.length + other.chassis.length) * 0.6;
}
