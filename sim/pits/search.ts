// Hybrid A*: the cheapest chain of arcs that a kart can steer, from the racing line through the
// errand's items and checkpoints and back to the line. Costs are metres at racing speed. The
// weights were chosen by trial on the stock tracks, for short routes and the times in bench/pits.ts.
import FlatQueue from "flatqueue";
import { FULL_TURN, headingOf, length2, wrapAngle } from "../../lib/maths.ts";
import { Vector, ZERO } from "../vector.ts";
import type { CostField } from "./cost-field.ts";
import {
  type Errand,
  hasRoom,
  type Hazard,
  HAZARD_COST,
  hazardCost,
  type Junction,
  surfaceCost,
  type Target,
} from "./errand.ts";
import { type Cell, STRIDE } from "./ground.ts";

const ARC_LENGTH = 2;
/** The curvature of a bend that can be taken at speed, in 1/m. */
const GENTLE = 1 / 14;
/** A metre of a bend costs this times its curvature squared, for the speed that is given up. */
const BEND_COST = { racing: 120, inStop: 10 };
/** Metres after which an item that was taken has to be kept away from, like any other. */
const CLEAR_OF_ITEM = 3;
/** A way this much dearer than the ideal one probably loops, so tighter turns are tried too. */
const ROUNDABOUT = 110;
const HEADINGS = 32;
/** An item is steered at directly from within this range. */
const HOMING = { from: 0.8, to: 5 };
/** A kart is back on the racing line within this many metres and radians of it. */
const MERGE = { gap: 1.2, angle: 0.3 };

/** How hard one run of the search tries. */
export interface Effort {
  /** The tightest curvature to steer. */
  tightest: number;
  /** Ways that have taken an item are explored first, as if they were this much cheaper. */
  greed: number;
  /** Extra weight on the distance left. More finds narrow gaps sooner, but gives worse ways. */
  haste: number;
  /** It gives up after exploring so many waypoints. */
  steps: number;
  /** It may pass over other pit items, and tells poses apart more finely. */
  lastResort: boolean;
}

/** From turns that a heavy kart makes with a full tank, to those of a light one at a crawl. */
export const EFFORTS: readonly Effort[] = [
  { tightest: 1 / 6.5, greed: 70, haste: 0, steps: 4_000, lastResort: false },
  { tightest: 1 / 4.8, greed: 1000, haste: 0.3, steps: 8_000, lastResort: false },
  { tightest: 1 / 3.2, greed: 3000, haste: 2, steps: 12_000, lastResort: true },
];
/** Added to the estimate for each metre to the next item, so that near ways are explored first. */
const EAGERNESS = 0.2;
/** Within so many turning radii of an item, the estimate includes the turn towards it. */
const NEAR_RADII = 4;
/** For each metre of that turn. */
const LOOP_COST = 1.4;
/** For arriving at right angles to the road, which takes another turn to leave. */
const ACROSS_COST = 30;

export class Waypoint extends Vector {
  declare cell: Cell;
  declare readonly previous: Waypoint | null;
  declare readonly exit: Junction;
  heading = ZERO;
  /** From the start line, as if the racing line had been driven up to where it was left. */
  cost = ZERO;
  taken = 0;
  passed = 0;
  /** What is left of the distance under a stop's speed limit. */
  crawl = ZERO;
  sinceItem = Infinity;

  constructor(cell: Cell, previous: Waypoint | null, exit: Junction) {
    super();
    this.cell = cell;
    this.previous = previous;
    this.exit = exit;
  }
}

export interface Way {
  exit: Junction;
  waypoints: Waypoint[];
  /** Null where a kart gets to the items but has no room to turn back. */
  entry: Junction | null;
  /** What it adds to a lap. */
  detour: number;
}

const before = new Vector();

/** Tries each effort in turn, until one gives a way that is not roundabout. */
export function searchWay(field: CostField, efforts: readonly Effort[]): Way | null {
  const { lap, targets } = field.errand;
  let best: Way | null = null;
  for (const effort of efforts) {
    if (effort.lastResort && best?.entry) break;
    const isCramped = (target: Target): boolean => !hasRoom(lap.ground, target, effort.tightest);
    if (!effort.lastResort && targets.some(isCramped)) continue;
    const way = new Search(field, effort).run();
    if (way && (!best || way.detour < best.detour)) best = way;
    if (best && best.detour < field.leastDetour + ROUNDABOUT) break;
  }
  return best;
}

class Search {
  readonly field: CostField;
  readonly effort: Effort;
  readonly errand: Errand;
  readonly #queue = new FlatQueue<Waypoint>();
  /** What to avoid: by whether the kart is clear of its last item, then by the items taken. */
  readonly #hazards: Hazard[][][];
  readonly #roadHeading: number;
  /** How far along the racing line the area ends. The cost field plus this is the distance left. */
  readonly #areaEnd: number;
  /** The heading of the waypoint that is being explored, as a direction. */
  readonly #facing = new Vector();
  readonly #cheapest = new Map<number, number>();
  readonly #junctionsNear = new Map<Cell, Junction[]>();

  constructor(field: CostField, effort: Effort) {
    this.field = field;
    this.effort = effort;
    const { lap, area: { junctions }, targets, hazards } = this.errand = field.errand;
    this.#roadHeading = lap.nearest(targets[0].point).heading;
    this.#areaEnd = lap.alongAt(junctions.at(-1)!.index);
    this.#hazards = [1, 0].map((spared) =>
      Array.from({ length: targets.length + 1 }, (_, taken) => [
        ...hazards,
        ...targets.filter((_, at) => at < taken - spared || at > taken)
          .map(({ item }) => ({ position: item, cost: HAZARD_COST.pit })),
      ])
    );
    for (const junction of junctions) {
      for (const cell of [junction.cell, ...lap.ground.linksOf(junction.cell)]) {
        if (cell) this.#junctionsNear.set(cell, [...this.#junctionsNear.get(cell) ?? [], junction]);
      }
      const { position, heading } = lap.at(junction.index);
      const start = new Waypoint(junction.cell, null, junction).copy(position);
      this.#offer(
        Object.assign(start, {
          heading,
          cost: lap.alongAt(junction.index),
          passed: junction.passed,
        }),
      );
    }
  }

  run(): Way | null {
    const { tightest, steps } = this.effort;
    const curvatures = [0, GENTLE, -GENTLE, tightest, -tightest];
    let deadEnd: Way | null = null;
    for (let step = 0; step < steps && this.#queue.length > 0; step++) {
      const point = this.#queue.pop()!;
      if (point.taken === this.errand.targets.length) {
        const entry = this.#entryAt(point);
        if (entry) return wayTo(point, entry, point.cost - this.errand.lap.alongAt(entry.index));
        deadEnd ??= wayTo(point, null, Infinity);
      }
      this.#facing.set(Math.sin(point.heading), 0, Math.cos(point.heading));
      for (const curvature of curvatures) this.#offer(this.#drive(point, curvature, ARC_LENGTH));
      this.#homeIn(point);
    }
    return deadEnd;
  }

  #wholeCell({ cell, x, y, z }: Waypoint): Cell | null {
    return cell.isOpen ? cell : this.errand.lap.ground.cellAt(x, y, z);
  }

  /** Numbers a pose, more coarsely on open ground. Only the cheapest way to each is explored. */
  #stateOf(point: Waypoint, cell: Cell): number {
    const { lap: { ground }, area: { slots, checkpoints }, targets } = this.errand;
    const merged = !this.effort.lastResort && cell.isOpen && point.previous !== null &&
      ground.evenCellBy(cell);
    const slot = (merged ? slots.get(merged) : undefined) ?? slots.get(cell)!;
    const heading = Math.round(point.heading / FULL_TURN * HEADINGS) &
      (HEADINGS - (merged ? 2 : 1));
    const pose = (slot * HEADINGS + heading) * (targets.length + 1) + point.taken;
    return pose * (checkpoints.length + 1) + point.passed;
  }

  #offer(point: Waypoint | null): void {
    const cell = point && this.#wholeCell(point);
    if (!cell) return;
    const remaining = this.field.costFrom(cell, point.taken, point.passed);
    if (remaining === Infinity) return;
    const state = this.#stateOf(point, cell);
    if (point.cost >= (this.#cheapest.get(state) ?? Infinity)) return;
    this.#cheapest.set(state, point.cost);
    const target = this.errand.targets[point.taken];
    const toGo = target
      ? this.#steeringTo(point, target.point) + this.effort.haste * (remaining + this.#areaEnd)
      : 0;
    this.#queue.push(point, point.cost + remaining + toGo - this.effort.greed * point.taken);
  }

  /**
   * A guess at what the cost field leaves out: an item within the turning circle takes a loop, and
   * coming at it across the road's direction takes a turn afterwards.
   */
  #steeringTo(point: Waypoint, item: Vector): number {
    const chord = length2(item.x - point.x, item.z - point.z);
    const bearing = headingOf(item.x - point.x, item.z - point.z);
    const radius = 1 / this.effort.tightest;
    const across = 1 - Math.cos((chord > radius ? bearing : point.heading) - this.#roadHeading);
    const far = EAGERNESS * chord + (point.taken === 0 ? ACROSS_COST * Math.min(across, 1) : 0);
    if (chord > NEAR_RADII * radius) return far;
    const angle = Math.abs(wrapAngle(bearing - point.heading));
    const sine = Math.sin(angle);
    const turn = chord < 2 * radius * sine ? FULL_TURN : Math.min(2 * (angle - sine), FULL_TURN);
    return far + LOOP_COST * surfaceCost(point.cell) * radius * turn;
  }

  /** The one arc that ends on the next item. */
  #homeIn(point: Waypoint): void {
    const target = this.errand.targets[point.taken];
    if (!target) return;
    const [east, north] = [target.point.x - point.x, target.point.z - point.z];
    const chord = length2(east, north);
    if (chord < HOMING.from || chord > HOMING.to) return;
    const angle = wrapAngle(headingOf(east, north) - point.heading);
    const curvature = 2 * Math.sin(angle) / chord;
    if (Math.abs(angle) > 1 || Math.abs(curvature) > this.effort.tightest) return;
    const next = this.#drive(point, curvature, curvature === 0 ? chord : 2 * angle / curvature);
    if (!next || Math.abs(next.y - target.point.y) > 1) return;
    next.taken++;
    next.sinceItem = 0;
    next.crawl = target.crawl;
    this.#offer(next);
  }

  #drive(from: Waypoint, curvature: number, length: number): Waypoint | null {
    const { lap: { ground }, area: { checkpoints } } = this.errand;
    const point = new Waypoint(from.cell, from, from.exit).copy(from);
    point.heading = from.heading + curvature * length;
    point.taken = from.taken;
    point.passed = from.passed;
    point.crawl = Math.max(0, from.crawl - length);
    point.sinceItem = from.sinceItem + length;
    const hazards = this.#hazards[from.sinceItem < CLEAR_OF_ITEM ? 0 : 1][from.taken];
    const inStop = point.crawl > 0;
    const samples = Math.ceil(length / STRIDE);
    const stride = length / samples;
    let price = samples * curvature ** 2 * (inStop ? BEND_COST.inStop : BEND_COST.racing);
    // The turns are small, so series stand in for sines, which took a third of this loop.
    const half = curvature * stride / 2;
    const sine = half * (1 - half * half / 6);
    const cosine = Math.sqrt(1 - sine * sine);
    let east = this.#facing.x;
    let north = this.#facing.z;
    for (let sample = 0; sample < samples; sample++) {
      const eastMidway = east * cosine + north * sine;
      const northMidway = north * cosine - east * sine;
      east = eastMidway * cosine + northMidway * sine;
      north = northMidway * cosine - eastMidway * sine;
      before.copy(point);
      point.x += stride * eastMidway;
      point.z += stride * northMidway;
      const cell = ground.stepTo(point.cell, point.x, point.z);
      if (!cell) return null;
      point.cell = cell;
      point.y = cell.heightAt(point.x, point.z);
      const hazard = hazardCost(hazards, point);
      if (hazard >= HAZARD_COST.pit && !this.effort.lastResort) return null;
      price += surfaceCost(cell) + ground.riskAt(cell) + hazard;
      if (checkpoints[point.passed]?.isPassed(before, point)) point.passed++;
    }
    point.cost = from.cost + price * stride;
    return point;
  }

  /** Where the kart is back on the racing line, if it is. */
  #entryAt(point: Waypoint): Junction | undefined {
    const { lap } = this.errand;
    return this.#junctionsNear.get(this.#wholeCell(point)!)?.find(({ index, passed }) => {
      const { position, heading } = lap.at(index);
      const sideways = (point.x - position.x) * Math.cos(heading) -
        (point.z - position.z) * Math.sin(heading);
      return passed === point.passed && Math.abs(sideways) < MERGE.gap &&
        Math.abs(wrapAngle(point.heading - heading)) < MERGE.angle;
    });
  }
}

function wayTo(last: Waypoint, entry: Junction | null, detour: number): Way {
  const chain = [];
  for (let point: Waypoint | null = last; point; point = point.previous) chain.push(point);
  return { exit: last.exit, waypoints: chain.reverse(), entry, detour };
}
