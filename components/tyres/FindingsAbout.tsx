import { effect, signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Finding } from "../../checks/finding.ts";
import { tuningOf } from "../../editor/tuning.ts";
import { FindingList } from "../ui/Feedback.tsx";
import { documents, edit, workspace } from "../workspace.ts";

const { tuningFindings } = tuningOf(workspace);

const SETTLE_MILLISECONDS = 300;

/** The tuning's findings a moment after editing pauses. Their fixes may be out of date. */
export const settledFindings = signal<readonly Finding[]>([]);

/** Keeps `settledFindings` in step until the returned function is called. */
export function followFindings(): () => void {
  return effect(() => {
    const delay = documents.tuning.value ? SETTLE_MILLISECONDS : 0;
    const timer = setTimeout(() => settledFindings.value = tuningFindings.peek(), delay);
    return () => clearTimeout(timer);
  });
}

/** Takes the fix from the text as it is now, which a listed finding may be a moment behind. */
export function applyFix({ rule, field, message }: Finding): void {
  const { fix } = tuningFindings.peek()
    .find((now) => now.rule === rule && now.field === field && now.message === message) ?? {};
  if (fix) edit(fix.label, { tuning: fix.changes });
}

/** The errors and warnings about what a tab edits. */
export function FindingsAbout({ field }: { field: RegExp }): JSX.Element {
  const findings = settledFindings.value
    .filter((finding) => finding.severity !== "note" && field.test(finding.field ?? ""));
  return <FindingList findings={findings} onFix={applyFix} />;
}
