import { computed } from "@preact/signals";
import { type Finding, sortFindings } from "../../checks/finding.ts";
import { checkPolicyFile, type PolicyFinding } from "../../checks/policy/check-file.ts";
import { attempt, InputError } from "../../lib/problem.ts";
import { listInWords } from "../../lib/words.ts";
import { edit } from "../event.ts";
import { odds } from "./odds.ts";
import { policy, policyChanges, policyFileName, policyText } from "./policy.ts";
import { raceSettings } from "./settings.ts";

export const policyFindings = computed((): PolicyFinding[] => {
  const race = { ...raceSettings.value, odds: odds.value };
  const findings = attempt(() => checkPolicyFile(policyText.value, policyFileName.value, race));
  if (!(findings instanceof InputError)) return sortFindings(findings);
  const { file, line = 1, message } = findings.problem;
  return [{ rule: "past-limit", severity: "error", file, line, message, brief: message }];
});

/** While there is one, the policy is not saved or handed out. A long one still works offline. */
export const policyFaults = computed(() =>
  policyFindings.value.filter(({ rule, severity }) =>
    severity === "error" && rule !== "policy-too-long"
  )
);

/** The same trouble in several sections, as one finding. */
export const foldedFindings = computed(() =>
  Array.from(Map.groupBy(policyFindings.value, ({ brief }) => brief).values(), (alike) => {
    const [first] = alike;
    if (alike.length === 1 || first.section === undefined) return first;
    const sections = listInWords(alike.map(({ section }) => String(section! + 1)));
    return { ...first, message: `Sections ${sections}: ${first.brief}` };
  })
);

export function fixPolicy({ fix }: Finding): void {
  if (fix) edit(fix.label, { policy: fix.changes });
}

/** Fixes a folded finding in each of its sections, as one step. */
export function fixEverywhere(folded: PolicyFinding): void {
  if (!folded.mendedSection) return fixPolicy(folded);
  const sections = [...policy.peek().sections];
  for (const { brief, section, mendedSection } of policyFindings.peek()) {
    if (brief === folded.brief) sections[section!] = mendedSection!();
  }
  edit(folded.fix!.label, { policy: policyChanges({ sections }) });
}
