// The leading plans against each other in a field. The answer fills in while it is worked out.
import { computed, signal } from "@preact/signals";
import type { Chances } from "../sim/race-day/chances.ts";
import type { Lineup } from "../sim/race-day/contestants.ts";
import { DEFAULT_CROWD } from "../sim/race-day/field-race.ts";
import { isSame, Task } from "./jobs.ts";
import { runRaceDay } from "./run-race-day.ts";
import { strategyOf } from "./strategy.ts";
import { studyOf } from "./study.ts";
import type { RaceDayQuestion } from "./worker/strategy.ts";
import { part } from "./workspace.ts";

export interface RaceDayAnswer {
  to: RaceDayQuestion;
  lineup: Lineup;
  chances: Chances;
}

export const raceDayOf = part((workspace) => {
  const { study, ownPlan } = studyOf(workspace);
  const { askStrategist, outlook, planning } = strategyOf(workspace);
  const racing = new Task();
  const latest = signal<RaceDayAnswer | null>(null);

  const crowd = computed(() => ({ ...DEFAULT_CROWD, ...study.value.crowd }));

  const question = computed((): RaceDayQuestion | null =>
    planning.question.value &&
    { ...planning.question.value, crowd: crowd.value, own: ownPlan.value, seed: 1 }
  );

  /** About the shown track, stale or not. */
  const answer = computed(() =>
    latest.value?.to.trackKey === question.value?.trackKey ? latest.value : null
  );

  const stale = computed(() => !isSame(answer.value?.to, question.value));

  /** The plans have been driven alone, which race day builds on. */
  const ready = computed(() => !planning.stale.value && !!outlook.value?.driven);

  async function start(): Promise<void> {
    if (!ready.peek()) return;
    const [to, leaders] = [question.peek()!, outlook.peek()!.plans];
    await racing.run(async ({ signal, onProgress }) => {
      const lineup = await askStrategist("lineup", { ...to, leaders });
      await runRaceDay(workspace.workers, to, lineup, {
        signal,
        onChances: (chances, done) => {
          if (signal.aborted) return;
          latest.value = { to, lineup, chances };
          onProgress(done);
        },
      });
    });
  }

  return { racing, crowd, answer, stale, ready, start };
});
