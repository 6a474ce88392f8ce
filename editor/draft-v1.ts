// Version 1 kept one document of each kind, and its steps swapped whole documents.
import { changesBetween, type TextChange } from "../lib/text.ts";
import { type Document, idIn, newId, sameAddress, type TrackName } from "./documents.ts";
import {
  CONTENTS,
  type Contents,
  contentsOf,
  type Draft,
  DRAFT_VERSION,
  type Edit,
  newDraft,
  type Step,
  withDocuments,
  withEdits,
} from "./draft.ts";
import { type DocumentKind, KINDS } from "./kinds.ts";

type OldDocument = Omit<Document, "id" | "kind">;

type Restore =
  | { key: string; changes: TextChange[] }
  | { key: string; document: OldDocument | null }
  | { key: string; ident?: string };

interface OldStep {
  label: string;
  restores: Restore[];
}

export interface DraftV1 {
  version: 1;
  id: string;
  name: string;
  updated: number;
  /** The open one comes first. */
  tracks: (TrackName & { ident?: string })[];
  /** By kind, or for a scene by `scene:` and its track's key. */
  documents: Record<string, OldDocument>;
  undo: OldStep[];
  redo: OldStep[];
}

/** Undefined for a draft of a later release, which is left alone and not opened in part. */
export function upToDate(stored: Draft | DraftV1): Draft | undefined {
  if (stored.version === 1) return fromVersion1(stored);
  return stored.version === DRAFT_VERSION ? stored : undefined;
}

function fromVersion1(old: DraftV1): Draft {
  const tracks = old.tracks.map(({ key, name }) => ({ key, name }));
  const trackOf = (key: string): TrackName | undefined =>
    tracks.find((track) => key === `scene:${track.key}`);
  const kindOf = (key: string): DocumentKind => key.split(":")[0] as DocumentKind;
  const documents = Object.entries(old.documents).map(([key, document]): Document => {
    const [kind, track] = [kindOf(key), trackOf(key)];
    const owner = track ?? (document.address?.place === "data" && "game");
    return { ...document, kind, track, id: owner ? idIn(owner, kind) : newId() };
  });
  const contents = {
    open: Object.fromEntries(documents.filter(({ track }) => !track).map((d) => [d.kind, [d.id]])),
    dropped: tracks.filter(({ key }) => key.startsWith("dropped:")),
    idents: Object.fromEntries(old.tracks.flatMap(({ key, ident }) => ident ? [[key, ident]] : [])),
  };
  const { id, updated } = old;
  const start = { ...newDraft(old.name, contents), id, updated, track: tracks[0] };
  const present = withDocuments(start, documents);
  const swappedOut: Document[] = [];

  function editFor(restore: Restore, draft: Draft): Edit {
    const [kind, track, now] = [kindOf(restore.key), trackOf(restore.key), contentsOf(draft)];
    const open = draft.documents[track ? idIn(track, kind) : now.open[kind]?.at(-1) ?? ""];
    const change = (changed: Partial<Contents>): Edit => ({
      id: CONTENTS,
      changes: changesBetween(draft.contents, JSON.stringify({ ...now, ...changed })),
    });
    if ("changes" in restore) return { id: open.id, changes: restore.changes };
    if (!("document" in restore)) {
      return change({ idents: { ...now.idents, [tracks[0].key]: restore.ident! } });
    }
    const { document } = restore;
    if (document && open && (track || sameAddress(open.address, document.address))) {
      return { id: open.id, changes: changesBetween(open.text, document.text) };
    }
    if (document) swappedOut.push({ ...document, kind, id: newId() });
    return change({ open: { ...now.open, [kind]: document ? [swappedOut.at(-1)!.id] : [] } });
  }

  /** Each step is converted in the state that it would be taken from. */
  function converted(steps: readonly OldStep[]): Step[] {
    let draft = present;
    return steps.toReversed().map(({ label, restores }): Step => {
      const edits = restores.map((restore) => {
        const known = swappedOut.length;
        const edit = editFor(restore, draft);
        [draft] = withEdits(withDocuments(draft, swappedOut.slice(known)), [edit]);
        return edit;
      });
      const track = restores.map(({ key }) => trackOf(key)).find(Boolean);
      const { page } = KINDS[kindOf(restores[0].key)];
      return { label, page, track, edits, selection: {}, swaps: Object.keys(draft.documents) };
    }).reverse();
  }

  const [undo, redo] = [converted(old.undo), converted(old.redo)];
  return { ...withDocuments(present, swappedOut), undo, redo };
}
