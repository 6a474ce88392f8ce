import type { Section } from "../../formats/policy/policy.ts";
import { hasRule, RULE } from "../../formats/policy/vocabulary.ts";
import { FUEL_COMPOUND, isPitItem } from "../../formats/track/items.ts";
import type { Compound } from "../../formats/tuning/kart-stats.ts";
import { createDriver, requireDriveline } from "../driver/driver.ts";
import { EMPTY_TANK_SPEED } from "../kart/tank.ts";
import type { OnProgress } from "../on-progress.ts";
import { type PitCall, PitDriver } from "../pits/pit-driver.ts";
import { Run, runUpPose } from "../pits/proof.ts";
import { createRace } from "../race/race.ts";
import type { Driver } from "../race/state.ts";
import type { Pose } from "../track/pose.ts";
import { Pace } from "./pace.ts";
import { findPitSites, hasPump, type PitLayout, type PitSite } from "./pit-sites.ts";
import { callAt } from "./plan-driver.ts";
import { driveDryLap, driveSampleLaps, type Round, ROUNDS } from "./sample-laps.ts";
import { frozenPolicy, kartOf, middleCompound, statsOf, type StrategySetup } from "./setup.ts";

const STEADY_LAP_ERROR = 0.006;

/** A stop at a pump is timed with this many quarters. */
export const TIMED_QUARTERS = 2;
/** Every stop is timed with this much life, and half a tank. */
const TYPICAL = { life: 94, fuel: 0.5 };
/** Seconds to be back at racing speed, and seconds of driving after which a stop has failed. */
const RUN_OUT = 5;
const PATIENCE = 90;

/** All that the lap model takes from the full simulation, which is the slow part of planning. */
export interface Measurements extends PitLayout {
  pace: Pace;
  /** Seconds for a lap with an empty tank. */
  dryLapTime: number;
  /** For each site, by the `pitTimeOf` of each of the policy's sections. */
  losses: Map<number | null, SiteLosses[]>;
}

export function pitTimeOf(section: Section): number | null {
  return hasRule(section, "pitTime") ? Math.trunc(section.pitTime) : null;
}

/** Otherwise no good plan wears a set far, and few samples are spent on that. */
export function forcesLongStints({ planner, settings }: StrategySetup): boolean {
  return !planner.items.some(isPitItem) || settings.allocation.some((sets) => sets >= 0);
}

export function measurePace(setup: StrategySetup, onProgress?: OnProgress): Pace {
  requireDriveline(setup.planner.course);
  const samples = driveSampleLaps(setup, ROUNDS.first, onProgress);
  const paceWith = (round: Round): Pace => {
    samples.flying.push(...driveSampleLaps(setup, round).flying);
    return new Pace(samples);
  };
  let pace = forcesLongStints(setup) ? paceWith(ROUNDS.longStints) : new Pace(samples);
  // Whether a driver skids at a corner turns on small things, so such laps need more samples.
  for (const round of ROUNDS.finer) if (pace.lapError > STEADY_LAP_ERROR) pace = paceWith(round);
  return pace;
}

export function measure(setup: StrategySetup, pace = measurePace(setup)): Measurements {
  const layout = findPitSites(setup.planner, statsOf(setup), setup.settings.fuelMode !== "off");
  const pitTimes = [...new Set(setup.policy.sections.map(pitTimeOf))];
  const losses = new Map(
    pitTimes.map((time) => [time, layout.sites.map((site) => timeStops(setup, site, time))]),
  );
  // A dry lap is slow to simulate, and only without a pump can a good plan hold one.
  const mayRunDry = setup.settings.fuelMode !== "off" && !hasPump(layout.sites);
  const dryLapTime = (mayRunDry ? driveDryLap(setup) : null) ?? pace.distance / EMPTY_TANK_SPEED;
  return { ...layout, pace, dryLapTime, losses };
}

/** Seconds lost at one site, by compound. Those that the driver cannot make are left out. */
export interface SiteLosses {
  alone: Map<number, number>;
  withFuel: Map<number, number>;
}

/** Times one compound's stops at a site: the same road driven through the pits and past them. */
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
      movingObjects: false,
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
function timeStops(setup: StrategySetup, site: PitSite, pitTime: number | null): SiteLosses {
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
