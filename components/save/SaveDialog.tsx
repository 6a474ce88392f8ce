import { CircleCheck } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { type Document, isEdited } from "../../editor/documents.ts";
import { KINDS, kindsIn } from "../../editor/kinds.ts";
import { savingOf } from "../../editor/saving.ts";
import { saveDialogOpen } from "../shell/navigation.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { EmptyState } from "../ui/Feedback.tsx";
import { Fold } from "../ui/Layout.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { documents, workspace } from "../workspace.ts";
import { FileSet, isFromOutside } from "./FileSet.tsx";

const { setsOf } = savingOf(workspace);

const ItemDestination = onDemand(() => import("../track/ItemDestination.tsx"));

function fileSet(set: readonly Document[]): JSX.Element {
  return <FileSet key={set[0].id} documents={set} />;
}

export function SaveDialog(): JSX.Element {
  const open = kindsIn("track", "data", "rules", "own").flatMap((kind) =>
    documents[kind].value ?? []
  );
  // A file stays where it is once it has been saved, so that its message can be read.
  const listed = useRef(new Set<string>()).current;
  const wanted = [
    ...open.filter((one) => isEdited(one) || isFromOutside(one)),
    ...workspace.unsaved.value,
  ];
  for (const { id } of wanted) listed.add(id);
  const changed = [...listed].flatMap((id) => workspace.document(id) ?? []);
  const unchanged = open.filter(({ id, builtIn, saved }) =>
    !listed.has(id) && !builtIn && saved.length > 0
  );
  const choosesFile = open.some(({ id, kind }) =>
    listed.has(id) && KINDS[kind].page === "track" && KINDS[kind].root
  );
  return (
    <Dialog title="Save" wide onClose={() => saveDialogOpen.value = false}>
      {changed.length === 0 && (
        <EmptyState icon={CircleCheck} title="No unsaved changes">
          Place a pit, change a rule or tune a tyre, and the changed lines appear here.
        </EmptyState>
      )}
      {choosesFile && <ItemDestination />}
      {setsOf(changed).map(fileSet)}
      {unchanged.length > 0 && (
        <Fold lazy title="Unchanged files and their backups">
          {unchanged.map((one) => fileSet([one]))}
        </Fold>
      )}
    </Dialog>
  );
}
