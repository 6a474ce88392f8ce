// Keeps the open event in the browser's storage and in step with other tabs.
import { signal } from "@preact/signals";
import { DOCUMENT_KINDS, type DocumentKind, documentOf, type OpenedFile } from "./documents.ts";
import { type Draft, DRAFT_VERSION, emptyDraft, keyOf, withDocument, withTrack } from "./draft.ts";
import { draft, droppedTracks } from "./event.ts";
import { followGameFiles } from "./installation.ts";
import { tryStorage } from "./preferences.ts";
import { database } from "./storage.ts";
import { trackKey, type TrackRef } from "./track-ref.ts";

const OPEN_DRAFT_KEY = "pitwall:draft";

/** True while the latest edits exist only in this page, because storage is full or blocked. */
export const storageFailed = signal(false);

/** Drafts that were left while storage was failing, and so last only as long as the page. */
const unstored = new Map<string, Draft>();
let lastStored: Draft | undefined;
let storing: Promise<void> = Promise.resolve();
let otherTabs: BroadcastChannel | undefined;

async function storeLatest(): Promise<void> {
  const latest = draft.peek();
  if (latest === lastStored) return;
  lastStored = latest;
  try {
    const db = await database();
    for (const { key } of latest.tracks) {
      const dropped = droppedTracks.get(key);
      if (dropped && !await db.getKey("tracks", key)) await db.put("tracks", dropped, key);
    }
    await db.put("drafts", { ...latest, updated: Date.now() });
    unstored.delete(latest.id);
    otherTabs?.postMessage(latest.id);
  } catch {
    unstored.set(latest.id, latest);
  }
  storageFailed.value = unstored.size > 0;
}

/** Resolves once every edit made so far has been stored, or has failed to be. */
function draftStored(): Promise<void> {
  return storing = storing.then(storeLatest);
}

/** Newest first. A draft of a later release is left alone, not opened in part. */
export async function listDrafts(): Promise<Draft[]> {
  await draftStored();
  const stored = await database().then((db) => db.getAll("drafts")).catch((): Draft[] => []);
  const readable = stored.filter(({ id, version }) =>
    version === DRAFT_VERSION && !unstored.has(id)
  );
  return [...unstored.values(), ...readable].sort((a, b) => b.updated - a.updated);
}

async function loadDroppedTracks({ tracks }: Draft): Promise<void> {
  for (const { key } of tracks) {
    if (!key.startsWith("dropped:") || droppedTracks.has(key)) continue;
    const dropped = await (await database()).get("tracks", key);
    if (dropped) droppedTracks.set(key, dropped);
  }
}

export async function openDraft(next: Draft): Promise<void> {
  await Promise.all([draftStored(), loadDroppedTracks(next)]);
  tryStorage(() => sessionStorage.setItem(OPEN_DRAFT_KEY, next.id));
  draft.value = next;
  await followGameFiles();
}

function withTrackRef(current: Draft, track: TrackRef, name: string): Draft {
  if (track.source === "dropped") droppedTracks.set(trackKey(track), track);
  return withTrack(current, { key: trackKey(track), name });
}

/** Opens a track in the current event. Unsaved edits to the one before are kept. */
export function openTrack(track: TrackRef, name: string): void {
  draft.value = withTrackRef(draft.peek(), track, name);
}

export interface NewEvent {
  name: string;
  track?: { ref: TrackRef; name: string; ident?: string };
  /** A file with a `text` opens with that text as an unsaved edit of its bytes. */
  files?: Partial<Record<DocumentKind, OpenedFile & { text?: string }>>;
}

/** Starts another event, as a pack or a link does. The current one stays among the drafts. */
export async function startEvent({ name, track, files = {} }: NewEvent): Promise<void> {
  let next = emptyDraft(name);
  if (track) {
    next = withTrackRef(next, track.ref, track.name);
    next.tracks[0].ident = track.ident;
  }
  for (const kind of DOCUMENT_KINDS) {
    const file = files[kind];
    if (!file) continue;
    const opened = documentOf(file);
    next = withDocument(next, keyOf(next, kind), { ...opened, text: file.text ?? opened.text });
  }
  await openDraft(next);
}

export async function deleteDraft(id: string): Promise<void> {
  if (id === draft.peek().id) {
    const other = (await listDrafts()).find((stored) => stored.id !== id);
    await openDraft(other ?? emptyDraft("My event"));
  }
  await draftStored();
  if (unstored.delete(id)) return;
  const db = await database();
  await db.delete("drafts", id);
  const inUse = new Set((await db.getAll("drafts")).flatMap((d) => d.tracks.map(({ key }) => key)));
  for (const key of await db.getAllKeys("tracks")) {
    if (!inUse.has(key)) await db.delete("tracks", key);
  }
}

async function followOtherTab({ data: id }: MessageEvent<string>): Promise<void> {
  const before = draft.peek();
  if (id !== before.id) return;
  const theirs = await (await database()).get("drafts", id);
  if (theirs) await loadDroppedTracks(theirs);
  // An edit made here in the meantime is the newer one, and is on its way to the other tab.
  if (theirs && draft.peek() === before && before === lastStored) draft.value = lastStored = theirs;
}

/** Opens the draft that this tab had, or else the latest, and stores every change from then on. */
export async function resumeDraft(): Promise<void> {
  lastStored = draft.peek();
  const drafts = await listDrafts();
  const id = tryStorage(() => sessionStorage.getItem(OPEN_DRAFT_KEY));
  const resumed = drafts.find((stored) => stored.id === id) ?? drafts[0];
  otherTabs = new BroadcastChannel("pitwall:drafts");
  otherTabs.onmessage = followOtherTab;
  await openDraft(resumed ?? draft.peek());
  lastStored = resumed;
  draft.subscribe(() => void draftStored());
  addEventListener("beforeunload", (event) => {
    if (storageFailed.peek() && draft.peek().undo.length > 0) event.preventDefault();
  });
}
