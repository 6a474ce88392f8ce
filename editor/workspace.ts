// One tab's hold on a draft. Every change to it is a transaction, and all else is derived.
import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { DEMO_IDENT } from "../demo/name.ts";
import type { Installation } from "../formats/installation.ts";
import { type Bytes, NO_BYTES, sameBytes } from "../lib/files.ts";
import { messageOf } from "../lib/problem.ts";
import { changesBetween, mapOffsets, type TextChange } from "../lib/text.ts";
import {
  builtInDocument,
  bytesOf,
  type Document,
  documentOf,
  generatedBy,
  idIn,
  isEdited,
  newId,
  savedText,
  type TrackName,
  withSaved,
} from "./documents.ts";
import * as drafts from "./draft.ts";
import { Drafts, type DraftStorage } from "./drafts.ts";
import { DEMO_TRACK, type GameFiles, type TrackRef } from "./game-files.ts";
import type { Workers } from "./jobs.ts";
import { type DocumentKind, KINDS, kindsIn } from "./kinds.ts";

export interface Services {
  storage: DraftStorage;
  files: GameFiles | null;
  workers: Workers;
}

/** By a document's id, or by a kind for the open document of that kind. */
export type Changes = Readonly<Record<string, readonly TextChange[] | undefined>>;

/** One action of the user's, and so one step of the history. */
export interface Transaction {
  /** As in "Move soft changer". */
  label: string;
  /** Opens these before the changes are made. Null closes the open one. */
  open?: Partial<Record<DocumentKind, Document | null>>;
  changes?: Changes;
  contents?: Partial<drafts.Contents>;
  /** In the changed texts. Without it, what is selected stays selected. */
  selection?: drafts.Selection;
  /** From `newGesture`, the same for every transaction of one drag or one run of typing. */
  gesture?: string;
  /** Where its effect can be seen, if not on the page and the track that are shown. */
  page?: string;
  track?: TrackName;
}

/**
 * Keeps one document in step with others. It is called before each transaction, and what it returns
 * is called after it, for changes that join the same step.
 */
export type Follower = () => () => Changes;

export interface Notice {
  message: string;
  /** A `question` stays until it is dismissed. */
  tone: "info" | "error" | "question";
}

/** The files of so many of the tracks shown last stay in memory. */
const TRACKS_KEPT_READ = 2;

export const newGesture = newId;

export class Workspace {
  readonly draft = signal(drafts.newDraft("My event"));
  readonly drafts: Drafts;
  readonly files: GameFiles | null;
  readonly workers: Workers;
  readonly installation = signal<Installation | null>(null);
  readonly notices = signal<readonly Notice[]>([]);
  readonly followers: Follower[] = [];

  // The page, the track and the selection are this tab's own.
  readonly page = signal("");
  readonly selection = signal<drafts.Selection>({});
  readonly #visited = signal<readonly TrackName[]>([]);

  /** Files as they were read. One enters the draft only when it is edited. */
  readonly #read = signal<Readonly<Record<string, Document>>>(Object.fromEntries(
    kindsIn().filter((kind) => KINDS[kind].blank !== undefined).map((kind) => {
      const id = idIn("built-in", kind);
      return [id, builtInDocument(kind, KINDS[kind].blank!, id)];
    }),
  ));

  readonly #contentsText = computed(() => this.draft.value.contents);
  readonly contents = computed((): drafts.Contents => JSON.parse(this.#contentsText.value));
  readonly unsaved = computed(() => drafts.unsavedIn(this.draft.value));

  /** The latest shown that still exists: undo can take a dropped track away. */
  readonly track = computed((): TrackName =>
    this.#visited.value.find(({ key }) =>
      !key.startsWith("dropped:") || this.contents.value.dropped.some((one) => one.key === key)
    ) ?? drafts.DEMO
  );

  readonly #trackKey = computed(() => this.track.value.key);
  readonly trackRef = computed(() => this.refOf(this.#trackKey.value));

  /** The open document of each kind. Null where there is none, and the default applies. */
  readonly documents = Object.fromEntries(
    kindsIn().map((kind) => [kind, computed(() => this.#open(kind))]),
  ) as Record<DocumentKind, ReadonlySignal<Document | null>>;

  constructor({ storage, files, workers }: Services) {
    this.drafts = new Drafts(this, storage);
    this.files = files;
    this.workers = workers;
  }

  document(id: string): Document | null {
    return this.draft.value.documents[id] ?? this.#read.value[id] ?? null;
  }

  #open(kind: DocumentKind): Document | null {
    if (KINDS[kind].home === "track") return this.document(idIn(this.track.value, kind));
    const chosen = this.document(this.contents.value.open[kind]?.at(-1) ?? idIn("built-in", kind));
    const isUsers = chosen && (!chosen.builtIn || isEdited(chosen));
    return isUsers ? chosen : this.document(idIn("game", kind)) ?? chosen;
  }

  /** A track's documents as files, by path. Empty bytes stand for a file that it does not have. */
  async filesOfTrack(track: TrackName): Promise<Map<string, Bytes>> {
    const documents = kindsIn("track").flatMap((kind) => this.document(idIn(track, kind)) ?? []);
    const generated = await Promise.all(documents.map(generatedBy));
    return new Map([
      ...documents.map((document) => [document.name, bytesOf(document)] as const),
      ...generated.flatMap((files) => [...files]),
    ]);
  }

  refOf(key: string): TrackRef {
    const ident = /^installed:(.*)/s.exec(key)?.[1];
    return ident
      ? { source: "installed", ident }
      : this.drafts.droppedTracks.get(key) ?? DEMO_TRACK;
  }

  /** The game's name for a track: the user's correction, or else the one that it came with. */
  identOf(key: string): string {
    const ref = this.refOf(key);
    return this.contents.value.idents[key] ?? (ref.source === "demo" ? DEMO_IDENT : ref.ident);
  }

  /** Not a step: every track keeps its edits and its part of the history. */
  showTrack(track: TrackName): void {
    if (track.key === this.#trackKey.peek()) return;
    batch(() => {
      this.#visited.value = [track, ...this.#visited.peek().filter(({ key }) => key !== track.key)];
      this.draft.value = { ...this.draft.peek(), track };
      this.#forgetRead(this.#visited.peek()[TRACKS_KEPT_READ]);
    });
  }

  /** They are read again when the track is next shown. What was edited is in the draft. */
  #forgetRead(track: TrackName | undefined): void {
    if (!track) return;
    const kept = Object.entries(this.#read.peek()).filter(([, one]) =>
      one.track?.key !== track.key
    );
    this.#read.value = Object.fromEntries(kept);
  }

  dispatch(transaction: Transaction, redo: drafts.Step[] = []): void {
    const { label, gesture, open = {}, changes = {}, page = this.page.peek() } = transaction;
    const opened = Object.values(open).filter((document) => document !== null);
    const targetOf = (name: string): Document =>
      open[name as DocumentKind] ?? this.documents[name as DocumentKind]?.peek() ??
        this.document(name)!;
    const edited = Object.keys(changes).filter((name) => changes[name]?.length);
    const targets = edited.map(targetOf);
    const before = drafts.withDocuments(this.draft.peek(), [...opened, ...targets]);
    const contents = { ...this.contents.peek(), ...transaction.contents, open: this.#after(open) };
    const edits = [
      ...edited.map((name, at) => ({ id: targets[at].id, changes: changes[name]! })),
      { id: drafts.CONTENTS, changes: changesBetween(before.contents, JSON.stringify(contents)) },
    ];
    const [after, back] = drafts.withEdits(before, edits);
    if (back.length === 0) return;
    const aboutTrack = [...opened, ...targets].find(({ kind }) => KINDS[kind].page === "track");
    const track = transaction.track ?? (aboutTrack && (aboutTrack.track ?? this.track.peek()));
    const swaps = transaction.open &&
      [this.contents.peek(), contents].flatMap(({ open }) => Object.values(open).flat());
    const selection = this.selection.peek();
    const step = { label, gesture, page, track, edits: back, selection, swaps };
    const trackFiles = [
      ...new Set([...after.trackFiles, ...contents.dropped.map(({ key }) => key)]),
    ];
    const chosen = Object.entries(transaction.selection ?? {})
      .map(([name, offsets]) => [targetOf(name).id, offsets]);
    const followUps = this.followers.map((follower) => follower());
    batch(() => {
      this.#commit(drafts.withStep({ ...after, trackFiles }, step, redo));
      for (const followUp of followUps) this.#extendStep(followUp());
      if (transaction.selection) this.selection.value = Object.fromEntries(chosen);
      else this.#mapSelection(edits);
      if (transaction.track) this.showTrack(transaction.track);
    });
  }

  #extendStep(changes: Changes): void {
    for (const [kind, own] of Object.entries(changes)) {
      if (!own?.length) continue;
      const document = this.documents[kind as DocumentKind].peek()!;
      const before = drafts.withDocuments(this.draft.peek(), [document]);
      const [after, back] = drafts.withEdits(before, [{ id: document.id, changes: own }]);
      const step = after.undo.at(-1)!;
      this.#commit({
        ...after,
        undo: after.undo.with(-1, { ...step, edits: [...back, ...step.edits] }),
      });
    }
  }

  /** Of what was open before, only files with edits are worth going back to. */
  #after(open: NonNullable<Transaction["open"]>): drafts.Contents["open"] {
    const stacks = { ...this.contents.peek().open };
    for (const kind of kindsIn().filter((kind) => kind in open)) {
      const [stack, id] = [stacks[kind] ?? [], open[kind]?.id];
      stacks[kind] = id
        ? [...stack.filter((other) => other !== id && isEdited(this.document(other))), id]
        : stack.slice(0, -1);
    }
    return stacks;
  }

  #commit(next: drafts.Draft): void {
    this.draft.value = { ...next, revision: newId() };
  }

  #mapSelection(edits: readonly drafts.Edit[]): void {
    const selection = { ...this.selection.peek() };
    const touched = edits.filter(({ id }) => id in selection);
    for (const { id, changes } of touched) selection[id] = mapOffsets(selection[id], changes);
    if (touched.length > 0) this.selection.value = selection;
  }

  /** Takes a step back or forward, and shows the place that it belongs to. */
  step(from: "undo" | "redo"): void {
    const step = this.draft.peek()[from].at(-1);
    if (!step) return;
    batch(() => {
      this.#commit(drafts.stepped(this.draft.peek(), from, this.selection.peek()));
      this.selection.value = step.selection;
      this.page.value = step.page;
      if (step.track) this.showTrack(step.track);
    });
  }

  /** Records what a document's file now holds. Its text, and so the history, stays. */
  markSaved(id: string, saved: Bytes, details: Partial<Document> = {}): void {
    const document = { ...withSaved(this.document(id)!, saved), ...details };
    const onDisk = { ...document, text: savedText(document) };
    batch(() => {
      this.#read.value = { ...this.#read.peek(), [id]: onDisk };
      this.#commit(drafts.withDocuments(this.draft.peek(), [document]));
    });
  }

  /** Takes note of a file as it is on disk. Unsaved edits are never replaced. */
  follow(onDisk: Document): void {
    const { id, name, kind, saved, text } = onDisk;
    const { documents, redo } = this.draft.peek();
    const known = this.document(id);
    if (known && sameBytes(known.saved, saved)) return;
    if (!documents[id]) return void (this.#read.value = { ...this.#read.peek(), [id]: onDisk });
    // A file that has gone leaves the draft's copy as the only one, which so becomes unsaved.
    if (saved.length === 0 || known!.text === text) return this.markSaved(id, saved);
    if (isEdited(known)) return;
    const changes = { [id]: changesBetween(known!.text, text) };
    const stillApply = redo.slice(
      1 + redo.findLastIndex(({ edits }) => edits.some((e) => e.id === id)),
    );
    batch(() => {
      this.dispatch({ label: `Reload ${name}`, changes, page: KINDS[kind].page }, stillApply);
      this.markSaved(id, saved);
    });
  }

  /** Reads the game's own data files and the open rules again. */
  async followDisk(): Promise<void> {
    const { files } = this;
    if (!files) return;
    this.installation.value ??= await files.installation()
      .catch((error) => (this.notifyError(error), null));
    const games = kindsIn("data").flatMap((kind) => {
      const address = { place: "data", path: KINDS[kind].file } as const;
      const file = { name: address.path, bytes: NO_BYTES, address };
      const exists = this.installation.peek()?.dataFiles.includes(address.path);
      return exists ? documentOf(kind, file, idIn("game", kind)) : [];
    });
    const rules = kindsIn("rules").flatMap((kind) => this.documents[kind].peek() ?? []);
    await this.drafts.inTurn(() =>
      Promise.all([...games, ...rules].map(async ({ id, kind, name, address }) => {
        const bytes = address && await files.present(address).catch(() => null);
        if (bytes) this.follow(documentOf(kind, { name, bytes, address }, id));
      }))
    );
  }

  async openDraft(next: drafts.Draft): Promise<void> {
    await this.drafts.open(next);
    await this.followDisk();
  }

  /** For `Drafts`. Without a `track`, the tab's track and selection stay where they are. */
  replaceDraft(next: drafts.Draft, track?: TrackName): void {
    const textOf = (id: string): string => this.document(id)?.text ?? "";
    const before = Object.keys(this.selection.peek()).map((id) => ({ id, text: textOf(id) }));
    batch(() => {
      this.draft.value = next;
      this.#mapSelection(
        before.map(({ id, text }) => ({ id, changes: changesBetween(text, textOf(id)) })),
      );
      if (track) [this.#visited.value, this.selection.value] = [[track], {}];
    });
  }

  /** Opens what this tab showed before a reload, or else the latest draft. */
  async start(): Promise<void> {
    const { view } = this.drafts.storage;
    const before = view.peek();
    await this.drafts.resume();
    if (before?.draft === this.draft.peek().id) this.#visited.value = [before.track];
    const id = computed(() => this.draft.value.id);
    effect(() => void (view.value = { draft: id.value, track: this.track.value }));
    await this.followDisk();
  }

  notify(message: string, tone: Notice["tone"] = "info"): void {
    const others = this.notices.peek().filter((other) => other.message !== message);
    this.notices.value = [...others.slice(-2), { message, tone }];
  }

  notifyError(error: unknown): void {
    this.notify(messageOf(error), "error");
  }
}

/** Nothing is read until it is started. */
export function createWorkspace(services: Services): Workspace {
  return new Workspace(services);
}

/**
 * A part of a workspace, such as its track or its plans. It is made when it is first asked for, so
 * that a page loads and computes only what it shows.
 */
export function part<Part>(make: (workspace: Workspace) => Part): (workspace: Workspace) => Part {
  const made = new WeakMap<Workspace, Part>();
  return (workspace) => {
    if (!made.has(workspace)) made.set(workspace, make(workspace));
    return made.get(workspace)!;
  };
}
