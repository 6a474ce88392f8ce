// Hybrid A*: the cheapest chain of arcs that a kart can steer, from the racing line through the
// errand's items and checkpoints and back to the line.
import FlatQueue from "flatqueue";
import { FULL_TURN, headingOf, length2, wrapAngle } from "../../formats/maths.ts";
import { Vector } from "../vector.ts";
import type { Junction } from "./area.ts";
import type { CostField } from "./cost-field.ts";
import { type Errand, hazardCost, surfaceCost } from "./errand.ts";
import type { Cell } from "./ground.ts";

const ARC_LENGTH = 2;
/** Short enough that no wall fits between two samples unseen. */
const SAMPLE_SPACING = 0.67;
const GENTLE = 1 / 10;
/** Times the curvature squared: what slowing for a bend costs for each metre of it. */
const BEND_COST = { racing: 60, inStop: 4 };
const HEADINGS = 32;
/** An item is steered at directly from within this range. */
const HOMING = { from: 0.8, to: 5 };
const MERGE = { gap: 0.9, angle: 0.22 };

interface Effort {
  /** The tightest curvature to steer. */
  tightest: number;
  /** The cost field knows nothing of steering, so this much is added for each item still to take. */
  greed: number;
  steps: number;
}

/** First with turns that the heaviest class makes at speed, then with those of a crawl. */
const EFFORTS: Effort[] = [
  { tightest: 1 / 4.2, greed: 25, steps: 5_000 },
  { tightest: 1 / 3.2, greed: 200, steps: 15_000 },
];
/** For each metre from the next item, which favours ways that are nearly there. */
const EAGERNESS = 0.2;

export class Waypoint extends Vector {
  heading = 0;
  /** From the start line, as if the racing line had been driven up to where it was left. */
  cost = 0;
  taken = 0;
  passed = 0;
  /** What is left of the distance under a stop's speed limit. */
  crawl = 0;

  constructor(public cell: Cell, readonly previous: Waypoint | null, readonly exit: Junction) {
    super();
  }
}

export interface Way {
  exit: Junction;
  waypoints: Waypoint[];
  /** Null where a kart gets to the items but has no room to turn back. */
  entry: Junction | null;
}

const before = new Vector();

export function searchWay(field: CostField): Way | null {
  let deadEnd = null;
  for (const effort of EFFORTS) {
    const search = new Search(field, effort);
    const way = search.run();
    if (way) return way;
    deadEnd ??= search.deadEnd;
  }
  return deadEnd;
}

class Search {
  readonly errand: Errand;
  /** The first way found to the last item. */
  deadEnd: Way | null = null;
  readonly #queue = new FlatQueue<Waypoint>();
  readonly #cheapest = new Map<number, number>();
  readonly #junctionsNear = new Map<Cell, Junction[]>();

  constructor(readonly field: CostField, readonly effort: Effort) {
    const { lap, area: { junctions } } = this.errand = field.errand;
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
    for (let step = 0; step < steps && this.#queue.length > 0; step++) {
      const point = this.#queue.pop()!;
      if (point.taken === this.errand.targets.length) {
        const entry = this.#entryAt(point);
        if (entry) return wayTo(point, entry);
        this.deadEnd ??= wayTo(point, null);
      }
      for (const curvature of curvatures) this.#offer(this.#drive(point, curvature, ARC_LENGTH));
      this.#homeIn(point);
    }
    return null;
  }

  #wholeCell({ x, y, z }: Vector): Cell | null {
    return this.errand.lap.ground.cellAt(x, y, z);
  }

  #offer(point: Waypoint | null): void {
    if (!point) return;
    const { area: { slots, checkpoints }, targets } = this.errand;
    const cell = this.#wholeCell(point);
    if (!cell) return;
    const remaining = this.field.costFrom(cell, point.taken, point.passed);
    if (remaining === Infinity) return;
    const heading = Math.round(point.heading / FULL_TURN * HEADINGS) & (HEADINGS - 1);
    const place = (slots.get(cell)! * HEADINGS + heading) * (targets.length + 1) + point.taken;
    const state = place * (checkpoints.length + 1) + point.passed;
    if (point.cost >= (this.#cheapest.get(state) ?? Infinity)) return;
    this.#cheapest.set(state, point.cost);
    const toGo = targets[point.taken]?.point.distanceTo(point) ?? 0;
    const hope = EAGERNESS * toGo - this.effort.greed * point.taken;
    this.#queue.push(point, point.cost + remaining + hope);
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
    next.crawl = target.crawl;
    this.#offer(next);
  }

  #drive(from: Waypoint, curvature: number, length: number): Waypoint | null {
    const { lap: { ground }, area: { checkpoints }, hazards } = this.errand;
    const point = new Waypoint(from.cell, from, from.exit).copy(from);
    point.heading = from.heading;
    point.taken = from.taken;
    point.passed = from.passed;
    point.crawl = Math.max(0, from.crawl - length);
    const inStop = point.crawl > 0;
    const samples = Math.ceil(length / SAMPLE_SPACING);
    const stride = length / samples;
    let price = samples * curvature ** 2 * (inStop ? BEND_COST.inStop : BEND_COST.racing);
    for (let sample = 0; sample < samples; sample++) {
      before.copy(point);
      point.x += stride * Math.sin(point.heading + curvature * stride / 2);
      point.z += stride * Math.cos(point.heading + curvature * stride / 2);
      point.heading += curvature * stride;
      const cell = ground.stepTo(point.cell, point.x, point.z);
      if (!cell) return null;
      point.cell = cell;
      point.y = cell.heightAt(point.x, point.z);
      price += surfaceCost(cell) + ground.riskAt(cell) + hazardCost(hazards, point);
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

function wayTo(last: Waypoint, entry: Junction | null): Way {
  const chain = [];
  for (let point: Waypoint | null = last; point; point = point.previous) chain.push(point);
  return { exit: last.exit, waypoints: chain.reverse(), entry };
}
