import { computed } from "@preact/signals";
import type { Suggestion } from "../../sim/pits/suggest.ts";
import { Job } from "../jobs.ts";
import { part } from "../workspace.ts";
import { itemActionsOf } from "./item-actions.ts";
import { trackOf } from "./loaded-track.ts";

export const assistantOf = part((workspace) => {
  const { question } = trackOf(workspace);
  const { workers } = workspace;
  const proving = new Job(question, (asked, options) => workers.run("prove", asked, options));
  const suggesting = new Job(question, (asked, options) => workers.run("suggest", asked, options));

  /** Their items are places in `raceItems`. */
  const proofs = proving.current;
  const proofsAreStale = computed(() => proving.stale.value && proving.answer.value !== null);

  /** Only a current one: once it has been accepted, its place is taken. */
  function accept(row: Suggestion): void {
    if (!suggesting.current.peek()?.rows.includes(row)) return;
    itemActionsOf(workspace).placeSuggestedRow(row.items);
  }

  return { proving, proofs, proofsAreStale, suggesting, suggestions: suggesting.current, accept };
});
