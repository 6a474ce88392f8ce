import type { EventSpec } from "../../event/event.ts";
import type { Track } from "../../formats/track/track.ts";
import { generatedFrom } from "../../lane/files.ts";
import { LANE_FILE } from "../../lane/names.ts";
import { decodeText } from "../../lib/encoding.ts";
import { type Bytes, type TrackFiles, withFiles } from "../../lib/files.ts";
import { GameFiles, openTrackFiles, type TrackRef } from "../game-files.ts";

/** `fraction` runs from 0 to 1, anew in each stage. */
export type Report = (fraction: number, stage?: string) => void;

/** What every job about the shown track is given. */
export interface EventQuestion {
  spec: EventSpec;
  /** As it was loaded. */
  track: Track;
  trackKey: string;
}

/** About a track that is not the shown one, which the worker loads for itself. */
export interface OtherTrackQuestion {
  ref: TrackRef;
  /** Its files with unsaved edits, by path. */
  edited: ReadonlyMap<string, Bytes>;
  /** The local server's address, if there is one. */
  server?: string;
  spec: EventSpec;
}

let game: GameFiles | undefined;

export async function filesOf({ ref, edited, server }: OtherTrackQuestion): Promise<TrackFiles> {
  const files = await openTrackFiles(ref, server ? game ??= new GameFiles(server) : null);
  const description = edited.get(LANE_FILE);
  const generated = description ? await generatedFrom(decodeText(description)) : [];
  return { ...files, folder: withFiles(files.folder, new Map([...edited, ...generated])) };
}
