import { type UnzipFileInfo, unzipSync, zipSync } from "fflate";
import type { Bytes } from "./files.ts";
import { LIMITS, megabytes } from "./limits.ts";
import { InputError, messageOf } from "./problem.ts";

/** A fixed date, so that the same files always make the same zip. */
const ENTRY_DATE = new Date(2026, 0, 1);

function pathParts(entryName: string): string[] {
  return entryName.split(/[\\/]/).filter((part) => part !== "" && part !== ".");
}

function isContent(entryName: string): boolean {
  const isClutter = (part: string) => part === "__MACOSX" || part.startsWith(".");
  return !/(?:^|[\\/])\.?$/.test(entryName) && !pathParts(entryName).some(isClutter);
}

/** The files of a zip by path, without folders, hidden files or the clutter that macOS adds. */
export function readZip(zip: Bytes, file: string): Map<string, Bytes> {
  const refuse = (message: string) => new InputError({ file, message });
  if (zip.length > LIMITS.zipBytes) {
    throw refuse(`It is larger than ${megabytes(LIMITS.zipBytes)}, which is the limit.`);
  }
  let count = 0;
  let unpacked = 0;
  const survey = (entry: UnzipFileInfo): boolean => {
    unpacked += Math.max(entry.size, entry.originalSize);
    if (++count > LIMITS.files) {
      throw refuse(`It holds more than ${LIMITS.files} files, which is the limit.`);
    }
    if (unpacked > LIMITS.unpackedBytes) {
      throw refuse(
        `It unpacks to more than ${megabytes(LIMITS.unpackedBytes)}, which is the limit.`,
      );
    }
    if (/^(?:[\\/]|[a-z]:)/i.test(entry.name) || pathParts(entry.name).includes("..")) {
      throw refuse(`The entry "${entry.name}" points outside the zip.`);
    }
    return false;
  };
  try {
    unzipSync(zip, { filter: survey });
    const entries = Object.entries(unzipSync(zip, { filter: (entry) => isContent(entry.name) }));
    return new Map(entries.map(([name, bytes]) => [pathParts(name).join("/"), bytes as Bytes]));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw refuse(`It is not a zip file, or it is damaged (${messageOf(error)}).`);
  }
}

export function writeZip(files: ReadonlyMap<string, Bytes>): Bytes {
  return zipSync(Object.fromEntries(files), { mtime: ENTRY_DATE }) as Bytes;
}
