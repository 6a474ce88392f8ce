import type { Odds } from "../../formats/odds/odds.ts";
import type { Policy, Section } from "../../formats/policy/policy.ts";
import type { NumberName, RuleName } from "../../formats/policy/vocabulary.ts";
import type { RaceSettings } from "../../formats/race-settings.ts";
import type { PolicyRule } from "./rules.ts";

export type PolicyField = RuleName | NumberName | "startLap" | "pool" | "inputs" | "other";

/** A way to mend a section or a policy, made only when it is wanted. */
export type Remedy<Subject> = [label: string, mend: () => Subject];

/** A finding before it is given its file, line and severity. */
export interface BareFinding<Subject> {
  rule: PolicyRule;
  /** What is wrong here. The rule adds what the game would do. */
  detail: string;
  /** Which section, and which of its fields. The string as a whole has neither. */
  section?: number;
  field?: PolicyField;
  remedy?: Remedy<Subject>;
  /** The section after the remedy, where the remedy changes nothing else. */
  mendedSection?: () => Section;
}

/** The race that a policy is checked for. `laps` is missing when a file is checked on its own. */
export interface RaceContext extends Pick<RaceSettings, "fuelMode" | "mode" | "online"> {
  laps?: number;
  odds: Odds;
}

export interface SectionContext extends RaceContext {
  policy: Policy;
  /** The laps that its grants count, when that is known. */
  length: number | undefined;
}

export type SectionFindings = Generator<BareFinding<Section>>;

export function finding<Subject>(
  rule: PolicyRule,
  field: PolicyField | undefined,
  detail: string,
  remedy?: Remedy<Subject>,
): BareFinding<Subject> {
  return { rule, field, detail, remedy };
}
