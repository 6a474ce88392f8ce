// A track's files as documents, whether or not it is the shown track.
import { readTrackInfo } from "../../formats/track/info.ts";
import { type Bytes, type FileSource, NO_BYTES, readAll, withFiles } from "../../lib/files.ts";
import { readOr } from "../../lib/problem.ts";
import {
  bytesOf,
  type Document,
  documentOf,
  generatedBy,
  idIn,
  isEdited,
  type TrackName,
} from "../documents.ts";
import { addressIn, openTrackFiles, type TrackRef } from "../game-files.ts";
import { type DocumentKind, KINDS, kindsIn } from "../kinds.ts";
import type { Workspace } from "../workspace.ts";

/** One of each kind, as `folder` has it. A file that it lacks is an empty document. */
export async function readTrackDocuments(
  track: TrackName,
  ref: TrackRef,
  folder: FileSource,
): Promise<Document[]> {
  const read = async (kind: DocumentKind, wanted: string = KINDS[kind].file): Promise<Document> => {
    const found = folder.paths.find((path) => path === wanted) ??
      folder.paths.find((path) => path.toLowerCase() === wanted.toLowerCase());
    const name = found ?? wanted;
    const bytes = found ? await folder.read(found) : NO_BYTES;
    return {
      ...documentOf(kind, { name, bytes, address: addressIn(ref, name) }, idIn(track, kind)),
      track,
    };
  };
  const details = await read("info");
  const info = readOr(() => readTrackInfo(details.text), undefined);
  return Promise.all(
    kindsIn("track").map((kind) =>
      kind === "info" ? details : read(kind, info && KINDS[kind].nameIn?.(info, folder.paths))
    ),
  );
}

/** Call it in the drafts' turn, so that no save comes between the reading and the noting. */
export async function followTrackFiles(
  workspace: Workspace,
  track: TrackName,
  folder: FileSource,
): Promise<void> {
  for (const onDisk of await readTrackDocuments(track, workspace.refOf(track.key), folder)) {
    workspace.follow(onDisk);
  }
}

/** Makes the track's documents known without showing it, and gives its files as they are saved. */
export async function readTrack(workspace: Workspace, track: TrackName): Promise<FileSource> {
  const { folder } = await openTrackFiles(workspace.refOf(track.key), workspace.files);
  await workspace.drafts.inTurn(() => followTrackFiles(workspace, track, folder));
  return folder;
}

/** A file that Pitwall has saved over has a backup, and is still a change for everyone else. */
export async function differsForOthers(workspace: Workspace, document: Document): Promise<boolean> {
  if (isEdited(document) || !document.address || KINDS[document.kind].generates) return true;
  // With no answer, it is safer to hand out a file too many.
  const status = await workspace.files?.status(document.address).catch(() => null);
  return status?.backups.length !== 0;
}

/** The track with its edits, and of that what others need: all, or of an installed one the changes. */
export async function trackForOthers(
  workspace: Workspace,
  track: TrackName,
): Promise<{ folder: FileSource; needed: Map<string, Bytes> }> {
  const folder = withFiles(await readTrack(workspace, track), await workspace.filesOfTrack(track));
  if (workspace.refOf(track.key).source !== "installed") {
    return { folder, needed: await readAll(folder) };
  }
  const needed = new Map<string, Bytes>();
  for (const document of kindsIn("track").map((kind) => workspace.document(idIn(track, kind))!)) {
    if (document.text === "" || !await differsForOthers(workspace, document)) continue;
    needed.set(document.name, bytesOf(document));
    for (const [name, bytes] of await generatedBy(document)) {
      if (bytes.length > 0) needed.set(name, bytes);
    }
  }
  return { folder, needed };
}
