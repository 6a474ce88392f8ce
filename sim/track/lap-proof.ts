// Proves that laps count, by following the checks' state along every route in several lanes.
import { along, distance, dot, midpoint, normalize, subtract, type Vec3 } from "../../lib/vec3.ts";
import { clamp } from "../../lib/maths.ts";
import { Vector } from "../vector.ts";
import type { CourseCheck } from "./course-checks.ts";
import type { Course } from "./course.ts";
import type { DriveNode } from "./drive-node.ts";
import { type Driveline, inRaceOrder } from "./driveline.ts";
import { crosses, LAP_CHECK_SHARE, LapCounter } from "./lap-counter.ts";
import {
  isComputersWay,
  isOnRoad,
  lanePoints,
  NOSE_OVER_GROUND,
  noseAt,
  type Route,
  routeOf,
  waysOn,
} from "./routes.ts";

/** Shares of the road's width from its middle, the middle first. */
const LANES = [0, -0.35, 0.35, -0.48, 0.48];

const STEP = 1;
/** A wall's height, and how far the ground may be from a quad. */
const NEAR = 10;
/** These bound the work. A real track settles after one round, and has a few states at a quad. */
const MOST = { rounds: 24, states: 16, pairs: 2_000_000 };

/** A check that a kart meets, whether or not it is on. */
export interface Meeting {
  check: CourseCheck;
  node: DriveNode;
  position: Vec3;
}

/** What comes of driving one route in one lane, round after round. */
export interface LapTrial {
  route: Route;
  lane: number;
  /** The branches that it takes, each as the quads it leaves from and enters. None on the main road. */
  turns: ReadonlyMap<DriveNode, DriveNode>;
  /** Once it has settled. 1 is right, and 0 is a race that never ends. */
  lapsPerRound: number;
  /** Every check that it meets in one round, in order. */
  meetings: Meeting[];
  /** The checks that fired, in order, until it settled. */
  fired: Meeting[];
  /** The checks that are on by then, and that this way never meets. */
  missed: CourseCheck[];
}

interface Trail {
  active: Uint8Array;
  laps: number;
  turns: [DriveNode, DriveNode][];
  forComputers: boolean;
}

function distanceToCheck({ wall, sphere }: CourseCheck, point: Vec3): number {
  if (!wall) return sphere ? distance(sphere.centre, point) - sphere.radius : Infinity;
  const direction = normalize(subtract(wall.p2, wall.p1));
  const ahead = clamp(dot(subtract(point, wall.p1), direction), 0, distance(wall.p1, wall.p2));
  return distance(point, along(wall.p1, direction, ahead));
}

/** False past the limit on edges times checks. */
export function isProvable({ track }: Course): boolean {
  const { quads = [], edges = [] } = track.quadGraph ?? {};
  return Math.max(quads.length, edges.length) * track.checks.length <= MOST.pairs;
}

export class LapProof {
  readonly #near = new Map<number, CourseCheck[]>();
  readonly #meetings = new Map<number, Map<number, Meeting[]>>();
  readonly #lapChecks: CourseCheck[];

  constructor(readonly course: Course, readonly driveline: Driveline) {
    this.#lapChecks = course.checks.filter(({ source }) => source.type === "lap");
  }

  /** The trials in which laps do not count as they should: none, if the track is sound. */
  failures(lanes: readonly number[] = LANES): LapTrial[] {
    return lanes.flatMap((lane) => {
      const main = this.trial(lane);
      const trials = main.lapsPerRound === 1
        ? this.#otherEndings(lane).map((turns) => this.trial(lane, turns))
        : [main];
      return trials.filter(({ lapsPerRound }) => lapsPerRound !== 1);
    });
  }

  trial(lane: number, turns: LapTrial["turns"] = new Map()): LapTrial {
    const route = routeOf(this.driveline, turns);
    const meetings = route.flatMap((node, at) =>
      this.#between(node, route[at + 1] ?? route[0], lane)
    );
    const counter = new LapCounter(this.course.checks);
    const fired: Meeting[] = [];
    const seen = new Map<string, { round: number; laps: number }>();
    while (!seen.has(counter.active.join("")) && seen.size < MOST.rounds) {
      seen.set(counter.active.join(""), { round: seen.size, laps: counter.completed });
      for (const meeting of meetings) {
        if (!counter.active[meeting.check.index]) continue;
        counter.fire(meeting.check);
        fired.push(meeting);
      }
    }
    const { round, laps } = seen.get(counter.active.join("")) ?? { round: 0, laps: -1 };
    const met = new Set(meetings.map(({ check }) => check));
    const missed = this.course.checks
      .filter((check) => counter.active[check.index] && !check.flight && !met.has(check));
    const lapsPerRound = (counter.completed - laps) / (seen.size - round);
    return { route, lane, turns, lapsPerRound, meetings, fired, missed };
  }

  /** On every branch and in every lane. */
  meetings(): Meeting[] {
    return inRaceOrder(this.driveline.start).flatMap((node) =>
      waysOn(node).flatMap((next) => LANES.flatMap((lane) => this.#between(node, next, lane)))
    );
  }

  /** A route to each state in which the first round, or the one after it, can end. */
  #otherEndings(lane: number): LapTrial["turns"][] {
    if (this.driveline.nodes.every(({ successors }) => successors.length === 1)) return [];
    const first = this.#endings(lane, new LapCounter(this.course.checks).active);
    const second = this.#endings(lane, first[0].active);
    const distinct = new Map(
      [...first, ...second].filter(({ turns }) => turns.length > 0)
        .map(({ turns }) => [`${turns.flat().map(({ index }) => index)}`, new Map(turns)]),
    );
    return [...distinct.values()];
  }

  /** Where routes meet in the same state, only the plainest goes on. The plainest comes first. */
  #endings(lane: number, active: Uint8Array): Trail[] {
    const { start } = this.driveline;
    const arrivals = new Map<DriveNode, Trail[]>();
    const plainest = (trails: Trail[] = []): Trail[] => {
      if (trails.length < 2) return trails;
      const sorted = trails.sort((a, b) => a.turns.length - b.turns.length);
      const alike = Map.groupBy(sorted, (it) => `${it.forComputers} ${it.laps} ${it.active}`);
      return [...alike.values()].map(([trail]) => trail).slice(0, MOST.states);
    };
    for (const node of inRaceOrder(start)) {
      const trails = node === start
        ? [{ active, laps: 0, turns: [], forComputers: true }]
        : plainest(arrivals.get(node));
      waysOn(node).forEach((next, way) => {
        const arrived = arrivals.get(next) ?? [];
        arrivals.set(next, arrived);
        for (const trail of trails) {
          arrived.push({
            ...this.#after(trail, this.#between(node, next, lane)),
            turns: way === 0 ? trail.turns : [...trail.turns, [node, next]],
            forComputers: trail.forComputers && isComputersWay(node, next),
          });
        }
      });
    }
    return plainest(arrivals.get(start));
  }

  #after(trail: Trail, meetings: readonly Meeting[]): Trail {
    if (!meetings.some(({ check }) => trail.active[check.index])) return trail;
    const counter = new LapCounter(this.course.checks);
    counter.active.set(trail.active);
    counter.completed = trail.laps;
    for (const { check } of meetings) if (counter.active[check.index]) counter.fire(check);
    return { ...trail, active: counter.active, laps: counter.completed };
  }

  #between(from: DriveNode, to: DriveNode, lane: number): Meeting[] {
    const edge = from.index * this.driveline.nodes.length + to.index;
    const known = this.#meetings.get(lane) ?? new Map<number, Meeting[]>();
    this.#meetings.set(lane, known);
    if (!this.#near.has(edge)) {
      const middle = midpoint(from.entry, to.entry);
      const reach = distance(middle, to.entry) + Math.max(from.width, to.width) + NEAR;
      const isNear = (check: CourseCheck): boolean => distanceToCheck(check, middle) < reach;
      this.#near.set(edge, this.course.checks.filter((check) => !check.flight && isNear(check)));
    }
    if (!known.has(edge)) known.set(edge, this.#meet(from, to, lane, this.#near.get(edge)!));
    return known.get(edge)!;
  }

  #meet(node: DriveNode, to: DriveNode, lane: number, near: readonly CourseCheck[]): Meeting[] {
    const isEarly = node.distance < LAP_CHECK_SHARE * this.driveline.lapLength;
    if (near.length === 0 && !isEarly) return [];
    const points = lanePoints(node, to, lane, near.length > 0 ? STEP : node.length / 2);
    // The last point is found from the next quad, so that no gap opens between two edges.
    const noses = points.map((point, at) =>
      noseAt(this.course, at + 1 < points.length ? node : to, point)
    );
    const isLost = near.length > 0 && !(isOnRoad(this.course, node) && isOnRoad(this.course, to));
    return noses.slice(1).flatMap((position, at) => {
      const move = [noses[at], position];
      const crossed = near.filter((check) =>
        [move, ...isLost ? [move.map((nose) => this.#onGroundAt(check, nose))] : []]
          .some(([from, to]) => crosses(check, Vector.from(from), Vector.from(to)))
      );
      const lapChecks = isEarly && node.contains(Vector.from(position)) ? this.#lapChecks : [];
      return [...crossed, ...lapChecks].map((check) => ({ check, node, position }));
    });
  }

  /** Where the quads have lost the road, it may be any ground at the height of a line. */
  #onGroundAt({ wall }: CourseCheck, [x, y, z]: Vec3): Vec3 {
    const top: Vec3 = [x, wall?.corners[2][1] ?? y, z];
    const ground = wall && this.course.castRay(top, [0, -1, 0], { reach: NEAR / 2 });
    return [x, ground ? ground.position[1] + NOSE_OVER_GROUND : y, z];
  }
}
