import { Trash2, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { hasErrors } from "../../checks/finding.ts";
import { laneEditorOf } from "../../editor/lane/lane-editor.ts";
import { laneTextsOf } from "../../editor/lane/texts.ts";
import { isLoosePit, itemActionsOf } from "../../editor/track/item-actions.ts";
import { itemsOf } from "../../editor/track/items.ts";
import { defaultStopTime } from "../../formats/track/item-edits.ts";
import { FUEL_COMPOUND, LARGEST_PIT_VALUE } from "../../formats/track/items.ts";
import { type Box, type Lane, LANE_LIMITS, type LanePlan } from "../../lane/description.ts";
import { boxFor } from "../../lane/plan.ts";
import { formatDecimal } from "../../lib/numbers.ts";
import { counted } from "../../lib/words.ts";
import { seconds } from "../pits/proof-words.ts";
import { ItemChip, lookOf } from "../track/ItemChip.tsx";
import { type ItemChoice, lookAt, pitChoices } from "../track/view-state.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { Callout, EmptyState, FindingList, TaskStatus } from "../ui/Feedback.tsx";
import { NumberField, Segmented } from "../ui/Field.tsx";
import { Fold } from "../ui/Layout.tsx";
import { workspace } from "../workspace.ts";
import { LaneSuggestions } from "./LaneSuggestions.tsx";
import "../pits/pits.css";
import "./lane.css";

const editor = laneEditorOf(workspace);
const { change, plan, preview, proving, trial } = editor;
const { lane, laneError } = laneTextsOf(workspace);
const { deleteSelection } = itemActionsOf(workspace);
const { raceItems, select } = itemsOf(workspace);

const WALL_CHOICES = [
  { value: "none", label: "None" },
  { value: "wall", label: "Wall" },
  { value: "barriers", label: "Barriers" },
] as const;

function itemOf({ compound }: Pick<Box, "compound">): ItemChoice {
  return { kind: "tyre-change", compound };
}

function Verdict(): JSX.Element {
  const tried = preview.value ? null : trial.value;
  const findings = [...editor.fitFindings.value, ...tried?.findings ?? []];
  const failure = tried?.failure && !findings.some(({ message }) => message === tried.failure);
  return (
    <div class="pits-section" aria-live="polite">
      <FindingList findings={findings} onShow={({ position }) => position && lookAt([position])} />
      <TaskStatus task={proving} label="Driving the lane" />
      {failure && <Callout tone="error">{tried.failure}</Callout>}
      {tried && !tried.failure && !hasErrors(findings) && (
        <Callout tone="good">
          Every box works, and the lap counts. A stop costs {seconds(tried.stopCost)}.
        </Callout>
      )}
      {!tried && !preview.value && !proving.progress.value && (
        <Button onClick={() => editor.prove()}>Prove the lane</Button>
      )}
    </div>
  );
}

function Facts({ sections, plan: { times } }: Lane): JSX.Element {
  return (
    <dl class="lane-facts">
      <dt>Length</dt>
      <dd class="number">{sections.length - 1} m</dd>
      <dt title="The game measures a lap by its longest branch.">Lap length</dt>
      <dd class="number">+{formatDecimal(editor.lapLengthChange.value, 1)} m</dd>
      <dt title="The game's own karts slow down on the road for this long, in place of a visit.">
        Computer karts stop for
      </dt>
      <dd class="number">
        {times ? seconds(times.driveThrough + times.tyreChange) : "not timed yet"}
      </dd>
    </dl>
  );
}

function Boxes({ boxes }: LanePlan): JSX.Element {
  const set = (label: string, next: Box[]): void => change(label, { boxes: next });
  const add = (compound: number): void => {
    const alike = boxes.find((box) =>
      box.compound === FUEL_COMPOUND === (compound === FUEL_COMPOUND)
    );
    const box = boxFor(
      compound,
      alike?.stopTime ?? defaultStopTime(compound),
      editor.tuning.peek(),
    );
    set("Add a box", [...boxes, box].sort((a, b) => a.compound - b.compound));
  };
  return (
    <div class="pits-section">
      {boxes.map((box, at) => {
        const { name } = lookOf(itemOf(box));
        return (
          <div key={at} class="lane-box">
            <ItemChip item={itemOf(box)} />
            <span>{name}</span>
            <NumberField
              label={`${name} stop time`}
              hideLabel
              unit="s"
              whole
              min={0}
              max={LARGEST_PIT_VALUE}
              value={box.stopTime}
              onChange={(stopTime) =>
                set("Change a stop time", boxes.with(at, { ...box, stopTime }))}
            />
            <IconButton
              icon={X}
              label={`Delete the ${name.toLowerCase()} box`}
              disabled={boxes.length === 1}
              onClick={() => set("Delete a box", boxes.toSpliced(at, 1))}
            />
          </div>
        );
      })}
      <select
        aria-label="Add a box"
        value=""
        disabled={boxes.length >= LANE_LIMITS.boxes}
        onChange={({ currentTarget }) => add(Number(currentTarget.value))}
      >
        <option value="" disabled>Add a box…</option>
        {pitChoices.value.map((one) => (
          <option key={one.compound} value={one.compound}>{lookOf(one).name}</option>
        ))}
      </select>
    </div>
  );
}

function Notes(): JSX.Element {
  const others = raceItems.value.filter(isLoosePit);
  const deleteOthers = (): void => {
    select(others);
    deleteSelection();
  };
  return (
    <>
      {editor.isOutOfStep.value && (
        <Callout
          tone="warning"
          actions={
            <Button small onClick={() => change("Repaint the pit lane", {})}>Repaint</Button>
          }
        >
          The lane's items have been edited, and its boxes and times no longer match them.
        </Callout>
      )}
      {others.length > 0 && (
        <Callout actions={<Button small onClick={deleteOthers}>Delete them</Button>}>
          The track also has {counted(others.length, "pit item")} outside the lane.
        </Callout>
      )}
    </>
  );
}

function Editor({ shown, chosen }: { shown: Lane; chosen: LanePlan }): JSX.Element {
  const hasIsland = shown.sections.filter(({ roadGap }) => roadGap >= 2).length > 12;
  return (
    <>
      <section class="pits-section" aria-labelledby="lane-title">
        <div class="row spread">
          <h2 id="lane-title">Pit lane</h2>
          <Button small onClick={() => lookAt(chosen.handles)}>Show</Button>
        </div>
        <Facts {...shown} />
        <NumberField
          label="Width"
          unit="m"
          step={0.5}
          min={LANE_LIMITS.narrowest}
          max={LANE_LIMITS.widest}
          value={chosen.width}
          onChange={(width) => change("Change the lane's width", { width })}
        />
        <Segmented
          label="Towards the road"
          help={chosen.wall !== "none" && !hasIsland &&
            "It is built where the lane is 2 m or more from the road."}
          value={chosen.wall}
          options={WALL_CHOICES}
          onChange={(wall) => change("Change the lane's wall", { wall })}
        />
        <Verdict />
        <Notes />
      </section>
      <Fold title="Boxes and stop times">
        <Boxes {...chosen} />
      </Fold>
      <Button icon={Trash2} variant="danger" onClick={editor.remove}>Remove the lane</Button>
    </>
  );
}

export default function LanePanel(): JSX.Element {
  useEffect(() => () => void (preview.value = null), []);
  if (!editor.road.value) {
    return (
      <EmptyState title="No road to leave">
        This track has no usable driveline, so it cannot have a pit lane.
      </EmptyState>
    );
  }
  if (laneError.value) {
    return (
      <Callout
        tone="error"
        actions={<Button small onClick={editor.remove}>Remove the lane</Button>}
      >
        {laneError.value.message}
      </Callout>
    );
  }
  return lane.value
    ? <Editor shown={preview.value?.lane ?? lane.value} chosen={plan.value!} />
    : <LaneSuggestions />;
}
