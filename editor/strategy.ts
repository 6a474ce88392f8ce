// The best plans for the open event. Watching `outlook` keeps it in step with every edit.
import { computed } from "@preact/signals";
import { updateItem } from "../formats/track/item-edits.ts";
import {
  FUEL_COMPOUND,
  isPitItem,
  type ItemOrigin,
  LARGEST_PIT_VALUE,
} from "../formats/track/items.ts";
import { compoundWithId } from "../formats/tuning/compounds.ts";
import type { TextChange } from "../lib/text.ts";
import type { Adjustment } from "../sim/strategy/balance.ts";
import { canBeDriven } from "../sim/strategy/driven.ts";
import type { Outcome, Outlook } from "../sim/strategy/outlook.ts";
import type { Plan } from "../sim/strategy/plan.ts";
import type { Prediction } from "../sim/strategy/predict.ts";
import { eventOf } from "./event.ts";
import { isSame, Job, type RunOptions, spread, type Workers } from "./jobs.ts";
import { studyOf } from "./study.ts";
import { itemsOf } from "./track/items.ts";
import { trackOf } from "./track/loaded-track.ts";
import { tuningOf } from "./tuning.ts";
import type { Planned, PlanQuestion } from "./worker/strategy.ts";
import { part } from "./workspace.ts";

/** The pause in editing after which the sample laps are driven again. */
const SETTLE_MILLISECONDS = 1200;
/** The pause after which the leading plans are driven. */
const DRIVE_AFTER_MILLISECONDS = 400;

export const strategyOf = part((workspace) => {
  const { study, driverChoice, fittedDriver } = studyOf(workspace);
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

  const balancing = new Job(
    computed(() => planQuestion.value && { ...planQuestion.value, gap: study.value.gap }),
    (asked, options) => askStrategist("balance", asked, options),
  );

  function lengthenStops(id: number, seconds: number, label: string): void {
    const changers = itemsOf(workspace).raceItems.peek().filter(({ kind, compound }) =>
      isPitItem({ kind }) && compound >= 1 && compound < FUEL_COMPOUND &&
      compoundWithId(eventOf(workspace).compounds.peek(), compound).id === id
    );
    const changesTo = (file: ItemOrigin): TextChange[] =>
      changers.filter(({ origin }) => origin === file).flatMap((item) => {
        const stopTime = Math.min(LARGEST_PIT_VALUE, Math.max(0, item.stopTime) + seconds);
        return updateItem(workspace.documents[file].peek()!.text, item, { stopTime });
      });
    workspace.dispatch({
      label,
      changes: { scene: changesTo("scene"), overlay: changesTo("overlay") },
    });
  }

  /** Makes one of the balancer's proposals an ordinary edit. The others are then stale. */
  function applyAdjustment(adjustment: Adjustment, label: string): void {
    if (balancing.stale.peek()) return;
    if (adjustment.kind === "life") {
      tuningOf(workspace).scaleLives(adjustment.compound, adjustment.factor);
    } else lengthenStops(adjustment.compound, adjustment.extraSeconds, label);
    workspace.notify(
      `The ${adjustment.kind === "life" ? "tuning" : "track"} is changed. Undo takes it back.`,
    );
  }

  return {
    planning,
    driving,
    driveOne,
    outlook,
    plannedFor,
    askStrategist,
    balancing,
    applyAdjustment,
  };
});
