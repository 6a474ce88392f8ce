import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { isEdited, savedText, textOf } from "../../editor/documents.ts";
import { type DocumentKind, KINDS } from "../../editor/kinds.ts";
import { decodeText } from "../../lib/encoding.ts";
import type { Bytes } from "../../lib/files.ts";
import { Button } from "../ui/Button.tsx";
import DiffView from "../ui/DiffView.tsx";
import { Callout, FindingList } from "../ui/Feedback.tsx";
import { Fold } from "../ui/Layout.tsx";
import { Picture } from "../ui/Picture.tsx";
import { edit, notifyError, workspace } from "../workspace.ts";
import type { Target } from "./use-target.ts";

function Differences(
  { kind, before, after }: { kind: DocumentKind; before: string; after: string },
): JSX.Element {
  const { picture, inWords } = KINDS[kind];
  if (picture) {
    return (
      <div class="row">
        {before && <Picture text={before} alt="Before" />}
        {after && <Picture text={after} alt="After" />}
      </div>
    );
  }
  const lines = <DiffView before={before} after={after} />;
  const [was, is] = [inWords?.(before), inWords?.(after)];
  return is && was !== is
    ? (
      <>
        <DiffView before={was!} after={is} />
        <Fold title="The file's lines">{lines}</Fold>
      </>
    )
    : lines;
}

/** It reports every key, so that no button can act on a name other than the one in sight. */
function NameField(
  { name, refusal, onRename }: Target & { onRename: (name: string) => void },
): JSX.Element {
  const id = useId();
  const withoutEnding = (typed: string): string => typed.trim().replace(/\.xml$/i, "");
  const typed = useSignal(withoutEnding(name));
  return (
    <div class="fields">
      <div class="field">
        <label for={id} class="field-label">Name</label>
        <div class="field-box">
          <input
            id={id}
            spellcheck={false}
            value={typed.value}
            aria-invalid={!!refusal}
            onInput={({ currentTarget }) =>
              onRename(`${withoutEnding(typed.value = currentTarget.value)}.xml`)}
          />
          <span class="field-unit">.xml</span>
        </div>
        {refusal && <p class="field-error" role="alert">{refusal}</p>}
      </div>
    </div>
  );
}

/** What saving would do to one file, and what stands in its way. */
export function FileChanges(
  { target, onRename }: { target: Target; onRename: (name: string) => void },
): JSX.Element {
  const { document, name, inPlace, present, status, errors = [], place } = target;
  const { generates, home, ifBuiltIn, title } = KINDS[document.kind];
  const replacesOther = !inPlace && !!present?.length;
  const before = replacesOther ? decodeText(present) : savedText(document);
  return (
    <>
      {before !== document.text && (generates
        ? (
          <small>
            {title}: it is {document.text ? "saved" : "deleted"}{" "}
            with the meshes and pictures that are made from it.
          </small>
        )
        : <Differences kind={document.kind} before={before} after={document.text} />)}
      {home === "rules" && <NameField {...target} onRename={onRename} />}
      {replacesOther && (
        <Callout tone="warning">{name} is there already. Replacing it keeps a backup.</Callout>
      )}
      {document.builtIn && ifBuiltIn && <Callout tone="warning">{ifBuiltIn}</Callout>}
      {isEdited(document) && status?.writable === false && (
        <Callout>This install is read-only. Download the file and put it {place}.</Callout>
      )}
      {errors.length > 0 && (
        <strong>
          The game would not take this as written. Mend it first:
        </strong>
      )}
      <FindingList
        located
        findings={errors}
        onFix={({ fix }) => edit(fix!.label, { [document.id]: fix!.changes })}
      />
    </>
  );
}

/** A backup is restored only after its differences have been shown. */
export function Backups(
  { target, onRestore }: { target: Target; onRestore: (backup: Bytes) => void },
): JSX.Element | null {
  const { document, name, address, inPlace, status: { backups = [] } = {} } = target;
  const shown = useSignal<{ id: string; bytes: Bytes } | null>(null);
  const show = (id: string): unknown =>
    workspace.files!.read(address!, id).then((bytes) => shown.value = { id, bytes }, notifyError);
  const restore = (): void => {
    onRestore(shown.peek()!.bytes);
    shown.value = null;
  };
  if (!inPlace || backups.length === 0) return null;
  return (
    <Fold title={`Backups of ${name} (${backups.length})`}>
      {backups.map(({ id, time }, index) => (
        <div key={id} class="stack">
          <div class="row spread">
            <span>
              As it was before {new Date(time).toLocaleString()}{" "}
              {index === backups.length - 1 && <span class="badge">original</span>}
            </span>
            {shown.value?.id === id
              ? <Button small variant="primary" onClick={restore}>Restore this</Button>
              : <Button small onClick={() => show(id)}>Restore…</Button>}
          </div>
          {shown.value?.id === id && (
            <Differences
              kind={document.kind}
              before={document.text}
              after={textOf(document.kind, shown.value.bytes)}
            />
          )}
        </div>
      ))}
    </Fold>
  );
}
