import type { JSX } from "preact";
import { savedText } from "../../editor/documents.ts";
import { documents, unsavedKinds } from "../../editor/event.ts";
import { downloadDocument, saveDialogOpen } from "../../editor/saving.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import DiffView from "../ui/DiffView.tsx";

export default function SaveDialog(): JSX.Element {
  return (
    <Dialog title="Save" wide onClose={() => saveDialogOpen.value = false}>
      {unsavedKinds.value.map((kind) => (
        <section key={kind} class="stack">
          <DiffView
            before={savedText(documents[kind].value!)}
            after={documents[kind].value!.text}
          />
          <Button onClick={() => downloadDocument(kind)}>Download</Button>
        </section>
      ))}
    </Dialog>
  );
}
