import type { FileAddress } from "../formats/installation.ts";
import { decodeText, encodeLike } from "../lib/encoding.ts";
import type { Bytes } from "../lib/files.ts";

export const DOCUMENT_KINDS = ["scene", "overlay", "tuning", "odds", "policy", "settings"] as const;

export type DocumentKind = typeof DOCUMENT_KINDS[number];

/** Race settings belong to no file of the game's. */
export type FileKind = Exclude<DocumentKind, "settings">;

export interface OpenedFile {
  name: string;
  bytes: Bytes;
  /** Where the local server has it. Without one it can only be downloaded. */
  address?: FileAddress | null;
}

/** A file being edited. Its text is the truth, and everything shown is derived from it. */
export interface EventDocument {
  name: string;
  address: FileAddress | null;
  /** The file as it was opened or last saved. */
  saved: Bytes;
  text: string;
  /** One of Pitwall's defaults, and not a file of the user's. */
  builtIn: boolean;
}

const savedTexts = new WeakMap<Bytes, string>();

export function savedText({ saved }: Pick<EventDocument, "saved">): string {
  if (!savedTexts.has(saved)) savedTexts.set(saved, decodeText(saved));
  return savedTexts.get(saved)!;
}

export function documentOf({ name, bytes, address = null }: OpenedFile): EventDocument {
  return { name, address, saved: bytes, text: savedText({ saved: bytes }), builtIn: false };
}

export function isEdited(document: EventDocument | null | undefined): boolean {
  return !!document && document.text !== savedText(document);
}

/** What saving writes. */
export function bytesOf(document: EventDocument): Bytes {
  return encodeLike(document.saved, document.text);
}
