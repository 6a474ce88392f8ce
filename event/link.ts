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
import { LINK_PREFIX, readStored, versionField } from "../lib/stored.ts";
import { type NamedTrack, TRACK_SCHEMA } from "./pack.ts";

export interface SharedEvent {
  name: string;
  policy: Policy;
  settings: RaceSettings;
  // Version 1 has none of the rest.
  policyFile?: string;
  track?: NamedTrack;
  /** What the sender's event has that a link cannot carry, in words. */
  missing?: string[];
}

const VERSION = 2;
const PLACE = { file: "The link" };
const LINK_SCHEMA = v.object({
  version: versionField(1, VERSION),
  name: v.string(),
  policy: v.string(),
  settings: SETTINGS_SCHEMA,
  policyFile: v.optional(v.string()),
  track: v.optional(TRACK_SCHEMA),
  missing: v.optional(v.array(v.string())),
});

export function writeLinkFragment(event: SharedEvent): string {
  const stored = { version: VERSION, ...event, policy: writePolicy(event.policy) };
  return LINK_PREFIX + toBase64url(encodeText(JSON.stringify(stored)));
}

export function readLinkFragment(fragment: string): SharedEvent {
  if (fragment.length > LIMITS.linkCharacters) {
    const message = `It is longer than ${LIMITS.linkCharacters} characters, which is the limit.`;
    throw new InputError({ ...PLACE, message });
  }
  // Chat programs leave the full stop or bracket after a link on it.
  const [encoded] = /^[\w-]*/.exec(fragment.slice(LINK_PREFIX.length))!;
  const { version: _, policy, ...rest } = readStored(LINK_SCHEMA, wholeJson(encoded), PLACE.file);
  return { ...rest, policy: readPolicyString(policy, PLACE).policy };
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
