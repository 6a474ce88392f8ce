// What a stop really costs: the same stretch of road driven through the pits and past them.
import { RULE } from "../../formats/policy/vocabulary.ts";
import { FUEL_COMPOUND } from "../../formats/track/items.ts";
import type { Compound } from "../../formats/tuning/kart-stats.ts";
import { createDriver } from "../driver/driver.ts";
import { type PitCall, PitDriver } from "../pits/pit-driver.ts";
import { Run, runUpPose } from "../pits/stretch.ts";
import type { Driver } from "../race/options.ts";
import { createRace } from "../race/race.ts";
import type { Pose } from "../track/pose.ts";
import { hasPump, type PitSite } from "./pit-sites.ts";
import { callAt } from "./plan-driver.ts";
import { frozenPolicy, kartOf, middleCompound, statsOf, type StrategySetup } from "./setup.ts";

/** A stop at a pump is timed with this many quarters. */
export const TIMED_QUARTERS = 2;
/** Every stop is timed with this much life, and half a tank. */
const TYPICAL = { life: 94, fuel: 0.5 };
/** Seconds to be back at racing speed, and seconds of driving after which a stop has failed. */
const RUN_OUT = 5;
const PATIENCE = 90;

/** Seconds lost at one site, by compound. Those that the driver cannot make are left out. */
export interface SiteLosses {
  alone: Map<number, number>;
  withFuel: Map<number, number>;
}

/** Times the stops at one site for a kart on one compound. */
class StopTimer {
  readonly #litres: number;
  readonly #pose: Pose;
  readonly #stayingOut: Run;
  /** When the kart that stays out had come each whole metre. */
  readonly #timeAtMetre: number[] = [];

  constructor(
    readonly setup: StrategySetup,
    site: PitSite,
    readonly compound: Compound,
    readonly pitTime: number | null,
  ) {
    const { planner } = setup;
    this.#litres = TYPICAL.fuel * statsOf(setup).fuel.capacity;
    const [item] = site.items.values();
    this.#pose = runUpPose(planner.lap!, planner.trips([item])![0]);
    this.#stayingOut = this.#start(createDriver(setup.driver), false);
  }

  loss(call: PitCall): number | undefined {
    const driver = new PitDriver(createDriver(this.setup.driver), this.setup.planner);
    if (!driver.call(call)) return undefined;
    const run = this.#start(driver, true);
    const { kart, race } = run;
    race.listen(({ type }) => {
      // The gain from new tyres and the weight of fuel are counted by the lap model itself.
      if (type === "changer") kart.tyres.fit(this.compound, TYPICAL.life);
      if (type === "refuelled") kart.tank.setLitres(this.#litres);
    });
    const deadline = (): number =>
      kart.log.stops.slice(0, 2).reduce((sum, { seconds }) => sum + seconds, PATIENCE);
    while (driver.pending || kart.limited) {
      run.step();
      if (driver.misses > 0 || (race.clock > PATIENCE && race.clock > deadline())) return undefined;
    }
    for (const end = race.clock + RUN_OUT; race.clock < end;) run.step();
    return race.clock - this.#timeStayingOut(run.progress);
  }

  #timeStayingOut(metres: number): number {
    const [run, times] = [this.#stayingOut, this.#timeAtMetre];
    for (const end = run.race.clock + PATIENCE; times.length <= metres && run.race.clock < end;) {
      run.step();
      while (times.length <= run.progress) times.push(run.race.clock);
    }
    return times[Math.floor(metres)] ?? run.race.clock;
  }

  #start(driver: Driver, takesChangers: boolean): Run {
    const { setup: { planner, tuning, settings, policy, driver: choice }, pitTime } = this;
    const state = {
      tractionPercent: TYPICAL.life,
      turningPercent: TYPICAL.life,
      fuel: this.#litres,
    };
    const kart = { ...kartOf(choice, this.compound.id), ...state };
    return new Run(createRace({
      course: planner.course,
      items: planner.items,
      tuning,
      settings: { ...settings, allocation: [] },
      policy: frozenPolicy(policy, pitTime === null ? {} : { rules: RULE.pitTime, pitTime }),
      entrants: [{ ...kart, driver, takesChangers, pose: this.#pose }],
      powerups: false,
      countdown: false,
      endless: true,
    }));
  }
}

/** `pitTime` is a section's own stop time, or null for the times written on the track. */
export function timeStops(setup: StrategySetup, site: PitSite, pitTime: number | null): SiteLosses {
  const { compounds } = statsOf(setup);
  const losses: SiteLosses = { alone: new Map(), withFuel: new Map() };
  for (const id of site.items.keys()) {
    const isPump = id === FUEL_COMPOUND;
    const timer = new StopTimer(
      setup,
      site,
      isPump ? middleCompound(setup) : compounds[id - 1],
      pitTime,
    );
    const time = (into: Map<number, number>, refuelQuarters?: number): void => {
      const loss = timer.loss(
        callAt(site, { compound: isPump ? undefined : id, refuelQuarters })!,
      );
      if (loss !== undefined) into.set(id, loss);
    };
    time(losses.alone, isPump ? TIMED_QUARTERS : undefined);
    if (!isPump && hasPump([site])) time(losses.withFuel, TIMED_QUARTERS);
  }
  return losses;
}
