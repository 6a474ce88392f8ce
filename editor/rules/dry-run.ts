// Runs the open event with computer drivers, and keeps the latest result.
import { computed } from "@preact/signals";
import { type ResolvedEvent, resolveEvent } from "../../event/event.ts";
import type { DryRun } from "../../sim/field/dry-run.ts";
import { Job } from "../jobs.ts";
import { studyOf } from "../study.ts";
import { trackOf } from "../track/loaded-track.ts";
import type { FieldQuestion } from "../worker/jobs.ts";
import { part } from "../workspace.ts";

/** With its event, from which the same race can be made again to be watched. */
export type FinishedRun = DryRun & { event: ResolvedEvent; seed: number };

export const dryRunOf = part((workspace) => {
  const { question } = trackOf(workspace);
  const { study } = studyOf(workspace);
  const dryRun = new Job(
    computed((): FieldQuestion | null =>
      question.value && { ...question.value, choice: study.value.field, seed: study.value.seed }
    ),
    async (asked, options): Promise<FinishedRun> => ({
      ...await workspace.workers.run("race", asked, options),
      event: resolveEvent(asked.spec, asked.track),
      seed: asked.seed,
    }),
  );

  /** A run is dropped with its track's scenery, as it could no longer be watched on it. */
  const finishedRun = computed(() => {
    const answer = dryRun.answer.value;
    return answer && answer.to.track === question.value?.track ? answer.result : null;
  });

  return { dryRun, finishedRun };
});
