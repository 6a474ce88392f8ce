// A draft is one event as plain data, and these are the pure steps from one draft to the next.
import { DEMO_NAME } from "../demo/name.ts";
import { applyChanges, changesBetween, type TextChange } from "../lib/text.ts";
import { type DocumentKind, type EventDocument, isEdited } from "./documents.ts";

export const DRAFT_VERSION = 1;
const STEPS_KEPT = 200;

/** Puts a document back as it was, by its text or as a whole, or the ident of a scene's track. */
type Restore =
  | { key: string; changes: TextChange[] }
  | { key: string; document: EventDocument | null }
  | { key: string; ident: string | undefined };

interface Step {
  label: string;
  /** Consecutive edits of one gesture, such as a drag, are one step. */
  gesture?: string;
  restores: Restore[];
}

interface DraftTrack {
  /** From `trackKey`. */
  key: string;
  name: string;
  /** The user's correction of the game's name for the track. */
  ident?: string;
}

export interface Draft {
  version: typeof DRAFT_VERSION;
  id: string;
  name: string;
  updated: number;
  /** The open track comes first. The others stay so that their edits are not lost. */
  tracks: DraftTrack[];
  /** By kind, except that each track has a scene of its own. */
  documents: Record<string, EventDocument>;
  undo: Step[];
  redo: Step[];
}

export type Replacements = Partial<Record<DocumentKind, EventDocument | null>>;

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

export function emptyDraft(name: string): Draft {
  const tracks = [{ key: "demo", name: DEMO_NAME }];
  const fresh = { id: newId(), name, updated: Date.now(), tracks };
  return { version: DRAFT_VERSION, ...fresh, documents: {}, undo: [], redo: [] };
}

export function sceneKey(track: string): string {
  return `scene:${track}`;
}

export function keyOf(draft: Draft, kind: DocumentKind): string {
  return kind === "scene" ? sceneKey(draft.tracks[0].key) : kind;
}

function withDocuments(draft: Draft, entries: [string, EventDocument | null][]): Draft {
  const documents = { ...draft.documents };
  for (const [key, document] of entries) {
    if (document) documents[key] = document;
    else delete documents[key];
  }
  return { ...draft, documents };
}

function withOpenTrack(draft: Draft, details: Partial<DraftTrack>): Draft {
  return { ...draft, tracks: draft.tracks.with(0, { ...draft.tracks[0], ...details }) };
}

function restored(draft: Draft, { restores }: Step): Draft {
  return restores.reduce((now, restore) => {
    if ("ident" in restore) return withOpenTrack(now, { ident: restore.ident });
    if ("document" in restore) return withDocuments(now, [[restore.key, restore.document]]);
    const document = now.documents[restore.key];
    const text = applyChanges(document.text, restore.changes);
    return withDocuments(now, [[restore.key, { ...document, text }]]);
  }, draft);
}

/** What leads from `after` back to `before`. */
function restoresBetween(after: Draft, before: Draft): Restore[] {
  const keys = new Set([...Object.keys(after.documents), ...Object.keys(before.documents)]);
  const restores = [...keys].flatMap((key): Restore[] => {
    const [now, then] = [after.documents[key], before.documents[key]];
    if (!now || now.saved !== then?.saved) return [{ key, document: then ?? null }];
    // The copy lets go of the whole text, which a slice of it would keep in memory.
    const changes = structuredClone(changesBetween(now.text, then.text));
    return changes.length > 0 ? [{ key, changes }] : [];
  });
  const { ident } = before.tracks[0];
  if (ident !== after.tracks[0].ident) restores.push({ key: keyOf(before, "scene"), ident });
  return restores;
}

/** Replaces documents as one step that can be undone. */
export function withStep(
  draft: Draft,
  label: string,
  replacements: Replacements,
  gesture?: string,
): Draft {
  const entries = Object.entries(replacements) as [DocumentKind, EventDocument | null][];
  const next = withDocuments(draft, entries.map(([kind, to]) => [keyOf(draft, kind), to]));
  return recorded(draft, next, label, gesture);
}

export function withIdent(draft: Draft, label: string, ident: string, gesture?: string): Draft {
  return recorded(draft, withOpenTrack(draft, { ident }), label, gesture);
}

export function withTrackName(draft: Draft, name: string): Draft {
  return draft.tracks[0].name === name ? draft : withOpenTrack(draft, { name });
}

function recorded(draft: Draft, next: Draft, label: string, gesture?: string): Draft {
  if (restoresBetween(next, draft).length === 0) return draft;
  const last = draft.undo.at(-1);
  const continues = gesture !== undefined && last?.gesture === gesture && draft.redo.length === 0;
  const restores = restoresBetween(next, continues ? restored(draft, last) : draft);
  const earlier = continues ? draft.undo.slice(0, -1) : draft.undo.slice(1 - STEPS_KEPT);
  const undo = restores.length > 0 ? [...earlier, { label, gesture, restores }] : earlier;
  return { ...next, undo, redo: [] };
}

/** Takes the latest step of one stack, and puts its inverse on the other. */
export function stepped(draft: Draft, from: "undo" | "redo"): Draft {
  const step = draft[from].at(-1);
  if (!step) return draft;
  const next = restored(draft, step);
  const to = from === "undo" ? "redo" : "undo";
  const inverse = { label: step.label, restores: restoresBetween(next, draft) };
  return { ...next, [from]: draft[from].slice(0, -1), [to]: [...draft[to], inverse] };
}

/** Forgets the steps that touch `key`, and those behind them that count on a forgotten one. */
function withoutStepsOn(draft: Draft, key: string): Draft {
  const kept = (steps: Step[]): Step[] => {
    const lost = new Set([key]);
    return steps.toReversed().filter(({ restores }) => {
      if (!restores.some((restore) => lost.has(restore.key))) return true;
      for (const restore of restores) lost.add(restore.key);
      return false;
    }).reverse();
  };
  return { ...draft, undo: kept(draft.undo), redo: kept(draft.redo) };
}

/** Replaces a document outside the history, as when it is first read or has been saved. */
export function withDocument(draft: Draft, key: string, document: EventDocument): Draft {
  const sameText = draft.documents[key]?.text === document.text;
  return withDocuments(sameText ? draft : withoutStepsOn(draft, key), [[key, document]]);
}

/** Opens another track. Those left behind stay only if they hold something of the user's. */
export function withTrack(draft: Draft, track: DraftTrack): Draft {
  const [open] = draft.tracks;
  const others = draft.tracks.filter(({ key }) => key !== track.key);
  const forgotten = others.filter(({ key, ident }) =>
    !isEdited(draft.documents[sceneKey(key)]) && !ident && !key.startsWith("dropped:")
  );
  const next = open.key === track.key ? draft : withoutStepsOn(draft, sceneKey(open.key));
  return {
    ...withDocuments(next, forgotten.map(({ key }) => [sceneKey(key), null])),
    tracks: [
      { ...draft.tracks.find(({ key }) => key === track.key), ...track },
      ...others.filter((other) => !forgotten.includes(other)),
    ],
  };
}
