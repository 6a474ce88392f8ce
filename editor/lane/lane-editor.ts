// What the user can do to the shown track's pit lane. Each action is one undo step.
import { batch, computed, signal } from "@preact/signals";
import type { Finding } from "../../checks/finding.ts";
import { courseOf, tuningIn } from "../../event/event.ts";
import type { Lane, LanePlan } from "../../lane/description.ts";
import { type Fit, fitLane } from "../../lane/fit.ts";
import { handlesDrawn } from "../../lane/handles.ts";
import {
  ASPHALT,
  laneItems,
  newPlan,
  roadPicture,
  USUAL_WIDTH,
  withSceneBoxes,
} from "../../lane/plan.ts";
import { roadOf } from "../../lane/road.ts";
import { boxCentres } from "../../lane/surface.ts";
import { addLane, removeLane } from "../../lane/texts.ts";
import { lapChange } from "../../lane/track.ts";
import type { Trial } from "../../lane/trial.ts";
import { attempt, InputError } from "../../lib/problem.ts";
import { distance, type Vec3 } from "../../lib/vec3.ts";
import { eventOf } from "../event.ts";
import { Job, Task } from "../jobs.ts";
import { trackOf } from "../track/loaded-track.ts";
import type { LaneQuestion } from "../worker/lane.ts";
import { newGesture, part } from "../workspace.ts";
import { laneTextsOf } from "./texts.ts";

/** An item is written a little over its box. */
const IN_ITS_BOX = 0.5;

export const laneEditorOf = part((workspace) => {
  const { texts, lane, become } = laneTextsOf(workspace);
  const { bare, scenery, trackFiles } = trackOf(workspace);
  const { spec } = eventOf(workspace);
  const tuning = computed(() => tuningIn(spec.value.tuning));

  /** What a lane is fitted to. Its check lines are those of the moment of loading, and unused. */
  const ground = computed(() => {
    const track = bare.value?.track;
    return track
      ? courseOf(track, { file: track.info.sceneFile, text: track.sceneText }, false)
      : null;
  });
  const road = computed(() => ground.value && roadOf(ground.value));

  const question = computed((): LaneQuestion | null =>
    bare.value && {
      spec: spec.value,
      track: bare.value.track,
      trackKey: workspace.track.value.key,
      texts: texts.value,
    }
  );

  /** With the boxes as its items now are. */
  const plan = computed(() =>
    lane.value && withSceneBoxes(lane.value, [texts.value.scene], tuning.value).plan
  );

  /** Its items were edited one by one, and no longer match what is painted. */
  const isOutOfStep = computed(() => {
    if (!lane.value) return false;
    const [items, centres] = [laneItems(texts.value.scene!), boxCentres(lane.value)];
    return items.length !== centres.length ||
      lane.value.plan.boxes.some((box, at) =>
        box.compound !== items[at].compound || box.stopTime !== items[at].stopTime ||
        distance(items[at].position, centres[at]) > IN_ITS_BOX
      );
  });

  /** Shown in place of the lane during a drag, or for a suggestion. No file has it. */
  const preview = signal<Fit | null>(null);

  /** What stands in the way of the lane that the files have. */
  const laneFindings = computed((): Finding[] => {
    const fit = lane.value && ground.value && fitLane(ground.value, lane.value.plan);
    return fit && typeof fit !== "string" ? fit.findings : [];
  });

  const fitFindings = computed(() => preview.value?.findings ?? laneFindings.value);

  const lapLengthChange = computed(() =>
    bare.value && scenery.value ? lapChange(bare.value.track, scenery.value) : 0
  );

  const proving = new Task();
  const proved = signal<{ description: string | null; trial: Trial } | null>(null);
  const trial = computed(() =>
    proved.value?.description === texts.value.lane ? proved.value.trial : null
  );

  const suggesting = new Job(
    question,
    (asked, options) => workspace.workers.run("suggestLane", asked, options),
  );

  /** False, with a notice, if one of the files cannot take it. */
  function write(label: string, next: Lane, gesture: string): boolean {
    const written = attempt(() => addLane(texts.peek(), next, ground.peek()!));
    if (written instanceof InputError) workspace.notifyError(written);
    else become(label, written, gesture);
    return !(written instanceof InputError);
  }

  /** Drives the lane, and adds its times and its colour to the step that made it. */
  async function prove(gesture: string = newGesture()): Promise<void> {
    const [asked, tried, course] = [question.peek(), lane.peek(), ground.peek()];
    if (!asked || !tried || !course) return;
    const answer = await proving.run(async (options) => {
      const isPlain = tried.plan.colour === ASPHALT;
      const picture = isPlain ? await roadPicture(trackFiles.peek()!, course, tried) : null;
      return workspace.workers.run("proveLane", { ...asked, lane: tried, picture }, options);
    });
    if (!answer || lane.peek() !== tried) return;
    batch(() => {
      // A new step would take away what can be redone, and the user's own edits to the items.
      const mayWrite = workspace.draft.peek().redo.length === 0 && !isOutOfStep.peek();
      if (mayWrite) write("Time the pit lane", answer.lane, gesture);
      proved.value = { description: texts.peek().lane, trial: answer };
    });
  }

  function commit(label: string, next: Lane, gesture: string = newGesture()): void {
    const isWritten = batch(() => {
      preview.value = null;
      return write(label, next, gesture);
    });
    if (isWritten) void prove(gesture);
  }

  function fitted(changed: Partial<LanePlan>): Fit | string {
    const course = ground.peek()!;
    return fitLane(course, { ...plan.peek() ?? newPlan(course, tuning.peek(), []), ...changed });
  }

  /** Where there can be no such lane, the last one that could be stays in sight. */
  function showChange(changed: Partial<LanePlan>): void {
    const fit = fitted(changed);
    if (typeof fit !== "string") preview.value = fit;
  }

  function change(label: string, changed: Partial<LanePlan>, gesture?: string): void {
    const fit = fitted(changed);
    if (typeof fit !== "string") return commit(label, fit.lane, gesture);
    preview.value = null;
    workspace.notify(fit);
  }

  /** Undefined without a road. */
  function drawnBetween(from: Vec3, to: Vec3): Partial<LanePlan> | undefined {
    const width = plan.peek()?.width ?? USUAL_WIDTH;
    return road.peek() ? { handles: handlesDrawn(road.peek()!, from, to, width) } : undefined;
  }

  function remove(): void {
    proving.cancel();
    become("Remove the pit lane", removeLane(texts.peek()));
  }

  return {
    road,
    plan,
    preview,
    isOutOfStep,
    laneFindings,
    fitFindings,
    lapLengthChange,
    proving,
    trial,
    suggesting,
    tuning,
    prove,
    commit,
    showChange,
    change,
    drawnBetween,
    remove,
  };
});
