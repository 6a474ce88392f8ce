import { expose } from "comlink";
import { type DryRunEvent, raceOptionsOf } from "../editor/rules/dry-run/event.ts";
import { type ComputerKart, type FieldChoice, mixedField } from "../sim/field/field.ts";
import { plannedField } from "../sim/field/planned-field.ts";
import type { OnProgress } from "../sim/on-progress.ts";

export function planField(
  event: DryRunEvent,
  choice: FieldChoice,
  onProgress: OnProgress,
): ComputerKart[] {
  return plannedField(mixedField(choice), raceOptionsOf(event, 1), onProgress);
}

expose(planField);
