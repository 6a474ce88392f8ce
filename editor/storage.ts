// The browser's database: drafts, and the files of dropped tracks.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Draft } from "./draft.ts";
import type { DroppedTrack } from "./track-ref.ts";

interface Schema extends DBSchema {
  drafts: { key: string; value: Draft };
  tracks: { key: string; value: DroppedTrack };
}

let opening: Promise<IDBPDatabase<Schema>> | undefined;

/** Rejects where the browser blocks storage. */
export async function database(): Promise<IDBPDatabase<Schema>> {
  return await (opening ??= openDB<Schema>("pitwall", 1, {
    upgrade(created: IDBPDatabase<Schema>): void {
      created.createObjectStore("drafts", { keyPath: "id" });
      created.createObjectStore("tracks");
    },
  }));
}
