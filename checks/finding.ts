import type { TextChange } from "../lib/text.ts";
import type { Vec3 } from "../lib/vec3.ts";

/** An error means that the game stops, or silently does something other than what is written. */
export type Severity = "error" | "warning" | "note";

/** One row of a rule table. Pages, the command line and docs/checks.md all read these. */
export interface Rule {
  severity: Severity;
  /** The mistake, in a few words. */
  finds: string;
  /** What the game does about it. */
  game: string;
}

/** Changes to the text of the finding's file. */
export interface Fix {
  label: string;
  changes: TextChange[];
}

export interface Finding {
  /** The rule's key in its table, such as `pit-on-grid`. */
  rule: string;
  severity: Severity;
  file: string;
  line: number;
  /** What is wrong here, and what the game would do. */
  message: string;
  /** The place in the file's text. */
  range?: { from: number; to: number };
  /** The place on the track. */
  position?: Vec3;
  /** The form field to show it beside, in the page's own notation. */
  field?: string;
  fix?: Fix;
}

const SEVERITIES: readonly Severity[] = ["error", "warning", "note"];

export function sortFindings<F extends Finding>(findings: readonly F[]): F[] {
  const rank = (finding: Finding): number => SEVERITIES.indexOf(finding.severity);
  return findings.toSorted((a, b) =>
    rank(a) - rank(b) || a.file.localeCompare(b.file) || a.line - b.line
  );
}

export function hasErrors(findings: readonly Finding[]): boolean {
  return findings.some((finding) => finding.severity === "error");
}

export function countOf(findings: readonly Finding[], severity: Severity): number {
  return findings.filter((finding) => finding.severity === severity).length;
}

export function withoutFix({ rule, severity, file, line, message }: Finding): Finding {
  return { rule, severity, file, line, message };
}
