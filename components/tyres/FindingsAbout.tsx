import type { JSX } from "preact";
import type { Finding } from "../../checks/finding.ts";
import { edit } from "../../editor/event.ts";
import { settledFindings, tuningFindings } from "../../editor/tuning/findings.ts";
import { FindingList } from "../ui/Feedback.tsx";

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
