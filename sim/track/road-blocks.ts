// Places where something solid stands across the whole road.
import {
  along,
  cross,
  distance,
  dot,
  midpoint,
  normalize,
  scale,
  subtract,
  type Vec3,
} from "../../lib/vec3.ts";
import type { Course, Hit } from "./course.ts";
import type { DriveNode } from "./drive-node.ts";
import { type Driveline, inRaceOrder } from "./driveline.ts";
import { lanePoints, roadAt, waysOn } from "./routes.ts";

/** Metres between the points of the centre line, and between those of a way round. */
const STRIDE = { scouting: 4, along: 2, across: 0.5 };
/** What stands this high is too much to drive over, and a gap must be twice this wide. */
const BODY = { height: 0.45, side: 0.3 };
const DROP = 6;
/** A face that leans further from the road than this is a wall, and no ramp. */
const WALL = Math.cos(1.1);
/** A way round is looked for from this far before to this far behind. */
const RUN_UP = 12;
/** This near to a cannon's flight karts are in the air. */
const FLIGHT_REACH = 15;
/** These bound the work on a driveline that has nothing to do with its ground. */
const MOST = { blocks: 5, searches: 60, lanes: 40, rows: 200, climbs: 12 };

export interface RoadBlock {
  from: DriveNode;
  to: DriveNode;
  hit: Hit;
  /** Searches the road beside the centre line. */
  hasWayRound(): boolean;
}

/** A kart over a point of a quad. */
interface Spot {
  point: Vec3;
  /** Of the ground over the quad. Null where karts fly, or fall. */
  height: number | null;
}

function spotAt(course: Course, node: DriveNode, point: Vec3): Spot {
  const road = roadAt(course, node, point);
  return { point, height: road && dot(subtract(road.position, point), node.normal) };
}

/** Drives on to another point, up any ramp and down any drop. Returns the wall that stops it. */
function move(course: Course, node: DriveNode, from: Spot, point: Vec3): Spot | Hit {
  if (from.height === null) return spotAt(course, node, point);
  const { normal } = node;
  const direction = normalize(subtract(point, from.point), node.forward);
  const aside = cross(normal, direction);
  let { height, point: at } = from;
  for (let climbs = 0; climbs < MOST.climbs; climbs++) {
    const [hit] = [-BODY.side, BODY.side].flatMap((side) => {
      const origin = along(along(at, normal, height + BODY.height), aside, side);
      return course.castRay(origin, direction, { reach: distance(at, point) }) ?? [];
    }).sort((a, b) => a.distance - b.distance);
    if (!hit) break;
    if (Math.abs(dot(hit.normal, normal)) < WALL) return hit;
    at = along(at, direction, hit.distance);
    height += BODY.height;
  }
  const top = height + BODY.height;
  const ground = course.castRay(along(point, normal, top), scale(normal, -1), { reach: DROP });
  return { point, height: ground && !ground.surface.reset ? top - ground.distance : null };
}

/** The quads from a run-up before an edge to as far behind it. */
function stretchRound(from: DriveNode, to: DriveNode): DriveNode[] {
  const walk = (
    first: DriveNode,
    step: (node: DriveNode) => DriveNode | undefined,
  ): DriveNode[] => {
    const nodes = [first];
    while (distance(first.entry, nodes.at(-1)!.entry) < RUN_UP && nodes.length < RUN_UP) {
      nodes.push(step(nodes.at(-1)!) ?? first);
    }
    return nodes;
  };
  return [
    ...walk(from, (node) => node.predecessors[0]).reverse(),
    ...walk(to, (node) => waysOn(node)[0]),
  ];
}

/** Floods a lattice over the stretch, row by row, moving ahead and sideways. */
function hasWayThrough(course: Course, stretch: readonly DriveNode[], first: Spot): boolean {
  const width = Math.max(...stretch.map((node) => node.width));
  const half = Math.min(Math.ceil(width / STRIDE.across / 2), MOST.lanes) || 1;
  const shares = Array.from({ length: 2 * half + 1 }, (_, lane) => (lane - half) / (2 * half));
  const rows = stretch.slice(1).flatMap((to, edge) => {
    const lanes = shares.map((share) => lanePoints(stretch[edge], to, share, STRIDE.along));
    return lanes[0].map((_, row) => ({ node: stretch[edge], points: lanes.map((it) => it[row]) }));
  });
  let spots = shares.map((_, lane): Spot | undefined => lane === half ? first : undefined);
  for (const { node, points } of rows.slice(0, MOST.rows)) {
    // Beside a road, no ground is the void. Only across a jump is there none in the middle.
    const isJump = !roadAt(course, node, points[half]);
    const reach = (from: Spot | undefined, lane: number): Spot | undefined => {
      const to = from && move(course, node, from, points[lane]);
      return to && "height" in to && (isJump || to.height !== null) ? to : undefined;
    };
    spots = spots.map(reach);
    for (let lane = 1; lane <= 2 * half; lane++) spots[lane] ??= reach(spots[lane - 1], lane);
    for (let lane = 2 * half - 1; lane >= 0; lane--) spots[lane] ??= reach(spots[lane + 1], lane);
    if (!spots.some(Boolean)) return false;
  }
  return true;
}

function isUnderFlight({ checks }: Course, point: Vec3): boolean {
  return checks.some(({ flight, wall }) => {
    if (!flight || !wall) return false;
    const [from, to] = [midpoint(wall.p1, wall.p2), midpoint(flight.targetP1, flight.targetP2)];
    return distance(from, point) + distance(point, to) < distance(from, to) + FLIGHT_REACH ||
      flight.curve.some((knot) => distance(knot.point, point) < FLIGHT_REACH);
  });
}

/** In the order that karts come to them. Things that move are taken to get out of the way. */
export function wallsOnCentreLine(course: Course, { start }: Driveline): RoadBlock[] {
  const walls: RoadBlock[] = [];
  const arrivals = new Map<DriveNode, Spot>();
  const spotOn = (node: DriveNode): Spot => arrivals.get(node) ?? spotAt(course, node, node.entry);
  for (const from of inRaceOrder(start).filter((node) => !node.otherDirection)) {
    for (const to of waysOn(from)) {
      const end = lanePoints(from, to, 0, STRIDE.scouting).slice(1).reduce<Spot | Hit>(
        (at, point) => "height" in at ? move(course, from, at, point) : at,
        spotOn(from),
      );
      if ("height" in end) {
        if (to.predecessors[0] === from) arrivals.set(to, end);
      } else if (!isUnderFlight(course, end.position)) {
        const stretch = stretchRound(from, to);
        const hasWayRound = (): boolean => hasWayThrough(course, stretch, spotOn(stretch[0]));
        walls.push({ from, to, hit: end, hasWayRound });
      }
    }
  }
  return walls;
}

/** Those that span the whole road, each once. */
export function roadBlocks(course: Course, driveline: Driveline): RoadBlock[] {
  const blocks: RoadBlock[] = [];
  for (const wall of wallsOnCentreLine(course, driveline).slice(0, MOST.searches)) {
    const isKnown = blocks.some(({ hit }) =>
      distance(hit.position, wall.hit.position) < 2 * RUN_UP
    );
    if (!isKnown && !wall.hasWayRound()) blocks.push(wall);
  }
  return blocks.slice(0, MOST.blocks);
}
