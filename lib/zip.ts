import {
  configure,
  type FileEntry,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  WARNING_TRAILING_CENTRAL_DIRECTORY_DATA,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { type Bytes, isClutter } from "./files.ts";
import { limitFileCount, LIMITS, limitSize, megabytes } from "./limits.ts";
import { InputError, messageOf } from "./problem.ts";

configure({ useWebWorkers: false });

/** A fixed date, so that the same files always make the same zip. */
const ENTRY_DATE = new Date(2026, 0, 1);

function pathParts(entryName: string): string[] {
  return entryName.split(/[\\/]/).filter((part) => part !== "" && part !== ".");
}

function isContent(entryName: string): boolean {
  return !/(?:^|[\\/])\.?$/.test(entryName) && !isClutter(pathParts(entryName).join("/"));
}

/** The files, once the whole zip is known to be within the limits. */
async function survey(zip: Bytes, file: string, mostBytes: number): Promise<FileEntry[]> {
  const reader = new ZipReader(new Uint8ArrayReader(zip), { filenameValidation: "tolerant" });
  const entries: FileEntry[] = [];
  let [count, unpacked] = [0, 0];
  for await (const entry of reader.getEntriesGenerator()) {
    const { filename: name, uncompressedSize: size } = entry;
    limitFileCount(++count, file);
    if ((unpacked += size) > mostBytes) {
      const message = `It unpacks to more than ${megabytes(mostBytes)}, which is the limit.`;
      throw new InputError({ file, message });
    }
    limitSize(size, `${file}/${name}`);
    if (/^(?:[\\/]|[a-z]:)/i.test(name) || pathParts(name).includes("..")) {
      throw new InputError({ file, message: `The entry "${name}" points outside the zip.` });
    }
    if (!entry.directory) entries.push(entry);
    else if (size > 0) throw new Error(`"${name}" is both a folder and a file`);
  }
  // The end record of a small Zip64 file gets the same warning.
  const hasMore = reader.warnings?.some(({ reason }) =>
    reason === WARNING_TRAILING_CENTRAL_DIRECTORY_DATA
  );
  if (hasMore && !entries.some(({ zip64 }) => zip64)) {
    throw new Error("its list of files is longer than it states");
  }
  return entries;
}

/** The files of a zip by path, without folders, hidden files or the clutter that macOS adds. */
export async function readZip(
  zip: Bytes,
  file: string,
  mostBytes: number = LIMITS.unpackedBytes,
): Promise<Map<string, Bytes>> {
  limitSize(zip.length, file, LIMITS.zipBytes);
  const refusal = (what: string) => (error: unknown): never => {
    if (error instanceof InputError) throw error;
    throw new InputError({ file, message: `${what} (${messageOf(error).toLowerCase()}).` });
  };
  const files = new Map<string, Bytes>();
  const entries = await survey(zip, file, mostBytes).catch(
    refusal("It is not a zip file, or is damaged"),
  );
  for (const entry of entries) {
    const checks = { checkCrc32: true, checkOverlappingEntry: true, checkAmbiguity: true };
    const bytes = await entry.getData(new Uint8ArrayWriter(), checks)
      .catch(refusal(`The entry "${entry.filename}" is damaged, or cannot be unpacked`));
    // Clutter is checked too, since damage to a name can make a file look like it.
    if (isContent(entry.filename)) files.set(pathParts(entry.filename).join("/"), bytes);
  }
  return files;
}

export async function writeZip(files: ReadonlyMap<string, Bytes>): Promise<Bytes> {
  const options = { lastModDate: ENTRY_DATE, extendedTimestamp: false, dataDescriptor: false };
  const writer = new ZipWriter(new Uint8ArrayWriter(), options);
  for (const [path, bytes] of files) await writer.add(path, new Uint8ArrayReader(bytes));
  return writer.close();
}
