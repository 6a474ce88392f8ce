import { latin1fromString, latin1toString } from "@exodus/bytes/single-byte.js";
import type { FileAddress } from "../formats/installation.ts";
import { decodeText, encodeLike, encodeText } from "../lib/encoding.ts";
import { type Bytes, sameBytes } from "../lib/files.ts";
import { type DocumentKind, KINDS } from "./kinds.ts";

export interface OpenedFile {
  name: string;
  bytes: Bytes;
  /** Where the local server has it. Without one it can only be downloaded. */
  address?: FileAddress | null;
}

/** `key` is `demo`, `installed:IDENT` or `dropped:ID`. */
export interface TrackName {
  key: string;
  name: string;
}

/** A file being edited. Its text is the truth, and everything shown is derived from it. */
export interface Document {
  id: string;
  kind: DocumentKind;
  name: string;
  address: FileAddress | null;
  /** The file as it was opened or last saved. Empty if there is no such file. */
  saved: Bytes;
  /** Earlier versions whose bytes cannot be told from their text, so that undo restores them. */
  earlier?: Bytes[];
  text: string;
  /** One of Pitwall's defaults, and not a file of the user's. */
  builtIn: boolean;
  /** The track that it is a file of. */
  track?: TrackName;
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(3)).join("-");
}

const texts = new WeakMap<Bytes, string>();

export function textOf(kind: DocumentKind, bytes: Bytes): string {
  if (!texts.has(bytes)) {
    texts.set(bytes, KINDS[kind].picture ? latin1toString(bytes) : decodeText(bytes));
  }
  return texts.get(bytes)!;
}

export function savedText({ kind, saved }: Document): string {
  return textOf(kind, saved);
}

export function documentOf(kind: DocumentKind, file: OpenedFile, id: string = newId()): Document {
  const { name, bytes, address = null } = file;
  return { id, kind, name, address, saved: bytes, text: textOf(kind, bytes), builtIn: false };
}

export function builtInDocument(kind: DocumentKind, text: string, id?: string): Document {
  const file = { name: KINDS[kind].file, bytes: encodeText(text) };
  return { ...documentOf(kind, file, id), builtIn: true };
}

/** The id of a track's file, the installed game's own file of a kind, or the kind's blank. */
export function idIn(owner: TrackName | "game" | "built-in", kind: DocumentKind): string {
  return `${typeof owner === "string" ? owner : owner.key}/${kind}`;
}

export function isEdited(document: Document | null | undefined): boolean {
  return !!document && document.text !== savedText(document);
}

export function sameAddress(a: FileAddress | null, b: FileAddress | null): boolean {
  return !!a && a.place === b?.place && a.path === b.path;
}

/** What saving writes. */
export function bytesOf({ kind, saved, earlier = [], text }: Document): Bytes {
  if (KINDS[kind].picture) return latin1fromString(text) as Bytes;
  const versions = [saved, ...earlier];
  const withForeignBytes = text.includes("\uFFFD") &&
    versions.find((bytes) => textOf(kind, bytes).includes("\uFFFD"));
  const like = versions.find((bytes) => textOf(kind, bytes) === text) || withForeignBytes ||
    versions.find(({ length }) => length > 0);
  return encodeLike(like ?? saved, text);
}

/** What saving writes beside it, by name. Empty bytes delete a file. */
export async function generatedBy({ kind, text, saved }: Document): Promise<Map<string, Bytes>> {
  return ((text || saved.length > 0) && await KINDS[kind].generates?.(text)) || new Map();
}

/** The same document, now that its file holds `saved`. */
export function withSaved(document: Document, saved: Bytes): Document {
  if (KINDS[document.kind].picture) return { ...document, saved };
  const earlier = [...document.earlier ?? [], document.saved]
    .filter((bytes) =>
      bytes.length > 0 && !sameBytes(encodeLike(saved, textOf(document.kind, bytes)), bytes)
    );
  return { ...document, saved, earlier };
}
