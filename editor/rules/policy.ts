import { computed } from "@preact/signals";
import { setPolicy, writePolicyFile } from "../../formats/policy/edit-file.ts";
import { NORMAL_POLICY, type Policy } from "../../formats/policy/policy.ts";
import type { PolicyReading } from "../../formats/policy/read-string.ts";
import { NEW_POLICY_FILE, readPolicyFile } from "../../formats/policy/read.ts";
import { readOr } from "../../lib/problem.ts";
import type { TextChange } from "../../lib/text.ts";
import { adoptBuiltIn, documents } from "../event.ts";

export const policyText = computed(() =>
  documents.policy.value?.text ?? writePolicyFile(NORMAL_POLICY)
);

export const policyFileName = computed(() => documents.policy.value?.name ?? NEW_POLICY_FILE);

/** Null while the open file holds no policy that can be read. */
export const policyReading = computed((): PolicyReading | null =>
  readOr(() => readPolicyFile(policyText.value, ""), null)
);

/** The open policy as its author meant it, in today's layout. */
export const policy = computed((): Policy => policyReading.value?.policy ?? NORMAL_POLICY);

/** The changes to pass to `edit` to make `next` the open policy. */
export function policyChanges(next: Policy): TextChange[] {
  if (!documents.policy.peek()) adoptBuiltIn("policy", NEW_POLICY_FILE, policyText.peek());
  return setPolicy(policyText.peek(), next);
}
