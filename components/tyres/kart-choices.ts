// The options of the fields that choose a kart.
import { tuningOf } from "../../editor/tuning.ts";
import { MAX_HANDICAP } from "../../formats/tuning/tuning.ts";
import { capitalize } from "../../lib/words.ts";
import type { Choice } from "../ui/Field.tsx";
import { workspace } from "../workspace.ts";

const { tuning } = tuningOf(workspace);

/** For computer drivers, who need not all be alike. */
export const MIXED = { value: "", label: "Mixed" } as const;

export function classChoices(suffix = ""): Choice<string>[] {
  return [...tuning.value.classes.keys()]
    .map((value) => ({ value, label: capitalize(value) + suffix }));
}

/** The game shows each step as half a percent. */
export function handicapChoices(none = "None", prefix = ""): Choice<number>[] {
  return Array.from({ length: MAX_HANDICAP + 1 }, (_, value) => ({
    value,
    label: value === 0 ? none : `${prefix}${value / 2}%`,
  }));
}
