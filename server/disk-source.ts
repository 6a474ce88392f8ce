import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Bytes, FileSource } from "../lib/files.ts";
import { limitFileCount, limitSize } from "../lib/limits.ts";
import { InputError, messageOf } from "../lib/problem.ts";

/** The parts of a game data root that tracks and karts draw on. */
const GAME_FOLDERS = ["textures", "library", "models", "karts", "music", "gui/icons"];

export interface DiskSource extends FileSource {
  /** Where a listed file is on disk. Undefined for any path that is not listed. */
  locate(path: string): string | undefined;
}

/** What is in a folder, without hidden entries. A folder that cannot be listed counts as empty. */
export function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith("."));
  } catch {
    return [];
  }
}

/** Links are left out, so that an add-on cannot point at a file outside its folder. */
function listInto(found: Map<string, string>, folder: string, prefix: string): void {
  for (const entry of entriesOf(folder)) {
    const onDisk = join(folder, entry.name);
    const path = prefix + entry.name;
    if (entry.isDirectory()) listInto(found, onDisk, `${path}/`);
    else if (entry.isFile() && !found.has(path)) found.set(path, onDisk);
    limitFileCount(found.size, folder);
  }
}

/** `file` names it in an error. */
export async function readWithinLimit(onDisk: string, file: string): Promise<Bytes> {
  const refuse = (error: unknown): never => {
    throw Object.assign(new InputError({ file, message: messageOf(error) }), { cause: error });
  };
  limitSize((await Deno.stat(onDisk).catch(refuse)).size, file);
  return await Deno.readFile(onDisk).catch(refuse);
}

function sourceOf(found: Map<string, string>): DiskSource {
  return {
    paths: [...found.keys()].sort(),
    locate: (path) => found.get(path),
    async read(path: string): Promise<Bytes> {
      const onDisk = found.get(path);
      if (!onDisk) throw new InputError({ file: path, message: "The file is missing." });
      return await readWithinLimit(onDisk, path);
    },
  };
}

export function folderSource(folder: string): DiskSource {
  const found = new Map<string, string>();
  listInto(found, folder, "");
  return sourceOf(found);
}

/** The shared assets of the game's data roots as one folder. An earlier root wins a clash. */
export function gameSource(roots: readonly string[]): DiskSource {
  const found = new Map<string, string>();
  for (const root of roots) {
    for (const name of GAME_FOLDERS) listInto(found, join(root, name), `${name}/`);
  }
  return sourceOf(found);
}
