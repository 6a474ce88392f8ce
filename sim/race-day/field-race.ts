// One race of the full simulation in which a field of drivers follows different plans.
import { layerOf } from "../../formats/tuning/kart-stats.ts";
import { LIMITS } from "../../lib/limits.ts";
import { computerEntrants, type Racer } from "../field/field.ts";
import { overrule } from "../kart/controls.ts";
import type { Kart } from "../kart/kart.ts";
import { LONGEST_SLOWDOWN_SECONDS } from "../policy/pace-car.ts";
import type { RaceOptions } from "../race/options.ts";
import type { Pickup } from "../race/pickup.ts";
import { createRace } from "../race/race.ts";
import { patienceFor } from "../race/solo.ts";
import type { Driver, RaceState } from "../race/state.ts";
import { Random } from "../random.ts";
import { findPitSites } from "../strategy/pit-sites.ts";
import { callsOf } from "../strategy/plan-driver.ts";
import type { Plan } from "../strategy/plan.ts";
import { kartOf, statsOf, type StrategySetup } from "../strategy/setup.ts";

/** A mistake is a lift and a dab of the brake for so many seconds, down to this speed in m/s. */
const MISTAKE = { shortest: 0.5, longest: 3, slowest: 4 };

/** Who races. Everyone has the same class, handicap and style. */
export interface Crowd {
  karts: number;
  /** In percent of top speed, from the slowest driver that there can be to the fastest. */
  paceSpread: number;
  /** For each driver, on average, in ten laps. */
  mistakes: number;
  /** Boxes, bananas and nitro cans are on the track. */
  items: boolean;
}

export const DEFAULT_CROWD: Crowd = { karts: 8, paceSpread: 2, mistakes: 1, items: true };

export const CROWD_LIMITS = {
  karts: { min: 2, max: LIMITS.karts },
  paceSpread: { min: 0, max: 20 },
  mistakes: { min: 0, max: 30 },
};

/** A kart on the grid. */
export interface Entry {
  /** Its place in the list of plans. */
  plan: number;
  /** From -1 for the slowest driver to 1 for the fastest. */
  pace: number;
}

/** The karts in grid order, each with the clock at the end of every lap that it finished. */
export type FieldRace = (Entry & { lapEnds: number[] })[];

/** Plans are dealt out in turn from `firstPlan`, and the grid and each driver's pace are drawn. */
export function drawGrid(karts: number, plans: number, firstPlan: number, random: Random): Entry[] {
  const grid: Entry[] = [];
  for (let kart = 0; kart < karts; kart++) {
    const entry = { plan: (firstPlan + kart) % plans, pace: random.between(-1, 1) };
    grid.splice(random.below(kart + 1), 0, entry);
  }
  return grid;
}

/** A racer that now and then gets a corner wrong. */
class Fallible implements Driver {
  /** Both on the race clock. */
  #next: number;
  #until = 0;

  constructor(readonly racer: Racer, readonly secondsApart: number, readonly random: Random) {
    this.#next = this.#wait();
  }

  drive(kart: Kart, race: RaceState): void {
    this.racer.drive(kart, race);
    if (this.racer.pits.inPits || kart.limited) return;
    if (race.clock >= this.#next) {
      this.#until = race.clock + this.random.between(MISTAKE.shortest, MISTAKE.longest);
      this.#next = this.#until + this.#wait();
    }
    if (race.clock >= this.#until || kart.speed < MISTAKE.slowest) return;
    Object.assign(overrule(kart), { throttle: 0, brake: true, nitro: false, skid: false });
  }

  ignores(changer: Pickup): boolean {
    return this.racer.ignores(changer);
  }

  #wait(): number {
    return -this.secondsApart * Math.log(1 - this.random.next());
  }
}

/** The `items` begin with the planner's. `lapTime` spaces the mistakes. */
export function raceField(
  setup: StrategySetup & Pick<RaceOptions, "items" | "odds">,
  { plans, lapTime }: { plans: readonly Plan[]; lapTime: number },
  crowd: Crowd,
  seed: number,
): FieldRace {
  const { planner, planner: { course }, driver: choice, settings } = setup;
  const { sites } = findPitSites(planner, statsOf(setup), settings.fuelMode !== "off");
  const random = new Random(seed);
  const grid = drawGrid(crowd.karts, plans.length, seed * crowd.karts, random);
  const field = grid.map(({ plan }) => ({
    ...kartOf(choice, plans[plan].startCompound),
    style: choice.style,
    calls: callsOf(plans[plan], sites, planner),
  }));
  const secondsApart = 10 * lapTime / crowd.mistakes;
  const entrants = computerEntrants(field, { course, seed }, planner).map((entrant) => ({
    ...entrant,
    driver: new Fallible(entrant.driver as Racer, secondsApart, new Random(random.below(2 ** 32))),
  }));
  // Plans are for a race over laps.
  const mode = settings.mode === "follow-the-leader" ? "normal" : settings.mode;
  const options = { ...setup, settings: { ...settings, mode }, powerups: crowd.items };
  const race = createRace({ ...options, course, entrants, seed });
  for (const [at, kart] of race.karts.entries()) {
    const factor = 1 + grid[at].pace * crowd.paceSpread / 200;
    kart.setExtraLayers([layerOf({ engine: { maxSpeed: `*${factor.toFixed(5)}` } })]);
  }
  const patience = LONGEST_SLOWDOWN_SECONDS + patienceFor(course);
  const deadline = (): number => patience + Math.max(...race.karts.map(({ log }) => log.lapStart));
  while (!race.over && race.clock < deadline()) race.runUntil(deadline());
  return grid.map((entry, at) => ({
    ...entry,
    lapEnds: race.karts[at].log.laps.map(({ endTime }) => endTime),
  }));
}
