// The event's tuning file. Small on purpose: it leaves the built-in tuning to open-tuning.ts.
import { computed } from "@preact/signals";
import { type CompoundInfo, listCompounds } from "../../formats/tuning/compounds.ts";
import { readTuning } from "../../formats/tuning/tuning.ts";
import { attempt, InputError } from "../../lib/problem.ts";
import { documents } from "../event.ts";

const reading = computed(() => {
  const document = documents.tuning.value;
  return document ? attempt(() => readTuning(document.text, document.name)) : undefined;
});

/** Undefined when the event has no tuning file that can be used, and the built-in one applies. */
export const fileTuning = computed(() =>
  reading.value instanceof InputError ? undefined : reading.value
);

/** Why the event's file is not used: a `StockTuningError` when it is the stock game's. */
export const tuningError = computed(() =>
  reading.value instanceof InputError ? reading.value : undefined
);

const compoundsAsText = computed(() => JSON.stringify(listCompounds(fileTuning.value)));

/** Every slot of the open tuning. It changes only when a name, a colour or the count does. */
export const compounds = computed((): CompoundInfo[] => JSON.parse(compoundsAsText.value));
