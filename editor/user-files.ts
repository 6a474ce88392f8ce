import type { Bytes } from "../lib/files.ts";
import { LIMITS, limitSize } from "../lib/limits.ts";
import type { OpenedFile } from "./documents.ts";

const DOWNLOAD_GRACE_MILLISECONDS = 60_000;

/** Reads a file that the user picked or dropped, unless it is larger than `limit`. */
export async function readPickedFile(
  file: File,
  limit: number = LIMITS.xmlCharacters,
): Promise<OpenedFile> {
  limitSize(file.size, file.name, limit);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** The browser makes `name` safe for the file system. */
export function download(name: string, content: Bytes | string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_GRACE_MILLISECONDS);
}
