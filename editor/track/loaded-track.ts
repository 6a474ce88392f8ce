// The open track as records, kept in step with its scene's text. Watching `track` or `trackStatus`
// starts the loading, so a page that shows nothing of the track pays nothing for it.
import { batch, computed, effect, signal } from "@preact/signals";
import { isItemKind } from "../../formats/track/items.ts";
import { loadTrack } from "../../formats/track/load-track.ts";
import { readRaceLayout } from "../../formats/track/race-layout.ts";
import { sceneRoot } from "../../formats/track/scene-root.ts";
import type { Track } from "../../formats/track/track.ts";
import type { TrackFiles } from "../../lib/files.ts";
import { messageOf, readOr } from "../../lib/problem.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { isEdited } from "../documents.ts";
import { adoptFile, confirmedIdent, documents, draft, nameTrack, trackRef } from "../event.ts";
import { addressInTrack, openTrackFiles } from "../track-files.ts";
import type { TrackRef } from "../track-ref.ts";

/** The pause in typing after which changed scenery is loaded again. */
const RELOAD_AFTER_MS = 500;
/** These are read from the text at every edit, and need no meshes. */
const LAYOUT_ELEMENTS = new Set(["checks", "default-start", "start"]);

type TrackStatus =
  | { state: "loading"; fraction?: number }
  | { state: "ready" }
  | { state: "failed"; message: string };

/** A track in a draft. Each draft has a scene text of its own. */
interface Opening {
  ref: TrackRef;
  draftId: string;
}

interface Loaded {
  opening: Opening;
  files: TrackFiles;
  track: Track;
  sceneryText: string;
}

const draftId = computed(() => draft.value.id);
const opening = computed((): Opening => ({ ref: trackRef.value, draftId: draftId.value }));
const latest = signal<Loaded | null>(null, { watched: followTrack });
const loaded = computed(() => latest.value?.opening === opening.value ? latest.value : null);
const status = signal<{ opening: Opening; status: TrackStatus } | null>(null, {
  watched: followTrack,
});

/** While changed scenery loads, or after that has failed, `track` is still the one before. */
export const trackStatus = computed((): TrackStatus =>
  status.value?.opening === opening.value ? status.value.status : { state: "loading" }
);

export const trackFiles = computed(() => loaded.value?.files ?? null);

/** The track as last loaded. It changes only with the scenery, so it is the one to draw. */
export const scenery = computed(() => loaded.value?.track ?? null);

/** The scene's text with every unsaved edit, or null until the track has loaded. */
export const sceneText = computed(() => loaded.value && (documents.scene.value?.text ?? null));

/** The name by which the game, and so the overlay database, knows the track. */
export const trackIdent = computed(() => confirmedIdent.value ?? trackFiles.value?.ident ?? "");

// As text, so that an edit which leaves the layout alone wakes nothing that depends on it.
const layoutJson = computed(() => {
  const [text, base] = [sceneText.value, scenery.value];
  if (text === null || !base) return "{}";
  return JSON.stringify(readOr(() => readRaceLayout(text, base.info.sceneFile), {}));
});

/** With the check lines and the grid as the text now has them. Null until loaded. */
export const track = computed((): Track | null =>
  scenery.value && { ...scenery.value, ...JSON.parse(layoutJson.value) }
);

/** For a race the usual way round. */
export const course = computed(() => track.value && buildCourse(track.value));

export const reverseCourse = computed(() =>
  track.value && buildCourse(track.value, { reverse: true })
);

/** All of a scene's text that takes a reload to follow. */
function sceneryTextOf(text: string, file: string): string {
  return readOr(() => {
    const root = sceneRoot(text, file);
    return root.name + root.children
      .filter(({ name }) => !isItemKind(name) && !LAYOUT_ELEMENTS.has(name))
      .map(({ start, end }) => text.slice(start, end)).join("");
  }, "");
}

const wantedScenery = computed(() =>
  sceneText.value === null ? null : sceneryTextOf(sceneText.value, scenery.value!.info.sceneFile)
);

let loadsStarted = 0;

/** Loads the open track afresh, as after a failure. Edits are kept. */
export async function reloadTrack(): Promise<void> {
  const [number, now] = [++loadsStarted, opening.peek()];
  const isCurrent = (): boolean => number === loadsStarted && now === opening.peek();
  const report = (next: TrackStatus): void => {
    if (isCurrent()) status.value = { opening: now, status: next };
  };
  report({ state: "loading" });
  try {
    const files = trackFiles.peek() ?? await openTrackFiles(now.ref);
    const scene = documents.scene.peek();
    const read = await loadTrack(files, {
      sceneText: loaded.peek() || isEdited(scene) ? scene?.text : undefined,
      onProgress: (done, total) => report({ state: "loading", fraction: done / total }),
    });
    const { sceneFile: name } = read.info;
    const bytes = loaded.peek() ? null : await files.folder.read(name);
    if (!isCurrent()) return;
    // Collision is built here, once, so that its refusal of a huge track is this load's failure.
    buildCourse(read);
    batch(() => {
      if (bytes) adoptFile("scene", { name, bytes, address: addressInTrack(now.ref, name) });
      nameTrack(read.info.name);
      const sceneryText = sceneryTextOf(read.sceneText, name);
      latest.value = { opening: now, files, track: read, sceneryText };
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
      const wanted = wantedScenery.value;
      if (wanted === null) return;
      if (wanted === loaded.value?.sceneryText && trackStatus.peek().state === "ready") return;
      const timer = setTimeout(reloadTrack, RELOAD_AFTER_MS);
      return () => clearTimeout(timer);
    });
  });
}
