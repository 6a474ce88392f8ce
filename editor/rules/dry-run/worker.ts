import { expose } from "comlink";
import { type DryRun, dryRun } from "../../../sim/field/dry-run.ts";
import { type FieldChoice, mixedField } from "../../../sim/field/field.ts";
import { plannedField } from "../../../sim/field/planned-field.ts";
import { type DryRunEvent, raceOptionsOf } from "./event.ts";

export interface DryRunChoice extends FieldChoice {
  seed: number;
}

export interface DryRunProgress {
  stage: "planning" | "racing";
  share: number;
}

const runner = {
  run(event: DryRunEvent, choice: DryRunChoice, report: (now: DryRunProgress) => void): DryRun {
    const options = raceOptionsOf(event, choice.seed);
    const karts = mixedField(choice, choice.seed);
    const field = plannedField(karts, options, (share) => report({ stage: "planning", share }));
    return dryRun({ ...options, field }, (share) => report({ stage: "racing", share }));
  },
};

export type DryRunner = typeof runner;

expose(runner);
