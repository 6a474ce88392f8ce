import { LIMITS, limitSize } from "./limits.ts";
import { InputError } from "./problem.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

export const NO_BYTES: Bytes = new Uint8Array();

/** A read-only folder: on disk, behind the local server, dropped, zipped or generated. */
export interface FileSource {
  /** Every file, relative to the folder, with `/` between the parts. */
  readonly paths: readonly string[];
  /** Rejects with an `InputError` when the file cannot be read. */
  read(path: string): Promise<Bytes>;
}

/** All that is needed to open one track. */
export interface TrackFiles {
  /** The game's name for the track. Only a guess for a dropped folder or zip. */
  ident: string;
  /** The folder that holds track.xml. */
  folder: FileSource;
  /** The game's data roots merged (`textures/`, `library/`, `karts/`…), or null without a game. */
  game: FileSource | null;
}

/** Whether a path is of a hidden file, such as those in `.git`, or of the clutter that macOS adds. */
export function isClutter(path: string): boolean {
  return path.split("/").some((part) => part === "__MACOSX" || part.startsWith("."));
}

export function memorySource(files: ReadonlyMap<string, Bytes>): FileSource {
  return {
    paths: [...files.keys()],
    read(path: string): Promise<Bytes> {
      const bytes = files.get(path);
      return bytes
        ? Promise.resolve(bytes)
        : Promise.reject(new InputError({ file: path, message: "The file is missing." }));
    },
  };
}

export function sameBytes(a: Bytes, b: Bytes): boolean {
  return a.length === b.length && a.every((byte, at) => byte === b[at]);
}

/** A folder with some files put in place of its own. Empty bytes take a file out. */
export function withFiles(folder: FileSource, files: ReadonlyMap<string, Bytes>): FileSource {
  const paths = [...new Set([...folder.paths, ...files.keys()])];
  return {
    paths: paths.filter((path) => files.get(path)?.length !== 0),
    read: (path) => files.has(path) ? Promise.resolve(files.get(path)!) : folder.read(path),
  };
}

export async function readAll(folder: FileSource): Promise<Map<string, Bytes>> {
  const files = new Map<string, Bytes>();
  for (const path of folder.paths) files.set(path, await folder.read(path));
  return files;
}

/** Reads a file that the user picked or dropped, unless it is larger than `limit`. */
export async function readPickedFile(
  file: File,
  limit: number = LIMITS.xmlCharacters,
): Promise<{ name: string; bytes: Bytes }> {
  limitSize(file.size, file.name, limit);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}
