import { useSignal } from "@preact/signals";
import { Plus, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { isEdited } from "../../editor/documents.ts";
import type { Draft } from "../../editor/draft.ts";
import { deleteDraft, listDrafts, openDraft, startEvent } from "../../editor/drafts.ts";
import { draft } from "../../editor/event.ts";
import { counted } from "../../lib/words.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { TextField } from "../ui/Field.tsx";
import { useLoaded } from "../ui/use-loaded.ts";

function summary({ tracks, documents, updated }: Draft): string {
  const unsaved = Object.entries(documents)
    .filter(([key, document]) => key !== "settings" && isEdited(document)).length;
  return [
    tracks[0].name,
    unsaved > 0 && counted(unsaved, "unsaved file"),
    new Date(updated).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
  ].filter(Boolean).join(" · ");
}

function hasWork({ undo, documents }: Draft): boolean {
  return undo.length > 0 || Object.values(documents).some(isEdited);
}

function DraftRow({ stored, onDelete }: { stored: Draft; onDelete: () => void }): JSX.Element {
  const isOpen = stored.id === draft.value.id;
  return (
    <li aria-current={isOpen}>
      <div>
        {isOpen
          ? (
            <TextField
              label="Name of the open event"
              hideLabel
              value={draft.value.name}
              validate={(name) => name.trim() ? undefined : "Type a name."}
              onChange={(name) => draft.value = { ...draft.peek(), name: name.trim() }}
            />
          )
          : <strong>{stored.name}</strong>}
        <small>{summary(stored)}</small>
      </div>
      {isOpen ? <span class="badge" data-tone="good">Open</span> : (
        <Button
          small
          aria-label={`Open ${stored.name}`}
          onClick={() => openDraft(stored)}
        >
          Open
        </Button>
      )}
      <IconButton
        icon={Trash2}
        label={`Delete ${stored.name}`}
        onClick={onDelete}
      />
    </li>
  );
}

export function DraftList(): JSX.Element | null {
  const deletions = useSignal(0);
  const doomed = useSignal<Draft | null>(null);
  const { value: drafts = [] } = useLoaded(listDrafts, [draft.value, deletions.value]);
  if (drafts.length < 2 && !drafts.some(hasWork)) return null;
  const remove = async (): Promise<void> => {
    await deleteDraft(doomed.value!.id);
    doomed.value = null;
    deletions.value++;
  };
  return (
    <section class="stack" aria-label="Drafts">
      <div class="row spread">
        <h2>
          Drafts <small>kept in this browser</small>
        </h2>
        <Button
          icon={Plus}
          small
          onClick={() => startEvent({ name: `Event ${drafts.length + 1}` })}
        >
          New event
        </Button>
      </div>
      <ul class="home-drafts">
        {drafts.map((stored) => (
          <DraftRow
            key={stored.id}
            stored={stored}
            onDelete={() => doomed.value = stored}
          />
        ))}
      </ul>
      {doomed.value && (
        <Dialog
          title={`Delete ${doomed.value.name}?`}
          onClose={() => doomed.value = null}
          footer={
            <>
              <Button onClick={() => doomed.value = null}>Keep it</Button>
              <Button variant="danger" onClick={remove}>Delete the draft</Button>
            </>
          }
        >
          <p>Its unsaved changes will be gone for good. Files that you saved are not touched.</p>
        </Dialog>
      )}
    </section>
  );
}
