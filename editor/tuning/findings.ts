import { computed, effect, signal } from "@preact/signals";
import type { Finding } from "../../checks/finding.ts";
import { checkTuning, checkTuningFile } from "../../checks/tuning/check-tuning.ts";
import { readOr } from "../../lib/problem.ts";
import { documents } from "../event.ts";
import { fileTuning } from "./tuning-file.ts";

/** Of the tuning document. Reading it after an edit runs every check, so keep it out of drags. */
export const tuningFindings = computed((): readonly Finding[] => {
  if (fileTuning.value) return checkTuning(fileTuning.value);
  const document = documents.tuning.value;
  return document ? readOr(() => checkTuningFile(document.text, document.name), []) : [];
});

const SETTLE_MILLISECONDS = 300;

/** The same, a moment after editing pauses. Their fixes may be out of date. */
export const settledFindings = signal<readonly Finding[]>([]);

/** Keeps `settledFindings` in step until the returned function is called. */
export function followFindings(): () => void {
  return effect(() => {
    const delay = documents.tuning.value ? SETTLE_MILLISECONDS : 0;
    const timer = setTimeout(() => settledFindings.value = tuningFindings.peek(), delay);
    return () => clearTimeout(timer);
  });
}
