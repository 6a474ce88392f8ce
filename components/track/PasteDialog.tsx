import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { readPastedObjects } from "../../formats/track/layout-edits.ts";
import { itemCaption } from "../../view/track/item-look.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Callout } from "../ui/Feedback.tsx";
import { lookOf } from "./ItemChip.tsx";
import { pasteItems, readPaste } from "./paste.ts";

const NAMED = 8;

/** For where Ctrl+V is not to hand, and to see what a line means before adding it. */
export function PasteDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const text = useSignal("");
  const { items, refusals } = readPaste(text.value);
  const found = items.map(({ kind, compound = -1, stopTime = 0 }) =>
    itemCaption({ kind, stopTime }, lookOf({ kind, compound }))
  ).concat(readPastedObjects(text.value).map(({ name }) => name));
  const add = (): void => {
    onClose();
    pasteItems(text.value);
  };
  return (
    <Dialog
      title="Paste items"
      onClose={onClose}
      footer={
        <Button variant="primary" disabled={found.length === 0} onClick={add}>
          Add to the track
        </Button>
      }
    >
      <label class="field">
        <span class="field-label">
          Lines from the game's pause log, the mod's README or another scene, or just x y z
        </span>
        <textarea
          rows={5}
          autofocus
          spellcheck={false}
          onInput={(event) => text.value = event.currentTarget.value}
        />
      </label>
      <div class="stack" role="status">
        {found.length > 0 && (
          <Callout tone="good">
            Found: {found.slice(0, NAMED).join(", ")}
            {found.length > NAMED && "…"}
          </Callout>
        )}
        {refusals.slice(0, NAMED).map((refusal, at) => (
          <Callout key={at} tone="error">{refusal}</Callout>
        ))}
      </div>
    </Dialog>
  );
}
