// What the user is trying out on the event. It is a document, so it lasts and can be undone.
import { computed } from "@preact/signals";
import type { Run } from "../formats/run-log.ts";
import { changesBetween, type TextChange } from "../lib/text.ts";
import type { Lever } from "../sim/balance/changes.ts";
import type { Goal } from "../sim/balance/goal.ts";
import type { FieldChoice } from "../sim/field/field.ts";
import type { Crowd } from "../sim/race-day/field-race.ts";
import type { DriverFactors } from "../sim/strategy/build-model.ts";
import type { Plan } from "../sim/strategy/plan.ts";
import { DEFAULT_DRIVER, type DriverChoice } from "../sim/strategy/setup.ts";
import { computedData } from "./event.ts";
import { part } from "./workspace.ts";

export interface Study {
  /** Whose race is planned. */
  driver: DriverChoice;
  /** A real driver from a run log, whose pace and wear replace the computer's. */
  fitted: (DriverFactors & { name: string }) | null;
  ownPlan: Plan | null;
  /** With `season`, for every round. */
  balancer?: { goal: Goal; levers: Lever[]; season: boolean };
  /** The goal as release 0.1.0 stored it: two compounds within so many seconds. */
  gap?: number;
  /** Of the imported log, and which of them is shown. */
  runs: Run[];
  shownRun: number;
  /** What differs from the usual field on race day. */
  crowd: Partial<Crowd>;
  /** For a dry run. */
  field: FieldChoice;
  seed: number;
}

const DEFAULTS: Study = {
  driver: DEFAULT_DRIVER,
  fitted: null,
  ownPlan: null,
  runs: [],
  shownRun: 0,
  crowd: {},
  field: { karts: 8 },
  seed: 1,
};

export const studyOf = part((workspace) => {
  const text = computed(() => workspace.documents.study.value!.text);
  const study = computed((): Study => ({ ...DEFAULTS, ...JSON.parse(text.value || "{}") }));

  function studyChanges(changed: Partial<Study>): TextChange[] {
    return changesBetween(text.peek(), JSON.stringify({ ...study.peek(), ...changed }));
  }

  function changeStudy(label: string, changed: Partial<Study>, gesture?: string): void {
    workspace.dispatch({ label, changes: { study: studyChanges(changed) }, gesture });
  }

  const driverChoice = computedData(() => study.value.driver);
  const fittedDriver = computedData(() => study.value.fitted);
  const ownPlan = computedData(() => study.value.ownPlan);
  return { study, studyChanges, changeStudy, driverChoice, fittedDriver, ownPlan };
});
