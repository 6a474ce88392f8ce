// The best plans for the open event. Watching `outlook` keeps it in step with every edit.
import { computed } from "@preact/signals";
import { canBeDriven } from "../sim/strategy/driven.ts";
import type { Outcome, Outlook } from "../sim/strategy/outlook.ts";
import type { Plan } from "../sim/strategy/plan.ts";
import type { Prediction } from "../sim/strategy/predict.ts";
import { isSame, Job, type RunOptions, spread, type Workers } from "./jobs.ts";
import { studyOf } from "./study.ts";
import { trackOf } from "./track/loaded-track.ts";
import type { Planned, PlanQuestion } from "./worker/strategy.ts";
import { part } from "./workspace.ts";

/** The pause in editing after which the sample laps are driven again. */
const SETTLE_MILLISECONDS = 1200;
/** The pause after which the leading plans are driven. */
const DRIVE_AFTER_MILLISECONDS = 400;

export const strategyOf = part((workspace) => {
  const { driverChoice, fittedDriver } = studyOf(workspace);
  const { question } = trackOf(workspace);

  const askStrategist: Workers["run"] = (name, input, options) =>
    workspace.workers.run(name, input, { ...options, thread: "strategy" });

  const planQuestion = computed((): PlanQuestion | null =>
    question.value &&
    {
      ...question.value,
      driver: driverChoice.value,
      factors: fittedDriver.value ?? { pace: 1, wear: 1 },
    }
  );

  let settling: ReturnType<typeof setTimeout> | undefined;
  let settled: PlanQuestion | undefined;

  /**
   * The first answer to an edit uses the sample laps that there are. The tyre lab drives new ones
   * only for another kart, so that the worker is free for the next drag.
   */
  async function plan(asked: PlanQuestion, options: RunOptions): Promise<Planned> {
    clearTimeout(settling);
    const planned = await askStrategist("plan", { ...asked, afresh: asked === settled }, options);
    if (planned.changed === "kart" || (planned.changed && workspace.page.peek() === "strategy")) {
      settling = setTimeout(() => {
        settled = planQuestion.peek()!;
        void planning.start();
      }, SETTLE_MILLISECONDS);
    }
    return planned;
  }

  const planning = new Job(planQuestion, plan, 0);

  const driveQuestion = computed(() => {
    const [question, planned] = [planQuestion.value, planning.current.value];
    if (!question || !planned || !canBeDriven(question.factors)) return null;
    return { ...question, plans: planned.outlook.contenders.map(({ plan }) => plan) };
  });

  const driving = new Job(driveQuestion, async (asked, { signal, onProgress }) => {
    const { plans, ...question } = asked;
    const { outlook } = planning.current.peek()!;
    // Once an edit has overtaken them no more are begun, which unlike a cancel keeps the workers.
    function* inputs(): Generator<PlanQuestion & { plan: Plan }> {
      for (const plan of plans) {
        if (!isSame(asked, driveQuestion.peek())) return;
        yield { ...question, plan };
      }
    }
    const drives = await spread(workspace.workers, "drive", inputs(), {
      signal,
      onResult: (_laps, _index, done) => onProgress?.(done / plans.length),
    });
    if (drives.length < plans.length || !isSame(asked, driveQuestion.peek())) return undefined;
    return await askStrategist("rank", { ...question, outlook, drives });
  }, DRIVE_AFTER_MILLISECONDS);

  /** So that plans stay as they were driven while an edit is being answered. */
  const drivenAs = new WeakMap<Planned, Outlook>();

  /** The latest, which stays while the next is worked out: first estimated, and then driven. */
  const outlook = computed((): Outlook | undefined => {
    const [planned, driven] = [planning.answer.value?.result, driving.current.value];
    if (planned && driven) drivenAs.set(planned, driven);
    return planned && (drivenAs.get(planned) ?? planned.outlook);
  });

  /** Drives one plan more, of the latest `outlook`'s event. Null if it could not be finished. */
  async function driveOne(estimate: Prediction): Promise<Outcome | null> {
    const question = plannedFor.peek();
    const [laps] = await spread(workspace.workers, "drive", [{ ...question, plan: estimate.plan }]);
    return await askStrategist("compareDrive", { ...question, estimate, laps });
  }

  /** The question of the latest `outlook`, for further ones about the same event. */
  const plannedFor = computed(() => planning.answer.value!.to);

  return {
    planning,
    driving,
    driveOne,
    outlook,
    plannedFor,
    askStrategist,
  };
});
