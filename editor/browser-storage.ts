// Where a browser keeps drafts and preferences.
import { latin1fromString, latin1toString } from "@exodus/bytes/single-byte.js";
import { type Signal, signal } from "@preact/signals";
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { newId } from "./documents.ts";
import type { Draft } from "./draft.ts";
import type { DraftStorage, Leftover, StoredDraft, TabView } from "./drafts.ts";
import type { DroppedTrack } from "./game-files.ts";

const LEFTOVER_PREFIX = "pitwall:leftover:";

interface Schema extends DBSchema {
  drafts: { key: string; value: StoredDraft };
  tracks: { key: string; value: DroppedTrack };
}

/** Blocked or full storage only means that a preference lasts no longer than the page. */
function tryStorage<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** A small JSON value that this browser remembers, such as the theme or the key bindings. */
export function preference<T>(
  name: string,
  initial: T,
  store: () => Storage = () => localStorage,
): Signal<T> {
  const key = `pitwall:${name}`;
  const stored = tryStorage(() => JSON.parse(store().getItem(key) ?? "null"));
  const value = signal<T>(stored ?? initial);
  value.subscribe((now) => {
    if (now === initial) tryStorage(() => store().removeItem(key));
    else tryStorage(() => store().setItem(key, JSON.stringify(now)));
  });
  return value;
}

/** IndexedDB drops what a closing page has not finished writing, but localStorage does not wait. */
function leftovers(): Pick<DraftStorage, "leave" | "recover"> {
  const own = LEFTOVER_PREFIX + newId();
  const pack = (_key: string, value: unknown): unknown =>
    value instanceof Uint8Array ? { latin1: latin1toString(value) } : value;
  const unpack = (_key: string, value: { latin1?: string } | null): unknown =>
    typeof value?.latin1 === "string" ? latin1fromString(value.latin1) : value;
  return {
    leave: (leftover) =>
      tryStorage(() => {
        if (leftover) localStorage.setItem(own, JSON.stringify(leftover, pack));
        else localStorage.removeItem(own);
        return true;
      }) ?? false,
    async recover(take: (leftover: Leftover) => Promise<void>): Promise<void> {
      for (const [key, text] of Object.entries(localStorage)) {
        if (!key.startsWith(LEFTOVER_PREFIX)) continue;
        await take(JSON.parse(text, unpack));
        localStorage.removeItem(key);
      }
    },
  };
}

export function browserStorage(): DraftStorage {
  const otherTabs = new BroadcastChannel("pitwall:drafts");
  let opening: Promise<IDBPDatabase<Schema>> | undefined;
  const database = async (): Promise<IDBPDatabase<Schema>> =>
    await (opening ??= openDB<Schema>("pitwall", 1, {
      upgrade(created: IDBPDatabase<Schema>): void {
        created.createObjectStore("drafts", { keyPath: "id" });
        created.createObjectStore("tracks");
      },
    }));
  return {
    all: async () => (await database()).getAll("drafts"),
    get: async (id) => (await database()).get("drafts", id),
    async put(draft: Draft, over: string | undefined): Promise<StoredDraft | undefined> {
      const { store, done } = (await database()).transaction("drafts", "readwrite");
      const present = await store.get(draft.id);
      if (present && "revision" in present && present.revision !== over) return present;
      await Promise.all([store.put(draft), done]);
      otherTabs.postMessage(draft.id);
    },
    async delete(id: string): Promise<void> {
      const db = await database();
      await db.delete("drafts", id);
      const inUse = (await db.getAll("drafts"))
        .flatMap((one) => one.version === 1 ? one.tracks.map(({ key }) => key) : one.trackFiles);
      for (const key of await db.getAllKeys("tracks")) {
        if (!inUse.includes(key)) await db.delete("tracks", key);
      }
    },
    getTrack: async (key) => (await database()).get("tracks", key),
    async addTrack(key: string, track: DroppedTrack): Promise<void> {
      const db = await database();
      if (!await db.getKey("tracks", key)) await db.put("tracks", track, key);
    },
    ...leftovers(),
    listen: (listener) => otherTabs.onmessage = ({ data }) => listener(data),
    view: preference<TabView | null>("view", null, () => sessionStorage),
  };
}
