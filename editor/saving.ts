import { signal } from "@preact/signals";
import type { Bytes } from "../formats/files.ts";
import type { FileAddress } from "../formats/installation.ts";
import { bytesOf, type DocumentKind, type EventDocument } from "./documents.ts";
import { keyOf, withDocument } from "./draft.ts";
import { documents, draft } from "./event.ts";
import { writeGameFile } from "./game-api.ts";
import { download } from "./user-files.ts";

export const saveDialogOpen = signal(false);

function update(key: string, details: Partial<EventDocument> & { saved: Bytes }): void {
  const document = { ...draft.peek().documents[key], ...details };
  draft.value = withDocument(draft.peek(), key, document);
}

/** Writes over the file that was opened, or to a new file at `address`. Throws `SaveConflict`. */
export async function saveToGame(kind: DocumentKind, address: FileAddress): Promise<void> {
  const key = keyOf(draft.peek(), kind);
  const document = documents[kind].peek()!;
  const inPlace = document.address?.place === address.place &&
    document.address.path === address.path;
  const saved = bytesOf(document);
  await writeGameFile(address, saved, inPlace ? document.saved : null);
  update(key, { name: address.path, address, saved, builtIn: false });
}

export function downloadDocument(kind: DocumentKind, name?: string): void {
  const document = documents[kind].peek()!;
  download(name ?? document.name, bytesOf(document));
}
