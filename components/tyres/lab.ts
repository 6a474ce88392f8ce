// What the tyre page is looking at: which kart, which compound, and what it is compared with.
import { computed, signal } from "@preact/signals";
import { type OpenedFile, savedText } from "../../editor/documents.ts";
import { eventOf } from "../../editor/event.ts";
import { studyOf } from "../../editor/study.ts";
import { tuningOf } from "../../editor/tuning.ts";
import { builtInTuning, builtInTuningText } from "../../formats/tuning/built-in.ts";
import { type Compound, kartStats } from "../../formats/tuning/kart-stats.ts";
import {
  classInUse,
  type KartChoice,
  layersFor,
  readTuning,
  type Tuning,
} from "../../formats/tuning/tuning.ts";
import { decodeText } from "../../lib/encoding.ts";
import { readOr } from "../../lib/problem.ts";
import { documents, workspace } from "../workspace.ts";

const { raceSettings } = eventOf(workspace);
const { driverChoice } = studyOf(workspace);
const { tuning } = tuningOf(workspace);

export const kartChoice = computed((): Required<Omit<KartChoice, "extraLayers">> => {
  const { kartClass, handicap } = driverChoice.value;

  return {
    difficulty: raceSettings.value.difficulty,
    kartClass: classInUse(tuning.value, kartClass),
    handicap,
  };
});

export const layers = computed(() => layersFor(tuning.value, kartChoice.value));
export const stats = computed(() => kartStats(tuning.value, kartChoice.value));

export const showHiddenSlots = signal(false);

export const shownCompounds = computed(() => {
  const { compounds } = stats.value;
  const offered = compounds.filter(({ selectable }) => selectable);
  return showHiddenSlots.value || offered.length === 0 ? compounds : offered;
});

export const chosenCompoundId = signal<number | null>(null);

export const chosenCompound = computed((): Compound =>
  shownCompounds.value.find(({ id }) => id === chosenCompoundId.value) ?? shownCompounds.value[0]
);

export type ReferenceKind = "saved" | "built-in" | "file";

export const referenceKind = signal<ReferenceKind>("saved");
export const otherTuning = signal<Tuning | null>(null);

const lastSavedText = computed(() => documents.tuning.value && savedText(documents.tuning.value));
const savedTuning = computed(() => {
  const text = lastSavedText.value;
  return text && text !== builtInTuningText()
    ? readOr(() => readTuning(text), undefined)
    : undefined;
});

/** The source of ghost curves and of the values that Reset goes back to. */
export const reference = computed((): { tuning: Tuning; name: string } => {
  const saved = referenceKind.value === "saved" ? savedTuning.value : undefined;
  if (saved) return { tuning: saved, name: "the saved file" };
  const other = referenceKind.value === "file" ? otherTuning.value : null;
  return other
    ? { tuning: other, name: other.file }
    : { tuning: builtInTuning(), name: "the defaults" };
});

export const referenceStats = computed(() => kartStats(reference.value.tuning, kartChoice.value));

export function readOpenedTuning({ name, bytes }: OpenedFile): Tuning {
  return readTuning(decodeText(bytes), name);
}
