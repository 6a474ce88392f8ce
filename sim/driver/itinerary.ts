import { headingOf, wrapAngle } from "../../lib/maths.ts";
import type { Random } from "../random.ts";
import type { DriveNode } from "../track/drive-node.ts";
import type { Driveline } from "../track/driveline.ts";
import { Place } from "../track/place.ts";
import type { Vector } from "../vector.ts";

/** A driver knows itself to be on one of this many quads ahead before it looks any further. */
const LOOK_AHEAD = 10;

/** Quads that turn less than this are a straight. */
const MIN_BEND = 0.1;
/** No corner is followed further than this, so that a circular road has an end. */
const MAX_QUADS = 500;

/** A quad, and the way that a driver leaves it. */
interface Leg {
  node: DriveNode;
  next: DriveNode;
  /** How far the road turns right from this leg to the next. */
  turn: number;
  /** Worked out when first needed. */
  bend: Bend | null;
}

/** The branches out of a quad that computer drivers may take. Never empty. */
export function openBranches(node: DriveNode): DriveNode[] {
  const open = node.successors.filter((next) => !next.aiIgnore);
  return open.length > 0 ? open : [node.successors[0]];
}

/** A driver's choice at every fork, and the quad that it believes it is on. */
export class Itinerary {
  declare readonly driveline: Driveline;
  declare node: DriveNode;
  readonly #legs: Leg[];
  readonly #forks: { node: DriveNode; untried: DriveNode[] }[];
  readonly #place: Place;

  /** It starts out keeping to the main road. */
  constructor(driveline: Driveline, start: DriveNode) {
    this.driveline = driveline;
    this.node = start;
    this.#place = new Place(driveline);
    this.#forks = driveline.nodes.filter((node) => openBranches(node).length > 1)
      .map((node) => ({ node, untried: [] }));
    this.#legs = driveline.nodes.map((node) => ({
      node,
      next: openBranches(node)[0],
      turn: 0,
      bend: null,
    }));
    for (const leg of this.#legs) this.#measureTurn(leg);
  }

  legFrom(node: DriveNode): Leg {
    return this.#legs[node.index];
  }

  bendFrom(node: DriveNode): Bend {
    const leg = this.#legs[node.index];
    return leg.bend ??= bendAfter(node, leg.next);
  }

  /**
   * Picks a branch at each fork, or the main road without a generator. The order is random, but
   * every branch is taken once before any is repeated, so that a short run is a typical one.
   */
  chooseForks(random: Random | null): void {
    for (const fork of this.#forks) {
      if (fork.untried.length === 0) fork.untried = openBranches(fork.node);
      const { node, untried } = fork;
      const branch = random ? untried.splice(random.below(untried.length), 1)[0] : null;
      this.#take(node, branch ?? openBranches(node)[0]);
    }
  }

  #take(fork: DriveNode, branch: DriveNode): void {
    const leg = this.#legs[fork.index];
    leg.next = branch;
    leg.bend = null;
    this.#measureTurn(leg);
    for (const before of fork.predecessors) this.#measureTurn(this.#legs[before.index]);
  }

  /** Prefers the quads on its own way, so that it keeps to its branch where two overlap. */
  moveTo(point: Vector): void {
    let node = this.node;
    for (let ahead = 0; ahead <= LOOK_AHEAD; ahead++, node = this.#legs[node.index].next) {
      if (!node.contains(point)) continue;
      this.node = node;
      return;
    }
    this.node = this.#place.nearestNode(point);
  }

  #measureTurn(leg: Leg): void {
    const onwards = roadHeading(leg.next, this.#legs[leg.next.index].next);
    leg.turn = wrapAngle(onwards - roadHeading(leg.node, leg.next));
  }
}

/** The game's own reading of the road, which is all that its AI knows about corners. */
interface Bend {
  /** +1 right, -1 left, 0 for a straight. */
  direction: number;
  /** The last quad before the road does something else. */
  last: DriveNode;
}

/** The heading of the road from one quad to the next. */
export function roadHeading(from: DriveNode, to: DriveNode): number {
  return headingOf(to.centre[0] - from.centre[0], to.centre[2] - from.centre[2]);
}

/** What the road does from `node` on, by way of `next` and then the main road. */
function bendAfter(node: DriveNode, next: DriveNode): Bend {
  const direction = bendAt(node, next);
  let previous = next;
  let last = next.successors[0];
  for (let left = MAX_QUADS; left > 0 && bendAt(previous, last) === direction; left--) {
    previous = last;
    last = last.successors[0];
  }
  return { direction, last };
}

function bendAt(from: DriveNode, node: DriveNode): number {
  const angle = wrapAngle(roadHeading(node, node.successors[0]) - roadHeading(from, node));
  return Math.abs(angle) < MIN_BEND ? 0 : Math.sign(angle);
}
