// Edits to the open tuning. None of them can bring in an error that the file did not have.
import { batch } from "@preact/signals";
import { newError } from "../../checks/tuning/check-tuning.ts";
import { setsAllowed } from "../../formats/race-settings.ts";
import { builtInTuningText } from "../../formats/tuning/built-in.ts";
import { scaleCompoundLives } from "../../formats/tuning/compound-edits.ts";
import { compoundLabel } from "../../formats/tuning/compounds.ts";
import { type Edit, revise } from "../../formats/tuning/revision.ts";
import { type KartChoice, readTuning, TUNING_FILE } from "../../formats/tuning/tuning.ts";
import { applyChanges, type TextChange } from "../../lib/text.ts";
import { isEdited } from "../documents.ts";
import { adoptBuiltIn, documents, edit, newGesture } from "../event.ts";
import { notify } from "../notices.ts";
import { raceSettings, settingsChanges } from "../rules/settings.ts";
import { tuning } from "./open-tuning.ts";
import { compounds, fileTuning } from "./tuning-file.ts";

/** Makes the built-in tuning the document, if that is what is in use. */
export function adoptTuningInUse(): void {
  if (!fileTuning.peek()) adoptBuiltIn("tuning", TUNING_FILE, builtInTuningText());
}

/** Why the open tuning must not take these changes, if there is a reason. */
export function refusalOf(changes: readonly TextChange[]): string | undefined {
  const before = tuning.peek();
  return newError(before, readTuning(applyChanges(before.text, changes), before.file))?.message;
}

export function offeredIds(): number[] {
  return compounds.peek().filter(({ selectable }) => selectable).map(({ id }) => id);
}

/** An allocation counts by place among the offered compounds, so it has to move with them. */
function keepAllocation(label: string, before: readonly number[], gesture: string): void {
  const settings = raceSettings.peek();
  if (settings.allocation.length === 0 || offeredIds().join() === before.join()) return;
  const allocation = offeredIds().map((id) => setsAllowed(settings, before.indexOf(id)));
  edit(label, { settings: settingsChanges({ allocation }) }, gesture);
}

/** For changes that cannot bring in an error, such as those of a drag, and so skip the checks. */
export function applyToTuning(
  label: string,
  changes: readonly TextChange[],
  gesture: string = newGesture(),
  offeredBefore: readonly number[] = offeredIds(),
): void {
  if (changes.length === 0) return;
  if (!fileTuning.peek() && isEdited(documents.tuning.peek())) {
    return notify("The file cannot be read as it stands. Mend its source, or undo.", "error");
  }
  adoptTuningInUse();
  batch(() => {
    edit(label, { tuning: changes }, gesture);
    keepAllocation(label, offeredBefore, gesture);
  });
}

/** Returns whether the edit was made. If not, the user has been told why. */
export function changeTuning(label: string, change: Edit, gesture?: string): boolean {
  const changes = revise(tuning.peek(), change);
  const refusal = refusalOf(changes);
  if (refusal) notify(`Not changed. ${refusal}`, "error");
  else applyToTuning(label, changes, gesture);
  return !refusal;
}

export function scaleLives(id: number, factor: number, choice: KartChoice = {}): boolean {
  const label = `Scale the lives of ${compoundLabel(compounds.peek()[id - 1])}`;
  return changeTuning(label, (revision) => scaleCompoundLives(revision, choice, id, factor));
}
