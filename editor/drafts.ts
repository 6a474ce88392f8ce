// Keeps the open draft in storage, and in step with the other tabs that have it open.
import { type Signal, signal } from "@preact/signals";
import { newId, type TrackName } from "./documents.ts";
import { contentsOf, type Draft, newDraft } from "./draft.ts";
import { type DraftV1, upToDate } from "./draft-v1.ts";
import type { DroppedTrack } from "./game-files.ts";

export type StoredDraft = Draft | DraftV1;

/** What one tab is looking at. */
export interface TabView {
  draft: string;
  track: TrackName;
}

/** A draft that a closing page had no time to store. */
export interface Leftover {
  draft: Draft;
  /** The revisions that it follows from, any of which storage may hold. "" stands for none. */
  over: string[];
}

/** Any of these may reject, as when storage is full or blocked. */
export interface DraftStorage {
  all(): Promise<StoredDraft[]>;
  get(id: string): Promise<StoredDraft | undefined>;
  /** Unless the stored draft has another `revision` than `over`: then it resolves with that one. */
  put(draft: Draft, over: string | undefined): Promise<StoredDraft | undefined>;
  /** With the dropped tracks that no other draft has. */
  delete(id: string): Promise<void>;
  getTrack(key: string): Promise<DroppedTrack | undefined>;
  /** Does nothing if it has the track already. */
  addTrack(key: string, track: DroppedTrack): Promise<void>;
  /** Replaces this page's leftover at once, since a closing page cannot wait. False if it is full. */
  leave(leftover: Leftover | null): boolean;
  /** Hands over what pages have left, and forgets each for which `take` resolves. */
  recover(take: (leftover: Leftover) => Promise<void>): Promise<void>;
  /** Calls `listener` with the id of each draft that another tab stores. */
  listen(listener: (id: string) => void): void;
  /** Lasts through a reload, and is not shared with other tabs. */
  view: Signal<TabView | null>;
}

interface DraftHolder {
  draft: Signal<Draft>;
  /** Shows another draft on `track`, or without one a later version of this draft. */
  replaceDraft(next: Draft, track?: TrackName): void;
  notify(message: string): void;
}

function revisionOf(draft: StoredDraft | undefined): string {
  return (draft && "revision" in draft && draft.revision) || "";
}

function sameTexts(a: Draft, b: Draft): boolean {
  return a.contents === b.contents &&
    Object.keys({ ...a.documents, ...b.documents })
      .every((id) => a.documents[id]?.text === b.documents[id]?.text);
}

export class Drafts {
  /** True while some edits exist only in this page. */
  readonly storageFailed = signal(false);
  /** The files of the dropped tracks that this page has needed so far, by key. */
  readonly droppedTracks = new Map<string, DroppedTrack>();

  /** Drafts that storage refused, which last only as long as the page. */
  readonly #unstored = new Map<string, Draft>();
  /** The open draft as storage has it, or as it was made if there has been nothing to store. */
  #stored?: Draft;
  /** The last that was handed to storage, which may or may not have taken it yet. */
  #sent?: Draft;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly holder: DraftHolder, readonly storage: DraftStorage) {}

  /** Runs `work` once all earlier work has ended. No other draft opens meanwhile. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(work);
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Resolves once every edit made so far has been stored, or has failed to be. */
  stored(): Promise<void> {
    return this.inTurn(() => this.#store());
  }

  /** For a page that is closing. False if some of its work would be lost. */
  leave(): boolean {
    const mine = this.holder.draft.peek();
    if (this.storageFailed.peek()) return mine.undo.length === 0;
    if (mine === this.#stored) return true;
    const over = [this.#stored, this.#sent].map(revisionOf);
    return this.storage.leave({ draft: { ...mine, updated: Date.now() }, over }) &&
      mine.trackFiles.every((key) => this.#stored?.trackFiles.includes(key));
  }

  /** Opens the draft that this tab had, or else the latest, and stores every change from then on. */
  async resume(): Promise<void> {
    const { draft } = this.holder;
    this.#stored = draft.peek();
    await this.storage.recover((leftover) => this.#recover(leftover)).catch(() => {});
    const drafts = await this.list();
    const resumed = drafts.find(({ id }) => id === this.storage.view.peek()?.draft) ?? drafts[0];
    if (resumed) await this.open(resumed);
    draft.subscribe(() => void this.stored());
    this.storage.listen((id) => void this.inTurn(() => this.#follow(id)).catch(() => {}));
  }

  /** Newest first. */
  async list(): Promise<Draft[]> {
    await this.stored();
    const stored = await this.storage.all().catch((): StoredDraft[] => []);
    return stored.flatMap((one) => upToDate(one) ?? []).filter(({ id }) => !this.#unstored.has(id))
      .concat(...this.#unstored.values()).sort((a, b) => b.updated - a.updated);
  }

  open(next: Draft): Promise<void> {
    return this.inTurn(async () => {
      const stored = await this.storage.get(next.id).then((one) => one && upToDate(one), () => {});
      const latest = this.#unstored.get(next.id) ?? stored ?? next;
      await this.#loadTracks(latest);
      await this.#store();
      this.#stored = stored ?? undefined;
      this.holder.replaceDraft(latest, latest.track);
    });
  }

  async delete(id: string): Promise<void> {
    if (id === this.holder.draft.peek().id) {
      await this.open((await this.list()).find((other) => other.id !== id) ?? newDraft("My event"));
    }
    await this.stored();
    const wasUnstored = this.#unstored.delete(id);
    await this.storage.delete(id).catch((error) => wasUnstored || Promise.reject(error));
  }

  /** If another tab has changed the draft since, the leftover becomes a new one. */
  async #recover({ draft, over }: Leftover): Promise<void> {
    const present = await this.storage.get(draft.id);
    const revision = revisionOf(present);
    if (present && revision === revisionOf(draft)) return;
    const follows = !present || over.includes(revision);
    if (follows && !await this.storage.put(draft, revision || undefined)) return;
    const { view } = this.storage;
    const copy = { ...draft, id: newId() };
    await this.storage.put(copy, undefined);
    if (view.peek()?.draft === draft.id) view.value = { draft: copy.id, track: draft.track };
    this.#tellOfCopy(draft);
  }

  async #loadTracks({ trackFiles }: Draft): Promise<void> {
    for (const key of trackFiles.filter((key) => !this.droppedTracks.has(key))) {
      const dropped = await this.storage.getTrack(key);
      if (dropped) this.droppedTracks.set(key, dropped);
    }
  }

  async #store(): Promise<void> {
    for (let mine; (mine = this.holder.draft.peek()) !== this.#stored;) {
      try {
        for (const key of mine.trackFiles.filter((key) => this.droppedTracks.has(key))) {
          await this.storage.addTrack(key, this.droppedTracks.get(key)!);
        }
        this.#sent = mine;
        const clash = await this.storage.put(
          { ...mine, updated: Date.now() },
          this.#stored?.revision,
        );
        this.#unstored.delete(mine.id);
        if (clash) await this.#settle(upToDate(clash));
        else this.#stored = mine;
      } catch {
        this.#unstored.set(mine.id, this.holder.draft.peek());
        break;
      }
    }
    this.storageFailed.value = this.#unstored.size > 0;
    // The user may have stayed after all.
    this.storage.leave(null);
  }

  async #follow(id: string): Promise<void> {
    await this.#store();
    if (this.#stored?.id !== id) return;
    const theirs = await this.storage.get(id);
    if (theirs && "revision" in theirs && theirs.revision !== this.#stored.revision) {
      await this.#settle(upToDate(theirs));
    }
  }

  /** Takes another tab's version. If this tab has changes of its own, they become a new draft. */
  async #settle(theirs: Draft | undefined): Promise<void> {
    if (theirs) await this.#loadTracks(theirs);
    const mine = this.holder.draft.peek();
    if (theirs && (mine.revision === this.#stored?.revision || sameTexts(mine, theirs))) {
      return this.holder.replaceDraft(this.#stored = theirs);
    }
    this.#stored = undefined;
    this.holder.replaceDraft({ ...mine, id: newId() });
    this.#tellOfCopy(mine);
  }

  #tellOfCopy(draft: Draft): void {
    this.holder.notify(
      `Another tab changed “${contentsOf(draft).name}” at the same moment. ` +
        "Both versions are among the drafts on the home page.",
    );
  }
}
