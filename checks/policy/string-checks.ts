// What is wrong with the way that a policy string is written.
import { POLICY_BUILDS } from "../../formats/policy/builds.ts";
import { describeSection } from "../../formats/policy/describe.ts";
import { type GameReading, readAsGame } from "../../formats/policy/game-reader.ts";
import { CURRENT_LAYOUT, LAYOUTS } from "../../formats/policy/layouts.ts";
import type { Policy, Section } from "../../formats/policy/policy.ts";
import type { PolicyReading } from "../../formats/policy/read-string.ts";
import type { Fault } from "../../formats/policy/tokens.ts";
import { boxesUsePool, NUMBER_NAMES } from "../../formats/policy/vocabulary.ts";
import { type Issue, issue, type Remedy } from "./issue.ts";

/** An issue whose outcome was worked out for this very string. */
export interface StringIssue extends Issue<Policy> {
  game?: string;
}

const OUTCOMES: Record<GameReading["outcome"], string> = {
  loaded: "The game reads other rules than these, without a word.",
  replaced: "The game silently races with normal rules.",
  ignored: "The game silently keeps the policy it had.",
  throws: "The game exits when it reads this; a server is left with only part of it.",
};

function isWellDefined(section: Section): boolean {
  return NUMBER_NAMES.every((name) => Number.isFinite(section[name]));
}

/** What today's game does with a string that is not written as it expects. */
function gameOutcome(string: string): string {
  const { outcome, sections } = readAsGame(string, POLICY_BUILDS.current);
  return outcome === "loaded" && sections.length === 1 && isWellDefined(sections[0])
    ? `The game silently reads it as: ${describeSection(sections[0])}`
    : OUTCOMES[outcome];
}

export function faultIssue({ kind, message }: Fault, string: string): StringIssue {
  const { outcome } = readAsGame(string, POLICY_BUILDS.current);
  const rule = outcome === "replaced" ? "policy-not-a-policy" : `policy-${kind}` as const;
  return { rule, detail: message, game: outcome === "loaded" ? undefined : OUTCOMES[outcome] };
}

/** Tells the two readings of a string from the port apart. */
export function describeBoxReading({ sections }: Policy): string {
  return sections.some(boxesUsePool) ? "Boxes draw from the pool" : "Boxes keep their usual odds";
}

export function* readingIssues(reading: PolicyReading, string: string): Generator<StringIssue> {
  const { policy, layout, slips, otherReading } = reading;
  const rewrite = (label: string, to = policy): Remedy<Policy> => [label, () => to];
  if (otherReading) {
    for (const each of [policy, otherReading]) {
      const meaning = describeBoxReading(each);
      const detail = `It is from ${LAYOUTS.K.origin}, which numbered its box rules in two ways. ` +
        `One reading: ${meaning.toLowerCase()}.`;
      yield issue("policy-port-numbering", undefined, detail, rewrite(meaning, each));
    }
  } else if (layout !== CURRENT_LAYOUT) {
    const detail = `This is a policy from ${LAYOUTS[layout].origin} (layout ${layout}).`;
    const found = issue("policy-old-layout", undefined, detail, rewrite("Convert it"));
    yield { ...found, game: gameOutcome(string) };
  }
  for (const { kind, message } of slips) {
    const remedy = otherReading ? undefined : rewrite("Correct it");
    yield issue(`policy-${kind}`, undefined, message, remedy);
  }
}
