import type { Policy } from "../../formats/policy/policy.ts";
import { ONLINE_LIMIT, writePolicy } from "../../formats/policy/write.ts";
import { listCompounds } from "../../formats/tuning/compounds.ts";
import { readTuning } from "../../formats/tuning/tuning.ts";
import { applyChanges } from "../../lib/text.ts";
import { PitPlanner } from "../pits/planner.ts";
import { type DriverFactors, ModelBuilder } from "../strategy/build-model.ts";
import {
  forcesLongStints,
  measure,
  type Measurements,
  measurePace,
} from "../strategy/measurements.ts";
import type { Pace } from "../strategy/pace.ts";
import type { StrategySetup } from "../strategy/setup.ts";
import {
  type Change,
  changedPolicy,
  changedSettings,
  changedStopTime,
  changesOf,
  tuningChanges,
} from "./changes.ts";
import { type Goal, shortfallOf } from "./goal.ts";
import { proved, type Verdict, verdictOf } from "./proof.ts";

export interface Trial extends Verdict {
  changes: Change[];
}

export function changedSetup(setup: StrategySetup, changes: readonly Change[]): StrategySetup {
  const { planner, tuning, policy, settings, driver } = setup;
  const compounds = listCompounds(tuning);
  const edits = tuningChanges(tuning, changes);
  const items = planner.items.map((item) => ({
    ...item,
    stopTime: changedStopTime(item, compounds, changes) ?? item.stopTime,
  }));
  const movesStops = changesOf(changes, "stop-times").length > 0;
  return {
    planner: movesStops ? new PitPlanner(planner.course, items) : planner,
    tuning: edits.length > 0 ? readTuning(applyChanges(tuning.text, edits), tuning.file) : tuning,
    policy: changedPolicy(policy, changes),
    settings: { ...settings, ...changedSettings(settings, compounds, changes) },
    driver,
  };
}

/** One event, and what has been measured of it and of its variants. */
export class Workbench {
  readonly #paces = new Map<boolean, Pace>();
  readonly #measured = new Map<string, Measurements>();

  constructor(
    readonly setup: StrategySetup,
    readonly goal: Goal,
    readonly factors?: DriverFactors,
  ) {}

  /** Sample laps hold for any change, so only a new stop time needs anything driven. */
  estimate(changes: Change[]): Trial {
    const setup = changedSetup(this.setup, changes);
    const long = forcesLongStints(setup);
    const key = JSON.stringify([
      long,
      changesOf(changes, "pit-time"),
      changesOf(changes, "stop-times"),
    ]);
    if (!this.#paces.has(long)) this.#paces.set(long, measurePace(setup));
    if (!this.#measured.has(key)) this.#measured.set(key, measure(setup, this.#paces.get(long)));
    const builder = new ModelBuilder(setup, this.#measured.get(key)!, this.factors);
    return { ...verdictOf(builder, this.goal), changes };
  }

  prove(trial: Trial): Trial {
    return { ...proved(trial, this.goal), changes: trial.changes };
  }

  shortfall({ standing }: Trial, tightness = 1): number {
    return shortfallOf(standing, this.goal, tightness);
  }

  /** A policy that a server would cut short is no answer. */
  keepsRulesSendable(changes: readonly Change[]): boolean {
    const { policy } = this.setup;
    return !fitsOnline(policy) || fitsOnline(changedPolicy(policy, changes));
  }
}

function fitsOnline(policy: Policy): boolean {
  return writePolicy(policy).length <= ONLINE_LIMIT;
}
