import { NEUTRAL_SECTION, type Policy, type Section } from "../../formats/policy/policy.ts";
import { allocatedSets, type RaceSettings } from "../../formats/race-settings.ts";
import { isCheat } from "../../formats/tuning/compounds.ts";
import { type Compound, type KartStats, kartStats } from "../../formats/tuning/kart-stats.ts";
import type { Tuning } from "../../formats/tuning/tuning.ts";
import { InputError } from "../../lib/problem.ts";
import type { DrivingStyle } from "../driver/styles.ts";
import { type KartSetup, modelOfClass } from "../kart/models.ts";
import type { PitPlanner } from "../pits/planner.ts";

export interface DriverChoice {
  kartClass: string;
  handicap: number;
  style: DrivingStyle;
}

export const DEFAULT_DRIVER: DriverChoice = { kartClass: "medium", handicap: 0, style: "smooth" };

/** One driver in one event. The planner holds the course and the track's items. */
export interface StrategySetup {
  planner: PitPlanner;
  tuning: Tuning;
  policy: Policy;
  settings: RaceSettings;
  driver: DriverChoice;
}

export function statsOf({ tuning, settings: { difficulty }, driver }: StrategySetup): KartStats {
  return kartStats(tuning, { difficulty, kartClass: driver.kartClass, handicap: driver.handicap });
}

export function kartOf({ kartClass, handicap }: DriverChoice, compound: number): KartSetup {
  return { model: modelOfClass(kartClass), handicap, compound };
}

/** Those that a race is run on: in the menus, whole, and not the testing tyre. */
export function racingCompounds({ compounds }: KartStats): Compound[] {
  return compounds.filter((tyre) => tyre.selectable && tyre.fittable && !isCheat(tyre));
}

/** Those, and the testing tyre where the event allows it, which is then one to start on. */
export function plannedCompounds(stats: KartStats, settings: RaceSettings): Compound[] {
  const cheats = allocatedSets(settings, stats.compounds)
    .filter(({ compound, sets }) => isCheat(compound) && sets !== 0)
    .map(({ compound }) => stats.compounds[compound.id - 1]);
  return [...racingCompounds(stats), ...cheats.filter(({ fittable }) => fittable)];
}

/** The inputs that are forbidden throughout, which are the ones that the model can allow for. */
export function alwaysForbidden({ sections }: Policy): number {
  return sections.reduce((all, { forbiddenInputs }) => all & forbiddenInputs, -1);
}

/** Rules under which a kart stays just as it is, for measuring it in one state. */
export function frozenPolicy(policy: Policy, more: Partial<Section> = {}): Policy {
  const frozen = { wearMultiplier: 0, fuelMultiplier: 0, forbiddenInputs: alwaysForbidden(policy) };
  return { sections: [{ ...NEUTRAL_SECTION, ...frozen, ...more }] };
}

/** The one to measure on where any would do. Throws an `InputError` if there is none. */
export function middleCompound(setup: StrategySetup): Compound {
  const compounds = racingCompounds(statsOf(setup));
  if (compounds.length > 0) return compounds[compounds.length >> 1];
  throw new InputError({ file: setup.tuning.file, message: "It has no compound to race on." });
}
