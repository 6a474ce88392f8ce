import { InputError } from "../../lib/problem.ts";
import { lineFinder } from "../../lib/text.ts";
import { readXmlRoot } from "../xml/scan.ts";
import { findAttribute, type XmlAttribute, type XmlElement } from "../xml/tree.ts";
import type { Policy } from "./policy.ts";
import { type PolicyReading, readPolicyString } from "./read-string.ts";

export const NEW_POLICY_FILE = "my-rules.xml";
export const POLICY_ROOT = "item-policy-preset";
export const POLICY_ATTRIBUTE = "itempolicy";

interface PolicyHolder {
  root: XmlElement;
  attribute: XmlAttribute;
  line: number;
}

/** Where a policy file keeps its string. */
export function findPolicyString(text: string, file: string): PolicyHolder {
  const root = readXmlRoot(text, file, POLICY_ROOT);
  const attribute = findAttribute(root, POLICY_ATTRIBUTE);
  const line = lineFinder(text)((attribute ?? root).start);
  if (attribute) return { root, attribute, line };
  const message = `<${POLICY_ROOT}> has no ${POLICY_ATTRIBUTE} attribute.`;
  throw new InputError({ file, line, message });
}

export function readPolicyFile(text: string, file: string): PolicyReading {
  const { attribute, line } = findPolicyString(text, file);
  return readPolicyString(attribute.value, { file, line });
}

const SERVER_SETTING = /<item-policy\s+value\s*=\s*["']([^"']*)["']/;
const BEFORE_COMMAND = /^\s*(?:<\w+>)?[^<]{0,100}?(?=\/itempolicy)/i;

/** Whatever people hand over: a string, its chat command, a policy file or a server's setting. */
export function readPastedPolicy(text: string, file = "policy"): PolicyReading {
  const setting = SERVER_SETTING.exec(text)?.[1];
  // Chat programs put the sender's name before a command, and wrap it in quotes or backticks.
  const said = setting ?? text.replace(BEFORE_COMMAND, "");
  if (said.trimStart().startsWith("<")) return readPolicyFile(text, file);
  const bare = said.replace(/["'`“”‘’\u200B]/g, "").trim();
  if (/^\/?itempolicypreset\b/i.test(bare)) {
    const message = "That command only names a file in the sender's rules folder. Open the file.";
    throw new InputError({ file, message });
  }
  const string = bare.replace(/^\/?itempolicy\b\s*=?/i, "").trim().replace(/\s{2,}|[^\S ]/g, " ");
  return readPolicyString(string, { file });
}

export function readPolicy(text: string, file?: string): Policy {
  return readPastedPolicy(text, file).policy;
}
