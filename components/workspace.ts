// The page's one workspace, and its ways out of the browser.
import { computed } from "@preact/signals";
import { browserStorage } from "../editor/browser-storage.ts";
import { GameFiles } from "../editor/game-files.ts";
import { createWorkers } from "../editor/jobs.ts";
import { type Changes, createWorkspace } from "../editor/workspace.ts";
import { readTrackInfo } from "../formats/track/info.ts";
import type { Bytes, FileSource } from "../lib/files.ts";
import { readOr } from "../lib/problem.ts";

const DOWNLOAD_GRACE_MILLISECONDS = 60_000;

/** False when hosted or static: there are no game folders to read or save to. */
export const isLocal = "local" in document.documentElement.dataset;

export const workspace = createWorkspace({
  storage: browserStorage(),
  files: isLocal ? new GameFiles(document.baseURI) : null,
  workers: createWorkers(),
});

export const { documents, trackRef } = workspace;
export const trackName = computed(() =>
  readOr(() => readTrackInfo(documents.info.value?.text ?? "").name, "") ||
  workspace.track.value.name
);
export const undo = (): void => workspace.step("undo");
export const redo = (): void => workspace.step("redo");
export const notify = workspace.notify.bind(workspace);
export const notifyError = workspace.notifyError.bind(workspace);

/** A transaction that only changes texts. */
export function edit(label: string, changes: Changes, gesture?: string): void {
  workspace.dispatch({ label, changes, gesture });
}

/** The game's textures, libraries and karts. Null when hosted, or when no game was found. */
export async function gameAssets(): Promise<FileSource | null> {
  return await workspace.files?.assets() ?? null;
}

/** The browser makes `name` safe for the file system. */
export function download(name: string, content: Bytes | string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_GRACE_MILLISECONDS);
}

/** `what` names it in the notice, as in "the link". */
export async function copyText(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify(`Copied ${what}.`);
  } catch {
    notify(`The browser would not copy ${what}. Select it here instead: ${text}`, "question");
  }
}
