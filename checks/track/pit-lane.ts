// The plain way through a pit item: off the road, to the item and back, by the shortest ground and
// with no regard for check lines. That is how a player drives, who cannot see them.
import FlatQueue from "flatqueue";
import { along, distance, mix, UP, type Vec3 } from "../../lib/vec3.ts";
import { aimAt, APPROACHES } from "../../sim/pits/errand.ts";
import { type Cell, COMPASS, type Ground, groundOf } from "../../sim/pits/ground.ts";
import type { Course } from "../../sim/track/course.ts";
import type { DriveNode } from "../../sim/track/drive-node.ts";
import { type Driveline, nodeBefore } from "../../sim/track/driveline.ts";
import { locate, type Place } from "../../sim/track/place.ts";
import { Vector } from "../../sim/vector.ts";

/** A driver leaves the road this far before an item, and as much more as it lies to the side. */
const LEAD = 10;
/** A way may join the road as far off as this, if walls leave no nearer gap. */
const JOINING_LENGTH = 250;
/** The road counts as reached this near to its centre line, as quads may reach past a wall. */
const ON_CENTRE_LINE = 2;
const MOST_CELLS = 15_000;
/** Above 1 the search heads for the road more than it looks for the shortest way. */
const HASTE = 1.3;
/** Ground less than this under an item is on its own level, and may lie beyond a fence. */
const LOW_WALL = 0.2;
export const NOSE_HEIGHT = 0.5;
/** Metres of the main road at each end, so that a late lap count falls inside the lane. */
const TAIL = 10;
const POINT_SPACING = 2;
const REMEMBERED_ANSWERS = 1000;

export interface PitLane {
  /** Where both paths begin. */
  start: DriveNode;
  /** At the height of a kart's nose. */
  throughPit: Vec3[];
  alongRoad: Vec3[];
}

interface Way {
  /** From the item to the road. */
  points: Vec3[];
  node: DriveNode;
}

/** Places that a way has to keep more than `reach` metres from. */
export interface Obstacles {
  positions: readonly Vec3[];
  reach: number;
}

const answers = new WeakMap<Course, Map<string, unknown>>();

/** So that an edit searches again only for the item that it moved. */
export function remembered<Answer>(
  course: Course,
  question: string,
  workOut: () => Answer,
): Answer {
  const known = answers.get(course) ?? new Map<string, unknown>();
  answers.set(course, known);
  if (known.size > REMEMBERED_ANSWERS) known.clear();
  if (!known.has(question)) known.set(question, workOut());
  return known.get(question) as Answer;
}

type Step = (node: DriveNode) => DriveNode;

const nodeAfter: Step = (node) => node.successors[0];

/** From `first` on, until `isLast` or once round the track. */
function walk(
  driveline: Driveline,
  first: DriveNode,
  step: Step,
  isLast: (node: DriveNode, travelled: number) => boolean,
): DriveNode[] {
  const nodes = [first];
  let travelled = 0;
  while (!isLast(nodes.at(-1)!, travelled) && nodes.length <= driveline.nodes.length) {
    nodes.push(step(nodes.at(-1)!));
    travelled += nodes.at(-1)!.length;
  }
  return nodes;
}

/** The cell that the item stands on, and those from which a kart can touch it. */
function cellsAround(course: Course, [x, y, z]: Vec3): Cell[] {
  const cells = [[0, 0], [0.7, 0], [-0.7, 0], [0, 0.7], [0, -0.7]]
    .flatMap(([east, north]) => groundOf(course).cellAt(x + east, y, z + north) ?? []);
  return cells.filter((cell) => groundOf(course).linksOf(cell).some((link) => link));
}

type Neighbours = (ground: Ground, cell: Cell) => readonly (Cell | null)[];

const exitsOf: Neighbours = (ground, cell) => ground.linksOf(cell);

/** Not the same as its exits, as a kart drops off a ledge that it cannot climb. */
const entrancesOf: Neighbours = (ground, cell) =>
  COMPASS.map(([east, north]) => {
    const [x, z] = [cell.x + east, cell.z + north];
    const from = ground.cellAt(x, cell.heightAt(x, z), z);
    return from && ground.linksOf(from).includes(cell) ? from : null;
  });

/** Halfway through a step counts too, or a way could slip diagonally between two. */
function avoiding(neighboursOf: Neighbours, obstacles?: Obstacles): Neighbours {
  if (!obstacles) return neighboursOf;
  const points = obstacles.positions.map(Vector.from);
  const middle = new Vector();
  const isClear = (at: Vector): boolean =>
    points.every((point) => point.distanceTo(at) > obstacles.reach);
  return (ground, cell) =>
    neighboursOf(ground, cell).filter((next) =>
      next && isClear(next) && isClear(middle.copy(cell).mix(next, 0.5))
    );
}

function searchWay(
  course: Course,
  starts: readonly Cell[],
  towards: Vec3,
  goalAt: (cell: Cell) => DriveNode | undefined,
  neighboursOf = exitsOf,
): Way | null {
  const target = Vector.from(towards);
  const reached = new Map<Cell, { cost: number; previous: Cell | null }>();
  const queue = new FlatQueue<Cell>();
  const offer = (cell: Cell, previous: Cell | null, cost: number): void => {
    if (reached.has(cell)) return;
    reached.set(cell, { cost, previous });
    queue.push(cell, cost + HASTE * cell.distanceTo(target));
  };
  for (const cell of starts) offer(cell, null, 0);
  for (let cell = queue.pop(); cell && reached.size < MOST_CELLS; cell = queue.pop()) {
    const node = goalAt(cell);
    if (node) {
      const points: Vec3[] = [];
      for (let at: Cell | null = cell; at; at = reached.get(at)!.previous) points.push(at.toVec3());
      return { points: points.reverse(), node };
    }
    const { cost } = reached.get(cell)!;
    for (const next of neighboursOf(groundOf(course), cell)) {
      if (next) offer(next, cell, cost + cell.distanceTo(next));
    }
  }
  return null;
}

function centreLineUnder(nodes: readonly DriveNode[], cell: Cell): DriveNode | undefined {
  return nodes.find((node) =>
    node.squaredDistanceToCentreLine(cell) < ON_CENTRE_LINE ** 2 && node.contains(cell)
  );
}

/** Whether a kart can drive to the item from any part of the road, and back. */
export function reachesRoad(
  course: Course,
  driveline: Driveline,
  position: Vec3,
  obstacles?: Obstacles,
): boolean {
  const { node, onRoad } = locate(driveline, position);
  // The search knows only level ground, and not loops or wall rides.
  if (onRoad && node.steep) return true;
  const near = driveline.nodes.filter(({ centre, radius }) =>
    distance(centre, position) < radius + JOINING_LENGTH
  );
  const starts = cellsAround(course, position);
  // An item on top of a low wall is taken in passing.
  const beside = aimAt(groundOf(course), Vector.from(position), APPROACHES.past, []);
  if (beside && position[1] - beside.point.y > LOW_WALL) starts.push(beside.cell);
  return [entrancesOf, exitsOf].every((neighboursOf) =>
    searchWay(
      course,
      starts,
      node.centre,
      (cell) => centreLineUnder(near, cell),
      avoiding(neighboursOf, obstacles),
    )
  );
}

/** Whether a kart can get from the road before a place to the road after it, on or off the road. */
export function getsPast(course: Course, position: Vec3, obstacles?: Obstacles): boolean {
  const driveline = course.driveline!;
  const { node } = locate(driveline, position);
  const [from, to] = [nodeBefore, nodeAfter].map((step) =>
    walk(driveline, node, step, (_, travelled) => travelled > 2 * LEAD).at(-1)!
  );
  const goalAt = (cell: Cell): DriveNode | undefined => centreLineUnder([to], cell);
  const starts = cellsAround(course, from.centre);
  return searchWay(course, starts, to.centre, goalAt, avoiding(exitsOf, obstacles)) !== null;
}

/** The road on one side of an item: after it, or going backwards before it. */
class Stretch {
  /** How far from the item each quad begins. */
  readonly offsets = new Map<DriveNode, number>();

  constructor(place: Place, readonly onwards: boolean) {
    const { driveline, node: beside } = place;
    const reach = Math.min(JOINING_LENGTH, driveline.mainLoopLength / 3);
    const passed = place.distance - beside.distance;
    let offset = onwards ? -passed : passed - beside.length;
    const step = onwards ? nodeAfter : nodeBefore;
    for (const node of walk(driveline, beside, step, (_, travelled) => travelled > reach)) {
      this.offsets.set(node, offset);
      offset += node.length;
    }
  }

  /** How far from the item a point beside `node` is. −Infinity beside another part of the road. */
  offsetOf(node: DriveNode, point: Vector): number {
    const into = this.onwards ? node.along(point) : node.length - node.along(point);
    return (this.offsets.get(node) ?? -Infinity) + into;
  }

  /** A way that joins it `lead` metres from the item, or further on. */
  wayFrom(course: Course, position: Vec3, lead: number): Way | null {
    const goals = [...this.offsets.keys()].filter((node) =>
      this.offsets.get(node)! + node.length >= lead
    );
    const [first] = goals;
    if (!first) return null;
    const share = (lead - this.offsets.get(first)!) / (first.length || 1);
    const towards = mix(first.entry, first.exit, this.onwards ? share : 1 - share);
    return searchWay(course, cellsAround(course, position).slice(0, 1), towards, (cell) => {
      const node = centreLineUnder(goals, cell);
      return node && this.offsetOf(node, cell) >= lead - ON_CENTRE_LINE ? node : undefined;
    });
  }
}

function wayToRoad(
  course: Course,
  driveline: Driveline,
  position: Vec3,
  onwards: boolean,
): Way | null {
  const place = locate(driveline, position);
  const stretch = new Stretch(place, onwards);
  const lead = LEAD + Math.abs(place.sideways);
  const way = stretch.wayFrom(course, position, lead);
  const furthest = (way?.points ?? []).map((point) => Vector.from(point))
    .reduce((most, point) => Math.max(most, stretch.offsetOf(place.moveTo(point).node, point)), 0);
  // Whoever had to go round the end of a barrier drives on from there, and not back against the race.
  const doublesBack = furthest > lead + ON_CENTRE_LINE;
  return (doublesBack && stretch.wayFrom(course, position, furthest + LEAD)) || way;
}

function nosePath(points: readonly Vec3[]): Vec3[] {
  return points.flatMap((point, at) => {
    const previous = points[at - 1] ?? point;
    const count = Math.min(Math.ceil(distance(previous, point) / POINT_SPACING), 100) || 1;
    return Array.from(
      { length: count },
      (_, step) => along(mix(previous, point, (step + 1) / count), UP, NOSE_HEIGHT),
    );
  });
}

/** Null where there is no plain way in or out. */
export function pitLane(course: Course, driveline: Driveline, position: Vec3): PitLane | null {
  const wayIn = wayToRoad(course, driveline, position, false);
  const wayOut = wayIn && wayToRoad(course, driveline, position, true);
  if (!wayIn || !wayOut) return null;
  const isTail = (node: DriveNode, travelled: number): boolean =>
    node.onMainLoop && travelled >= TAIL;
  const before = walk(driveline, wayIn.node, nodeBefore, isTail).reverse();
  const after = walk(driveline, wayOut.node, nodeAfter, isTail).slice(1);
  const [start, end] = [before[0], after.at(-1)];
  const road = walk(driveline, start, nodeAfter, (node) => node === end);
  if (!end || road.at(-1) !== end) return null;
  const entries = (nodes: DriveNode[]): Vec3[] => nodes.map(({ entry }) => entry);
  const throughPit = [
    ...entries(before),
    ...wayIn.points.toReversed(),
    ...wayOut.points,
    ...entries(after),
  ];
  return {
    start,
    throughPit: nosePath([...throughPit, end.exit]),
    alongRoad: nosePath([...entries(road), end.exit]),
  };
}
