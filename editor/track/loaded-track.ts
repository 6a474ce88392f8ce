// The shown track as records, kept in step with its documents. Watching `track` or `trackStatus`
// starts the loading, so a page that shows nothing of the track pays nothing for it.
import { batch, computed, effect, signal } from "@preact/signals";
import { courseOf } from "../../event/event.ts";
import { isItemKind } from "../../formats/track/items.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import { sceneRoot } from "../../formats/track/scene-root.ts";
import type { Track } from "../../formats/track/track.ts";
import { withLaneFiles } from "../../lane/files.ts";
import { removeLane } from "../../lane/texts.ts";
import { withLane, withoutLane } from "../../lane/track.ts";
import { type TrackFiles, withFiles } from "../../lib/files.ts";
import { messageOf, readOr } from "../../lib/problem.ts";
import { buildCourse, type Course } from "../../sim/track/course.ts";
import { eventOf } from "../event.ts";
import { openTrackFiles, type TrackRef } from "../game-files.ts";
import { laneTextsOf } from "../lane/texts.ts";
import type { EventQuestion } from "../worker/question.ts";
import { part } from "../workspace.ts";
import { followTrackFiles } from "./track-documents.ts";

/** The pause in typing after which changed scenery is loaded again. */
const RELOAD_AFTER_MS = 500;
/** These are read from the text at every edit, and need no meshes. */
const LAYOUT_ELEMENTS = new Set(["checks", "default-start", "start"]);

type TrackStatus =
  | { state: "loading"; fraction?: number }
  | { state: "ready" }
  | { state: "failed"; message: string };

/** A track in a draft. Each draft has documents of its own for it. */
interface Opening {
  ref: TrackRef;
  draftId: string;
}

interface Loaded {
  opening: Opening;
  /** Without unsaved edits. */
  own: TrackFiles;
  files: TrackFiles;
  /** Without its pit lane, which follows its description at once and needs no reload. */
  track: Track;
  sceneryText: string;
}

/** All of a scene's text that takes a reload to follow. */
function sceneryTextOf(text: string, file: string): string {
  return readOr(() => {
    const root = sceneRoot(text, file);
    return root.name + root.children
      .filter(({ name }) => !isItemKind(name) && !LAYOUT_ELEMENTS.has(name))
      .map(({ start, end }) => text.slice(start, end)).join("");
  }, "");
}

export const trackOf = part((workspace) => {
  const { documents } = workspace;
  const { spec, confirmedIdent } = eventOf(workspace);
  const { texts, lane } = laneTextsOf(workspace);
  const draftId = computed(() => workspace.draft.value.id);
  const opening = computed((): Opening => ({
    ref: workspace.trackRef.value,
    draftId: draftId.value,
  }));
  const latest = signal<Loaded | null>(null, { watched: followTrack });
  const loaded = computed(() => latest.value?.opening === opening.value ? latest.value : null);
  const status = signal<{ opening: Opening; status: TrackStatus } | null>(null, {
    watched: followTrack,
  });

  /** While changed scenery loads, or after that has failed, `track` is still the one before. */
  const trackStatus = computed((): TrackStatus =>
    status.value?.opening === opening.value ? status.value.status : { state: "loading" }
  );

  /** The track as last loaded, without its pit lane. */
  const bare = computed((): Pick<Loaded, "track" | "files"> | null => loaded.value);

  const trackFiles = computed((): TrackFiles | null => {
    const files = loaded.value?.files ?? null;
    return files && lane.value
      ? { ...files, folder: withLaneFiles(files.folder, lane.value) }
      : files;
  });

  /** With its lane. It changes only with that and the scenery, so it is the one to draw. */
  const scenery = computed((): Track | null => {
    const [track = null, laid] = [loaded.value?.track, lane.value];
    return track && laid ? readOr(() => withLane(track, texts.peek(), laid), track) : track;
  });

  /** The name by which the game, and so the overlay database, knows the track. */
  const trackIdent = computed(() => confirmedIdent.value ?? loaded.value?.files.ident ?? "");

  function courseFor(reverse: boolean): Course | null {
    const { name: file = "", text = "" } = documents.scene.value ?? {};
    return scenery.value && courseOf(scenery.value, { file, text }, reverse);
  }

  /** For a race the usual way round. */
  const course = computed(() => courseFor(false));
  const reverseCourse = computed(() => courseFor(true));

  /** With the check lines and the grid as the text now has them. Null until loaded. */
  const track = computed(() => course.value?.track ?? null);

  /** What a job is asked about. Null until the track has loaded. */
  const question = computed((): EventQuestion | null =>
    scenery.value && { spec: spec.value, track: scenery.value, trackKey: workspace.track.value.key }
  );

  const sceneryText = computed(() => {
    const own = lane.value ? readOr(() => removeLane(texts.value), texts.value) : texts.value;
    const scene = sceneryTextOf(own.scene ?? "", documents.scene.value?.name ?? "");
    return [scene, own.info, own.quads, own.graph, own.materials].join();
  });

  let loadsStarted = 0;

  /** Loads the shown track afresh, as after a failure. Edits are kept. */
  async function reloadTrack(): Promise<void> {
    const [number, now] = [++loadsStarted, opening.peek()];
    const isCurrent = (): boolean => number === loadsStarted && now === opening.peek();
    const report = (next: TrackStatus): void => {
      if (isCurrent()) status.value = { opening: now, status: next };
    };
    report({ state: "loading" });
    try {
      const own = loaded.peek()?.own ?? await openTrackFiles(now.ref, workspace.files);
      await workspace.drafts.inTurn(async () => {
        if (isCurrent() && !loaded.peek()) {
          await followTrackFiles(workspace, workspace.track.peek(), own.folder);
        }
      });
      if (!isCurrent()) return;
      const [text, withItsLane] = [sceneryText.peek(), lane.peek() && texts.peek()];
      const files = {
        ...own,
        folder: withFiles(own.folder, await workspace.filesOfTrack(workspace.track.peek())),
      };
      const read = await loadTrack(files, {
        onProgress: (done, total) => report({ state: "loading", fraction: done / total }),
      });
      if (!isCurrent()) return;
      const track = withItsLane ? readOr(() => withoutLane(read, withItsLane), read) : read;
      // Collision is built here, once, so that its refusal of a huge track is this load's failure.
      buildCourse(track);
      batch(() => {
        latest.value = { opening: now, own, files, track, sceneryText: text };
        report({ state: "ready" });
      });
    } catch (error) {
      report({ state: "failed", message: messageOf(error) });
    }
  }

  let following = false;

  function followTrack(): void {
    if (following) return;
    following = true;
    // Not at once: the first watcher may be in the middle of rendering.
    queueMicrotask(() => {
      opening.subscribe(() => {
        latest.value = null;
        void reloadTrack();
      });
      effect(() => {
        if (!loaded.value) return;
        if (
          sceneryText.value === loaded.value.sceneryText && trackStatus.peek().state === "ready"
        ) return;
        const timer = setTimeout(reloadTrack, RELOAD_AFTER_MS);
        return () => clearTimeout(timer);
      });
    });
  }

  return {
    trackStatus,
    trackFiles,
    bare,
    scenery,
    trackIdent,
    course,
    reverseCourse,
    track,
    question,
    reloadTrack,
  };
});
