import { clamp } from "../../lib/maths.ts";
import { createDriver } from "../driver/driver.ts";
import { DRIVING_STYLES, type DrivingStyle } from "../driver/styles.ts";
import { overrule } from "../kart/controls.ts";
import type { Kart } from "../kart/kart.ts";
import { type KartSetup, modelOfClass, STOCK_MODELS } from "../kart/models.ts";
import { type PitCall, PitDriver } from "../pits/pit-driver.ts";
import { PitPlanner } from "../pits/planner.ts";
import type { Entrant, RaceOptions } from "../race/options.ts";
import type { Pickup, RaceItem } from "../race/pickup.ts";
import type { Driver, RaceState } from "../race/state.ts";
import { Random } from "../random.ts";
import { GLANCE_TICKS } from "../tick.ts";
import type { Course } from "../track/course.ts";
import { FuelWatch } from "./fuel-watch.ts";
import { chooseThrow } from "./item-use.ts";
import { Lane } from "./lane.ts";
import { PitQueue, SecondTry } from "./pit-queue.ts";
import { TyreWatch } from "./tyre-watch.ts";

const STYLES = Object.keys(DRIVING_STYLES) as DrivingStyle[];

/** It looks round once in so many ticks, half of the karts at each glance. */
export const THINKING_TICKS = 2 * GLANCE_TICKS;
const SECONDS_BETWEEN_ITEMS = 1.5;
/** In a time trial the game's drivers keep their items for the first so many seconds. */
const TIME_TRIAL_HOLD = 5;
/** It follows a leader so many metres back, closing each metre more at this many m/s. */
const FOLLOWING = { gap: 4, closing: 1 };
/** Pushed against its full lock, it slows to this many m/s to get free before the road ends. */
const SHOVED = { seconds: 0.25, speed: 2 };
/** Over a speed that it is holding to it lifts, and this many m/s over it brakes. */
const BRAKE_EXCESS = 2;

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

/** A computer driver among others: it also overtakes, dodges, collects and uses items. */
export class Racer implements Driver {
  declare readonly pits: PitDriver;
  readonly #lane = new Lane();
  readonly #queue: PitQueue;
  readonly #secondTry = new SecondTry();
  readonly #fuel: FuelWatch;
  readonly #tyres: TyreWatch;
  /** When it last used an item, or last had none. */
  #heldSince = 0;
  #shovedAt = -Infinity;

  constructor(pits: PitDriver) {
    this.pits = pits;
    this.#queue = new PitQueue(pits);
    this.#fuel = new FuelWatch(pits);
    this.#tyres = new TyreWatch(pits);
  }

  drive(kart: Kart, race: RaceState): void {
    const { controls } = kart;
    const { prize, flick } = this.#lane;
    // Alone, the game's AI keeps the faults that its lap times were measured with.
    this.pits.driver.wary ||= race.karts.length > 1 || this.pits.driver.style !== "game";
    this.pits.driver.prize = prize?.present ? prize.position : null;
    const goesBack = this.#secondTry.drive(kart, race, this.pits);
    if (!goesBack) this.pits.drive(kart, race);
    controls.fire = controls.lookBack = false;
    this.#queue.wait(kart, race, goesBack);
    if (!this.pits.inPits) holdTo(kart, this.#lane.speedLimit);
    if (kart.pushTicks > 0 && Math.abs(controls.steer) === 1) this.#shovedAt = race.clock;
    if (race.clock < this.#shovedAt + SHOVED.seconds) holdTo(kart, SHOVED.speed);
    if (race.eliminations) stayBehind(kart, race.eliminations.leader);
    if (flick !== 0 && !this.pits.inPits) {
      overrule(kart).steer = clamp(controls.steer + flick, -1, 1);
    }
    if ((race.tick + kart.index * GLANCE_TICKS) % THINKING_TICKS !== 0 || kart.outOfControl) return;
    this.#fuel.check(kart, race);
    this.#tyres.check(kart, race);
    this.#lane.decide(kart, race, this.pits.driver);
    this.pits.driver.aimOffset = this.#lane.offset;
    if (kart.slot.type === "nothing" || kart.finished) this.#heldSince = race.clock;
    else this.#useItem(kart, race);
  }

  /** Being shoved into a changer in a crowd would wreck its plan. */
  ignores({ index }: Pickup): boolean {
    return index !== this.pits.nextItem;
  }

  #useItem(kart: Kart, race: RaceState): void {
    const seconds = race.clock - this.#heldSince;
    if (seconds < SECONDS_BETWEEN_ITEMS) return;
    if (race.settings.mode === "time-trial" && race.clock < TIME_TRIAL_HOLD) return;
    const choice = chooseThrow(kart, race, this.pits.driver, seconds);
    if (choice === null) return;
    kart.controls.fire = true;
    kart.controls.lookBack = choice === "backwards";
    this.#heldSince = race.clock;
  }
}

/** Takes speed out of the controls. True if it had to. */
function holdTo(kart: Kart, limit: number): boolean {
  const { speed } = kart;
  if (speed < limit) return false;
  const controls = overrule(kart);
  controls.throttle = 0;
  controls.nitro = false;
  controls.brake ||= speed > limit + BRAKE_EXCESS;
  return true;
}

function stayBehind(kart: Kart, leader: Kart): void {
  if (kart === leader || kart.finished) return;
  const room = leader.body.raceDistance - kart.body.raceDistance - FOLLOWING.gap;
  const isWaiting = holdTo(kart, Math.max(0, leader.speed + FOLLOWING.closing * room));
  if (isWaiting) kart.controls.rescue = false;
}
