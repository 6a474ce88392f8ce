// The ways to a file's bytes, in the page and in workers: the local server, a drop, or the demo.
import {
  type FileAddress,
  type FileStatus,
  fingerprint,
  type Installation,
  type Place,
  type TrackCard,
} from "../formats/installation.ts";
import type { LastSave } from "../lane/earlier.ts";
import { type Bytes, type FileSource, NO_BYTES, type TrackFiles } from "../lib/files.ts";
import { InputError } from "../lib/problem.ts";

export class SaveConflict extends InputError {}

export interface FileWrite {
  address: FileAddress;
  /** Null deletes the file. */
  bytes: Bytes | null;
  /** What the file must still hold. Empty for a new one. */
  replaces: Bytes;
}

type Query = Partial<FileAddress> & { id?: string };

const STOPPED =
  "The server has stopped. Start it again to go on; your work is kept here and can still be downloaded.";

/** The game's folders, through the local server. A hosted Pitwall has none. */
export class GameFiles {
  #assets?: Promise<FileSource | null>;

  /** `root` is the app's address. */
  constructor(readonly root: string, private readonly send: typeof fetch = fetch) {}

  url(route: string, query: Query = {}): string {
    return new URL(`api/${route}?${new URLSearchParams(query)}`, this.root).href;
  }

  /** Rejects with an `InputError`, whose `cause` is the status of the answer. */
  async call(route: string, query: Query = {}, init?: RequestInit): Promise<Response> {
    const { send } = this;
    const file = query.path ?? query.place ?? "Pitwall";
    const response = await send(this.url(route, query), init).catch(() => {
      throw new InputError({ file, message: STOPPED });
    });
    if (response.ok) return response;
    if (response.status === 409) throw new SaveConflict(await response.json());
    const error = new InputError({ file, message: await response.text() });
    throw Object.assign(error, { cause: response.status });
  }

  async installation(): Promise<Installation> {
    return (await this.call("installation")).json();
  }

  async trackCards(): Promise<TrackCard[]> {
    return (await this.call("tracks")).json();
  }

  async folder(place: Place): Promise<FileSource> {
    const paths = await (await this.call("list", { place })).json();
    return { paths, read: (path) => this.read({ place, path }) };
  }

  /** The shared textures, libraries and karts. Null when no game was found. */
  assets(): Promise<FileSource | null> {
    return this.#assets ??= this.folder("assets").then(
      (source) => source.paths.length > 0 ? source : null,
      () => (this.#assets = undefined, null),
    );
  }

  /** The file, or with `backup` that earlier version of it. */
  async read(address: FileAddress, backup?: string): Promise<Bytes> {
    const answer = backup
      ? this.call("backup", { ...address, id: backup })
      : this.call("file", address);
    return new Uint8Array(await (await answer).arrayBuffer());
  }

  /** Empty if there is no such file. */
  present(address: FileAddress): Promise<Bytes> {
    return this.read(address).catch((error) =>
      error.cause === 404 ? NO_BYTES : Promise.reject(error)
    );
  }

  async status(address: FileAddress): Promise<FileStatus> {
    return (await this.call("status", address)).json();
  }

  async lastSave(address: FileAddress): Promise<LastSave> {
    return (await this.call("last-save", address)).json();
  }

  /** All of them or none. Throws `SaveConflict`. */
  async write(files: readonly FileWrite[]): Promise<void> {
    const body = new FormData();
    for (const { address, bytes, replaces } of files) {
      const expected = replaces.length > 0 ? await fingerprint(replaces) : null;
      body.append("plan", JSON.stringify({ ...address, expected, deletes: bytes === null }));
      body.append("bytes", new Blob([bytes ?? NO_BYTES]));
    }
    await this.call("files", { path: files[0].address.path }, { method: "PUT", body });
  }
}

/** Says which track is meant. It can be sent to a worker, which opens the files for itself. */
export type TrackRef =
  | { source: "demo" }
  | { source: "installed"; ident: string }
  | DroppedTrack;

export interface DroppedTrack {
  source: "dropped";
  id: string;
  ident: string;
  files: ReadonlyMap<string, Blob>;
}

export const DEMO_TRACK: TrackRef = { source: "demo" };

export function trackKey(track: TrackRef): string {
  if (track.source === "demo") return "demo";
  return track.source === "installed" ? `installed:${track.ident}` : `dropped:${track.id}`;
}

/** A scene.xml that was dropped without its folder. Any other dropped track has a track.xml. */
export function isSceneAlone(track: TrackRef): boolean {
  return track.source === "dropped" && track.files.size === 1 && track.files.has("scene.xml");
}

/** Where a file of the track can be saved in place, if anywhere. */
export function addressIn(track: TrackRef, path: string): FileAddress | null {
  return track.source === "installed" ? { place: `track:${track.ident}`, path } : null;
}

function droppedSource({ files }: DroppedTrack): FileSource {
  return {
    paths: [...files.keys()],
    async read(path: string): Promise<Bytes> {
      const blob = files.get(path);
      if (!blob) throw new InputError({ file: path, message: "The file is missing." });
      return new Uint8Array(await blob.arrayBuffer());
    },
  };
}

/** The track as its folder has it, without unsaved edits. */
export async function openTrackFiles(track: TrackRef, game: GameFiles | null): Promise<TrackFiles> {
  if (track.source === "demo") return (await import("../demo/demo-track.ts")).demoTrackFiles();
  const [folder, assets] = await Promise.all([
    track.source === "dropped" ? droppedSource(track) : game?.folder(`track:${track.ident}`),
    game?.assets(),
  ]);
  if (folder) return { ident: track.ident, folder, game: assets ?? null };
  throw new InputError({ file: track.ident, message: "This Pitwall has no game to read it from." });
}
