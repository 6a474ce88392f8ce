import { signal } from "@preact/signals";
import { notifyError } from "../../editor/notices.ts";
import { navigate } from "./navigation.ts";

/** True while files are being dragged over the window. */
export const draggingFiles = signal(false);

const loadOpener = (): Promise<typeof import("../../editor/dropped-files.ts")> =>
  import("../../editor/dropped-files.ts");

export async function openPickedFiles(files: readonly File[]): Promise<void> {
  const byPath = new Map(files.map((file) => [file.webkitRelativePath || file.name, file]));
  navigate(await (await loadOpener()).openFiles(byPath));
}

async function openDrop(transfer: DataTransfer): Promise<void> {
  // The browser empties the transfer as soon as the event is over.
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return openPickedFiles([...transfer.files]);
  const { filesOfEntries, openFiles } = await loadOpener();
  navigate(await openFiles(await filesOfEntries(entries)));
}

/** Lets the user drop a track, a pack or a game file on any page. */
export function acceptDrops(): void {
  const carriesFiles = (event: DragEvent): boolean | undefined =>
    event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    draggingFiles.value = true;
  });
  addEventListener("dragleave", (event) => draggingFiles.value &&= event.relatedTarget !== null);
  addEventListener("drop", (event) => {
    draggingFiles.value = false;
    if (!carriesFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    openDrop(event.dataTransfer!).catch(notifyError);
  });
}
