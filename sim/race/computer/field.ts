import { createDriver } from "../../driver/driver.ts";
import { DRIVING_STYLES, type DrivingStyle } from "../../driver/styles.ts";
import type { KartSetup } from "../../kart/setup.ts";
import { modelOfClass, STOCK_MODELS } from "../../kart/models.ts";
import { type PitCall, PitDriver } from "../../pits/pit-driver.ts";
import { PitPlanner } from "../../pits/planner.ts";
import { Random } from "../../random.ts";
import type { Course } from "../../track/course.ts";
import type { Entrant, RaceItem, RaceOptions } from "../options.ts";
import { Racer } from "./racer.ts";

/** A race without its entrants. */
export type EventOptions = Omit<RaceOptions, "entrants">;

/** A computer driver and its kart, as plain data that can go to and from a worker. */
export interface ComputerKart extends KartSetup {
  style: DrivingStyle;
  /** The stops that it will make. */
  calls: readonly PitCall[];
}

/** What is left out varies from kart to kart. */
export interface FieldChoice {
  karts: number;
  kartClass?: string;
  style?: DrivingStyle;
  /** 0 for everyone by default. */
  handicap?: number;
}

const STYLES = Object.keys(DRIVING_STYLES) as DrivingStyle[];

/**
 * A field on medium tyres that makes no stops. The seed pairs each stock class with one style, so
 * there are at most three kinds of driver to plan for.
 */
export function mixedField(choice: FieldChoice, seed = 1): ComputerKart[] {
  const { karts, kartClass, style, handicap } = choice;
  const random = new Random(seed);
  const firstClass = random.below(STOCK_MODELS.length);
  const firstStyle = random.below(STYLES.length);
  return Array.from({ length: karts }, (_, at) => ({
    name: `Kart ${at + 1}`,
    model: kartClass
      ? modelOfClass(kartClass)
      : STOCK_MODELS[(firstClass + at) % STOCK_MODELS.length],
    style: style ?? STYLES[(firstStyle + at) % STYLES.length],
    handicap,
    calls: [],
  }));
}

const planners = new WeakMap<readonly RaceItem[], PitPlanner>();

/** Routes are slow to find, so planning an event and running it share theirs. */
export function plannerFor(course: Course, items: readonly RaceItem[]): PitPlanner {
  if (planners.get(items)?.course !== course) planners.set(items, new PitPlanner(course, items));
  return planners.get(items)!;
}

/** Entrants for one race: a driver cannot be used twice. */
export function computerEntrants(
  field: readonly ComputerKart[],
  { course, items = [], seed = 1 }: Pick<RaceOptions, "course" | "items" | "seed">,
  planner: PitPlanner = plannerFor(course, items),
): Entrant[] {
  const random = new Random(seed);
  return field.map(({ style, calls, ...setup }) => {
    const pits = new PitDriver(createDriver({ style, seed: random.below(2 ** 32) }), planner);
    for (const call of calls) pits.call(call);
    return { ...setup, driver: new Racer(pits) };
  });
}
