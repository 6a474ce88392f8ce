// A draft is one event as plain data: its documents and one history. These are the pure steps from
// one draft to the next. A document stays in the draft while it has edits or a step needs it, so
// opening and closing only change the contents, which are a text that is edited like any other.
import { DEMO_NAME } from "../demo/name.ts";
import { applyChanges, invertChanges, type TextChange } from "../lib/text.ts";
import { type Document, idIn, isEdited, newId, type TrackName } from "./documents.ts";
import { type DocumentKind, KINDS } from "./kinds.ts";

export const DRAFT_VERSION = 2;
const STEPS_KEPT = 1000;

export const DEMO: TrackName = { key: "demo", name: DEMO_NAME };

export interface Contents {
  name: string;
  /** Ids by kind. The last is open, and closing it goes back to the one before. */
  open: Partial<Record<DocumentKind, string[]>>;
  /** The tracks that were dropped on this draft. */
  dropped: TrackName[];
  /** The user's corrections of the game's names for tracks, by key. */
  idents: Record<string, string>;
  /** The index of the season's round that the pages show. */
  round?: number;
}

/** The id by which an edit means the draft's contents. */
export const CONTENTS = "contents";

export interface Edit {
  id: string;
  changes: readonly TextChange[];
}

/** By document, the offsets at which the selected elements start. */
export type Selection = Readonly<Record<string, readonly number[]>>;

export interface Step {
  label: string;
  /** Consecutive transactions of one gesture, such as a drag, are one step. */
  gesture?: string;
  /** Where its effect can be seen. */
  page: string;
  track?: TrackName;
  /** What taking the step applies, in order, and what is then selected. */
  edits: Edit[];
  selection: Selection;
  /** The ids of the documents that it opens or closes. */
  swaps?: string[];
}

export interface Draft {
  version: typeof DRAFT_VERSION;
  id: string;
  /** New with every change, so that two tabs can tell whether both have made one. */
  revision?: string;
  updated: number;
  /** The one shown last, which a new tab starts on. */
  track: TrackName;
  /** The keys of all dropped tracks that the draft or its history needs the files of. */
  trackFiles: string[];
  /** `Contents` as JSON. */
  contents: string;
  documents: Record<string, Document>;
  undo: Step[];
  redo: Step[];
}

export function newDraft(name: string, more: Partial<Contents> = {}): Draft {
  const contents: Contents = { name, open: {}, dropped: [], idents: {}, ...more };
  return {
    version: DRAFT_VERSION,
    id: newId(),
    updated: Date.now(),
    track: DEMO,
    trackFiles: contents.dropped.map(({ key }) => key),
    contents: JSON.stringify(contents),
    documents: {},
    undo: [],
    redo: [],
  };
}

export function contentsOf(draft: Draft): Contents {
  return JSON.parse(draft.contents);
}

/** Every document with edits that are in no file yet, whether or not it is the open one. */
export function unsavedIn({ documents }: Draft): Document[] {
  return Object.values(documents).filter((one) =>
    KINDS[one.kind].home !== "draft" && isEdited(one)
  );
}

/** Adds or replaces documents outside the history. */
export function withDocuments(draft: Draft, added: readonly Document[]): Draft {
  const documents = { ...draft.documents };
  for (const document of added) documents[document.id] = document;
  return { ...draft, documents };
}

/** The draft after `edits`, and the edits that lead back. */
export function withEdits(draft: Draft, edits: readonly Edit[]): [Draft, Edit[]] {
  const back: Edit[] = [];
  for (const { id, changes } of edits) {
    const before = id === CONTENTS ? draft.contents : draft.documents[id].text;
    const text = applyChanges(before, changes);
    if (text === before) continue;
    // The copy lets go of the whole text, which a slice of it would keep in memory.
    back.unshift({ id, changes: structuredClone(invertChanges(before, changes)) });
    draft = id === CONTENTS
      ? { ...draft, contents: text }
      : withDocuments(draft, [{ ...draft.documents[id], text }]);
  }
  return [draft, back];
}

/** Records `step`, whose edits lead back from `draft`. */
export function withStep(draft: Draft, step: Step, redo: Step[] = []): Draft {
  const last = draft.undo.at(-1);
  const continues = step.gesture && last?.gesture === step.gesture && !step.swaps &&
    draft.redo.length === 0;
  const undo = continues
    ? draft.undo.with(-1, { ...last, edits: [...step.edits, ...last.edits] })
    : [...draft.undo.slice(1 - STEPS_KEPT), step];
  return withoutUnused({ ...draft, undo, redo });
}

function withoutUnused(draft: Draft): Draft {
  const used = new Set([
    ...[...draft.undo, ...draft.redo]
      .flatMap(({ edits, swaps = [] }) => edits.map(({ id }) => id).concat(swaps)),
    ...Object.values(contentsOf(draft).open).flat(),
  ]);
  const kept = Object.entries(draft.documents)
    .filter(([id, one]) => used.has(id) || isEdited(one) || id === idIn("built-in", one.kind));
  return { ...draft, documents: Object.fromEntries(kept) };
}

/** Takes the latest step of one stack, and puts its inverse on the other. */
export function stepped(draft: Draft, from: "undo" | "redo", selection: Selection): Draft {
  const step = draft[from].at(-1)!;
  const [next, edits] = withEdits(draft, step.edits);
  const to = from === "undo" ? "redo" : "undo";
  const inverse = { ...step, gesture: undefined, edits, selection };
  return { ...next, [from]: draft[from].slice(0, -1), [to]: [...draft[to], inverse] };
}
