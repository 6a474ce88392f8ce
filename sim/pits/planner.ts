// Plans a way from the racing line to chosen pit items and back.
import { isPitItem } from "../../formats/track/items.ts";
import type { Line } from "../driver/line.ts";
import type { RaceItem } from "../race/options.ts";
import type { Course } from "../track/course.ts";
import { Vector } from "../vector.ts";
import { type Area, exploreArea, WIDER } from "./area.ts";
import { CostField } from "./cost-field.ts";
import type { Hazard, Target } from "./errand.ts";
import { type LapLine, lapLineOf } from "./lap-line.ts";
import { smoothLine } from "./route-line.ts";
import { searchWay } from "./search.ts";
import { aimAt, APPROACHES } from "./targets.ts";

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
  /** There is no room to turn back, so the line ends at the last item and the kart needs a rescue. */
  deadEnd: boolean;
}

export const NO_ROUTE = {
  "no-driveline": "The track has no driveline, so there is no road to leave.",
  "no-ground": "There is no ground within its reach that a kart can stand on.",
  "cut-off": "Walls, steps, steep ground or out-of-bounds ground cut it off from the road.",
  "too-tight": "The way to it is too narrow or too twisting for a kart.",
};
export type NoRoute = keyof typeof NO_ROUTE;

/** The slowest pit speed of any difficulty, in m/s, so that a stop is never planned too long. */
const CRAWL_SPEED = 1.5;
const HAZARD_COST = { pit: 40, banana: 12 };
/** Metres lost, beyond which a better way may lie further off, such as the end of a pit lane. */
const LONG_DETOUR = 30;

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
    const aims = items.map((item) => this.#aimsAt(lap, item, hazards));
    if (aims.some((choices) => choices.length === 0)) return "no-ground";
    let result: PitRoute | NoRoute = "cut-off";
    for (const targets of combinations(aims)) {
      const found = planErrand(lap, targets, hazards, items);
      if (typeof found !== "string" && !found.deadEnd) return found;
      if (result === "cut-off" || typeof found !== "string") result = found;
    }
    return result;
  }

  #aimsAt({ ground }: LapLine, item: number, hazards: readonly Hazard[]): Target[] {
    const crawl = CRAWL_SPEED * (this.items[item].stopTime ?? 0);
    return Object.values(APPROACHES).flatMap((approach) => {
      const aim = aimAt(ground, this.positions[item], approach, hazards);
      return aim ? [{ ...aim, crawl }] : [];
    });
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
}

function combinations<T>([choices, ...rest]: T[][]): T[][] {
  return choices?.flatMap((choice) => combinations(rest).map((others) => [choice, ...others])) ??
    [[]];
}

function planErrand(
  lap: LapLine,
  targets: readonly Target[],
  hazards: readonly Hazard[],
  items: readonly number[],
): PitRoute | NoRoute {
  const seeds = targets.map(({ cell }) => cell);
  const fieldOf = (area: Area) =>
    new CostField({ lap, area, targets, hazards: within(area, lap, hazards) });
  const near = exploreArea(lap, seeds, 1);
  if (near.junctions.length === 0) return "cut-off";
  let field = fieldOf(near);
  if (field.leastDetour > LONG_DETOUR) field = fieldOf(exploreArea(lap, seeds, WIDER));
  const { area } = field.errand;
  return routeFor(field, items, true) ??
    (area.checkpoints.length > 0
      ? routeFor(fieldOf(withoutCheckpoints(area)), items, false)
      : null) ??
    "too-tight";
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

function routeFor(field: CostField, items: readonly number[], keepsLap: boolean): PitRoute | null {
  const { errand } = field;
  const way = searchWay(field);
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
    rejoinsAt: lap.at((way.entry ?? way.exit).index).lapDistance,
    deadEnd: way.entry === null,
    keepsLap,
  };
}
