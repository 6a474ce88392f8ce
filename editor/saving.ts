// Saving is a plan: the files to write, each with the version that it replaces. It is carried out
// whole or not at all.
import { batch } from "@preact/signals";
import type { Finding } from "../checks/finding.ts";
import type { FileAddress } from "../formats/installation.ts";
import { type Bytes, NO_BYTES } from "../lib/files.ts";
import { InputError } from "../lib/problem.ts";
import { changesBetween } from "../lib/text.ts";
import { bytesOf, type Document, generatedBy, savedText, textOf } from "./documents.ts";
import { eventOf } from "./event.ts";
import type { FileWrite } from "./game-files.ts";
import { KINDS } from "./kinds.ts";
import { part } from "./workspace.ts";

export interface SaveTarget {
  id: string;
  /** For saving as another file than the document's own, with what that file holds now. */
  as?: { address: FileAddress; replaces: Bytes };
}

/** What to do with unsaved edits to a file that has changed on disk. */
export type Resolution = "merge" | "keep mine" | "take theirs";

async function merged(mine: Document, theirs: string): Promise<string> {
  const merge = KINDS[mine.kind].merge ?? (await import("../lib/merge.ts")).mergeLines;
  const text = await merge(savedText(mine), mine.text, theirs);
  if (text !== null) return text;
  const message = "The same lines were changed on disk. Keep one version, or the other.";
  throw new InputError({ file: mine.name, message });
}

export const savingOf = part((workspace) => {
  const { drafts } = workspace;

  /** Those of one track belong together, as do those that one step changed, such as a move. */
  function setsOf(documents: readonly Document[]): Document[][] {
    const { undo, redo } = workspace.draft.peek();
    const byTrack = Map.groupBy(documents, ({ id, track }) => track?.key ?? id);
    let sets = [...byTrack.values()];
    for (const { edits } of [...undo, ...redo]) {
      const joined = sets.filter((set) => set.some(({ id }) => edits.some((one) => one.id === id)));
      if (joined.length > 1) sets = [joined.flat(), ...sets.filter((set) => !joined.includes(set))];
    }
    return sets;
  }

  /**
   * The errors that the user's edits have brought. Those that a file came with do not count, so that
   * a rough file can still be given pits. A policy is written whole, so there any error counts.
   */
  async function newErrorsIn(document: Document): Promise<Finding[]> {
    const errorsIn = async (text: string): Promise<Map<string, Finding[]>> => {
      const found = await KINDS[document.kind].check?.(
        { file: document.name, text },
        eventOf(workspace).spec.peek(),
      );
      return Map.groupBy(
        found?.filter(({ severity }) => severity === "error") ?? [],
        ({ rule }) => rule,
      );
    };
    const before = document.kind === "policy" ? null : await errorsIn(savedText(document));
    return [...await errorsIn(document.text)]
      .flatMap(([rule, now]) => now.length > (before?.get(rule)?.length ?? 0) ? now : []);
  }

  /** Nobody edits a generated file, so whatever is there may go. It gets a backup all the same. */
  async function besides(document: Document): Promise<FileWrite[]> {
    return await Promise.all([...await generatedBy(document)].map(async ([path, bytes]) => {
      const address = { ...document.address!, path };
      const replaces = await workspace.files!.present(address);
      return { address, bytes: bytes.length > 0 ? bytes : null, replaces };
    }));
  }

  /** Throws `SaveConflict`. A file whose text has been emptied is deleted. */
  function save(targets: readonly SaveTarget[]): Promise<void> {
    return drafts.inTurn(async () => {
      const plan = targets.map(({ id, as }) => {
        const document = workspace.document(id)!;
        const bytes = document.text === "" ? null : bytesOf(document);
        return { id, bytes, ...as ?? { address: document.address!, replaces: document.saved } };
      });
      const generated = await Promise.all(plan.map(({ id }) => besides(workspace.document(id)!)));
      await workspace.files!.write([...plan, ...generated.flat()]);
      batch(() => {
        for (const { id, bytes, address } of plan) {
          workspace.markSaved(id, bytes ?? NO_BYTES, {
            name: address.path,
            address,
            builtIn: false,
          });
        }
      });
    });
  }

  /** One step that gives a document another text, and records what its file now holds. */
  function become(label: string, id: string, text: string, saved: Bytes): void {
    const document = workspace.document(id)!;
    const changes = { [id]: changesBetween(document.text, text) };
    batch(() => {
      workspace.dispatch({ label, changes, page: KINDS[document.kind].page });
      workspace.markSaved(id, saved);
    });
  }

  function discard(documents: readonly Document[]): void {
    const changes = documents.map(({ id }) => workspace.document(id)!)
      .map((document) => [document.id, changesBetween(document.text, savedText(document))]);
    const { page } = KINDS[documents[0].kind];
    workspace.dispatch({ label: "Discard changes", changes: Object.fromEntries(changes), page });
  }

  /** What a backup replaces becomes a backup too, and Undo brings it back as an unsaved edit. */
  function restore(id: string, backup: Bytes): Promise<void> {
    return drafts.inTurn(async () => {
      const document = workspace.document(id)!;
      await workspace.files!.write([
        { address: document.address!, bytes: backup, replaces: document.saved },
        ...await besides({ ...document, text: textOf(document.kind, backup) }),
      ]);
      become("Restore a backup", id, textOf(document.kind, backup), backup);
    });
  }

  /** After a conflict. Nothing is written until the next save. */
  function resolve(id: string, resolution: Resolution): Promise<void> {
    return drafts.inTurn(async () => {
      const saved = await workspace.files!.present(workspace.document(id)!.address!);
      const mine = workspace.document(id)!;
      const theirs = textOf(mine.kind, saved);
      if (resolution === "keep mine") return workspace.markSaved(id, saved);
      const text = resolution === "merge" ? await merged(mine, theirs) : theirs;
      become(`Reload ${mine.name}`, id, text, saved);
    });
  }

  return { setsOf, newErrorsIn, save, discard, restore, resolve };
});
