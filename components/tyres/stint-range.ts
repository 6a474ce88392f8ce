import { computed } from "@preact/signals";
import { strategyOf } from "../../editor/strategy.ts";
import { NEW_PERCENT, type ResponseKind } from "../../formats/tuning/response-curves.ts";
import { clamp } from "../../lib/maths.ts";
import { workspace } from "../workspace.ts";
import { chosenCompound } from "./lab.ts";

const { outlook } = strategyOf(workspace);

interface StintRange {
  laps: number;
  /** The least life, in percent. */
  traction: number;
  turning: number;
}

const chosenId = computed(() => chosenCompound.value.id);

/** The chosen compound's longest stint in the best plan that uses it, or else the whole race. */
export const stintRange = computed((): StintRange | undefined => {
  const isChosen = ({ compound }: { compound: number }): boolean => compound === chosenId.value;
  const onOneSet = outlook.value?.compounds.find(isChosen)?.laps;
  if (!onOneSet?.length) return undefined;
  const plan = outlook.value!.plans.find(({ stints }) => stints.some(isChosen));
  const lengths = plan?.stints.filter(isChosen).map(({ laps }) => laps) ?? [onOneSet.length];
  const laps = clamp(Math.max(...lengths), 1, onOneSet.length);
  // The plan's laps have the rules' wear in them, but the lap of a stop ends on the next set.
  const ends = [onOneSet[laps - 1], ...plan?.laps.filter(isChosen) ?? []];
  const least = (life: "traction" | "turning"): number => Math.min(...ends.map((end) => end[life]));
  return { laps, traction: least("traction"), turning: least("turning") };
});

export function stintEnd(stint: StintRange, kind: ResponseKind): number {
  return clamp(kind === "turning" ? stint.turning : stint.traction, 0, NEW_PERCENT);
}
