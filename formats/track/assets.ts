import { decodeText } from "../../lib/encoding.ts";
import type { Bytes, FileSource, TrackFiles } from "../../lib/files.ts";
import { InputError } from "../../lib/problem.ts";
import { lineFinder, type NamedText } from "../../lib/text.ts";
import { scanXml } from "../xml/scan.ts";
import { decimalCommasIn } from "./decimal-commas.ts";
import type { AssetLocation, TrackProblem } from "./track.ts";

/** In a browser each read is a request, and too many at once fail. */
const READS_AT_ONCE = 24;

/** A folder's `path` is empty or ends in `/`. */
export const TRACK_FOLDER: AssetLocation = { root: "folder", path: "" };

export function gameFolder(path: string): AssetLocation {
  return { root: "game", path };
}

export function folderOf({ root, path }: AssetLocation): AssetLocation {
  return { root, path: path.slice(0, path.lastIndexOf("/") + 1) };
}

export function locationKey({ root, path }: AssetLocation): string {
  return `${root}:${path}`;
}

interface PathIndex {
  exact: Set<string>;
  folded: Map<string, string>;
}

const indexes = new WeakMap<FileSource, PathIndex>();

/** macOS hands out accented names decomposed. */
function foldName(path: string): string {
  return path.normalize().toLowerCase();
}

function indexOf(source: FileSource): PathIndex {
  const index = indexes.get(source) ?? {
    exact: new Set(source.paths),
    folded: new Map(source.paths.map((path) => [foldName(path), path])),
  };
  indexes.set(source, index);
  return index;
}

/** Finds and reads the files of one track, and keeps what went wrong with them. */
export class Assets {
  readonly problems: TrackProblem[] = [];
  /** Those of the track's own folder that `parseText` could read. */
  readonly texts: NamedText[] = [];
  private readonly reported = new Set<string>();
  private readonly waiting: (() => void)[] = [];
  private asked = 0;
  private done = 0;

  constructor(
    private readonly sources: Pick<TrackFiles, "folder" | "game">,
    private readonly onProgress?: (done: number, total: number) => void,
  ) {}

  get hasGameData(): boolean {
    return this.sources.game !== null;
  }

  has({ root, path }: AssetLocation): boolean {
    return this.sources[root]?.paths.some((file) => file.startsWith(path)) ?? false;
  }

  /** Problems with one `subject` are reported once, at its first use. */
  report(problem: TrackProblem, subject = `${problem.file}:${problem.line}`): void {
    const key = `${subject}:${problem.message}`;
    if (!this.reported.has(key)) this.problems.push(problem);
    this.reported.add(key);
  }

  /** The first of `folders` that has the name as written, or else in any letter case. */
  find(folders: readonly AssetLocation[], name: string): AssetLocation | null {
    for (const { root, path } of folders) {
      const source = this.sources[root];
      if (source && indexOf(source).exact.has(path + name)) return { root, path: path + name };
    }
    for (const { root, path } of folders) {
      const source = this.sources[root];
      const file = source && indexOf(source).folded.get(foldName(path + name));
      if (!file) continue;
      if (file.normalize() !== (path + name).normalize()) {
        const message =
          `It is asked for as “${name}”. Where letter case matters, as on Linux, the game will not find it.`;
        this.report({ kind: "letter-case", file, message });
      }
      return { root, path: file };
    }
    return null;
  }

  async read({ root, path }: AssetLocation): Promise<Bytes> {
    if (++this.asked - this.done > READS_AT_ONCE) {
      await new Promise<void>((resume) => this.waiting.push(resume));
    }
    try {
      return await this.sources[root]!.read(path);
    } finally {
      this.waiting.pop()?.();
      this.done++;
      this.onProgress?.(this.done, this.asked);
    }
  }

  /** Null, with a problem, if `job` meets bad input. */
  async attempt<T>(job: () => T | Promise<T>): Promise<T | null> {
    try {
      return await job();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.report({ kind: "broken-file", ...error.problem });
      return null;
    }
  }

  /** Null if the file is absent, or with a problem if it is broken. */
  parseText<T>(
    location: AssetLocation | null,
    parse: (text: string, file: string) => T,
  ): Promise<T | null> {
    return this.attempt(async () => {
      if (!location) return null;
      const text = decodeText(await this.read(location));
      const isOwn = location.root === "folder";
      if (isOwn) this.texts.push({ file: location.path, text });
      const parsed = parse(text, location.path);
      if (isOwn) this.reportDecimalCommas(text, location.path);
      return parsed;
    });
  }

  private reportDecimalCommas(text: string, file: string): void {
    const root = /\d,\d/.test(text) && scanXml(text, file).root;
    const lineAt = lineFinder(text);
    for (const { attribute, message } of root ? decimalCommasIn(root) : []) {
      this.report({ kind: "decimal-comma", file, line: lineAt(attribute.start), message });
    }
  }
}
