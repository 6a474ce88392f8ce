import { access, constants } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { type Backup, fingerprint } from "../formats/installation.ts";
import { encodeText } from "../lib/encoding.ts";
import type { Bytes } from "../lib/files.ts";
import { InputError } from "../lib/problem.ts";

const BACKUPS_KEPT = 20;

export class ChangedOnDisk extends InputError {}

interface SaveRequest {
  path: string;
  bytes: Bytes;
  /** The `fingerprint` of the file as it was opened, or null for a file that must be new. */
  expected: string | null;
  /** Pitwall's folder of backups. */
  backups: string;
}

function orNullIfMissing<T>(reading: Promise<T>): Promise<T | null> {
  return reading.catch((error) => {
    if (error instanceof Deno.errors.NotFound) return null;
    throw error;
  });
}

/** Whatever interrupts it, `path` holds either all of its old bytes or all of the new. */
async function writeAtomically(path: string, bytes: Bytes): Promise<void> {
  const temporary = join(dirname(path), `.${basename(path)}.${crypto.randomUUID()}.tmp`);
  const old = await orNullIfMissing(Deno.stat(path));
  try {
    await Deno.writeFile(temporary, bytes, { createNew: true });
    {
      using file = await Deno.open(temporary, { write: true });
      await file.sync();
    }
    if (old?.mode && Deno.build.os !== "windows") {
      // Only root may give a file away, and only after root's save would its owner be locked out.
      await Deno.chown(temporary, old.uid, old.gid).catch(() => {});
      await Deno.chmod(temporary, old.mode);
    }
    await Deno.rename(temporary, path);
  } catch (error) {
    await orNullIfMissing(Deno.remove(temporary));
    throw error;
  }
}

async function backupFolder(backups: string, path: string): Promise<string> {
  const unique = (await fingerprint(encodeText(path))).slice(0, 8);
  return join(backups, `${basename(dirname(path))}-${basename(path)}-${unique}`);
}

export async function listBackups(backups: string, path: string): Promise<Backup[]> {
  const entries = await orNullIfMissing(
    Array.fromAsync(Deno.readDir(await backupFolder(backups, path))),
  );
  return (entries ?? []).filter(({ name }) => /^\d+\.xml$/.test(name))
    .map(({ name }) => ({ id: name, time: Number.parseInt(name) }))
    .sort((a, b) => b.time - a.time);
}

export async function readBackup(backups: string, path: string, id: string): Promise<Bytes | null> {
  const known = (await listBackups(backups, path)).some((backup) => backup.id === id);
  return known ? Deno.readFile(join(await backupFolder(backups, path), id)) : null;
}

async function keepBackup(backups: string, path: string, bytes: Bytes): Promise<void> {
  const folder = await backupFolder(backups, path);
  const earlier = await listBackups(backups, path);
  const time = Math.max(Date.now(), (earlier[0]?.time ?? 0) + 1);
  await Deno.mkdir(folder, { recursive: true });
  await writeAtomically(join(folder, `${time}.xml`), bytes);
  // The oldest is the file as the user first had it, so it stays for good.
  for (const { id } of earlier.slice(BACKUPS_KEPT - 2, -1)) await Deno.remove(join(folder, id));
}

/** A link is not: the new file would take the link's place, and leave the real one as it was. */
export async function isWritable(path: string): Promise<boolean> {
  if ((await Deno.lstat(path).catch(() => null))?.isSymlink) return false;
  const allows = (target: string): Promise<boolean> =>
    access(target, constants.W_OK).then(() => true, (error) => error.code === "ENOENT");
  return await allows(path) && await allows(dirname(path));
}

async function save({ path, bytes, expected, backups }: SaveRequest): Promise<void> {
  const present = await orNullIfMissing(Deno.readFile(path));
  if ((present && await fingerprint(present)) !== expected) {
    const message = expected === null
      ? "A file of that name is already there, and was left as it is."
      : "It has changed on disk since it was opened, and was left as it is.";
    throw new ChangedOnDisk({ file: path, message });
  }
  if (!await isWritable(path)) throw new InputError({ file: path, message: "It is read-only." });
  if (present) await keepBackup(backups, path, present);
  else await Deno.mkdir(dirname(path), { recursive: true });
  await writeAtomically(path, bytes);
}

let lastSave: Promise<unknown> = Promise.resolve();

/** Backs the file up and replaces it. Saves run one at a time, so two cannot both pass the check. */
export function saveInPlace(request: SaveRequest): Promise<void> {
  const saving = lastSave.then(() => save(request));
  lastSave = saving.catch(() => {});
  return saving;
}
