// What stands in the way of saving. Loaded on demand, since it brings every check with it.
import type { Finding } from "../checks/finding.ts";
import { checkOddsFile } from "../checks/odds/check-odds.ts";
import { checkOverlay, checkSceneAlone } from "../checks/track/check-texts.ts";
import { checkTuningFile } from "../checks/tuning/check-tuning.ts";
import { attempt, InputError } from "../lib/problem.ts";
import { type EventDocument, type FileKind, savedText } from "./documents.ts";
import { policyFaults } from "./rules/policy-findings.ts";
import { fileTuning } from "./tuning/tuning-file.ts";

type Checker = (text: string, file: string) => readonly Finding[];

const CHECKERS: Record<Exclude<FileKind, "policy">, Checker> = {
  scene: (text, file) => checkSceneAlone({ text, file }, { tuning: fileTuning.peek() }).findings,
  overlay: (text, file) => checkOverlay({ text, file }, { tuning: fileTuning.peek() }).findings,
  tuning: checkTuningFile,
  odds: checkOddsFile,
};

function errorsIn(check: Checker, text: string, file: string): Finding[] {
  const findings = attempt(() => check(text, file));
  if (!(findings instanceof InputError)) {
    return findings.filter(({ severity }) => severity === "error");
  }
  const { line = 1, message } = findings.problem;
  return [{ rule: "unreadable", severity: "error", file, line, message }];
}

/**
 * The errors that the user's edits have brought. Those that a file came with do not count, so that
 * a rough file can still be given pits. A policy is written whole, so there any error counts.
 */
export function faultsOf(kind: FileKind, document: EventDocument): Finding[] {
  if (kind === "policy") return policyFaults.peek();
  const byRule = (text: string): Map<string, Finding[]> =>
    Map.groupBy(errorsIn(CHECKERS[kind], text, document.name), ({ rule }) => rule);
  const before = byRule(savedText(document));
  return [...byRule(document.text)]
    .flatMap(([rule, now]) => now.length > (before.get(rule)?.length ?? 0) ? now : []);
}
