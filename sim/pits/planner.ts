// Plans a way from the racing line to chosen pit items and back.
import { isPitItem } from "../../formats/track/items.ts";
import type { RaceItem } from "../race/pickup.ts";
import type { Course } from "../track/course.ts";
import { Vector } from "../vector.ts";
import { CostField } from "./cost-field.ts";
import {
  aimAt,
  APPROACHES,
  type Area,
  type Errand,
  exploreArea,
  type Hazard,
  HAZARD_COST,
  type Target,
  WIDER,
} from "./errand.ts";
import { type LapLine, lapLineOf } from "./lap-line.ts";
import { type RouteLine, smoothLine } from "./route-line.ts";
import { type Effort, EFFORTS, searchWay, type Way } from "./search.ts";

/** A way through the pits. Distances are along the lap, as `Place` measures them. */
export interface PitRoute extends RouteLine {
  /** The items that it takes, in order, by their places in the planner's list. */
  items: readonly number[];
  /** For each item, 1 if the finish line lies between the start of `line` and the item. */
  lapsLater: readonly number[];
  leavesAt: number;
  /** False if the way through misses a check line. */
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
type NoRoute = keyof typeof NO_ROUTE;

/** The slowest pit speed of any difficulty, in m/s, so that a stop is never planned too long. */
const CRAWL_SPEED = 1.5;
/** Metres lost, beyond which a better way may lie further off, such as the end of a pit lane. */
const LONG_DETOUR = 30;
/** Metres lost, beyond which a route may pass beside the finish and have its lap counted late. */
const WORTH_A_LATE_LAP = 120;
/** Items within this of each other along the road are side by side. */
const LEVEL = 2;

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
    const order = this.#inRoadOrder(items);
    for (const attempt of [order, order.toReversed()]) {
      const joint = this.route(attempt);
      if (typeof joint !== "string" && joint.keepsLap && !joint.deadEnd) return [joint];
    }
    return routes;
  }

  #inRoadOrder([first, second]: readonly number[]): number[] {
    const [here, there] = [this.positions[first], this.positions[second]];
    const { heading } = this.lap!.nearest(here);
    const inOrder =
      (there.x - here.x) * Math.sin(heading) + (there.z - here.z) * Math.cos(heading) > -LEVEL;
    return inOrder ? [first, second] : [second, first];
  }

  #overlap(a: PitRoute, b: PitRoute): boolean {
    const startsWithin = (inner: PitRoute, { firstIndex, lastIndex }: PitRoute): boolean =>
      this.lap!.at(inner.firstIndex - firstIndex).index <= lastIndex - firstIndex;
    return startsWithin(a, b) || startsWithin(b, a);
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
  const fieldOf = (area: Area): CostField =>
    new CostField({ lap, area, targets, hazards: within(area, lap, hazards) });
  const near = exploreArea(lap, seeds, 1);
  if (near.junctions.length === 0) return "cut-off";
  const prompt = fieldOf({
    ...near,
    checkpoints: near.checkpoints.map((one) => one.withoutDelay()),
  });
  // Two items side by side take a loop, which the roomiest turns seldom have the space for.
  const efforts = EFFORTS.slice(targets.length > 1 ? 1 : 0);
  const gentle = efforts.filter(({ lastResort }) => !lastResort);
  // Slow ground makes any detour long, and no wider look would help with that.
  const pace = Math.min(...seeds.map((cell) => cell.pace));
  if (prompt.leastDetour * pace ** 2 < LONG_DETOUR * seeds.length) {
    let way = searchWay(prompt, gentle);
    const crossesFinish = near.checkpoints.some(({ quads }) => quads.length > 0);
    if (way?.entry && crossesFinish && way.detour * pace > WORTH_A_LATE_LAP * seeds.length) {
      const late = searchWay(fieldOf(near), gentle);
      if (late && late.detour < way.detour - WORTH_A_LATE_LAP / 2) way = late;
    }
    if (way?.entry) return routeAlong(way, prompt.errand, items, true);
    if (efforts.length === EFFORTS.length) efforts.shift();
  }
  return planWidely(exploreArea(lap, seeds, WIDER), fieldOf, efforts, items);
}

/** Gives up the lap before it settles for a dead end. */
function planWidely(
  wide: Area,
  fieldOf: (area: Area) => CostField,
  efforts: readonly Effort[],
  items: readonly number[],
): PitRoute | NoRoute {
  let fallback: PitRoute | NoRoute = "cut-off";
  for (const area of wide.checkpoints.length > 0 ? [wide, withoutCheckpoints(wide)] : [wide]) {
    const field = fieldOf(area);
    if (field.leastDetour === Infinity) continue;
    const way = searchWay(field, efforts);
    const route = way && routeAlong(way, field.errand, items, area === wide);
    if (route && !route.deadEnd) return route;
    if (typeof fallback === "string") fallback = route ?? "too-tight";
  }
  return fallback;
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

function routeAlong(
  way: Way,
  errand: Errand,
  items: readonly number[],
  keepsLap: boolean,
): PitRoute {
  const { lap } = errand;
  const routeLine = smoothLine(errand, way);
  const laps = lap.lapsAlong(routeLine.line, routeLine.firstIndex);
  return {
    items,
    ...routeLine,
    lapsLater: routeLine.itemPoints.map((point) => laps[point]),
    leavesAt: lap.at(way.exit.index).lapDistance,
    deadEnd: way.entry === null,
    keepsLap,
  };
}
