import { POLICY_FILE_NAME } from "../installation.ts";

/** Why the game could not load a policy file of this name by its preset command, if it could not. */
export function policyNameTrouble(name: string): string | undefined {
  if (!name.endsWith(".xml")) return "The name must end in .xml.";
  return POLICY_FILE_NAME.test(name)
    ? undefined
    : "The name may hold only the letters A to Z, digits, - and _.";
}

/** The nearest name that `policyNameTrouble` accepts. */
export function safePolicyName(name: string): string {
  const stem = name.replace(/\.xml$/i, "").normalize("NFD").replace(/\p{M}/gu, "");
  return `${stem.match(/[\w-]+/g)?.join("-") ?? "rules"}.xml`;
}
