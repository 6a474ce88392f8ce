import { expose } from "comlink";
import { type DryRunEvent, raceOptionsOf } from "../editor/rules/dry-run/event.ts";
import type { OnProgress } from "../sim/on-progress.ts";
import { type ComputerKart, type FieldChoice, mixedField } from "../sim/race/computer/field.ts";
import { plannedField } from "../sim/race/computer/planned-field.ts";

export function planField(
  event: DryRunEvent,
  choice: FieldChoice,
  onProgress: OnProgress,
): ComputerKart[] {
  return plannedField(mixedField(choice), raceOptionsOf(event, 1), onProgress);
}

expose(planField);
