import { signal } from "@preact/signals";
import { DATA_FILES, type FileAddress, type Installation } from "../formats/installation.ts";
import type { DocumentKind } from "./documents.ts";
import { adoptFile, documents } from "./event.ts";
import { fetchInstallation, readGameFile } from "./game-api.ts";
import { notifyError } from "./notices.ts";

/** False when hosted or static: there are no game folders to read or save to. */
export const isLocal = "local" in (globalThis.document?.documentElement.dataset ?? {});

export const installation = signal<Installation | null>(null);

function addressToFollow(kind: keyof typeof DATA_FILES | "policy"): FileAddress | null {
  const document = documents[kind].peek();
  if (document && !document.builtIn) return document.address;
  const path = kind === "policy" ? "" : DATA_FILES[kind];
  return installation.peek()?.dataFiles.includes(path) ? { place: "data", path } : null;
}

async function follow(kind: DocumentKind, address: FileAddress | null): Promise<void> {
  if (!address) return;
  // A file that has gone from disk leaves the draft's copy as the only one, so that copy stays.
  const bytes = await readGameFile(address).catch(() => null);
  if (bytes) adoptFile(kind, { name: address.path, bytes, address });
}

/** Gives the event the game's own files wherever the user has not edited or chosen another. */
export async function followGameFiles(): Promise<void> {
  if (!isLocal) return;
  installation.value ??= await fetchInstallation().catch((error) => (notifyError(error), null));
  const kinds = ["overlay", "tuning", "odds", "policy"] as const;
  await Promise.all(kinds.map((kind) => follow(kind, addressToFollow(kind))));
}
