// A pit item against the road beside it.
import { SHORTEST_FUEL_STOP } from "../../formats/track/items.ts";
import { FULL_TURN } from "../../lib/maths.ts";
import {
  along,
  distance,
  dot,
  midpoint,
  normalize,
  subtract,
  UP,
  type Vec3,
} from "../../lib/vec3.ts";
import { GRIP_LIMIT } from "../../sim/motion/footing.ts";
import type { Course } from "../../sim/track/course.ts";
import type { DriveNode } from "../../sim/track/drive-node.ts";
import { type Driveline, nodeBefore } from "../../sim/track/driveline.ts";
import { locate } from "../../sim/track/place.ts";
import { Vector } from "../../sim/vector.ts";
import { directionName } from "./grid.ts";
import { DOWN, type Dropped, PIT_REACH } from "./landing.ts";
import { type CheckedRace, isPump } from "./race.ts";
import { metres, type TrackFinding } from "./source.ts";

/** How far past the road's edge a kart that is still on it can touch a changer. */
const ROAD_MARGIN = 1.1;
const MARGIN_PROBES = 16;
/** They count as stuck under 2 m/s, and a fresh install's pit speed is 1.58. */
const COMPUTER_TRAP =
  "Computer karts of January 2026 take it too. On a fresh install they then rescue themselves, are put back before it, and may never finish.";

/** Longest first. A kart flies about 30 m off a steep ramp. */
const RUN_UPS = [45, 30, 15];
const STRIDE = 0.5;
/** Free wheels pull a kart down by this much on top of gravity. */
const WHEEL_PULL = 8;
/** Ground that falls away by less than this in one stride is followed by the springs. */
const SPRING_TRAVEL = 0.3;
const NOSE_HEIGHT = 0.6;
const ROAD_HEADROOM = 2;

/** A pit item this near to the way of a cannon's flight, seen from above, is under it. */
const CANNON_WIDTH = 8;
/** The ends of a flight are at ground level. */
const CANNON_ENDS = 3;
/** Further to the side than this, a driver has to steer away from the second item anyway. */
const LANE_WIDTH = 4;

export function pitOnRoad(
  { placed, name, landing: { position } }: Dropped,
  { mainLoop }: Driveline,
): TrackFinding | undefined {
  const probes = Array.from({ length: MARGIN_PROBES }, (_, step) => {
    const angle = FULL_TURN * step / MARGIN_PROBES;
    return Vector.from(along(position, [Math.sin(angle), 0, Math.cos(angle)], ROAD_MARGIN));
  });
  // A quad also holds points metres above it, such as a balcony that no racer touches.
  const near = mainLoop.filter(({ centre, radius, normal }) =>
    distance(centre, position) < radius + 2 * ROAD_MARGIN &&
    dot(subtract(position, centre), normal) < PIT_REACH.above
  );
  const isOn = near.some((node) => node.contains(Vector.from(position)));
  if (!isOn && !near.some((node) => probes.some((probe) => node.contains(probe)))) return;
  const where = isOn ? "on the main road" : `within ${ROAD_MARGIN} m of the main road`;
  const message =
    `This ${name} is ${where}. A racer who touches it has to stop, and cannot decline.`;
  return placed.finding("pit-on-road", isOn ? `${message} ${COMPUTER_TRAP}` : message, {
    position,
  });
}

/** The path of a kart that drives straight at `target` at `speed`. Null if it hits a wall. */
function runAt(course: Course, start: Vec3, target: Vec3, speed: number): Vec3[] | null {
  const flat: Vec3 = [target[0] - start[0], 0, target[2] - start[2]];
  const heading = normalize(flat);
  const seconds = STRIDE / speed;
  const gravity = course.track.info.gravity + WHEEL_PULL;
  const path = [start];
  let climb = 0;
  let flying = false;
  for (let left = Math.hypot(...flat); left > STRIDE / 2; left -= STRIDE) {
    const from = path.at(-1)!;
    const nose = along(from, UP, NOSE_HEIGHT);
    if (course.castRay(nose, heading, { reach: STRIDE })) return null;
    const ground = course.castRay(along(nose, heading, STRIDE), DOWN);
    climb -= gravity * seconds;
    const free = along(along(from, heading, STRIDE), UP, climb * seconds);
    flying = !ground || free[1] - ground.position[1] > (flying ? 0 : SPRING_TRAVEL);
    if (flying || !ground) path.push(free);
    else if (ground.normal[1] < GRIP_LIMIT) return null;
    else {
      path.push(ground.position);
      climb = -dot(ground.normal, heading) / ground.normal[1] * speed;
    }
  }
  return path;
}

/** Quads span a jump in mid-air, and a point far below them would count as beside another quad. */
function raisedToRoad(driveline: Driveline, position: Vec3): Vec3 {
  const place = locate(driveline, position);
  const raisedTo = ({ centre }: DriveNode): Vec3 => [position[0], centre[1], position[2]];
  const over = !place.onRoad &&
    driveline.nodes.find((node) =>
      node.onMainLoop === place.node.onMainLoop &&
      Math.abs(node.distance - place.node.distance) < RUN_UPS[0] && node.lowest > position[1] &&
      node.contains(Vector.from(raisedTo(node)))
    );
  return over ? raisedTo(over) : position;
}

function roadHeightBefore({ nodes }: Driveline, last: DriveNode, length: number): number {
  let node = last;
  for (let steps = nodes.length; length > node.length && steps > 0; steps--) {
    length -= node.length;
    node = nodeBefore(node);
  }
  return node.centre[1];
}

/** The arc of a kart that comes along the road at top speed, if it passes over `position`. */
export function jumpOver(
  course: Course,
  driveline: Driveline,
  position: Vec3,
  speed: number,
): Vec3[] | null {
  const raised = raisedToRoad(driveline, position);
  const { node, sideways } = locate(driveline, raised);
  if (node.steep || Math.abs(sideways) > node.width / 2 + LANE_WIDTH) return null;
  for (const runUp of RUN_UPS) {
    const [x, , z] = along(position, node.forward, -runUp);
    const y = raised === position ? position[1] : roadHeightBefore(driveline, node, runUp);
    const road = locate(driveline, [x, y, z]);
    if (Math.abs(road.sideways - sideways) > road.node.width / 2) continue;
    const top = Math.max(road.node.entry[1], road.node.exit[1]) + ROAD_HEADROOM;
    const start = course.castRay([x, top, z], DOWN, {
      reach: top - road.node.lowest + ROAD_HEADROOM,
    });
    const path = start && runAt(course, start.position, position, speed);
    if (!path) continue;
    // A kart on a bridge passes over an item too, but has the ground under its wheels.
    const drop = course.castRay(along(path.at(-1)!, UP, NOSE_HEIGHT), DOWN)?.distance ?? Infinity;
    const isFlying = drop > NOSE_HEIGHT + SPRING_TRAVEL;
    return isFlying && path.at(-1)![1] - position[1] > PIT_REACH.above ? path : null;
  }
  return null;
}

export function cannonOver(course: Course, position: Vec3): Vec3[] | null {
  const level = ([x, , z]: Vec3): Vec3 => [x, 0, z];
  for (const { wall, flight } of course.checks) {
    if (!wall || !flight) continue;
    const [from, to] = [midpoint(wall.p1, wall.p2), midpoint(flight.targetP1, flight.targetP2)];
    const span = level(subtract(to, from));
    const offset = level(subtract(position, from));
    const ahead = dot(offset, normalize(span));
    const isBetween = ahead > CANNON_ENDS && ahead < Math.hypot(...span) - CANNON_ENDS;
    const isOnRoad = course.driveline && locate(course.driveline, position).onRoad;
    const aside = distance(offset, along([0, 0, 0], normalize(span), ahead));
    if (isBetween && isOnRoad && aside < CANNON_WIDTH) {
      return flight.curve.map(({ point }) => point);
    }
  }
  return null;
}

export function underJumpFinding(
  { placed, name, landing: { position } }: Dropped,
  course: Course,
  arc: Vec3[],
): TrackFinding {
  const message = `This ${name} is under a jump: ${
    directionName(course)
  }, karts at full speed fly over it and miss it.`;
  return placed.finding("pit-under-jump", message, { position, outlines: [arc] });
}

export function* passedInStop(
  pits: readonly Dropped[],
  driveline: Driveline,
  race: CheckedRace,
): Generator<TrackFinding> {
  if (race.settings.fuelMode === "off") return;
  const { pitSpeedLimit, tyres } = race.stats;
  for (const second of pits) {
    const { position } = second.landing;
    const { forward } = locate(driveline, position).node;
    const first = pits.find(({ placed: { item }, landing }) => {
      const seconds = isPump(item)
        ? Math.max(item.stopTime, SHORTEST_FUEL_STOP)
        : Math.trunc(item.stopTime * tyres.pitTimeMultiplier);
      const ahead = dot(subtract(position, landing.position), forward);
      return isPump(item) !== isPump(second.placed.item) && ahead > 0 &&
        ahead < pitSpeedLimit * seconds &&
        distance(along(landing.position, forward, ahead), position) < LANE_WIDTH;
    });
    if (!first) continue;
    const gap = metres(distance(first.landing.position, position));
    const message =
      `This ${second.name} is ${gap} after the ${first.name}. A driver who wants both has to wait for the first stop to end.`;
    yield second.placed.finding("pit-passed-in-stop", message, { position });
  }
}
