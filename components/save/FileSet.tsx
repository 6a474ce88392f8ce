import { useSignal } from "@preact/signals";
import { Download, Save } from "lucide-preact";
import { Fragment, type JSX } from "preact";
import { bytesOf, type Document, isEdited } from "../../editor/documents.ts";
import { isSceneAlone, SaveConflict } from "../../editor/game-files.ts";
import { KINDS } from "../../editor/kinds.ts";
import { type Resolution, savingOf } from "../../editor/saving.ts";
import { messageOf } from "../../lib/problem.ts";
import { listInWords } from "../../lib/words.ts";
import { saveDialogOpen } from "../shell/navigation.ts";
import { Button } from "../ui/Button.tsx";
import { Callout } from "../ui/Feedback.tsx";
import { Panel } from "../ui/Layout.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { download, isLocal, workspace } from "../workspace.ts";
import { Backups, FileChanges } from "./FileChanges.tsx";
import { type Target, useTargets } from "./use-target.ts";

const { discard, resolve, restore, save } = savingOf(workspace);

const AddOnButton = onDemand(() => import("./AddOnButton.tsx"));

const NAMES_LISTED = 3;

const WAYS_OUT: readonly [Resolution, button: string, done: string][] = [
  [
    "merge",
    "Apply my changes to it",
    "Your changes now lie on top of the new file. Check them, then save.",
  ],
  ["keep mine", "Keep my version", "Saving now replaces the new file, and keeps a backup of it."],
  ["take theirs", "Reload it", "Reloaded. Undo brings your version back."],
];

/** A data file from a pack or another folder: the installed game lacks it, edited or not. */
export function isFromOutside({ kind, address, builtIn }: Document): boolean {
  return isLocal && KINDS[kind].home === "data" && !address && !builtIn;
}

function namesOf(targets: readonly Target[]): string {
  const names = targets.map(({ name }) => name);
  return names.length > NAMES_LISTED ? `${names.length} files` : listInWords(names);
}

function downloadAll(targets: readonly Target[], ending = ""): void {
  for (const { name, document } of targets) download(name + ending, bytesOf(document));
}

/** Opens a document whose edits were left behind, on the page that shows it. */
function show(document: Document): void {
  const { kind, name, track } = document;
  const { page } = KINDS[kind];
  if (track) workspace.showTrack(track);
  else workspace.dispatch({ label: `Open ${name}`, open: { [kind]: document }, page });
  workspace.page.value = page;
  saveDialogOpen.value = false;
}

/** Every tuning is saved under the game's name for it, so one that had another says which. */
function titleOf({ kind, track, name }: Document): string {
  const { title, file, home } = KINDS[kind];
  return track?.name ?? (home === "data" && name !== file ? `${title}, from ${name}` : title);
}

/** Files that are saved together: what changed in them, and every way to get them to the game. */
export function FileSet({ documents }: { documents: readonly Document[] }): JSX.Element {
  const names = useSignal<Record<string, string>>({});
  const outcome = useSignal<{ done?: string; error?: unknown } | "working" | null>(null);
  const all = useTargets(documents, names.value, outcome.value);
  const attempt = (action: () => unknown, done: string): void => {
    if (outcome.peek() === "working") return;
    outcome.value = "working";
    Promise.resolve().then(action)
      .then(() => outcome.value = { done }, (error) => outcome.value = { error });
  };

  const edited = documents.filter(isEdited);
  const pending = all.filter(({ document, inPlace, present }) =>
    isEdited(document) || !inPlace || (present?.length === 0 && document.text !== "")
  );
  const targets = pending.length > 0 ? pending : all;
  // Generated files are of no use apart, so such a set is saved whole or comes as a zip.
  const isWhole = targets.some(({ document }) => KINDS[document.kind].generates);
  const isSplit = isWhole && pending.some(({ status }) => !status?.writable);
  const written = pending.filter(({ status }) => status?.writable && !isSplit);
  const downloaded = pending.filter((target) => !written.includes(target));
  const held = targets.some(({ errors, refusal }) => refusal || errors?.length !== 0);
  const replaces = written.some(({ inPlace, present }) => !inPlace && present!.length > 0);
  const saveAll = async (): Promise<void> => {
    await save(written.map(({ document: { id }, inPlace, address, present }) => ({
      id,
      as: inPlace ? undefined : { address: address!, replaces: present! },
    })));
    downloadAll(downloaded);
  };
  const whereTo = (files: readonly Target[]): string =>
    files.map(({ name, place }) => `Put ${files.length > 1 ? name : "it"} ${place}.`).join(" ");

  const { done, error = all.find((one) => one.unreachable)?.unreachable } =
    outcome.value === "working" ? {} : outcome.value ?? {};
  const clashing = error instanceof SaveConflict &&
    all.find(({ inPlace, status }) => inPlace && status?.pathOnDisk === error.problem.file);
  const waysOut = clashing &&
    WAYS_OUT.map(([resolution, button, said]) => (
      <Button
        key={button}
        small
        onClick={() => attempt(() => resolve(clashing.document.id, resolution), said)}
      >
        {button}
      </Button>
    ));
  const track = documents.find((document) => document.track)?.track;
  const closed = edited.find(({ id, kind }) => workspace.documents[kind].value?.id !== id);
  const state = (
    <>
      {closed && <Button small onClick={() => show(closed)}>Open</Button>}
      <span class="badge" data-tone={edited.length > 0 ? "warning" : undefined}>
        {edited.length > 0
          ? "changed"
          : documents.some(isFromOutside)
          ? "not in your game"
          : "no changes"}
      </span>
    </>
  );
  return (
    <Panel title={listInWords([...new Set(documents.map(titleOf))])} actions={state}>
      {all.map((target) => (
        <Fragment key={target.document.id}>
          <code class="muted">{target.status?.pathOnDisk ?? target.name}</code>
          <FileChanges
            target={target}
            onRename={(name) => names.value = { ...names.peek(), [target.document.id]: name }}
          />
        </Fragment>
      ))}
      <div role="status" hidden={!done && !error}>
        {error
          ? <Callout tone="error" actions={waysOut}>{messageOf(error)}</Callout>
          : <Callout tone="good">{done}</Callout>}
      </div>
      <div class="row">
        {written.length > 0 && (
          <Button
            icon={Save}
            variant="primary"
            disabled={held}
            onClick={() => attempt(saveAll, `Saved ${namesOf(written)}. ${whereTo(downloaded)}`)}
          >
            {replaces ? "Replace" : "Save"} {namesOf(written)}
            {downloaded.length > 0 && `, and download ${namesOf(downloaded)}`}
          </Button>
        )}
        {!isWhole && (
          <Button
            icon={Download}
            variant={edited.length > 0 && written.length === 0 ? "primary" : undefined}
            disabled={held}
            onClick={() => attempt(() => downloadAll(targets), `Downloaded. ${whereTo(targets)}`)}
          >
            Download {namesOf(targets)}
          </Button>
        )}
        {track && !isSceneAlone(workspace.refOf(track.key)) && (
          <AddOnButton track={track} disabled={held} primary={isSplit} />
        )}
        {targets.some(({ errors }) => errors?.length) && (
          <Button
            variant="quiet"
            onClick={() => downloadAll(targets, ".unfinished.txt")}
          >
            Keep an unfinished copy
          </Button>
        )}
        {edited.length > 0 && (
          <Button
            variant="quiet"
            onClick={() =>
              attempt(() => discard(edited), "Discarded. Undo brings the changes back.")}
          >
            Discard changes
          </Button>
        )}
      </div>
      {edited.length > 0 && <small>{edited.map(({ kind }) => KINDS[kind].lasts).join(" ")}</small>}
      {all.map((target) => (
        <Backups
          key={target.document.id}
          target={target}
          onRestore={(backup) =>
            attempt(
              () => restore(target.document.id, backup),
              `Restored ${target.name}. Undo brings back what was there.`,
            )}
        />
      ))}
    </Panel>
  );
}
