// The open policy, and what the checks say of it.
import { computed } from "@preact/signals";
import { type Finding, sortFindings } from "../../checks/finding.ts";
import { checkPolicyFile, type PolicyFinding } from "../../checks/policy/check-file.ts";
import { BUILT_IN_ODDS, type Odds } from "../../formats/odds/odds.ts";
import { readOdds } from "../../formats/odds/read.ts";
import { setPolicy } from "../../formats/policy/edit-file.ts";
import { NORMAL_POLICY, type Policy } from "../../formats/policy/policy.ts";
import type { PolicyReading } from "../../formats/policy/read-string.ts";
import { readPolicyFile } from "../../formats/policy/read.ts";
import { attempt, InputError, readOr } from "../../lib/problem.ts";
import type { TextChange } from "../../lib/text.ts";
import { listInWords } from "../../lib/words.ts";
import { eventOf } from "../event.ts";
import { part } from "../workspace.ts";

export const policyOf = part((workspace) => {
  const { documents } = workspace;
  const { raceSettings } = eventOf(workspace);
  const policyText = computed(() => documents.policy.value!.text);
  const policyFileName = computed(() => documents.policy.value!.name);

  /** Null while the open file holds no policy that can be read. */
  const policyReading = computed((): PolicyReading | null =>
    readOr(() => readPolicyFile(policyText.value, ""), null)
  );

  /** The open policy as its author meant it, in today's layout. */
  const policy = computed((): Policy => policyReading.value?.policy ?? NORMAL_POLICY);

  /** For a transaction that makes `next` the open policy. */
  function policyChanges(next: Policy): TextChange[] {
    return setPolicy(policyText.peek(), next);
  }

  /** The open powerup.xml's odds, or the mod's defaults when there is none that the mod can use. */
  const odds = computed((): Odds => {
    const open = documents.odds.value;
    return open ? readOr(() => readOdds(open.text, open.name), BUILT_IN_ODDS) : BUILT_IN_ODDS;
  });

  const policyFindings = computed((): PolicyFinding[] => {
    const race = { ...raceSettings.value, odds: odds.value };
    const findings = attempt(() => checkPolicyFile(policyText.value, policyFileName.value, race));
    if (!(findings instanceof InputError)) return sortFindings(findings);
    const { file, line = 1, message } = findings.problem;
    return [{ rule: "past-limit", severity: "error", file, line, message, brief: message }];
  });

  /** While there is one, the policy is not saved or handed out. A long one still works offline. */
  const policyErrors = computed(() =>
    policyFindings.value.filter(({ rule, severity }) =>
      severity === "error" && rule !== "policy-too-long"
    )
  );

  /** The same trouble in several sections, as one finding. */
  const foldedFindings = computed(() =>
    Array.from(Map.groupBy(policyFindings.value, ({ brief }) => brief).values(), (alike) => {
      const [first] = alike;
      if (alike.length === 1 || first.section === undefined) return first;
      const sections = listInWords(alike.map(({ section }) => String(section! + 1)));
      return { ...first, message: `Sections ${sections}: ${first.brief}` };
    })
  );

  function fixPolicy({ fix }: Finding): void {
    if (fix) workspace.dispatch({ label: fix.label, changes: { policy: fix.changes } });
  }

  /** Fixes a folded finding in each of its sections, as one step. */
  function fixEverywhere(folded: PolicyFinding): void {
    if (!folded.mendedSection) return fixPolicy(folded);
    const sections = [...policy.peek().sections];
    for (const { brief, section, mendedSection } of policyFindings.peek()) {
      if (brief === folded.brief) sections[section!] = mendedSection!();
    }
    workspace.dispatch({
      label: folded.fix!.label,
      changes: { policy: policyChanges({ sections }) },
    });
  }

  return {
    policyText,
    policyFileName,
    policyReading,
    policy,
    policyChanges,
    odds,
    policyFindings,
    policyErrors,
    foldedFindings,
    fixPolicy,
    fixEverywhere,
  };
});
