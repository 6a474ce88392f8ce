// Keeps a track's files as Pitwall last saved them, since an export or an update of the add-on
// replaces them without a backup. Beside each is its base: the export that the edits were made to.
import { existsSync, realpathSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { fingerprint } from "../formats/installation.ts";
import type { LastSave } from "../lane/earlier.ts";
import { LANE_FILE } from "../lane/names.ts";
import { decodeText, encodeText } from "../lib/encoding.ts";
import type { Bytes } from "../lib/files.ts";
import { entriesOf } from "./disk-source.ts";

const FOLDER = "last-saved";

async function recordOf(backups: string, path: string): Promise<string> {
  const track = realpathSync(dirname(path));
  const unique = (await fingerprint(encodeText(track))).slice(0, 8);
  return join(backups, FOLDER, `${basename(track)}-${unique}`, basename(path));
}

export async function readLastSave(backups: string, path: string): Promise<LastSave> {
  const record = await recordOf(backups, path);
  const read = (file: string): Promise<string> | null =>
    existsSync(file) ? readFile(file, "utf8") : null;
  return { saved: await read(record), base: await read(`${record}.base`) };
}

function hasPits(text: string | null): boolean {
  return text?.includes("<tyre-change") ?? false;
}

async function keep(file: string, text: string | null): Promise<void> {
  if (text === null) return rm(file, { force: true });
  await mkdir(dirname(file), { recursive: true });
  await writeFile(`${file}.tmp`, text, { mode: 0o600 });
  await rename(`${file}.tmp`, file);
}

/** After `path` has been saved with `bytes` in place of `old`. Only a track's texts are kept. */
export async function keepLastSave(
  backups: string,
  { path, old, bytes }: { path: string; old: Bytes | null; bytes: Bytes | null },
): Promise<void> {
  const isText = /\.xml$/i.test(path) || basename(path) === LANE_FILE;
  if (!isText || !entriesOf(dirname(path)).some(({ name }) => /^track\.xml$/i.test(name))) return;
  const [before, after] = [old, bytes].map((version) => version && decodeText(version));
  const { saved, base } = await readLastSave(backups, path);
  // Pits that an export dropped are still waiting to be carried over.
  if (hasPits(saved) && !hasPits(before) && !hasPits(after)) return;
  const record = await recordOf(backups, path);
  // A scene that has kept the pits which its base lacks was edited by hand, and not exported.
  const isExport = before !== saved && !(saved !== null && hasPits(before) && !hasPits(base));
  if (isExport) await keep(`${record}.base`, before);
  await keep(record, after);
}
