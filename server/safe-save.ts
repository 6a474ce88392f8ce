import { access, constants } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { type Backup, fingerprint } from "../formats/installation.ts";
import { encodeText } from "../lib/encoding.ts";
import { type Bytes, sameBytes } from "../lib/files.ts";
import { InputError } from "../lib/problem.ts";
import { keepLastSave } from "./last-save.ts";

const BACKUPS_KEPT = 20;

export class ChangedOnDisk extends InputError {}

export interface FileToSave {
  path: string;
  /** Null deletes the file. */
  bytes: Bytes | null;
  /** The `fingerprint` of the file as it was opened, or null for a file that must be new. */
  expected: string | null;
  /** If it is new, only its owner may read it. */
  secret?: boolean;
}

/** A file that has passed its check, with what it held then. */
interface Replacement extends FileToSave {
  old: Bytes | null;
  like: Deno.FileInfo | null;
}

function orNullIfMissing<T>(reading: Promise<T>): Promise<T | null> {
  return reading.catch((error) => {
    if (error instanceof Deno.errors.NotFound) return null;
    throw error;
  });
}

/** Keeps this process's temporary files apart from those of another Pitwall. */
const OWN_MARK = crypto.randomUUID();
const ABANDONED_AFTER_MS = 60_000;

function temporaryFor(path: string): string {
  return join(dirname(path), `.${basename(path)}.${OWN_MARK}.tmp`);
}

/** A save that was killed could not clean up after itself. */
async function removeAbandoned(path: string): Promise<void> {
  for await (const { name } of Deno.readDir(dirname(path))) {
    if (
      name.replace(/\.[\da-f-]{36}\.tmp$/, "") !== `.${basename(path)}` || !name.endsWith(".tmp")
    ) continue;
    const left = join(dirname(path), name);
    if (Date.now() - Number((await Deno.stat(left)).mtime) > ABANDONED_AFTER_MS) {
      await Deno.remove(left);
    }
  }
}

/** Writes the file that will replace `path`, with the owner and permissions of `like`. */
async function stage(
  path: string,
  bytes: Bytes,
  like: Deno.FileInfo | null,
  secret = false,
): Promise<void> {
  const temporary = temporaryFor(path);
  await Deno.mkdir(dirname(path), { recursive: true });
  await removeAbandoned(path);
  await Deno.writeFile(temporary, bytes, {
    createNew: true,
    mode: like || secret ? 0o600 : undefined,
  });
  {
    using file = await Deno.open(temporary, { write: true });
    await file.sync();
  }
  if (like?.mode && Deno.build.os !== "windows") {
    // Only root may give a file away, and only after root's save would its owner be locked out.
    await Deno.chown(temporary, like.uid, like.gid).catch(() => {});
    await Deno.chmod(temporary, like.mode);
  }
}

function unstage(path: string): Promise<unknown> {
  return Deno.remove(temporaryFor(path)).catch(() => {});
}

/** Whatever interrupts it, `path` holds either all of its old bytes or all of the new. */
async function writeAtomically(
  path: string,
  bytes: Bytes,
  like: Deno.FileInfo | null,
): Promise<void> {
  try {
    await stage(path, bytes, like);
    await Deno.rename(temporaryFor(path), path);
  } finally {
    await unstage(path);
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

/** Resolves with the backup's own path. */
async function keepBackup(
  backups: string,
  { path, like }: Replacement,
  bytes: Bytes,
): Promise<string> {
  const [latest] = await listBackups(backups, path);
  const time = Math.max(Date.now(), (latest?.time ?? 0) + 1);
  const backup = join(await backupFolder(backups, path), `${time}.xml`);
  await writeAtomically(backup, bytes, like);
  return backup;
}

/** The oldest is the file as the user first had it, so it stays for good. */
async function pruneBackups(backups: string, path: string): Promise<void> {
  for (const { id } of (await listBackups(backups, path)).slice(BACKUPS_KEPT - 1, -1)) {
    await Deno.remove(join(await backupFolder(backups, path), id));
  }
}

/** A link is not: the new file would take the link's place, and leave the real one as it was. */
export async function isWritable(path: string): Promise<boolean> {
  if ((await Deno.lstat(path).catch(() => null))?.isSymlink) return false;
  const allows = (target: string): Promise<boolean> =>
    access(target, constants.W_OK).then(() => true, (error) => error.code === "ENOENT");
  return await allows(path) && await allows(dirname(path));
}

/** Nothing, if the file is as wanted already. One that has been deleted is simply made again. */
async function replacementOf(file: FileToSave): Promise<Replacement[]> {
  const { path, bytes, expected } = file;
  const like = await orNullIfMissing(Deno.stat(path));
  if (like && !like.isFile) {
    throw new InputError({ file: path, message: "It is not a plain file." });
  }
  const old = like && await Deno.readFile(path);
  if (old && bytes ? sameBytes(old, bytes) : old === bytes) return [];
  if (old?.length && await fingerprint(old) !== expected) {
    const message = expected === null
      ? "A file of that name is already there, and was left as it is."
      : "It has changed on disk since it was opened, and was left as it is.";
    throw new ChangedOnDisk({ file: path, message });
  }
  if (!await isWritable(path)) throw new InputError({ file: path, message: "It is read-only." });
  return [{ ...file, old, like }];
}

/**
 * Puts the staged file in place. The one that it replaces is held open across the rename, and so
 * what another program has written to it since the check can still be read, and is returned.
 */
async function swapIn({ path, bytes }: Replacement, onSwapped: () => void): Promise<Bytes | null> {
  using replaced = await orNullIfMissing(Deno.open(path));
  await (bytes ? Deno.rename(temporaryFor(path), path) : Deno.remove(path));
  onSwapped();
  return replaced && new Uint8Array(await new Response(replaced.readable).arrayBuffer());
}

async function save(files: readonly FileToSave[], backups: string): Promise<void> {
  const plan = (await Promise.all(files.map(replacementOf))).flat();
  const kept: string[] = [];
  const swapped: Replacement[] = [];
  try {
    for (const file of plan) {
      if (file.bytes) await stage(file.path, file.bytes, file.like, file.secret);
      if (file.old) kept.push(await keepBackup(backups, file, file.old));
    }
    for (const file of plan) {
      const last = await swapIn(file, () => swapped.push(file));
      if (!last || (file.old && sameBytes(last, file.old))) continue;
      await keepBackup(backups, file, file.old = last);
    }
  } catch (error) {
    await Promise.all(plan.map(({ path }) => unstage(path)));
    for (const { path, old, like } of swapped) {
      await (old ? writeAtomically(path, old, like) : Deno.remove(path));
    }
    // All is as it was, so these would only push older backups out.
    for (const backup of kept) await Deno.remove(backup);
    throw error;
  }
  for (const file of plan) {
    await keepLastSave(backups, file).then(() => pruneBackups(backups, file.path)).catch(() => {});
  }
}

let lastSave: Promise<unknown> = Promise.resolve();

/**
 * Backs the files up in the folder `backups`, and replaces all of them or none. Saves run one at a
 * time, so two cannot both pass the check.
 */
export function saveFiles(files: readonly FileToSave[], backups: string): Promise<void> {
  const saving = lastSave.then(() => save(files, backups));
  lastSave = saving.catch(() => {});
  return saving;
}

/** For output that takes the place of whatever is there, which is backed up all the same. */
export async function replacing(path: string, bytes: Bytes | null): Promise<FileToSave> {
  const isFile = (await orNullIfMissing(Deno.stat(path)))?.isFile;
  return { path, bytes, expected: isFile ? await fingerprint(await Deno.readFile(path)) : null };
}
