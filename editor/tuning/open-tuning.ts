import { computed } from "@preact/signals";
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { fileTuning } from "./tuning-file.ts";

/** What everything drives by, unsaved edits included. Give workers its `namedText`. */
export const tuning = computed(() => fileTuning.value ?? builtInTuning());
