// Opens whatever the user drops or picks. It is all read here in the browser, and sent nowhere.
import { isPack } from "../event/pack.ts";
import { findTrackFolder } from "../formats/track/folder.ts";
import { folderNameOf } from "../formats/track/ident.ts";
import { SCENE_FILE } from "../formats/track/info.ts";
import { sceneRoot } from "../formats/track/scene-root.ts";
import { writtenName } from "../formats/xml/nesting.ts";
import { readXmlRoot } from "../formats/xml/scan.ts";
import { attributeText, firstChild } from "../formats/xml/tree.ts";
import { decodeText } from "../lib/encoding.ts";
import { type Bytes, isClutter } from "../lib/files.ts";
import { limitFileCount, LIMITS, limitSize } from "../lib/limits.ts";
import { InputError } from "../lib/problem.ts";
import { changesBetween } from "../lib/text.ts";
import { readZip } from "../lib/zip.ts";
import type { DocumentKind, OpenedFile } from "./documents.ts";
import { newId } from "./draft.ts";
import { openTrack } from "./drafts.ts";
import { documents, edit, openDocument, trackName, trackRef } from "./event.ts";
import { notify } from "./notices.ts";
import { openPack } from "./rules/open-event.ts";
import { isSceneAlone } from "./track-ref.ts";
import { readPickedFile } from "./user-files.ts";

/** By the name of a file's root element. */
const LOOSE_FILES = new Map<string, { kind: DocumentKind; page: string }>([
  ["overlay", { kind: "overlay", page: "track" }],
  ["characteristics", { kind: "tuning", page: "tyres" }],
  ["item-policy-preset", { kind: "policy", page: "rules" }],
  ["powerup", { kind: "odds", page: "rules" }],
]);

/** Every file under the entries of a drop, by path. */
export async function filesOfEntries(entries: FileSystemEntry[]): Promise<Map<string, File>> {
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

async function openPackAmong(all: ReadonlyMap<string, Blob>, name: string): Promise<string> {
  const files = new Map<string, Bytes>();
  for (const [path, blob] of all) files.set(path, new Uint8Array(await blob.arrayBuffer()));
  await openPack(files, name);
  return "rules";
}

async function openFolder(all: ReadonlyMap<string, Blob>, name: string): Promise<string> {
  limitFileCount(all.size, name);
  limitSize(all.values().reduce((sum, { size }) => sum + size, 0), name, LIMITS.unpackedBytes);
  for (const [path, { size }] of all) limitSize(size, path);
  if (isPack(all)) return openPackAmong(all, name);
  const { ident, files } = findTrackFolder(all, name);
  // A picked file stops being readable once it changes on disk, so the draft keeps a copy.
  for (const [path, file] of files) {
    if (file instanceof File) files.set(path, new Blob([await file.arrayBuffer()]));
  }
  openTrack({ source: "dropped", id: newId(), ident, files }, folderNameOf(ident));
  return "track";
}

async function openZip(file: File): Promise<string> {
  const entries = readZip((await readPickedFile(file, LIMITS.zipBytes)).bytes, file.name);
  const blobs = new Map([...entries].map(([path, bytes]) => [path, new Blob([bytes])]));
  return openFolder(blobs, file.name);
}

function mainModelOf(sceneText: string): string | undefined {
  const main = firstChild(sceneRoot(sceneText, SCENE_FILE), "track");
  return main && attributeText(main, "model");
}

/** A scene of the open track becomes an edit of it. Any other opens by itself. */
function openScene({ name, bytes }: OpenedFile, text: string): string {
  const present = documents.scene.peek()?.text ?? "";
  const model = mainModelOf(text);
  if (model && model === mainModelOf(present) && !isSceneAlone(trackRef.peek())) {
    edit(`Open ${name}`, { scene: changesBetween(present, text) });
    notify(`Opened ${name} as the scene of ${trackName.peek()}. Undo brings back the one before.`);
  } else {
    const files = new Map([[SCENE_FILE, new Blob([bytes])]]);
    openTrack({ source: "dropped", id: newId(), ident: name, files }, name);
    notify(`Opened ${name} by itself. To see its track, drop the whole folder or zip.`);
  }
  return "track";
}

async function openLooseFile(file: File): Promise<string> {
  const picked = await readPickedFile(file);
  const text = decodeText(picked.bytes);
  // A file with a broken root opens too, so that the checks can explain it.
  const root = writtenName(text, readXmlRoot(text, file.name)).toLowerCase();
  if (root === "scene") return openScene(picked, text);
  const known = LOOSE_FILES.get(root);
  if (!known) {
    const message = root === "track"
      ? "A track is more than this file. Drop its whole folder, or its zip."
      : `Pitwall does not edit <${root}> files. Drop a track, an event pack, or a policy, tuning, odds or overlay file.`;
    throw new InputError({ file: file.name, message });
  }
  openDocument(known.kind, picked);
  notify(`Opened ${file.name}. Undo brings back what was open before.`);
  return known.page;
}

async function openLooseFiles(files: readonly File[]): Promise<string> {
  let page = "";
  for (const file of files) page = await openLooseFile(file);
  return page;
}

/** `files` are by path. Resolves with the page that shows what was opened. */
export function openFiles(files: ReadonlyMap<string, File>): Promise<string> {
  const [[path, file] = ["The folder"]] = files;
  const isLoose = (path: string): boolean => /^(?!track\.xml$)[^/]+\.xml$/i.test(path);
  if (file && [...files.keys()].every(isLoose)) return openLooseFiles([...files.values()]);
  if (!file || files.size > 1 || path.includes("/")) {
    // A folder picker lists hidden files too, which must not end up in a pack or an add-on zip.
    const shown = [...files].filter(([inner]) => !isClutter(inner.slice(inner.indexOf("/") + 1)));
    return openFolder(new Map(shown), path.includes("/") ? path.split("/")[0] : "track");
  }
  return /\.zip$/i.test(path) ? openZip(file) : openLooseFile(file);
}
