import { zipSync } from "fflate";
import { type Bytes, isClutter } from "./files.ts";
import { limitFileCount, LIMITS, limitSize, megabytes } from "./limits.ts";
import { InputError, messageOf } from "./problem.ts";
import { zipEntries, type ZipEntry } from "./zip-entries.ts";

/** A fixed date, so that the same files always make the same zip. */
const ENTRY_DATE = new Date(2026, 0, 1);

function pathParts(entryName: string): string[] {
  return entryName.split(/[\\/]/).filter((part) => part !== "" && part !== ".");
}

function isContent(entryName: string): boolean {
  return !/(?:^|[\\/])\.?$/.test(entryName) && !isClutter(pathParts(entryName).join("/"));
}

/** The entries worth unpacking, once the whole zip is known to be within the limits. */
function survey(zip: Bytes, file: string, mostBytes: number): ZipEntry[] {
  const entries: ZipEntry[] = [];
  let unpacked = 0;
  for (const entry of zipEntries(zip)) {
    const { name, size } = entry;
    limitFileCount(entries.push(entry), file);
    if ((unpacked += size) > mostBytes) {
      const message = `It unpacks to more than ${megabytes(mostBytes)}, which is the limit.`;
      throw new InputError({ file, message });
    }
    limitSize(size, `${file}/${name}`);
    if (/^(?:[\\/]|[a-z]:)/i.test(name) || pathParts(name).includes("..")) {
      throw new InputError({ file, message: `The entry "${name}" points outside the zip.` });
    }
  }
  return entries.filter(({ name }) => isContent(name));
}

/** The files of a zip by path, without folders, hidden files or the clutter that macOS adds. */
export function readZip(
  zip: Bytes,
  file: string,
  mostBytes: number = LIMITS.unpackedBytes,
): Map<string, Bytes> {
  limitSize(zip.length, file, LIMITS.zipBytes);
  try {
    const entries = survey(zip, file, mostBytes);
    return new Map(entries.map(({ name, unpack }) => [pathParts(name).join("/"), unpack()]));
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = error instanceof RangeError ? "it is cut short" : messageOf(error);
    throw new InputError({
      file,
      message: `It is not a zip file, or cannot be unpacked: ${cause}.`,
    });
  }
}

export function writeZip(files: ReadonlyMap<string, Bytes>): Bytes {
  return zipSync(Object.fromEntries(files), { mtime: ENTRY_DATE }) as Bytes;
}
