// A pack or a link starts an event of its own, so the user's draft stays as it is.
import { readLinkFragment } from "../event/link.ts";
import {
  DATA_FOLDER,
  type EventPack,
  type NamedTrack,
  type PackedTrack,
  packFiles,
  readPack,
  trackFolder,
} from "../event/pack.ts";
import { DATA_FILES, type FileAddress, fingerprint } from "../formats/installation.ts";
import { policyNameProblem, safePolicyName, writePolicyFile } from "../formats/policy/edit-file.ts";
import { type RaceSettings, writeRaceSettings } from "../formats/race-settings.ts";
import { folderNameOf } from "../formats/track/ident.ts";
import { decodeText, encodeText } from "../lib/encoding.ts";
import { type Bytes, NO_BYTES } from "../lib/files.ts";
import { listInWords } from "../lib/words.ts";
import { identOnServer } from "../season/server-files.ts";
import {
  builtInDocument,
  type Document,
  documentOf,
  isEdited,
  newId,
  textOf,
  type TrackName,
} from "./documents.ts";
import { DEMO, newDraft, withDocuments } from "./draft.ts";
import {
  DEMO_TRACK,
  type DroppedTrack,
  type GameFiles,
  openTrackFiles,
  trackKey,
  type TrackRef,
} from "./game-files.ts";
import { KINDS } from "./kinds.ts";
import { readTrackDocuments } from "./track/track-documents.ts";
import type { Workspace } from "./workspace.ts";

const FILES_NAMED = 8;

interface RestoredTrack extends TrackName {
  ref: TrackRef;
  ident: string;
  /** The pack's files, as unsaved edits of the track's own. */
  documents: Document[];
}

/** The rules are in no file of the user's yet, so all of them show as an unsaved change. */
function ruleDocuments(name: string, text: string, settings: RaceSettings): Document[] {
  const policy = { ...documentOf("policy", { name, bytes: NO_BYTES }), text };
  return [policy, builtInDocument("settings", writeRaceSettings(settings))];
}

/** Where a track that the pack does not hold may be: in the game, or dropped here earlier. */
function placesOf(workspace: Workspace, { source, ident }: NamedTrack): TrackRef[] {
  if (source === "demo") return [DEMO_TRACK];
  const dropped = [...workspace.drafts.droppedTracks.values()].filter((track) =>
    folderNameOf(track.ident) === folderNameOf(ident)
  );
  return workspace.files ? [{ source: "installed", ident }, ...dropped] : dropped;
}

/** Null when the event counts on a track that is not to be had here. */
async function restoreTrack(
  workspace: Workspace,
  packed: PackedTrack,
): Promise<RestoredTrack | null> {
  const { source, ident, name } = packed;
  if (source === "dropped" && packed.files.size > 0) {
    const files = new Map([...packed.files].map(([path, bytes]) => [path, new Blob([bytes])]));
    const ref = { source, id: newId(), ident, files };
    return { key: trackKey(ref), name, ref, ident, documents: [] };
  }
  for (const ref of placesOf(workspace, packed)) {
    const files = await openTrackFiles(ref, workspace.files).catch(() => null);
    if (!files?.folder.paths.length) continue;
    const track = { key: trackKey(ref), name };
    const documents = (await readTrackDocuments(track, ref, files.folder))
      .map((own) => ({ ...own, text: textOf(own.kind, packed.files.get(own.name) ?? own.saved) }));
    return { ...track, ref, ident, documents: documents.filter(isEdited) };
  }
  return null;
}

/** Opens on the first of `tracks`, and says which of them are not here. */
async function begin(
  workspace: Workspace,
  name: string,
  own: readonly Document[],
  tracks: readonly PackedTrack[],
): Promise<void> {
  const restored = await Array.fromAsync(tracks, (track) => restoreTrack(workspace, track));
  const here = restored.filter((track) => track !== null);
  const dropped = here.filter(({ ref }) => ref.source === "dropped");
  for (const { key, ref } of dropped) workspace.drafts.droppedTracks.set(key, ref as DroppedTrack);
  const draft = newDraft(name, {
    open: Object.fromEntries(own.map(({ kind, id }) => [kind, [id]])),
    dropped: dropped.map(({ key, name }) => ({ key, name })),
    idents: Object.fromEntries(dropped.map(({ key, ident }) => [key, ident])),
  });
  const track = restored[0] ? { key: restored[0].key, name: restored[0].name } : DEMO;
  await workspace.openDraft(
    withDocuments({ ...draft, track }, [...own, ...here.flatMap(({ documents }) => documents)]),
  );
  workspace.notify(`Opened “${name}” as a new event. Yours is among the drafts on the home page.`);
  const absent = listInWords(tracks.filter((_, at) => !restored[at]).map(({ name }) => name));
  if (!absent) return;
  const instead = restored[0] ? "" : ", so it has opened on the demo track";
  workspace.notify(
    `The event is raced on ${absent}, which is not installed here${instead}. Drop the track's folder or zip, then open the event again.`,
    "question",
  );
}

export async function openLink(workspace: Workspace, fragment: string): Promise<void> {
  const { name, policy, settings, policyFile = name, track, missing = [] } = readLinkFragment(
    fragment,
  );
  const file = policyNameProblem(policyFile) ? safePolicyName(policyFile) : policyFile;
  const tracks = track ? [{ ...track, files: new Map() }] : [];
  await begin(workspace, name, ruleDocuments(file, writePolicyFile(policy), settings), tracks);
  if (missing.length === 0) return;
  workspace.notify(
    `The link lacks ${listInWords(missing)}. Ask its sender for the players' pack.`,
    "question",
  );
}

/** The game compares no files, so a player learns here which of theirs are not the event's. */
async function differingFiles(game: GameFiles, pack: EventPack): Promise<string[]> {
  // A pack of version 1 has no fingerprints, so only the files in it can be compared.
  const packed = packFiles(pack);
  const wanted = Object.keys(pack.fingerprints).length > 0
    ? Object.keys(pack.fingerprints)
    : [...packed.keys()];
  const differs = async (path: string, address: FileAddress): Promise<boolean> =>
    await fingerprint(await game.present(address)) !==
      (pack.fingerprints[path] ?? await fingerprint(packed.get(path)!));
  const found: string[] = [];
  for (
    const file of Object.values(DATA_FILES).filter((file) => wanted.includes(DATA_FOLDER + file))
  ) {
    if (await differs(DATA_FOLDER + file, { place: "data", path: file })) found.push(file);
  }
  for (const track of pack.tracks) {
    const [folder, place] = [
      trackFolder(track),
      `track:${identOnServer(track.ident, track.source === "installed")}` as const,
    ];
    if (!(await game.folder(place).catch(() => null))?.paths.length) {
      found.push(`all of ${folder}`);
      continue;
    }
    for (const path of wanted.filter((path) => path.startsWith(folder))) {
      if (await differs(path, { place, path: path.slice(folder.length) })) found.push(path);
    }
  }
  return found;
}

export async function openPack(
  workspace: Workspace,
  entries: ReadonlyMap<string, Bytes>,
  file: string,
): Promise<void> {
  const pack = readPack(entries, file);
  const documents = [
    ...ruleDocuments(pack.policy.name, decodeText(pack.policy.bytes), pack.settings),
    ...[...pack.data].map(([kind, bytes]) => documentOf(kind, { name: KINDS[kind].file, bytes })),
    ...pack.season
      ? [documentOf("season", { name: KINDS.season.file, bytes: encodeText(pack.season) })]
      : [],
  ];
  await begin(workspace, pack.name, documents, pack.tracks);
  if (!workspace.files) return;
  const differing = await differingFiles(workspace.files, pack);
  if (differing.length === 0) {
    return workspace.notify("Your installed files are the same as this event's.");
  }
  const more = differing.length > FILES_NAMED ? [`${differing.length - FILES_NAMED} more`] : [];
  workspace.notify(
    `Before you race, install the event's files. Your game lacks these, or has others: ${
      listInWords([...differing.slice(0, FILES_NAMED), ...more])
    }.`,
    "question",
  );
}
