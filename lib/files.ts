import { InputError } from "./problem.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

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
