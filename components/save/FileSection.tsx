import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Finding } from "../../checks/finding.ts";
import { type EventDocument, type FileKind, isEdited, savedText } from "../../editor/documents.ts";
import { edit } from "../../editor/event.ts";
import { fetchFileStatus } from "../../editor/game-api.ts";
import { isLocal } from "../../editor/installation.ts";
import { restoreBackup } from "../../editor/saving.ts";
import { DATA_FILES, type FileAddress } from "../../formats/installation.ts";
import DiffView from "../ui/DiffView.tsx";
import { Callout, FindingList } from "../ui/Feedback.tsx";
import { Panel } from "../ui/Layout.tsx";
import { useLoaded } from "../ui/use-loaded.ts";
import { Backups } from "./Backups.tsx";
import { FileActions } from "./FileActions.tsx";
import { DESTINATIONS } from "./destinations.ts";
import { OutcomeMessage, useOutcome } from "./Outcome.tsx";
import { PolicyName } from "./PolicyName.tsx";

interface FileSectionProps {
  kind: FileKind;
  document: EventDocument;
}

/** A data file from a pack or another folder: the installed game lacks it, edited or not. */
export function isFromOutside(kind: FileKind, { address, builtIn }: EventDocument): boolean {
  return isLocal && kind in DATA_FILES && !address && !builtIn;
}

/** Undefined until they are known. Checks that cannot be loaded must not hold the work back. */
function useFaults(kind: FileKind, document: EventDocument): Finding[] | undefined {
  const { value, error } = useLoaded(async () => {
    const { faultsOf } = await import("../../editor/save-faults.ts");
    return { text: document.text, faults: faultsOf(kind, document) };
  }, [document]);
  return error ? [] : value?.text === document.text ? value.faults : undefined;
}

/** One file of the event: what changed in it, and every way to get it to the game. */
export function FileSection({ kind, document }: FileSectionProps): JSX.Element {
  const { title, goes, lasts, ifBuiltIn } = DESTINATIONS[kind];
  const renamed = useSignal<string | null>(null);
  // The game knows a data file by one name, whatever the user's copy is called.
  const gameName = kind in DATA_FILES ? DATA_FILES[kind as keyof typeof DATA_FILES] : document.name;
  const name = renamed.value ?? (document.address ? document.name : gameName);
  const address: FileAddress | null = kind === "policy" && isLocal
    ? { place: "rules", path: name }
    : document.address;
  const status = useLoaded(() => address && fetchFileStatus(address), [name, document.saved]);
  const faults = useFaults(kind, document);
  const [outcome, attempt] = useOutcome();
  const edited = isEdited(document);
  const inPlace = document.address?.path === name;
  const readOnly = status.value?.writable === false;
  const canWrite = address !== null && !status.error && !readOnly;
  const place = status.value ? `at ${status.value.pathOnDisk}` : goes;
  const badge = (
    <span class="badge" data-tone={edited ? "warning" : undefined}>
      {edited ? "changed" : isFromOutside(kind, document) ? "not in your game" : "no changes"}
    </span>
  );
  return (
    <Panel title={title} about={<code>{status.value?.pathOnDisk ?? name}</code>} actions={badge}>
      {edited && <DiffView before={savedText(document)} after={document.text} />}
      {kind === "policy" && (
        <PolicyName
          name={name}
          onChange={(to) => renamed.value = to}
        />
      )}
      {document.builtIn && ifBuiltIn && <Callout tone="warning">{ifBuiltIn}</Callout>}
      {edited && readOnly && (
        <Callout>This install is read-only. Download the file and put it {place}.</Callout>
      )}
      {!!faults?.length && <strong>The game would not take this as written. Mend it first:</strong>}
      <FindingList
        located
        findings={faults ?? []}
        onFix={({ fix }) =>
          edit(fix!.label, { [kind]: fix!.changes })}
      />
      <OutcomeMessage kind={kind} inPlace={inPlace} outcome={outcome ?? status} attempt={attempt} />
      <FileActions
        kind={kind}
        name={name}
        saveAt={canWrite && (edited || !inPlace) ? address : null}
        edited={edited}
        faults={faults}
        place={place}
        attempt={attempt}
      />
      {edited && <small>{lasts}</small>}
      {inPlace && (
        <Backups
          backups={status.value?.backups ?? []}
          onRestore={({ id }) =>
            attempt(() => restoreBackup(kind, id), `Restored ${name}.`)}
        />
      )}
    </Panel>
  );
}
