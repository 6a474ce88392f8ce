import type { FileAddress } from "../formats/installation.ts";
import type { Bytes, FileSource, TrackFiles } from "../lib/files.ts";
import { InputError } from "../lib/problem.ts";
import { serverSource } from "./game-api.ts";
import type { DroppedTrack, TrackRef } from "./track-ref.ts";

let assets: Promise<FileSource | null> | undefined;

/** The game's textures, libraries and karts. Null when hosted, or when no game was found. */
export function gameAssets(): Promise<FileSource | null> {
  const hosted = globalThis.document && !("local" in document.documentElement.dataset);
  if (hosted) return Promise.resolve(null);
  return assets ??= serverSource("assets")
    .then((source) => source.paths.length > 0 ? source : null, () => assets = undefined)
    .then((source) => source ?? null);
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

/** The one way from a track's reference to its bytes, in the page and in workers. */
export async function openTrackFiles(track: TrackRef): Promise<TrackFiles> {
  if (track.source === "demo") {
    return (await import("../demo/demo-track.ts")).demoTrackFiles();
  }
  const [folder, game] = await Promise.all([
    track.source === "dropped" ? droppedSource(track) : serverSource(`track:${track.ident}`),
    gameAssets(),
  ]);
  return { ident: track.ident, folder, game };
}

/** Where a file of the track can be saved in place, if anywhere. */
export function addressInTrack(track: TrackRef, path: string): FileAddress | null {
  return track.source === "installed" ? { place: `track:${track.ident}`, path } : null;
}
