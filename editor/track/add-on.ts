// A track with its unsaved edits, as the zip that the game unpacks into its add-ons folder.
import { folderNameOf } from "../../formats/track/ident.ts";
import { addItems } from "../../formats/track/item-edits.ts";
import type { TrackItem } from "../../formats/track/items.ts";
import { readOverlayItems } from "../../formats/track/overlay.ts";
import { type Bytes, readAll, withFiles } from "../../lib/files.ts";
import { readOr } from "../../lib/problem.ts";
import { applyChanges } from "../../lib/text.ts";
import { bytesOf, idIn, type TrackName } from "../documents.ts";
import { openTrackFiles } from "../game-files.ts";
import type { Workspace } from "../workspace.ts";

/** They are no part of the track's own files, so a zip lacks them unless they are put in. */
export function overlayItemsOf(workspace: Workspace, track: TrackName): TrackItem[] {
  const { text } = workspace.documents.overlay.value!;
  return readOr(() => readOverlayItems(text, workspace.identOf(track.key)), []);
}

/** The draft's own scene stays as it is. */
export async function addOnZip(
  workspace: Workspace,
  track: TrackName,
  added: readonly TrackItem[],
): Promise<[name: string, Bytes]> {
  const [{ folder }, { writeZip }, edited] = await Promise.all([
    openTrackFiles(workspace.refOf(track.key), workspace.files),
    import("../../lib/zip.ts"),
    workspace.filesOfTrack(track),
  ]);
  const scene = workspace.document(idIn(track, "scene"));
  if (scene && added.length > 0) {
    const text = applyChanges(scene.text, addItems(scene.text, { origin: "scene" }, added));
    edited.set(scene.name, bytesOf({ ...scene, text }));
  }
  return [
    `${folderNameOf(workspace.identOf(track.key))}.zip`,
    await writeZip(await readAll(withFiles(folder, edited))),
  ];
}
