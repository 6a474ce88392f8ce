import { computed } from "@preact/signals";
import { type Finding, sortFindings } from "../../checks/finding.ts";
import { checkPolicyFile, type PolicyFinding } from "../../checks/policy/check-file.ts";
import { attempt } from "../../formats/attempt.ts";
import { InputError } from "../../formats/problem.ts";
import { edit } from "../event.ts";
import { odds } from "./odds.ts";
import { policyFileName, policyText } from "./policy.ts";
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

export function fixPolicy({ fix }: Finding): void {
  if (fix) edit(fix.label, { policy: fix.changes });
}
