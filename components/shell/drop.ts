import { signal } from "@preact/signals";
import { limitFileCount } from "../../lib/limits.ts";
import { notifyError, workspace } from "../workspace.ts";
import { navigate } from "./navigation.ts";

/** True while files are being dragged over the window. */
export const draggingFiles = signal(false);

/** Every file under the entries of a drop, by path. */
async function filesOfEntries(entries: FileSystemEntry[]): Promise<Map<string, File>> {
  const files = new Map<string, File>();
  for (const entry of entries) {
    if (entry.name.startsWith(".")) continue;
    if (entry.isFile) {
      const fileEntry = entry as FileSystemFileEntry;
      files.set(entry.fullPath.slice(1), await new Promise(fileEntry.file.bind(fileEntry)));
      continue;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const nextBatch = (): Promise<FileSystemEntry[]> =>
      new Promise<FileSystemEntry[]>(reader.readEntries.bind(reader));
    for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
      limitFileCount(entries.push(...batch), entries[0].name);
    }
  }
  return files;
}

async function open(files: ReadonlyMap<string, File>): Promise<void> {
  const { openFiles } = await import("../../editor/opening.ts");
  navigate(await openFiles(workspace, files));
}

export function openPickedFiles(files: readonly File[]): Promise<void> {
  return open(new Map(files.map((file) => [file.webkitRelativePath || file.name, file])));
}

async function openDrop(transfer: DataTransfer): Promise<void> {
  // The browser empties the transfer as soon as the event is over.
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return openPickedFiles([...transfer.files]);
  await open(await filesOfEntries(entries));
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
