import type { Bytes } from "../formats/files.ts";
import { LIMITS, megabytes } from "../formats/limits.ts";
import { InputError } from "../formats/problem.ts";
import type { OpenedFile } from "./documents.ts";

const DOWNLOAD_GRACE_MILLISECONDS = 60_000;

/** Reads a file that the user picked or dropped, unless it is larger than `limit`. */
export async function readPickedFile(
  file: File,
  limit: number = LIMITS.xmlCharacters,
): Promise<OpenedFile> {
  if (file.size > limit) {
    const message = `It is larger than ${megabytes(limit)}, which is the limit.`;
    throw new InputError({ file: file.name, message });
  }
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
