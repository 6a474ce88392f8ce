// Plans off the main thread, and keeps whatever a change has left valid.
import { expose } from "comlink";
import type { Policy } from "../../formats/policy/policy.ts";
import type { RaceSettings } from "../../formats/race-settings.ts";
import type { Run } from "../../formats/run-log.ts";
import type { Track } from "../../formats/track/track.ts";
import { readTuning } from "../../formats/tuning/tuning.ts";
import type { NamedText } from "../../lib/text.ts";
import type { OnProgress } from "../../sim/on-progress.ts";
import { PitPlanner } from "../../sim/pits/planner.ts";
import type { RaceItem } from "../../sim/race/pickup.ts";
import { proposeBalance, winnerMap } from "../../sim/strategy/balance.ts";
import { type DriverFactors, ModelBuilder } from "../../sim/strategy/build-model.ts";
import { fitRun } from "../../sim/strategy/fit-run.ts";
import { LegTimer } from "../../sim/strategy/leg-timer.ts";
import {
  forcesLongStints,
  measure,
  type Measurements,
  measurePace,
  pitTimeOf,
} from "../../sim/strategy/measurements.ts";
import { type Outlook, outlookOf } from "../../sim/strategy/outlook.ts";
import { drivePlan } from "../../sim/strategy/plan-driver.ts";
import type { Plan } from "../../sim/strategy/plan.ts";
import { predict } from "../../sim/strategy/predict.ts";
import {
  alwaysForbidden,
  type DriverChoice,
  racingCompounds,
  statsOf,
  type StrategySetup,
} from "../../sim/strategy/setup.ts";
import { buildCourse } from "../../sim/track/course.ts";

export interface PlanningInput {
  items: RaceItem[];
  tuning: NamedText;
  policy: Policy;
  settings: RaceSettings;
  driver: DriverChoice;
  factors: DriverFactors;
}

interface Answer {
  outlook: Outlook;
  changed: "kart" | "response" | null;
}

/** The share of a first answer's time that goes to the sample laps. */
const MEASURING = 0.6;
/** The names, in a kart's stats, of what only decides how the tyres respond to wear. */
const RESPONSE = /^(?:curves|name|shortName|hue)$|Life|Transfer|Constant/;

let track: Track;
let planned: { key: string; planner: PitPlanner } | undefined;
let measured: { key: string; text: string; kart: string; measurements: Measurements } | undefined;
let builder: ModelBuilder;

function plannerFor({ items, settings: { reverse } }: PlanningInput): PitPlanner {
  const key = JSON.stringify([reverse, items]);
  if (planned?.key !== key) {
    const course = buildCourse(track, { reverse: reverse && track.info.allowsReverse });
    planned = { key, planner: new PitPlanner(course, items) };
  }
  return planned.planner;
}

/** All that the measurements depend on, apart from the tuning's numbers. */
function measurementKey(setup: StrategySetup): string {
  const { policy, settings: { difficulty, fuelMode }, driver } = setup;
  const rules = [alwaysForbidden(policy), [...new Set(policy.sections.map(pitTimeOf))].sort()];
  const compounds = racingCompounds(statsOf(setup)).map(({ id }) => id);
  return JSON.stringify([
    planned!.key,
    difficulty,
    fuelMode,
    driver,
    rules,
    compounds,
    forcesLongStints(setup),
  ]);
}

const strategist = {
  setTrack(next: Track): void {
    track = next;
    planned = measured = undefined;
  },

  /**
   * With `quickly`, laps measured under an earlier tuning are used again. `changed` says what has
   * changed since: other curves and lives leave those laps right, and anything else does not.
   */
  plan(input: PlanningInput, quickly: boolean, onProgress: OnProgress): Answer {
    const { text, file } = input.tuning;
    const setup = { ...input, planner: plannerFor(input), tuning: readTuning(text, file) };
    const key = measurementKey(setup);
    const kart = JSON.stringify(
      statsOf(setup),
      (name, value) => RESPONSE.test(name) ? undefined : value,
    );
    if (measured?.key !== key || (!quickly && measured.text !== text)) {
      const pace = measurePace(setup, (done) => onProgress(MEASURING * done));
      measured = { key, text, kart, measurements: measure(setup, pace) };
    }
    builder = new ModelBuilder(setup, measured.measurements, input.factors);
    return {
      outlook: outlookOf(builder, (done) => onProgress(MEASURING + (1 - MEASURING) * done)),
      changed: measured.kart !== kart ? "kart" : measured.text !== text ? "response" : null,
    };
  },

  predict: (plan: Plan) => predict(new LegTimer(builder.build()), plan),
  drive: (plan: Plan) => drivePlan(builder.setup, plan),
  map: () => winnerMap(builder),
  balance: (gap: number, onProgress: OnProgress) => proposeBalance(builder, gap, onProgress),
  fit: (run: Run) => fitRun(builder, run),
};

export type Strategist = typeof strategist;

expose(strategist);
