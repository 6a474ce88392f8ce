import { readOr } from "../../lib/problem.ts";
import { changesBetween, type TextChange } from "../../lib/text.ts";
import { POLICY_FILE_NAME } from "../installation.ts";
import { setAttributes } from "../xml/edit.ts";
import { CURRENT_LAYOUT, KEYWORDS } from "./layouts.ts";
import type { Policy } from "./policy.ts";
import { readPolicyString } from "./read-string.ts";
import { findPolicyString, POLICY_ATTRIBUTE, POLICY_ROOT } from "./read.ts";
import { policyTokens, writePolicy } from "./write.ts";

export function writePolicyFile(policy: Policy): string {
  const opening = `<${POLICY_ROOT} ${POLICY_ATTRIBUTE}="${writePolicy(policy)}">`;
  return `<?xml version="1.0"?>\n${opening}\n</${POLICY_ROOT}>\n`;
}

/** Changes only the attribute. A text that is no policy file at all is replaced by one. */
export function setPolicy(text: string, policy: Policy, { respell = false } = {}): TextChange[] {
  const holder = readOr(() => findPolicyString(text, ""), null);
  if (!holder) return changesBetween(text, writePolicyFile(policy));
  const kept = respell ? null : keepSpelling(holder.attribute.value, policy);
  return setAttributes(holder.root, { [POLICY_ATTRIBUTE]: kept ?? writePolicy(policy) });
}

/** The new string, with the tokens that keep their value spelt as they were: padded bits, say. */
function keepSpelling(old: string, policy: Policy): string | null {
  const reading = readOr(() => readPolicyString(old, { file: "" }), null);
  if (reading?.layout !== CURRENT_LAYOUT || reading.corrections.length > 0) return null;
  const before = policyTokens(reading.policy);
  const after = policyTokens(policy);
  if (before.join() === after.join()) return old;
  if (KEYWORDS.has(old)) return null;

  const spelt = old.split(" ");
  const shift = before.length - after.length;
  let tail = after.length;
  while (tail > 0 && after[tail - 1] === before[tail - 1 + shift]) tail--;
  const oldPlaces = after.map((_, at) => at < tail ? at : at + shift);
  const tokens = after.map((token, at) =>
    token === before[oldPlaces[at]] ? spelt[oldPlaces[at]] : token
  );
  const string = tokens.join(" ") + (old.endsWith(" ") ? " " : "");
  // A spelling that has moved to a field of another kind, such as 1.0 to a lap, would not do.
  const reread = readOr(() => readPolicyString(string, { file: "" }), null);
  return reread?.corrections.length === 0 && writePolicy(reread.policy) === after.join(" ")
    ? string
    : null;
}

/** Why the game could not load a policy file of this name by its preset command, if it could not. */
export function policyNameProblem(name: string): string | undefined {
  if (!name.endsWith(".xml")) return "The name must end in .xml.";
  return POLICY_FILE_NAME.test(name)
    ? undefined
    : "The name may hold only the letters A to Z, digits, - and _.";
}

/** The nearest name that `policyNameProblem` accepts. */
export function safePolicyName(name: string): string {
  const stem = name.replace(/\.xml$/i, "").normalize("NFD").replace(/\p{M}/gu, "");
  return `${stem.match(/[\w-]+/g)?.join("-") ?? "rules"}.xml`;
}
