import { CircleCheck } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { type EventDocument, type FileKind, isEdited } from "../../editor/documents.ts";
import { documents } from "../../editor/event.ts";
import { saveDialogOpen } from "../../editor/saving.ts";
import { listInWords } from "../../lib/words.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { EmptyState } from "../ui/Feedback.tsx";
import { Fold } from "../ui/Layout.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { DESTINATIONS } from "./destinations.ts";
import { FileSection, isFromOutside } from "./FileSection.tsx";

const ItemDestination = onDemand(() => import("../track/ItemDestination.tsx"));

export function SaveDialog(): JSX.Element {
  const files = (Object.keys(DESTINATIONS) as FileKind[]).flatMap((kind) => {
    const document = documents[kind].value;
    return document && (!document.builtIn || isEdited(document)) ? [{ kind, document }] : [];
  });
  // A file stays where it is once it has been saved, so that its message can be read.
  const changed = useRef(new Set<FileKind>()).current;
  const edited = files.filter(({ document }) => isEdited(document));
  for (const { kind } of edited) changed.add(kind);
  const section = (file: { kind: FileKind; document: EventDocument }): JSX.Element => (
    <FileSection key={file.kind} {...file} />
  );
  const isShown = ({ kind, document }: typeof files[number]): boolean =>
    changed.has(kind) || isFromOutside(kind, document);
  const unchanged = files.filter((file) => !isShown(file));
  return (
    <Dialog title="Save" wide onClose={() => saveDialogOpen.value = false}>
      {unchanged.length === files.length && (
        <EmptyState icon={CircleCheck} title="No unsaved changes">
          Place a pit, change a rule or tune a tyre, and the changed lines appear here.
        </EmptyState>
      )}
      {edited.length > 1 && (
        <p>
          <strong>{edited.length} files have changes</strong>, and each is saved on its own:{" "}
          {listInWords(edited.map(({ document }) => document.name))}.
        </p>
      )}
      {(changed.has("scene") || changed.has("overlay")) && <ItemDestination />}
      {files.filter(isShown).map(section)}
      {unchanged.length > 0 && (
        <Fold title="Unchanged files and their backups">{unchanged.map(section)}</Fold>
      )}
    </Dialog>
  );
}
