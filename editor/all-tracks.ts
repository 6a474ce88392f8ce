// Every track at once, for a server's host: their pits and problems, and pits for those without.
import { computed, signal } from "@preact/signals";
import { addItems } from "../formats/track/item-edits.ts";
import { messageOf } from "../lib/problem.ts";
import { applyChanges, changesBetween } from "../lib/text.ts";
import { bytesOf } from "./documents.ts";
import { eventOf } from "./event.ts";
import { isSceneAlone, trackKey, type TrackRef } from "./game-files.ts";
import { type RunOptions, Task } from "./jobs.ts";
import type { Proposal, Verdict } from "./worker/jobs.ts";
import type { OtherTrackQuestion } from "./worker/question.ts";
import { part, type Workspace } from "./workspace.ts";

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

/** A track that has pits would get a second set. */
export function needsPits({ verdict }: HostedTrack): boolean {
  return verdict?.pits === 0;
}

/** The open event on another track, with the unsaved edits to that track's files. */
export function questionAbout(
  workspace: Workspace,
  key: string,
  ident?: string,
): OtherTrackQuestion {
  const edited = workspace.unsaved.peek().filter(({ track }) => track?.key === key);
  return {
    ref: workspace.refOf(key),
    edited: new Map(edited.map((document) => [document.name, bytesOf(document)])),
    server: workspace.files?.root,
    spec: { ...eventOf(workspace).spec.peek(), scene: undefined, ident },
  };
}

export const allTracksOf = part((workspace) => {
  const { workers } = workspace;
  const task = new Task();

  /** Null until they have been listed. */
  const hostedTracks = signal<readonly HostedTrack[] | null>(null);

  const chosenTracks = computed(() =>
    (hostedTracks.value ?? []).filter((track) => track.selected && needsPits(track))
  );

  function changeTracks(
    tracks: readonly HostedTrack[],
    change: Partial<HostedTrack>,
  ): void {
    const keys = new Set(tracks.map(({ key }) => key));
    hostedTracks.value = hostedTracks.peek()!.map((track) =>
      keys.has(track.key) ? { ...track, ...change } : track
    );
  }

  async function listTracks(): Promise<HostedTrack[]> {
    const { dropped, idents } = workspace.contents.peek();
    const installed = (await workspace.files?.trackCards() ?? []).filter(({ isRace }) => isRace)
      .map(({ ident, name }) => ({ key: trackKey({ source: "installed", ident }), name }));
    return [...dropped, ...installed].flatMap(({ key, name }) => {
      const ref = workspace.refOf(key);
      if (ref.source === "demo" || isSceneAlone(ref)) return [];
      return { key, ref, name, ident: idents[key] ?? ref.ident };
    });
  }

  function forEachTrack(
    doing: string,
    tracks: readonly HostedTrack[],
    ask: (question: OtherTrackQuestion, options: RunOptions) => Promise<Partial<HostedTrack>>,
  ): Promise<void> {
    return task.run(async ({ signal, onProgress }) => {
      for (const [done, track] of tracks.entries()) {
        onProgress(
          done / tracks.length,
          `${doing} ${track.name} (${done + 1} of ${tracks.length})`,
        );
        const question = questionAbout(workspace, track.key, track.ident);
        const answer = await ask(question, { signal, thread: "all tracks" }).catch((error) => {
          if (!signal.aborted) task.error.value = `${track.name}: ${messageOf(error)}`;
          return {};
        });
        signal.throwIfAborted();
        changeTracks([track], answer);
      }
    });
  }

  function checkRemaining(): Promise<void> {
    const remaining = hostedTracks.peek()!.filter(({ verdict }) => !verdict);
    return forEachTrack("Checking", remaining, async (question, options) => ({
      verdict: await workers.run("survey", question, options),
    }));
  }

  /** Starts afresh, as files and the event may have changed since the last time. */
  async function checkAll(): Promise<void> {
    hostedTracks.value = null;
    hostedTracks.value = await task.run(listTracks) ?? null;
    if (hostedTracks.peek()) await checkRemaining();
  }

  function proposeForChosen(): Promise<void> {
    const wanted = chosenTracks.peek().filter(({ proposal }) => !proposal);
    return forEachTrack("Finding a place on", wanted, async (question, options) => ({
      proposal: await workers.run("propose", question, options)
        .catch((error) => ({ reason: messageOf(error) })),
    }));
  }

  function correctIdent(track: HostedTrack, ident: string): void {
    const idents = { ...workspace.contents.peek().idents, [track.key]: ident };
    workspace.dispatch({ label: `Change the ident of ${track.name}`, contents: { idents } });
    changeTracks([track], { ident });
  }

  /** One step that can be undone. Throws an `InputError`, and adds none, if one cannot be added. */
  function addToOverlay(tracks: readonly HostedTrack[]): void {
    const before = workspace.documents.overlay.peek()!.text;
    const after = tracks.reduce((text, { ident, proposal }) => {
      const items = proposal && "row" in proposal ? proposal.row.items : [];
      return applyChanges(text, addItems(text, { origin: "overlay", ident }, items));
    }, before);
    workspace.dispatch({
      label: "Add the suggested pits to the overlay",
      changes: { overlay: changesBetween(before, after) },
    });
    changeTracks(tracks, { verdict: undefined, selected: false, proposal: undefined });
    void checkRemaining();
  }

  return {
    task,
    hostedTracks,
    chosenTracks,
    changeTracks,
    correctIdent,
    checkAll,
    checkRemaining,
    proposeForChosen,
    addToOverlay,
  };
});
