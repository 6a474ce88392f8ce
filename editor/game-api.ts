// Calls to the local server. They work in the page and in workers.
import {
  type FileAddress,
  type FileStatus,
  fingerprint,
  type Installation,
  type Place,
  type TrackCard,
} from "../formats/installation.ts";
import type { Bytes, FileSource } from "../lib/files.ts";
import { InputError } from "../lib/problem.ts";

type Query = Partial<FileAddress> & { id?: string; expected?: string };

export class SaveConflict extends InputError {}

/** A worker's script lies one folder below the app's root. */
function apiUrl(route: string, query: Query): string {
  const root = globalThis.document?.baseURI ?? new URL("..", location.href);
  return new URL(`api/${route}?${new URLSearchParams(query)}`, root).href;
}

async function call(route: string, query: Query = {}, init?: RequestInit): Promise<Response> {
  const response = await fetch(apiUrl(route, query), init).catch(() => {
    throw new InputError({
      file: query.path ?? "Pitwall",
      message:
        "The server has stopped. Start it again to go on; your work is kept here and can still be downloaded.",
    });
  });
  if (response.ok) return response;
  const problem = { file: query.path ?? query.place ?? "Pitwall", message: await response.text() };
  throw response.status === 409 ? new SaveConflict(problem) : new InputError(problem);
}

async function bytesFrom(route: string, query: Query): Promise<Bytes> {
  return new Uint8Array(await (await call(route, query)).arrayBuffer());
}

export async function fetchInstallation(): Promise<Installation> {
  return (await call("installation")).json();
}

export async function fetchTrackCards(): Promise<TrackCard[]> {
  return (await call("tracks")).json();
}

export async function listGameFiles(place: Place): Promise<string[]> {
  return (await call("list", { place })).json();
}

export function readGameFile(address: FileAddress): Promise<Bytes> {
  return bytesFrom("file", address);
}

export function gameFileUrl(address: FileAddress): string {
  return apiUrl("file", address);
}

export async function serverSource(place: Place): Promise<FileSource> {
  return { paths: await listGameFiles(place), read: (path) => readGameFile({ place, path }) };
}

export async function fetchFileStatus(address: FileAddress): Promise<FileStatus> {
  return (await call("status", address)).json();
}

export function readBackup(address: FileAddress, id: string): Promise<Bytes> {
  return bytesFrom("backup", { ...address, id });
}

/** `replaces` is the file as it was opened, or null for a new file. Throws `SaveConflict`. */
export async function writeGameFile(
  address: FileAddress,
  bytes: Bytes,
  replaces: Bytes | null,
): Promise<void> {
  const query = replaces ? { ...address, expected: await fingerprint(replaces) } : address;
  await call("file", query, { method: "PUT", body: bytes });
}
