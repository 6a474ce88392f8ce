// Plans a way from the racing line to chosen pit items and back.
import { isPitItem } from "../../formats/track/items.ts";
import type { Line } from "../driver/line.ts";
import { FULL_TURN } from "../../formats/maths.ts";
import type { RaceItem } from "../race/options.ts";
import type { Course } from "../track/course.ts";
import { Vector } from "../vector.ts";
import { type Area, exploreArea, WIDER } from "./area.ts";
import { type Errand, type Hazard, hazardCost, riskCost, type Target } from "./errand.ts";
import { CLEARANCE } from "./ground.ts";
import { type LapLine, lapLineOf } from "./lap-line.ts";
import { smoothLine } from "./route-line.ts";
import { searchWay } from "./search.ts";

/** A way through the pits. Distances are along the lap, as `Place` measures them. */
export interface PitRoute {
  /** The items that it takes, in order, by their places in the planner's list. */
  items: readonly number[];
  line: Line;
  /** The racing line's points at which `line` begins and ends. They may lie outside the lap. */
  firstIndex: number;
  lastIndex: number;
  /** For each item, 1 if the finish line lies between the start of `line` and the item. */
  lapsLater: readonly number[];
  leavesAt: number;
  rejoinsAt: number;
  /** False if every way to the items misses a check line. */
  keepsLap: boolean;
}

export const NO_ROUTE = {
  "no-driveline": "The track has no driveline, so there is no road to leave.",
  "no-ground": "There is no ground within its reach that a kart can stand on.",
  "cut-off": "Walls, steps, steep ground or out-of-bounds ground cut it off from the road.",
  "too-tight": "A kart has no room to drive in and turn back to the road.",
};
export type NoRoute = keyof typeof NO_ROUTE;

/** The slowest pit speed of any difficulty, in m/s, so that a stop is never planned too long. */
const CRAWL_SPEED = 1.5;
const HAZARD_COST = { pit: 40, banana: 12 };
/** An item is taken from this far above or below, and is aimed at up to this far off its middle. */
const ITEM_REACH = { height: 1.4, sideways: 0.45 };
const AIM_DIRECTIONS = 8;

export class PitPlanner {
  readonly lap: LapLine | null;
  /** Where the game drops each item. */
  readonly positions: Vector[];
  readonly #routes = new Map<string, PitRoute | NoRoute>();

  constructor(readonly course: Course, readonly items: readonly RaceItem[]) {
    this.lap = lapLineOf(course);
    this.positions = items.map((item) => Vector.from(course.dropItem(item).position));
  }

  /** One trip that takes these items in this order, or why there is none. */
  route(items: readonly number[]): PitRoute | NoRoute {
    const key = items.join();
    if (!this.#routes.has(key)) this.#routes.set(key, this.#plan(items));
    return this.#routes.get(key)!;
  }

  /**
   * The trips that take a changer and a pump, or any other one or two items, within a lap: one if
   * they are close together. Null if one of them cannot be reached.
   */
  trips(items: readonly number[]): PitRoute[] | null {
    const routes = items.map((item) => this.route([item]));
    if (!routes.every((route) => typeof route !== "string")) return null;
    if (routes.length !== 2 || !this.#overlap(routes[0], routes[1])) return routes;
    const joint = [items, items.toReversed()].map((order) => this.route(order))
      .filter((route) => typeof route !== "string")
      .sort((a, b) => Number(b.keepsLap) - Number(a.keepsLap) || this.#detour(a) - this.#detour(b));
    return joint.length > 0 ? [joint[0]] : routes;
  }

  #overlap(a: PitRoute, b: PitRoute): boolean {
    const startsWithin = (inner: PitRoute, { firstIndex, lastIndex }: PitRoute) =>
      this.lap!.at(inner.firstIndex - firstIndex).index <= lastIndex - firstIndex;
    return startsWithin(a, b) || startsWithin(b, a);
  }

  /** How many metres longer than the racing line it is. */
  #detour({ line, firstIndex, lastIndex }: PitRoute): number {
    return line.lengths.reduce((sum, length) => sum + length) -
      (this.lap!.alongAt(lastIndex) - this.lap!.alongAt(firstIndex));
  }

  #plan(items: readonly number[]): PitRoute | NoRoute {
    const { lap } = this;
    if (!lap) return "no-driveline";
    const hazards = this.#hazardsBesides(items);
    const targets = items.map((item) => this.#target(lap, item, hazards));
    if (!targets.every((target) => target !== null)) return "no-ground";
    const seeds = targets.map(({ cell }) => cell);
    const near = exploreArea(lap, seeds, 1);
    if (near.junctions.length === 0) return "cut-off";
    const attempt = (area: Area, keepsLap: boolean) =>
      routeFor({ lap, area, targets, hazards: within(area, lap, hazards) }, items, keepsLap);
    const direct = attempt(near, true);
    if (direct) return direct;
    const wide = exploreArea(lap, seeds, WIDER);
    return attempt(wide, true) ??
      (wide.checkpoints.length > 0 ? attempt(withoutCheckpoints(wide), false) : null) ??
      "too-tight";
  }

  #hazardsBesides(wanted: readonly number[]): Hazard[] {
    return this.items.flatMap((item, index) => {
      const pit = isPitItem(item);
      if (wanted.includes(index) || item.ctf) return [];
      if (!pit && item.kind !== "banana") return [];
      const cost = pit ? HAZARD_COST.pit : HAZARD_COST.banana;
      return [{ position: this.positions[index], cost }];
    });
  }

  /** Aims beside the item's middle where that keeps the kart off a wall or another item. */
  #target({ ground }: LapLine, item: number, hazards: readonly Hazard[]): Target | null {
    const { x, y, z } = this.positions[item];
    let best: Target | null = null;
    let leastDanger = Infinity;
    for (let aim = 0; aim <= AIM_DIRECTIONS; aim++) {
      const offset = aim === 0 ? 0 : ITEM_REACH.sideways;
      const angle = FULL_TURN * aim / AIM_DIRECTIONS;
      const point = new Vector(x + offset * Math.sin(angle), y, z + offset * Math.cos(angle));
      const under = ground.fineCellAt(point.x, y, point.z);
      if (!under || under.clearance < CLEARANCE.least) continue;
      point.y = under.y;
      const cell = ground.cellAt(point.x, point.y, point.z);
      const danger = riskCost(ground, under) + hazardCost(hazards, point) + 3 * offset;
      if (!cell || Math.abs(point.y - y) > ITEM_REACH.height || danger >= leastDanger) continue;
      leastDanger = danger;
      best = { point, cell, crawl: CRAWL_SPEED * (this.items[item].stopTime ?? 0) };
    }
    return best;
  }
}

function within(area: Area, { ground }: LapLine, hazards: readonly Hazard[]): Hazard[] {
  return hazards.filter(({ position: { x, y, z } }) => {
    const cell = ground.cellAt(x, y, z);
    return !cell || area.slots.has(cell);
  });
}

function withoutCheckpoints(area: Area): Area {
  const junctions = area.junctions.map((junction) => ({ ...junction, passed: 0 }));
  return { ...area, junctions, checkpoints: [] };
}

function routeFor(errand: Errand, items: readonly number[], keepsLap: boolean): PitRoute | null {
  const way = searchWay(errand);
  if (!way) return null;
  const { lap, area: { checkpoints } } = errand;
  const routeLine = smoothLine(errand, way);
  const lapOf = (index: number) => Math.floor(index / lap.points.length);
  const lapsLater = items.map((_, at) => {
    const { passed } = way.waypoints.find(({ taken }) => taken > at)!;
    return lapOf(way.exit.index) - lapOf(routeLine.firstIndex) +
      checkpoints.slice(way.exit.passed, passed).filter(({ isFinish }) => isFinish).length;
  });
  return {
    items,
    ...routeLine,
    lapsLater,
    leavesAt: lap.at(way.exit.index).lapDistance,
    rejoinsAt: lap.at(way.entry.index).lapDistance,
    keepsLap,
  };
}
