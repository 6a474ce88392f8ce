// A pack or a link starts an event of its own, so the user's draft stays as it is.
import { readLinkFragment } from "../event/link.ts";
import { type EventPack, type PackedTrack, readPack } from "../event/pack.ts";
import { safePolicyName, writePolicyFile } from "../formats/policy/edit-file.ts";
import { type RaceSettings, writeRaceSettings } from "../formats/race-settings.ts";
import { folderNameOf } from "../formats/track/ident.ts";
import { decodeText } from "../lib/encoding.ts";
import type { Bytes } from "../lib/files.ts";
import { builtInDocument, type Document, documentOf, idIn, newId, NO_BYTES } from "./documents.ts";
import { DEMO, newDraft, withDocuments } from "./draft.ts";
import { addressIn, DEMO_TRACK, openTrackFiles, trackKey, type TrackRef } from "./game-files.ts";
import { KINDS } from "./kinds.ts";
import type { Workspace } from "./workspace.ts";

interface RestoredTrack {
  ref: TrackRef;
  /** The pack's scene, as an unsaved edit of the track's own. */
  documents: Document[];
}

/** The rules are in no file of the user's yet, so all of them show as an unsaved change. */
function ruleDocuments(name: string, text: string, settings: RaceSettings): Document[] {
  const policy = { ...documentOf("policy", { name, bytes: NO_BYTES }), text };
  return [policy, builtInDocument("settings", writeRaceSettings(settings))];
}

async function begin(
  workspace: Workspace,
  name: string,
  documents: readonly Document[],
  on?: PackedTrack & { ref: TrackRef },
): Promise<void> {
  const track = on ? { key: trackKey(on.ref), name: on.name } : DEMO;
  const isDropped = on?.ref.source === "dropped";
  if (on?.ref.source === "dropped") workspace.drafts.droppedTracks.set(track.key, on.ref);
  const draft = newDraft(name, {
    open: Object.fromEntries(
      documents.filter((one) => !one.track).map((one) => [one.kind, [one.id]]),
    ),
    ...isDropped && { dropped: [track], idents: { [track.key]: on.ident } },
  });
  await workspace.openDraft(withDocuments({ ...draft, track }, documents));
  workspace.notify(`Opened “${name}” as a new event. Yours is among the drafts on the home page.`);
}

export function openLink(workspace: Workspace, fragment: string): Promise<void> {
  const { name, policy, settings } = readLinkFragment(fragment);
  return begin(
    workspace,
    name,
    ruleDocuments(safePolicyName(name), writePolicyFile(policy), settings),
  );
}

/** Where a track that the pack does not hold may be: in the game, or dropped here earlier. */
function placesOf(workspace: Workspace, { source, ident }: PackedTrack): TrackRef[] {
  if (source === "demo") return [DEMO_TRACK];
  const dropped = [...workspace.drafts.droppedTracks.values()].filter((track) =>
    folderNameOf(track.ident) === folderNameOf(ident)
  );
  return workspace.files ? [{ source: "installed", ident }, ...dropped] : dropped;
}

/** Null when the pack counts on a track that is not to be had here. */
async function restoreTrack(
  workspace: Workspace,
  { track: packed, trackFiles }: EventPack,
): Promise<RestoredTrack | null> {
  const { source, ident, name, scene } = packed;
  if (source === "dropped" && trackFiles.size > 0) {
    const files = new Map([...trackFiles].map(([path, bytes]) => [path, new Blob([bytes])]));
    return { ref: { source, id: newId(), ident, files }, documents: [] };
  }
  for (const ref of placesOf(workspace, packed)) {
    const bytes = await openTrackFiles(ref, workspace.files).then(({ folder }) =>
      folder.read(scene)
    )
      .catch(() => null);
    if (!bytes) continue;
    const track = { key: trackKey(ref), name };
    const own = documentOf(
      "scene",
      { name: scene, bytes, address: addressIn(ref, scene) },
      idIn(track, "scene"),
    );
    return {
      ref,
      documents: [{ ...own, track, text: decodeText(trackFiles.get(scene) ?? bytes) }],
    };
  }
  return null;
}

export async function openPack(
  workspace: Workspace,
  entries: ReadonlyMap<string, Bytes>,
  file: string,
): Promise<void> {
  const pack = readPack(entries, file);
  const restored = await restoreTrack(workspace, pack);
  const documents = [
    ...ruleDocuments(pack.policy.name, decodeText(pack.policy.bytes), pack.settings),
    ...[...pack.data].map(([kind, bytes]) => documentOf(kind, { name: KINDS[kind].file, bytes })),
    ...restored?.documents ?? [],
  ];
  await begin(
    workspace,
    pack.name,
    documents,
    restored ? { ...pack.track, ref: restored.ref } : undefined,
  );
  if (restored) return;
  workspace.notify(
    `The event is raced on ${pack.track.name}, which is not installed here, so it has opened on the demo track. To get the track with its pits, drop the track's folder or zip, then this pack again.`,
    "question",
  );
}
