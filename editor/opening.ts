// Opens whatever the user drops or picks. It is all read here in the browser, and sent nowhere.
import { isPack } from "../event/pack.ts";
import { describeCard, findTrackFolder } from "../formats/track/folder.ts";
import { folderNameOf } from "../formats/track/ident.ts";
import { SCENE_FILE } from "../formats/track/info.ts";
import { mergeOverlays } from "../formats/track/overlay-merge.ts";
import { sceneRoot } from "../formats/track/scene-root.ts";
import { writtenName } from "../formats/xml/nesting.ts";
import { readXmlRoot } from "../formats/xml/scan.ts";
import { attributeText, firstChild } from "../formats/xml/tree.ts";
import { decodeText } from "../lib/encoding.ts";
import { type Bytes, isClutter, readPickedFile } from "../lib/files.ts";
import { limitFileCount, LIMITS, limitSize } from "../lib/limits.ts";
import { InputError } from "../lib/problem.ts";
import { changesBetween } from "../lib/text.ts";
import { listInWords } from "../lib/words.ts";
import { holdsResults } from "../season/results-files.ts";
import { isSeasonText, readSeason } from "../season/season.ts";
import {
  type Document,
  documentOf,
  isEdited,
  newId,
  type OpenedFile,
  sameAddress,
  savedText,
} from "./documents.ts";
import { isSceneAlone, trackKey } from "./game-files.ts";
import { type DocumentKind, KINDS, kindsIn } from "./kinds.ts";
import { openPack } from "./open-event.ts";
import { seasonOf } from "./season/calendar.ts";
import { serverOpening, serverTrack } from "./season/server.ts";
import { readTrack } from "./track/track-documents.ts";
import type { Transaction, Workspace } from "./workspace.ts";

type Opening = Omit<Transaction, "label"> & { page: string };

const SNIFFED_BYTES = 4096;

function mainModelOf(sceneText: string): string | undefined {
  const main = firstChild(sceneRoot(sceneText, SCENE_FILE), "track");
  return main && attributeText(main, "model");
}

async function blobBytes(blob: Blob): Promise<Bytes> {
  return new Uint8Array(await blob.arrayBuffer());
}

function trackOpening(
  workspace: Workspace,
  name: string,
  ident: string,
  files: Map<string, Blob>,
): Opening {
  const ref = { source: "dropped", id: newId(), ident, files } as const;
  const track = { key: trackKey(ref), name };
  workspace.drafts.droppedTracks.set(track.key, ref);
  return {
    contents: { dropped: [...workspace.contents.peek().dropped, track] },
    track,
    page: "track",
  };
}

/** A scene of the shown track becomes an edit of it. Any other opens by itself. */
function sceneOpening(workspace: Workspace, { name, bytes }: OpenedFile): Opening {
  const [present, text] = [workspace.documents.scene.peek()?.text ?? "", decodeText(bytes)];
  const model = mainModelOf(text);
  if (model && model === mainModelOf(present) && !isSceneAlone(workspace.trackRef.peek())) {
    const track = workspace.track.peek().name;
    workspace.notify(`Opened ${name} as the scene of ${track}. Undo brings back the one before.`);
    return { changes: { scene: changesBetween(present, text) }, page: "track" };
  }
  workspace.notify(`Opened ${name} by itself. To see its track, drop the whole folder or zip.`);
  return trackOpening(workspace, name, name, new Map([[SCENE_FILE, new Blob([bytes])]]));
}

/** Every entry that was made before the user's own database was open moves into it. */
function carriedEntries(before: Document, opened: Document): Opening["changes"] {
  const text = before.builtIn && isEdited(before) &&
    mergeOverlays(savedText(before), before.text, opened.text);
  if (!text) return {};
  return {
    [before.id]: changesBetween(before.text, savedText(before)),
    overlay: changesBetween(opened.text, text),
  };
}

/** A file on disk that the draft has already comes back with its edits. */
function fileOpening(workspace: Workspace, kind: DocumentKind, file: OpenedFile): Opening {
  if (kind === "scene") return sceneOpening(workspace, file);
  const known = Object.values(workspace.draft.peek().documents)
    .findLast((one) => sameAddress(one.address, file.address ?? null) && isEdited(one));
  const document = known ?? documentOf(kind, file);
  if (kind === "server") return serverOpening(workspace, document);
  if (kind === "season") {
    const closing = seasonOf(workspace).closing();
    return { ...closing, open: { ...closing.open, season: document }, page: KINDS.season.page };
  }
  const changes = kind === "overlay"
    ? carriedEntries(workspace.documents.overlay.peek()!, document)
    : {};
  return { open: { [kind]: document }, changes, page: KINDS[kind].page };
}

/** Opens a file whose kind is known, in place of the one that is open. */
export function openFile(workspace: Workspace, kind: DocumentKind, file: OpenedFile): void {
  workspace.dispatch({ label: `Open ${file.name}`, ...fileOpening(workspace, kind, file) });
}

/** A file with a broken root is recognised too, so that the checks can explain it. */
function kindOf({ name, bytes }: OpenedFile): DocumentKind {
  const text = decodeText(bytes);
  if (isSeasonText(text)) {
    readSeason(text, name);
    return "season";
  }
  const root = writtenName(text, readXmlRoot(text, name)).toLowerCase();
  const kind = kindsIn().find((kind) => KINDS[kind].root === root);
  if (kind) return kind;
  const message = root === "track"
    ? "A track is more than this file. Drop its whole folder, or its zip."
    : `Pitwall does not edit <${root}> files. Drop a track, an event pack, a season, results, or a policy, tuning, odds, overlay or server file.`;
  throw new InputError({ file: name, message });
}

/** All are opened as one step, or none is. */
async function openLooseFiles(workspace: Workspace, picked: readonly File[]): Promise<string> {
  const files = await Promise.all(picked.map((file) => readPickedFile(file)));
  const kinds = files.map(kindOf);
  const twice = kinds.findIndex((kind, at) => kinds.indexOf(kind) !== at);
  if (twice >= 0) {
    const message = `It is of the same kind as ${
      files[kinds.indexOf(kinds[twice])].name
    }. Open one of them.`;
    throw new InputError({ file: files[twice].name, message });
  }
  if (kinds.includes("scene")) {
    // No page may have read the open track yet. If it has gone, the scene opens by itself.
    await readTrack(workspace, workspace.track.peek()).catch(() => {});
  }
  const openings = files.map((file, at) => fileOpening(workspace, kinds[at], file));
  const opening = openings.reduce((
    a,
    b,
  ) => ({
    ...a,
    ...b,
    open: { ...a.open, ...b.open },
    changes: { ...a.changes, ...b.changes },
    contents: { ...a.contents, ...b.contents },
  }));
  const names = listInWords(files.map(({ name }) => name));
  // A policy file goes before the rules that a server's config or a closed round would bring.
  if (kinds.includes("policy")) {
    opening.open = { ...opening.open, ...openings[kinds.indexOf("policy")].open };
  }
  if (kinds.includes("server")) {
    opening.track ??= await serverTrack(workspace, opening.open!.server!);
  }
  workspace.dispatch({ label: `Open ${names}`, ...opening });
  if (opening.page === "season") {
    seasonOf(workspace).tab.value = opening.open!.season ? "calendar" : "server";
  }
  if (opening.open) workspace.notify(`Opened ${names}. Undo brings back what was open before.`);
  return opening.page;
}

async function openFolder(
  workspace: Workspace,
  all: ReadonlyMap<string, Blob>,
  name: string,
): Promise<string> {
  limitFileCount(all.size, name);
  limitSize(all.values().reduce((sum, { size }) => sum + size, 0), name, LIMITS.unpackedBytes);
  for (const [path, { size }] of all) limitSize(size, path);
  if (isPack(all)) {
    const files = new Map<string, Bytes>();
    for (const [path, blob] of all) files.set(path, await blobBytes(blob));
    await openPack(workspace, files, name);
    return "rules";
  }
  const { ident, files } = findTrackFolder(all, name);
  // A picked file stops being readable once it changes on disk, so the draft keeps a copy.
  for (const [path, file] of files) {
    if (file instanceof File) files.set(path, new Blob([await file.arrayBuffer()]));
  }
  const card = await describeCard(
    folderNameOf(ident),
    async (path) => await blobBytes(files.get(path)!),
  );
  workspace.dispatch({
    label: `Open ${card.name}`,
    ...trackOpening(workspace, card.name, ident, files),
  });
  return "track";
}

async function openZip(workspace: Workspace, file: File): Promise<string> {
  const { readZip } = await import("../lib/zip.ts");
  const entries = await readZip((await readPickedFile(file, LIMITS.zipBytes)).bytes, file.name);
  const blobs = new Map([...entries].map(([path, bytes]) => [path, new Blob([bytes])]));
  return openFolder(workspace, blobs, file.name);
}

/** `files` are by path. Resolves with the page that shows what was opened. */
export async function openFiles(
  workspace: Workspace,
  files: ReadonlyMap<string, File>,
): Promise<string> {
  const results = await resultsAmong(files);
  if (results.length === 0) return openEventFiles(workspace, files);
  // Of what comes with the results, only a season or a game file that was picked with them counts.
  const others = [...files].filter(([path, file]) =>
    /^[^/]+\.(?:xml|json)$/i.test(path) && !results.includes(file)
  );
  if (others.length > 0) await openEventFiles(workspace, new Map(others));
  const { resultsOf } = await import("./season/results.ts");
  void resultsOf(workspace).importFiles(results);
  return KINDS.season.page;
}

/** None in a track or a pack, which may hold a replay or a log of its own. */
async function resultsAmong(files: ReadonlyMap<string, File>): Promise<File[]> {
  const isInTrack = (path: string): boolean =>
    /(?:^|\/)track\.xml$/i.test(path) && !/\/addons\//.test(path);
  if (isPack(files) || files.keys().some(isInTrack)) return [];
  const found: File[] = [];
  for (const [path, file] of files) {
    const start = await blobBytes(file.slice(0, path.includes("/") ? 0 : SNIFFED_BYTES));
    if (!isClutter(path) && holdsResults(file.name, start)) found.push(file);
  }
  return found;
}

function openEventFiles(workspace: Workspace, files: ReadonlyMap<string, File>): Promise<string> {
  const [[path, file] = ["The folder"]] = files;
  const isLoose = (path: string): boolean =>
    /^(?!track\.xml$)[^/]+\.(?:xml|json)$/i.test(path) && !isPack(files);
  if (file && [...files.keys()].every(isLoose)) {
    return openLooseFiles(workspace, [...files.values()]);
  }
  if (!file || files.size > 1 || path.includes("/")) {
    // A folder picker lists hidden files too, which must not end up in a pack or an add-on zip.
    const shown = [...files].filter(([inner]) => !isClutter(inner.slice(inner.indexOf("/") + 1)));
    return openFolder(workspace, new Map(shown), path.includes("/") ? path.split("/")[0] : "track");
  }
  return /\.zip$/i.test(path) ? openZip(workspace, file) : openLooseFiles(workspace, [file]);
}
