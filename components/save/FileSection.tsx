import { useSignal } from "@preact/signals";
import { Download, FileArchive, Save } from "lucide-preact";
import type { JSX } from "preact";
import { type EventDocument, isEdited, savedText } from "../../editor/documents.ts";
import { confirmedIdent } from "../../editor/event.ts";
import { fetchFileStatus, SaveConflict } from "../../editor/game-api.ts";
import { isLocal } from "../../editor/installation.ts";
import * as saving from "../../editor/saving.ts";
import { type FileAddress, POLICY_FILE_NAME } from "../../formats/installation.ts";
import { messageOf } from "../../formats/problem.ts";
import { Button } from "../ui/Button.tsx";
import DiffView from "../ui/DiffView.tsx";
import { Callout } from "../ui/Feedback.tsx";
import { TextField } from "../ui/Field.tsx";
import { Panel } from "../ui/Layout.tsx";
import { useLoaded } from "../ui/use-loaded.ts";
import { Backups } from "./Backups.tsx";
import { DESTINATIONS, type FileKind } from "./destinations.ts";

type Outcome = { done: string } | { error: unknown };

function policyFileName(typed: string): string {
  return `${typed.trim().replace(/\.xml$/i, "")}.xml`;
}

function PolicyName(
  { name, onChange }: { name: string; onChange: (name: string) => void },
): JSX.Element {
  return (
    <div class="fields">
      <TextField
        label="Name"
        unit=".xml"
        value={name.replace(/\.xml$/i, "")}
        validate={(typed) =>
          POLICY_FILE_NAME.test(policyFileName(typed))
            ? undefined
            : "The game's commands need letters, digits, - and _ only."}
        onChange={(typed) => onChange(policyFileName(typed))}
      />
    </div>
  );
}

/** One file of the event: what changed in it, and every way to get it to the game. */
export function FileSection(
  { kind, document }: { kind: FileKind; document: EventDocument },
): JSX.Element {
  const { title, goes, lasts } = DESTINATIONS[kind];
  const renamed = useSignal<string | null>(null);
  const outcome = useSignal<Outcome | null>(null);
  const name = renamed.value ?? document.name;
  const address: FileAddress | null = kind === "policy" && isLocal
    ? { place: "rules", path: name }
    : document.address;
  const status = useLoaded(() => address && fetchFileStatus(address), [name, document.saved]);
  const edited = isEdited(document);
  const inPlace = document.address?.path === name;
  const canWrite = address !== null && !status.error && status.value?.writable !== false;
  const attempt = (action: () => unknown, done: string) => () =>
    Promise.resolve().then(action).then(
      () => outcome.value = { done },
      (error) => outcome.value = { error },
    );
  const place = status.value ? `at ${status.value.pathOnDisk}` : goes;
  const fault = outcome.value && "error" in outcome.value ? outcome.value.error : status.error;
  const conflictActions = fault instanceof SaveConflict && inPlace && (
    <>
      <Button
        small
        onClick={attempt(
          () => saving.takeFileFromDisk(kind, true),
          "Your changes now lie on top of the new file. Check them, then save.",
        )}
      >
        Apply my changes to it
      </Button>
      <Button
        small
        onClick={attempt(
          () => saving.takeFileFromDisk(kind, false),
          "Reloaded. Undo brings your version back.",
        )}
      >
        Reload it
      </Button>
    </>
  );
  return (
    <Panel
      title={title}
      about={<code>{status.value?.pathOnDisk ?? name}</code>}
      actions={
        <span class="badge" data-tone={edited ? "warning" : undefined}>
          {edited ? "changed" : "no changes"}
        </span>
      }
    >
      {edited && <DiffView before={savedText(document)} after={document.text} />}
      {kind === "policy" && <PolicyName name={name} onChange={(to) => renamed.value = to} />}
      {edited && status.value?.writable === false && (
        <Callout>This install is read-only. Download the file and put it {place}.</Callout>
      )}
      <div role="status" hidden={!fault && !outcome.value}>
        {fault
          ? <Callout tone="error" actions={conflictActions}>{messageOf(fault)}</Callout>
          : outcome.value && "done" in outcome.value && (
            <Callout tone="good">{outcome.value.done}</Callout>
          )}
      </div>
      <div class="row">
        {canWrite && (edited || !inPlace) && (
          <Button
            icon={Save}
            variant="primary"
            onClick={attempt(() => saving.saveToGame(kind, address), `Saved ${name}.`)}
          >
            Save {name}
          </Button>
        )}
        <Button
          icon={Download}
          variant={edited && !canWrite ? "primary" : undefined}
          onClick={attempt(
            () => saving.downloadDocument(kind, name),
            `Downloaded. Put it ${place}.`,
          )}
        >
          Download {name}
        </Button>
        {kind === "scene" && (
          <Button
            icon={FileArchive}
            onClick={attempt(
              () => saving.downloadAddOn(confirmedIdent.peek()),
              "Downloaded. Unpack it into a folder of its own under the game's addons/tracks.",
            )}
          >
            Download add-on zip
          </Button>
        )}
        {edited && (
          <Button
            variant="quiet"
            onClick={attempt(
              () => saving.discardEdits(kind),
              "Discarded. Undo brings the changes back.",
            )}
          >
            Discard changes
          </Button>
        )}
      </div>
      {edited && <small>{lasts}</small>}
      {inPlace && (
        <Backups
          backups={status.value?.backups ?? []}
          onRestore={({ id }) =>
            attempt(() => saving.restoreBackup(kind, id), `Restored ${name}.`)()}
        />
      )}
    </Panel>
  );
}
