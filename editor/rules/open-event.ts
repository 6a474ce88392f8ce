// A pack or a link starts an event of its own, so the user's draft stays as it is.
import { readLinkFragment } from "../../event/link.ts";
import { type EventPack, type PackedTrack, readPack } from "../../event/pack.ts";
import { DATA_FILES } from "../../formats/installation.ts";
import { safePolicyName, writePolicyFile } from "../../formats/policy/edit-file.ts";
import {
  type RaceSettings,
  SETTINGS_FILE,
  writeRaceSettings,
} from "../../formats/race-settings.ts";
import { folderNameOf } from "../../formats/track/ident.ts";
import { decodeText, encodeText } from "../../lib/encoding.ts";
import type { Bytes } from "../../lib/files.ts";
import type { OpenedFile } from "../documents.ts";
import { newId } from "../draft.ts";
import { type NewEvent, startEvent } from "../drafts.ts";
import { droppedTracks } from "../event.ts";
import { isLocal } from "../installation.ts";
import { notify } from "../notices.ts";
import { addressInTrack, openTrackFiles } from "../track-files.ts";
import { DEMO_TRACK, type TrackRef } from "../track-ref.ts";

type EventFiles = NonNullable<NewEvent["files"]>;

interface RestoredTrack {
  track: NewEvent["track"];
  scene?: EventFiles["scene"];
}

function settingsFile(settings: RaceSettings): OpenedFile {
  return { name: SETTINGS_FILE, bytes: encodeText(writeRaceSettings(settings)) };
}

/** It is in no file of the user's yet, so all of it shows as an unsaved change. */
function unsavedFile(name: string, text: string): EventFiles["policy"] {
  return { name, bytes: new Uint8Array(), text };
}

async function begin(event: NewEvent): Promise<void> {
  await startEvent(event);
  notify(`Opened “${event.name}” as a new event. Yours is among the drafts on the home page.`);
}

export function openLink(fragment: string): Promise<void> {
  const { name, policy, settings } = readLinkFragment(fragment);
  const file = unsavedFile(safePolicyName(name), writePolicyFile(policy));
  return begin({ name, files: { policy: file, settings: settingsFile(settings) } });
}

/** Where a track that the pack does not hold may be: in the game, or dropped here earlier. */
function placesOf({ source, ident }: PackedTrack): TrackRef[] {
  if (source === "demo") return [DEMO_TRACK];
  const dropped = [...droppedTracks.values()].filter((track) =>
    folderNameOf(track.ident) === folderNameOf(ident)
  );
  return isLocal ? [{ source: "installed", ident }, ...dropped] : dropped;
}

/** Null when the pack counts on a track that is not to be had here. */
async function restoreTrack({ track, trackFiles }: EventPack): Promise<RestoredTrack | null> {
  const { source, ident, name } = track;
  if (source === "dropped" && trackFiles.size > 0) {
    const files = new Map([...trackFiles].map(([path, bytes]) => [path, new Blob([bytes])]));
    return { track: { ref: { source, id: newId(), ident, files }, name, ident } };
  }
  for (const ref of placesOf(track)) {
    const bytes = await openTrackFiles(ref).then(({ folder }) => folder.read(track.scene))
      .catch(() => null);
    if (!bytes) continue;
    const text = decodeText(trackFiles.get(track.scene) ?? bytes);
    const scene = { name: track.scene, bytes, text, address: addressInTrack(ref, track.scene) };
    return { track: { ref, name, ident: ref.source === "dropped" ? ident : undefined }, scene };
  }
  return null;
}

export async function openPack(entries: ReadonlyMap<string, Bytes>, file: string): Promise<void> {
  const pack = readPack(entries, file);
  const restored = await restoreTrack(pack);
  const files: EventFiles = {
    scene: restored?.scene,
    policy: unsavedFile(pack.policy.name, decodeText(pack.policy.bytes)),
    settings: settingsFile(pack.settings),
  };
  for (const [kind, bytes] of pack.data) files[kind] = { name: DATA_FILES[kind], bytes };
  await begin({ name: pack.name, track: restored?.track, files });
  if (restored) return;
  notify(
    `The event is raced on ${pack.track.name}, which is not installed here, so it has opened on the demo track. To get the track with its pits, drop the track's folder or zip, then this pack again.`,
    "error",
  );
}
