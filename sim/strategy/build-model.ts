import { type Policy, type Section, sectionIndexAt } from "../../formats/policy/policy.ts";
import { INPUT } from "../../formats/policy/vocabulary.ts";
import { FUEL_COMPOUND } from "../../formats/track/items.ts";
import type { Compound, KartStats } from "../../formats/tuning/kart-stats.ts";
import { sumOf } from "../../lib/maths.ts";
import { Allocation } from "../kart/allocation.ts";
import { EMPTY_AT_LITRES } from "../kart/tank.ts";
import type { FuelModel, LapModel, Leg, StopCosts, TyreModel } from "./lap-model.ts";
import { type Measurements, pitTimeOf, type SiteLosses, TIMED_QUARTERS } from "./measurements.ts";
import type { FuelEffects, StintTables } from "./pace.ts";
import { hasPump } from "./pit-sites.ts";
import { QUARTERS } from "./plan.ts";
import { plannedCompounds, statsOf, type StrategySetup } from "./setup.ts";

/** A long race gets a coarser tank, since the search grows with the square of its laps. */
const LEVELS_PER_QUARTER = { usual: 12, long: 8, longFrom: 120 };
/** The way through a pit lane is a little longer than the racing line. */
const BURN_MARGIN = 1.005;
/** A second under the pit limit loses less than a second, since the kart is still moving. */
export const LOSS_PER_LIMITED_SECOND = 0.88;
/** With less than this share of a lap to go, the race is over before a stop is. */
const PAST_THE_FINISH = 0.05;
const NO_STOPS: SiteLosses = { alone: new Map(), withFuel: new Map() };

/** Departures from the event as it is, for asking "what if". */
export interface WhatIf {
  laps?: number;
  /** Seconds added to every stop for tyres. */
  extraStopTime?: number;
}

/** How a real driver differs from the computer's: factors on every lap time and on all wear. */
export interface DriverFactors {
  pace: number;
  wear: number;
}

export const AS_THE_COMPUTER: DriverFactors = { pace: 1, wear: 1 };

/** Returns the multiplied laps driven by any point of the race. */
export function lapClock(
  policy: Policy,
  laps: number,
  multiplierOf: (section: Section) => number,
): (at: number) => number {
  const multipliers = Array.from(
    { length: laps + 1 },
    (_, lap) => Math.max(0, multiplierOf(policy.sections[sectionIndexAt(policy, lap)])),
  );
  const atLine = [0];
  for (const multiplier of multipliers) atLine.push(atLine.at(-1)! + multiplier);
  return (at) => atLine[Math.floor(at)] + multipliers[Math.floor(at)] * (at % 1);
}

/** Builds lap models of one event. Tables that a "what if" leaves alone are made only once. */
export class ModelBuilder {
  readonly stats: KartStats;
  readonly compounds: Compound[];
  readonly #tables = new Map<string, StintTables>();
  readonly #fuelEffects: FuelEffects[];
  /** On the average compound. */
  readonly #litresPerLap: number;

  constructor(
    readonly setup: StrategySetup,
    readonly measured: Measurements,
    readonly factors = AS_THE_COMPUTER,
  ) {
    this.stats = statsOf(setup);
    this.compounds = plannedCompounds(this.stats, setup.settings);
    this.#fuelEffects = this.compounds.map((compound) =>
      measured.pace.fuelEffects(compound, this.stats, setup.settings.fuelMode)
    );
    this.#litresPerLap = sumOf(this.#fuelEffects, ({ litresPerLap }) => litresPerLap) /
      this.compounds.length;
  }

  build(whatIf: WhatIf = {}): LapModel {
    const { laps = this.setup.settings.laps } = whatIf;
    const fuel = this.#fuel(laps);
    const legs = this.#legs(laps, fuel, whatIf);
    const tyres = this.compounds.map((compound, tyre) => ({
      compound: compound.id,
      wearPerTank: this.#fuelEffects[tyre].wearPerTank,
      thirst: this.#fuelEffects[tyre].litresPerLap / this.#litresPerLap || 1,
      ...this.#allowance(compound.id),
      ...this.stintTables(compound, legs.at(-1)!.wearTo),
    }));
    return { laps, tyres, legs, fuel, startLoss: this.measured.pace.startLoss };
  }

  /** Covers at least `laps` of ordinary wear. */
  stintTables(compound: Compound, laps: number): StintTables {
    const length = 2 ** Math.ceil(Math.log2(laps + 2));
    const key = [compound.id, length].join();
    if (this.#tables.has(key)) return this.#tables.get(key)!;
    const { pace, wear } = this.factors;
    const scaled = {
      ...compound,
      maxLifeTraction: compound.maxLifeTraction / wear,
      maxLifeTurning: compound.maxLifeTurning / wear,
    };
    const tables = this.measured.pace.stint(
      scaled,
      this.stats,
      this.setup.settings.fuelMode,
      length,
    );
    for (const elapsed of tables.elapsed) {
      elapsed.forEach((time, row) => elapsed[row] = time * pace);
    }
    this.#tables.set(key, tables);
    return tables;
  }

  /** A wildcard is never spent at a changer, so it lifts every limit unless the start spends it. */
  #allowance(compound: number): Pick<TyreModel, "sets" | "canStart"> {
    const { settings } = this.setup;
    const sets = new Allocation(this.stats.compounds, settings).left(compound);
    return {
      sets: sets < 0 || settings.wildcards > 0 ? Infinity : sets,
      canStart: sets !== 0 || settings.wildcards > 1,
    };
  }

  #fuel(laps: number): FuelModel {
    const { capacity, stopRate } = this.stats.fuel;
    const { usual, long, longFrom } = LEVELS_PER_QUARTER;
    const levelsPerQuarter = laps < longFrom ? usual : long;
    const burns = this.setup.settings.fuelMode !== "off" && capacity > 0;
    return {
      levelsPerQuarter: burns ? levelsPerQuarter : 0,
      litresPerLevel: burns ? capacity / QUARTERS / levelsPerQuarter : 0,
      secondsPerQuarter: LOSS_PER_LIMITED_SECOND * Math.max(0, stopRate) * capacity / QUARTERS,
      dryLapTime: this.measured.dryLapTime,
      hasPump: hasPump(this.measured.sites),
    };
  }

  #legs(laps: number, fuel: FuelModel, whatIf: WhatIf): Leg[] {
    const { policy } = this.setup;
    const { sites, losses, pace } = this.measured;
    const wearAt = lapClock(policy, laps, (section) => section.wearMultiplier);
    const burnAt = lapClock(policy, laps, (section) => section.fuelMultiplier);
    const levelsPerLap = fuel.litresPerLevel &&
      BURN_MARGIN * pace.litresPerLap / fuel.litresPerLevel;
    const tanksBy = (at: number): number =>
      (pace.startLitres + burnAt(at) * this.#litresPerLap) /
      (this.stats.fuel.capacity - EMPTY_AT_LITRES);
    // Rounding the running total, and not each leg, keeps the error within one level.
    const burntBy = (at: number): number => Math.round(burnAt(at) * levelsPerLap);
    const ends: Pick<Leg, "to" | "stop">[] = [];
    for (let lap = 0; lap < laps; lap++) {
      const section = policy.sections[sectionIndexAt(policy, lap)];
      for (const [site, { at }] of sites.entries()) {
        if (laps - lap - at < PAST_THE_FINISH) continue;
        const stop = this.#costs(losses.get(pitTimeOf(section))![site], section, fuel, whatIf);
        ends.push({ to: lap + at, stop });
      }
      // Fuel is weighed once a leg, so even a track without pits needs one for each lap.
      if (sites.length === 0 && lap > 0) {
        ends.push({ to: lap, stop: this.#costs(NO_STOPS, section, fuel, whatIf) });
      }
    }
    ends.push({ to: laps, stop: null });
    return ends.map(({ to, stop }, index) => {
      const from = ends[index - 1]?.to ?? 0;
      const burn = burntBy(to) - burntBy(from);
      const [burntFrom, burntTo] = [tanksBy(from), tanksBy(to)];
      const [wearFrom, wearTo] = [wearAt(from), wearAt(to)];
      const wearOfNewSet = wearFrom - pace.launchWear * (wearTo - wearFrom) / (to - from);
      return { from, to, wearFrom, wearTo, wearOfNewSet, burn, burntFrom, burntTo, stop };
    });
  }

  #costs(
    { alone, withFuel }: SiteLosses,
    section: Section,
    fuel: FuelModel,
    whatIf: WhatIf,
  ): StopCosts {
    // The amount is chosen with the nitro key.
    const pumping = section.forbiddenInputs & INPUT.nitro
      ? Infinity
      : -TIMED_QUARTERS * fuel.secondsPerQuarter;
    const lossAt = (losses: Map<number, number>, { id }: Compound): number =>
      (losses.get(id) ?? Infinity) +
      LOSS_PER_LIMITED_SECOND * (whatIf.extraStopTime ?? 0);
    return {
      tyres: this.compounds.map((compound) => lossAt(alone, compound)),
      tyresAndFuel: this.compounds.map((compound) => lossAt(withFuel, compound) + pumping),
      fuel: (alone.get(FUEL_COMPOUND) ?? Infinity) + pumping,
    };
  }
}
