import { useSignal } from "@preact/signals";
import { Plus, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { contentsOf, type Draft, newDraft, unsavedIn } from "../../editor/draft.ts";
import { counted } from "../../lib/words.ts";
import { EventName } from "../shell/EventName.tsx";
import { Button, IconButton } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { useLoaded } from "../ui/use-loaded.ts";
import { trackName, workspace } from "../workspace.ts";

const { draft, drafts: store } = workspace;

function summary(stored: Draft): string {
  const unsaved = unsavedIn(stored).length;
  return [
    stored.id === draft.value.id ? trackName.value : stored.track.name,
    unsaved > 0 && counted(unsaved, "unsaved file"),
    new Date(stored.updated).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }),
  ].filter(Boolean).join(" · ");
}

function hasWork(stored: Draft): boolean {
  return stored.undo.length > 0 || unsavedIn(stored).length > 0;
}

function DraftRow({ stored, onDelete }: { stored: Draft; onDelete: () => void }): JSX.Element {
  const isOpen = stored.id === draft.value.id;
  const { name } = contentsOf(stored);
  return (
    <li aria-current={isOpen}>
      <div>
        {isOpen ? <EventName label="Name of the open event" hideLabel /> : <strong>{name}</strong>}
        <small>{summary(stored)}</small>
      </div>
      {isOpen ? <span class="badge" data-tone="good">Open</span> : (
        <Button
          small
          aria-label={`Open ${name}`}
          onClick={() => workspace.openDraft(stored)}
        >
          Open
        </Button>
      )}
      <IconButton
        icon={Trash2}
        label={`Delete ${name}`}
        onClick={onDelete}
      />
    </li>
  );
}

export function DraftList(): JSX.Element | null {
  const deletions = useSignal(0);
  const doomed = useSignal<Draft | null>(null);
  const { value: drafts = [] } = useLoaded(() => store.list(), [draft.value, deletions.value]);
  if (drafts.length < 2 && !drafts.some(hasWork)) return null;
  const remove = async (): Promise<void> => {
    await store.delete(doomed.value!.id);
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
          onClick={() => workspace.openDraft(newDraft(`Event ${drafts.length + 1}`))}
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
          title={`Delete ${contentsOf(doomed.value).name}?`}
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
