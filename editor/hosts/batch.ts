// Every track at once, for a server's host: their pits and problems, and pits for those without.
import { computed, signal } from "@preact/signals";
import type { Remote } from "comlink";
import { addItems } from "../../formats/track/item-edits.ts";
import { messageOf } from "../../lib/problem.ts";
import { applyChanges, changesBetween } from "../../lib/text.ts";
import { isEdited } from "../documents.ts";
import { sceneKey } from "../draft.ts";
import { documents, draft, droppedTracks, edit } from "../event.ts";
import { fetchTrackCards } from "../game-api.ts";
import { isLocal } from "../installation.ts";
import { namedText, overlayFor } from "../plain-data.ts";
import { policy } from "../rules/policy.ts";
import { raceSettings } from "../rules/settings.ts";
import { isSceneAlone, trackKey, type TrackRef } from "../track-ref.ts";
import { textOf } from "../track/item-files.ts";
import { fileTuning } from "../tuning/tuning-file.ts";
import { WorkerLink } from "../worker-link.ts";
import type { HostsQuestion, Proposal, Surveyor, Verdict } from "./worker.ts";

export interface HostedTrack {
  key: string;
  ref: TrackRef;
  name: string;
  /** Only a guess for a dropped track, until the user corrects it. */
  ident: string;
  /** Absent until it has been checked. */
  verdict?: Verdict;
  selected?: boolean;
  proposal?: Proposal;
}

/** Null until they have been listed. */
export const hostedTracks = signal<readonly HostedTrack[] | null>(null);
export const progress = signal<{ label: string; fraction: number } | null>(null);
export const trouble = signal<string | null>(null);

/** A track that has pits would get a second set. */
export function needsPits({ verdict }: HostedTrack): boolean {
  return verdict?.pits === 0;
}

export const selection = computed(() =>
  (hostedTracks.value ?? []).filter((track) => track.selected && needsPits(track))
);

export function changeTracks(
  tracks: readonly HostedTrack[],
  change: Partial<HostedTrack>,
): void {
  const keys = new Set(tracks.map(({ key }) => key));
  hostedTracks.value = hostedTracks.peek()!.map((track) =>
    keys.has(track.key) ? { ...track, ...change } : track
  );
}

async function listTracks(): Promise<HostedTrack[]> {
  const dropped = draft.peek().tracks.flatMap(({ key, name, ident }): HostedTrack[] => {
    const ref = droppedTracks.get(key);
    return ref && !isSceneAlone(ref) ? [{ key, ref, name, ident: ident ?? ref.ident }] : [];
  });
  const cards = isLocal ? await fetchTrackCards() : [];
  return dropped.concat(
    cards.filter(({ isRace }) => isRace).map(({ ident, name }) => {
      const ref: TrackRef = { source: "installed", ident };
      return { key: trackKey(ref), ref, name, ident };
    }),
  );
}

/** The open event, with the unsaved edits to this track's scene. */
function questionAbout({ key, ident }: HostedTrack): HostsQuestion {
  const scene = draft.peek().documents[sceneKey(key)];
  const [overlay, tuning] = [documents.overlay.peek(), fileTuning.peek()];
  return {
    sceneText: isEdited(scene) ? scene.text : undefined,
    overlay: overlayFor(overlay, ident),
    tuning: tuning && namedText(tuning),
    policy: policy.peek(),
    settings: raceSettings.peek(),
  };
}

let running: WorkerLink<Surveyor> | undefined;

export function stopWork(): void {
  running?.stop();
  running = undefined;
  progress.value = null;
}

async function forEachTrack(
  doing: string,
  tracks: readonly HostedTrack[],
  ask: (surveyor: Remote<Surveyor>, track: HostedTrack) => Promise<Partial<HostedTrack>>,
): Promise<void> {
  stopWork();
  trouble.value = null;
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const link = running = new WorkerLink<Surveyor>(worker, "The checks");
  for (const [done, track] of tracks.entries()) {
    const label = `${doing} ${track.name} (${done + 1} of ${tracks.length})`;
    progress.value = { label, fraction: done / tracks.length };
    const answer = await link.ask((surveyor) => ask(surveyor, track)).catch((error) => {
      trouble.value = link.stopped ? messageOf(error) : `${track.name}: ${messageOf(error)}`;
      return {};
    });
    if (running !== link) return;
    if (link.stopped) break;
    changeTracks([track], answer);
  }
  stopWork();
}

export function checkRemaining(): Promise<void> {
  const remaining = hostedTracks.peek()!.filter(({ verdict }) => !verdict);
  return forEachTrack("Checking", remaining, async (surveyor, track) => ({
    verdict: await surveyor.survey(track.ref, track.ident, questionAbout(track)),
  }));
}

/** Starts afresh, as files and the event may have changed since the last time. */
export async function checkAll(): Promise<void> {
  hostedTracks.value = null;
  try {
    hostedTracks.value = await listTracks();
  } catch (error) {
    trouble.value = messageOf(error);
    return;
  }
  await checkRemaining();
}

export function proposeForSelection(): Promise<void> {
  const wanted = selection.peek().filter(({ proposal }) => !proposal);
  return forEachTrack("Finding a place on", wanted, async (surveyor, track) => ({
    proposal: await surveyor.propose(track.ref, questionAbout(track))
      .catch((error) => ({ reason: messageOf(error) })),
  }));
}

/** One step that can be undone. Throws an `InputError`, and adds none, if one cannot be added. */
export function addToOverlay(tracks: readonly HostedTrack[]): void {
  const before = textOf("overlay");
  const after = tracks.reduce((text, { ident, proposal }) => {
    const items = proposal && "row" in proposal ? proposal.row.items : [];
    return applyChanges(text, addItems(text, { origin: "overlay", ident }, items));
  }, before);
  edit("Add the suggested pits to the overlay", { overlay: changesBetween(before, after) });
  changeTracks(tracks, { verdict: undefined, selected: false, proposal: undefined });
  void checkRemaining();
}
