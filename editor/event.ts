// The open event, which every page reads and edits.
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { encodeText } from "../lib/encoding.ts";
import { applyChanges, type TextChange } from "../lib/text.ts";
import {
  DOCUMENT_KINDS,
  type DocumentKind,
  documentOf,
  type EventDocument,
  isEdited,
  type OpenedFile,
} from "./documents.ts";
import {
  emptyDraft,
  keyOf,
  newId,
  type Replacements,
  stepped,
  withDocument,
  withIdent,
  withStep,
  withTrackName,
} from "./draft.ts";
import { DEMO_TRACK, type DroppedTrack, type TrackRef } from "./track-ref.ts";

export const draft = signal(emptyDraft("My event"));

/** The files of the dropped tracks that this page has needed so far, by `trackKey`. */
export const droppedTracks = new Map<string, DroppedTrack>();

const openTrackKey = computed(() => draft.value.tracks[0].key);

/** The open track, which is the demo until another is chosen. */
export const trackRef = computed((): TrackRef => {
  const key = openTrackKey.value;
  const ident = /^installed:(.*)/s.exec(key)?.[1];
  return ident ? { source: "installed", ident } : droppedTracks.get(key) ?? DEMO_TRACK;
});

export const trackName = computed(() => draft.value.tracks[0].name);

/** The ident that the user has confirmed for the open track, if any. */
export const confirmedIdent = computed(() => draft.value.tracks[0].ident);

export function nameTrack(name: string): void {
  draft.value = withTrackName(draft.peek(), name);
}

export function setIdent(label: string, ident: string, gesture?: string): void {
  draft.value = withIdent(draft.peek(), label, ident, gesture);
}

/** Null where the event has no such file, and the default applies. */
export const documents = Object.fromEntries(
  DOCUMENT_KINDS.map((kind) => [
    kind,
    computed(() => draft.value.documents[keyOf(draft.value, kind)] ?? null),
  ]),
) as Record<DocumentKind, ReadonlySignal<EventDocument | null>>;

/** The kinds with edits that are in no file yet. Race settings belong to no file. */
export const unsavedKinds = computed(() =>
  DOCUMENT_KINDS.filter((kind) => kind !== "settings" && isEdited(documents[kind].value))
);

export const undoLabel = computed(() => draft.value.undo.at(-1)?.label);
export const redoLabel = computed(() => draft.value.redo.at(-1)?.label);

export function undo(): void {
  draft.value = stepped(draft.peek(), "undo");
}

export function redo(): void {
  draft.value = stepped(draft.peek(), "redo");
}

/** Pass the result to every `edit` of one drag or one run of typing, to make them one step. */
export const newGesture = newId;

/** Changes the text of open documents as one step, named by `label` as in "Move soft changer". */
export function edit(
  label: string,
  changes: Partial<Record<DocumentKind, readonly TextChange[]>>,
  gesture?: string,
): void {
  const replacements: Replacements = {};
  for (const kind of DOCUMENT_KINDS) {
    if (!changes[kind]?.length) continue;
    const document = documents[kind].peek();
    if (!document) throw new Error(`There is no ${kind} document to edit`);
    replacements[kind] = { ...document, text: applyChanges(document.text, changes[kind]) };
  }
  draft.value = withStep(draft.peek(), label, replacements, gesture);
}

/** Puts a file in place of a document, or with null the default. Undo brings the old one back. */
export function openDocument(kind: DocumentKind, file: OpenedFile | null, label?: string): void {
  const step = label ?? (file ? `Open ${file.name}` : "Use the default");
  draft.value = withStep(draft.peek(), step, { [kind]: file && documentOf(file) });
}

/** Follows a file as it now is on disk, outside the history. Unsaved edits are never replaced. */
export function adoptFile(kind: DocumentKind, file: OpenedFile, builtIn = false): void {
  const present = documents[kind].peek();
  const document = { ...documentOf(file), builtIn };
  const unchanged = present?.text === document.text && present.builtIn === builtIn &&
    present.saved.length === file.bytes.length;
  if (isEdited(present) || unchanged) return;
  draft.value = withDocument(draft.peek(), keyOf(draft.peek(), kind), document);
}

/** Makes one of Pitwall's defaults the document, just before it is first edited. */
export function adoptBuiltIn(kind: DocumentKind, name: string, text: string): void {
  adoptFile(kind, { name, bytes: encodeText(text) }, true);
}
