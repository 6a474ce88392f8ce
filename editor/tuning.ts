// The tuning that everything drives by, and edits to it. None can bring in an error that it lacked.
import { computed } from "@preact/signals";
import type { Finding } from "../checks/finding.ts";
import { checkTuning, checkTuningFile, newError } from "../checks/tuning/check-tuning.ts";
import { UNLIMITED_SETS } from "../formats/race-settings.ts";
import { builtInTuning, builtInTuningText } from "../formats/tuning/built-in.ts";
import { scaleCompoundLives } from "../formats/tuning/compound-edits.ts";
import { compoundLabel, listCompounds } from "../formats/tuning/compounds.ts";
import { type Edit, revise } from "../formats/tuning/revision.ts";
import { type KartChoice, readTuning, type Tuning } from "../formats/tuning/tuning.ts";
import { readOr } from "../lib/problem.ts";
import { applyChanges, changesBetween, type TextChange } from "../lib/text.ts";
import { builtInDocument, type Document, isEdited, savedText } from "./documents.ts";
import { eventOf } from "./event.ts";
import { type Changes, part, type Transaction } from "./workspace.ts";

function offeredIn(tuning: Tuning): number[] {
  return listCompounds(tuning).filter(({ selectable }) => selectable).map(({ id }) => id);
}

export const tuningOf = part((workspace) => {
  const { documents } = workspace;
  const { compounds, fileTuning, allocationChanges, season, sharedSettings } = eventOf(workspace);

  /** With unsaved edits. */
  const tuning = computed(() => fileTuning.value ?? builtInTuning());

  /** Of the tuning document. Reading it after an edit runs every check, so keep it out of drags. */
  const tuningFindings = computed((): readonly Finding[] => {
    if (fileTuning.value) return checkTuning(fileTuning.value);
    const document = documents.tuning.value;
    return document ? readOr(() => checkTuningFile(document.text, document.name), []) : [];
  });

  /** Why the open tuning must not take these changes, if there is a reason. */
  function refusalOf(changes: readonly TextChange[]): string | undefined {
    const before = tuning.peek();
    return newError(before, readTuning(applyChanges(before.text, changes), before.file))?.message;
  }

  /** An allocation counts by place among the offered compounds, so it has to move with them. */
  function movedAllocations(text: string, changes: readonly TextChange[]): Changes {
    const all = [sharedSettings.peek(), ...season.peek().rounds.map(({ overrides }) => overrides)];
    if (!all.some(({ allocation }) => allocation?.length)) return {};
    const before = offeredIn(tuning.peek());
    const after = offeredIn(readTuning(applyChanges(text, changes)));
    if (after.join() === before.join()) return {};
    return allocationChanges((sets) =>
      after.map((id) => sets[before.indexOf(id)] ?? UNLIMITED_SETS)
    );
  }

  /** What a transaction has to open, where the event has no tuning file that it could change. */
  function tuningToEdit(): Transaction["open"] {
    if (!fileTuning.peek()) return { tuning: builtInDocument("tuning", builtInTuningText()) };
  }

  /** For changes that cannot bring in an error, such as those of a drag, and so skip the checks. */
  function applyToTuning(label: string, changes: readonly TextChange[], gesture?: string): void {
    if (changes.length === 0) return;
    if (!fileTuning.peek() && isEdited(documents.tuning.peek())) {
      return workspace.notify(
        "The file cannot be read as it stands. Mend its source, or undo.",
        "error",
      );
    }
    const moved = movedAllocations(tuning.peek().text, changes);
    workspace.dispatch({
      label,
      open: tuningToEdit(),
      changes: { tuning: changes, ...moved },
      gesture,
    });
  }

  /** Opens `target` with `changes`. Edits to the built-in tuning have then moved, and are not unsaved. */
  function carryInto(target: Document, changes: readonly TextChange[], whole: boolean): void {
    const source = documents.tuning.peek();
    const moved = whole && source?.builtIn &&
      { [source.id]: changesBetween(source.text, savedText(source)) };
    workspace.dispatch({
      label: `Carry a tuning into ${target.name}`,
      open: { tuning: target },
      changes: { ...moved, tuning: changes, ...movedAllocations(target.text, changes) },
    });
  }

  /** Returns whether the edit was made. If not, the user has been told why. */
  function changeTuning(label: string, change: Edit, gesture?: string): boolean {
    const changes = revise(tuning.peek(), change);
    const refusal = refusalOf(changes);
    if (refusal) workspace.notify(`Not changed. ${refusal}`, "error");
    else applyToTuning(label, changes, gesture);
    return !refusal;
  }

  function scaleLives(id: number, factor: number, choice: KartChoice = {}): boolean {
    const label = `Scale the lives of ${compoundLabel(compounds.peek()[id - 1])}`;
    return changeTuning(label, (revision) => scaleCompoundLives(revision, choice, id, factor));
  }

  return {
    tuning,
    tuningFindings,
    refusalOf,
    tuningToEdit,
    applyToTuning,
    carryInto,
    changeTuning,
    scaleLives,
  };
});
