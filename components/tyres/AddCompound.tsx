import { useSignal } from "@preact/signals";
import { Plus } from "lucide-preact";
import type { JSX } from "preact";
import { eventOf } from "../../editor/event.ts";
import { tuningOf } from "../../editor/tuning.ts";
import {
  addCompound,
  canRename,
  freeSlots,
  nameProblem,
} from "../../formats/tuning/compound-edits.ts";
import { compoundLabel } from "../../formats/tuning/compounds.ts";
import { type Compound, isInUse } from "../../formats/tuning/kart-stats.ts";
import { Button } from "../ui/Button.tsx";
import { CompoundChip } from "../ui/CompoundChip.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Callout } from "../ui/Feedback.tsx";
import { SelectField, TextField } from "../ui/Field.tsx";
import { workspace } from "../workspace.ts";
import { freshHue, HueField } from "./HueField.tsx";
import { chosenCompound, chosenCompoundId, stats } from "./lab.ts";

const { changeTuning, tuning } = tuningOf(workspace);
const { compounds } = eventOf(workspace);

function AddCompoundDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const all = stats.value.compounds;
  const free = freeSlots(all).map(({ id }) => all[id - 1]);
  const models = all.filter(isInUse);
  const form = useSignal({
    from: (models.find(({ id }) => id === chosenCompound.peek().id) ?? models[0])?.id,
    id: (free.find((slot) => !isInUse(slot)) ?? free[0]).id,
    name: "",
    shortName: "",
    hue: freshHue(all),
  });
  const change = (changed: Partial<typeof form.value>): void => {
    form.value = { ...form.peek(), ...changed };
  };
  const tried = useSignal(false);
  const named = canRename(tuning.value);
  const takenNames = all.filter(({ id }) => id !== form.value.id).map(({ name }) => name);
  const compoundOf = (
    { id, name, shortName, hue }: typeof form.value,
  ): Pick<Compound, "id" | "name" | "shortName" | "hue"> =>
    named
      ? { id, name, shortName: shortName || name.slice(0, 1).toUpperCase(), hue }
      : { ...all[id - 1], hue };
  const faultOf = (name: string): string | undefined =>
    named ? nameProblem(name, takenNames) : undefined;
  const add = (): void => {
    const added = compoundOf(form.peek());
    const { from } = form.peek();
    tried.value = true;
    if (faultOf(added.name) || from === undefined) return;
    if (
      !changeTuning(`Add ${compoundLabel(added)}`, (revision) => addCompound(revision, from, added))
    ) return;
    chosenCompoundId.value = added.id;
    onClose();
  };
  const fault = tried.value && faultOf(form.value.name);
  return (
    <Dialog
      title="Add a compound"
      onClose={onClose}
      footer={<Button variant="primary" onClick={add}>Add compound</Button>}
    >
      {!named && <Callout>This game has a fixed name for each slot.</Callout>}
      {/* A fault that went only on leaving the field would move the button from under the click. */}
      <div class="fields" onInput={() => tried.value = false}>
        {named && (
          <>
            <TextField
              label="Name"
              placeholder="WET"
              value={form.value.name}
              onChange={(name) => change({ name: name.trim() })}
            />
            <TextField
              label="Short name"
              placeholder={compoundOf(form.value).shortName}
              value={form.value.shortName}
              validate={(text) => text.trim() ? nameProblem(text.trim()) : undefined}
              onChange={(text) => change({ shortName: text.trim() })}
            />
          </>
        )}
        <SelectField
          label="Start as a copy of"
          value={form.value.from}
          options={models.map((one) => ({ value: one.id, label: compoundLabel(one) }))}
          onChange={(from) => change({ from })}
        />
      </div>
      <div role="alert" hidden={!fault}>{fault && <Callout tone="error">{fault}</Callout>}</div>
      <div class="row hue-row">
        <CompoundChip compound={compoundOf({ ...form.value, name: form.value.name || "?" })} />
        <HueField label="Colour" hue={form.value.hue} onInput={(hue) => change({ hue })} />
      </div>
      <SelectField
        label="Slot"
        help="Tyre changers name a compound by this number. Without a changer on the track it can only be a starting tyre."
        value={form.value.id}
        options={free.map((one) => ({
          value: one.id,
          label: `${one.id}: ${
            isInUse(one) ? `replaces the hidden ${compoundLabel(one)}` : "empty"
          }`,
        }))}
        onChange={(id) => change({ id })}
      />
    </Dialog>
  );
}

export function AddCompound(): JSX.Element {
  const open = useSignal(false);
  const isFull = freeSlots(compounds.value).length === 0;
  return (
    <>
      <Button
        icon={Plus}
        variant="quiet"
        disabled={isFull}
        title={isFull ? "Every slot is taken. Stop offering a compound to free one." : undefined}
        onClick={() => open.value = true}
      >
        Add a compound
      </Button>
      {open.value && !isFull && <AddCompoundDialog onClose={() => open.value = false} />}
    </>
  );
}
