// What the drive remembers between visits.
import { computed } from "@preact/signals";
import * as v from "valibot";
import { preference } from "../editor/browser-storage.ts";
import { type Action, ACTION_NAMES, ACTIONS, keyLabel } from "./input/actions.ts";

type Bindings = Record<Action, readonly string[]>;

interface Preferences {
  keys: Bindings;
  muted: boolean;
}

const VERSION = 1;

const Stored = v.object({
  version: v.literal(VERSION),
  keys: v.record(v.string(), v.array(v.string())),
  muted: v.boolean(),
});

function bindingsFrom(keysOf: (action: Action) => readonly string[]): Bindings {
  return Object.fromEntries(ACTION_NAMES.map((action) => [action, keysOf(action)])) as Bindings;
}

export const DEFAULT_KEYS = bindingsFrom((action) => ACTIONS[action].keys);

/** Anything unreadable gives the defaults. */
export function readPreferences(stored: unknown): Preferences {
  const { success, output } = v.safeParse(Stored, stored);
  if (!success) return { keys: DEFAULT_KEYS, muted: false };
  const keys = bindingsFrom((action) =>
    DEFAULT_KEYS[action].map((key, set) => output.keys[action]?.[set] ?? key)
  );
  return { keys, muted: output.muted };
}

/** Whatever had the new key gets the old one, so no key does two things and nothing loses its key. */
export function rebind(keys: Bindings, action: Action, set: number, code: string): Bindings {
  const replaced = keys[action][set];
  return bindingsFrom((other) =>
    keys[other].map((key, otherSet) =>
      other === action && otherSet === set ? code : key === code ? replaced : key
    )
  );
}

const stored = preference<unknown>("drive", null);

export const preferences = computed(() => readPreferences(stored.value));

export function setPreferences(change: Partial<Preferences>): void {
  stored.value = { version: VERSION, ...preferences.peek(), ...change };
}

/** The key to name in help: that of a set, or the only one. */
export function keyFor(action: Action, set = 0): string {
  const keys = preferences.value.keys[action];
  return keyLabel(keys[set] ?? keys[0]);
}
