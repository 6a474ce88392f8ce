import { signal } from "@preact/signals";
import { applyPatch, structuredPatch } from "diff";
import type { FileAddress } from "../formats/installation.ts";
import { folderNameOf } from "../formats/track/ident.ts";
import type { Bytes } from "../lib/files.ts";
import { InputError } from "../lib/problem.ts";
import { changesBetween } from "../lib/text.ts";
import { bytesOf, type DocumentKind, type EventDocument, savedText } from "./documents.ts";
import { keyOf, withDocument, withStep } from "./draft.ts";
import { documents, draft, edit, trackRef } from "./event.ts";
import { readBackup, readGameFile, writeGameFile } from "./game-api.ts";
import { openTrackFiles } from "./track-files.ts";
import { download } from "./user-files.ts";

export const saveDialogOpen = signal(false);

function opened(kind: DocumentKind): EventDocument {
  return documents[kind].peek()!;
}

async function write(kind: DocumentKind, address: FileAddress, saved: Bytes): Promise<void> {
  const key = keyOf(draft.peek(), kind);
  const before = opened(kind);
  const inPlace = before.address?.place === address.place && before.address.path === address.path;
  await writeGameFile(address, saved, inPlace ? before.saved : null);
  const now = draft.peek().documents[key];
  const document = { ...now, name: address.path, address, saved, builtIn: false };
  draft.value = withDocument(draft.peek(), key, document);
}

/** Writes over the file that was opened, or to a new file at `address`. Throws `SaveConflict`. */
export function saveToGame(kind: DocumentKind, address: FileAddress): Promise<void> {
  return write(kind, address, bytesOf(opened(kind)));
}

export function discardEdits(kind: DocumentKind, label = "Discard changes"): void {
  const document = opened(kind);
  edit(label, { [kind]: changesBetween(document.text, savedText(document)) });
}

/** Puts a backup back on disk. What it replaces becomes a backup too, and Undo shows it again. */
export async function restoreBackup(kind: DocumentKind, id: string): Promise<void> {
  const address = opened(kind).address!;
  await write(kind, address, await readBackup(address, id));
  discardEdits(kind, "Restore a backup");
}

/** After a conflict: takes the file as it now is on disk, with or without the edits made here. */
export async function takeFileFromDisk(kind: DocumentKind, keepEdits: boolean): Promise<void> {
  const saved = await readGameFile(opened(kind).address!);
  const mine = opened(kind);
  const theirs = savedText({ saved });
  const text = keepEdits
    ? applyPatch(
      theirs,
      structuredPatch("", "", savedText(mine), mine.text, "", "", { context: 1 }),
    )
    : theirs;
  if (text === false) {
    const message = "The same lines were changed on disk. Download your version to compare them.";
    throw new InputError({ file: mine.name, message });
  }
  draft.value = withStep(draft.peek(), `Reload ${mine.name}`, { [kind]: { ...mine, saved, text } });
}

export function downloadDocument(kind: DocumentKind, name = opened(kind).name): void {
  download(name, bytesOf(opened(kind)));
}

/** The whole track with its edited scene, laid out as the game unpacks an add-on. */
export async function downloadAddOn(ident: string | undefined): Promise<void> {
  const scene = opened("scene");
  const [track, { writeZip }] = await Promise.all([
    openTrackFiles(trackRef.peek()),
    import("../lib/zip.ts"),
  ]);
  const files = new Map<string, Bytes>();
  for (const path of track.folder.paths) files.set(path, await track.folder.read(path));
  files.set(scene.name, bytesOf(scene));
  download(`${folderNameOf(ident ?? track.ident)}.zip`, writeZip(files));
}
