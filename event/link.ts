// A share link carries the event in its fragment, which a browser never sends to the server.
import { fromBase64url, toBase64url } from "@exodus/bytes/base64.js";
import * as v from "valibot";
import type { Policy } from "../formats/policy/policy.ts";
import { readPolicyString } from "../formats/policy/read-string.ts";
import { writePolicy } from "../formats/policy/write.ts";
import { type RaceSettings, SETTINGS_SCHEMA } from "../formats/race-settings.ts";
import { decodeText, encodeText } from "../lib/encoding.ts";
import type { Bytes } from "../lib/files.ts";
import { LIMITS } from "../lib/limits.ts";
import { InputError } from "../lib/problem.ts";
import { readStored, versionField } from "../lib/stored.ts";

interface SharedRules {
  name: string;
  policy: Policy;
  settings: RaceSettings;
}

export const LINK_PREFIX = "#event=";
const VERSION = 1;
const PLACE = { file: "The link" };
const LINK_SCHEMA = v.object({
  version: versionField(VERSION),
  name: v.string(),
  policy: v.string(),
  settings: SETTINGS_SCHEMA,
});

export function writeLinkFragment({ name, policy, settings }: SharedRules): string {
  const stored = { version: VERSION, name, policy: writePolicy(policy), settings };
  return LINK_PREFIX + toBase64url(encodeText(JSON.stringify(stored)));
}

export function readLinkFragment(fragment: string): SharedRules {
  if (fragment.length > LIMITS.linkCharacters) {
    const message = `It is longer than ${LIMITS.linkCharacters} characters, which is the limit.`;
    throw new InputError({ ...PLACE, message });
  }
  // Chat programs leave the full stop or bracket after a link on it.
  const [encoded] = /^[\w-]*/.exec(fragment.slice(LINK_PREFIX.length))!;
  const { name, policy, settings } = readStored(LINK_SCHEMA, wholeJson(encoded), PLACE.file);
  return { name, settings, policy: readPolicyString(policy, PLACE).policy };
}

function wholeJson(encoded: string): string {
  try {
    const text = decodeText(fromBase64url(encoded) as Bytes);
    JSON.parse(text);
    return text;
  } catch {
    throw new InputError({
      ...PLACE,
      message: "It is cut short or damaged. Copy all of it again.",
    });
  }
}
