import { Plus, X } from "lucide-preact";
import type { JSX, TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { eventOf } from "../../editor/event.ts";
import { compoundLabel } from "../../formats/tuning/compounds.ts";
import { clamp } from "../../lib/maths.ts";
import { attempt, InputError } from "../../lib/problem.ts";
import type { Outcome, Outlook } from "../../sim/strategy/outlook.ts";
import {
  fuelText,
  type Plan,
  readPlan,
  type Stop,
  typedName,
  writePlan,
} from "../../sim/strategy/plan.ts";
import { explain, type Impossible, type Prediction } from "../../sim/strategy/predict.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { Callout } from "../ui/Feedback.tsx";
import { NumberField, SelectField, TextField } from "../ui/Field.tsx";
import { Fold, Panel } from "../ui/Layout.tsx";
import { workspace } from "../workspace.ts";
import { PlanActions, PlanWarnings } from "./PlanActions.tsx";
import { PlanTotal } from "./PlanList.tsx";
import { compoundOf, percentOf, StintBar } from "./StintBar.tsx";

const { compounds } = eventOf(workspace);

const NOTHING = 0;
const FUEL_CHOICES = [NOTHING, 1, 2, 3, 4].map((value) => ({
  value,
  label: value ? fuelText(value) : "None",
}));

interface EditorProps {
  outlook: Outlook;
  plan: Plan;
  onChange: (plan: Plan, gesture?: string) => void;
}

/** A stop that takes nothing is no stop. */
function withStop(plan: Plan, index: number, changed: Partial<Stop>): Plan {
  const stops = plan.stops.toSpliced(index, 1, { ...plan.stops[index], ...changed })
    .filter(({ compound, refuelQuarters }) => compound || refuelQuarters);
  return { ...plan, stops: stops.sort((a, b) => a.lap - b.lap) };
}

/** Halves the longest run between stops. */
function withAnotherStop(plan: Plan, laps: number): Plan {
  const edges = [0, ...plan.stops.map(({ lap }) => lap), laps];
  const runs = edges.slice(1).map((end, index) => end - edges[index]);
  const longest = runs.indexOf(Math.max(...runs));
  const lap = edges[longest] + Math.ceil(runs[longest] / 2);
  return withStop(plan, plan.stops.length, { lap, compound: plan.startCompound });
}

function Handles(
  { outlook: { laps }, plan, onChange, prediction }: EditorProps & { prediction: Prediction },
): JSX.Element {
  const handleFor = ({ lap }: Stop, index: number): JSX.Element => {
    const [least, most] = [
      (plan.stops[index - 1]?.lap ?? 0) + 1,
      (plan.stops[index + 1]?.lap ?? laps + 1) - 1,
    ];
    const placeOnLap = (prediction.stops[index]?.at ?? 0) % 1;
    const moveTo = (to: number, gesture?: string): void => {
      const next = clamp(to, Math.min(least, lap), Math.max(most, lap));
      if (next !== lap) onChange(withStop(plan, index, { lap: next }), gesture);
    };
    const onPointerMove = (
      { currentTarget, pointerId, clientX }: TargetedPointerEvent<HTMLElement>,
    ): void => {
      if (!currentTarget.hasPointerCapture(pointerId)) return;
      const { left, width } = currentTarget.parentElement!.getBoundingClientRect();
      moveTo(Math.round(laps * (clientX - left) / width - placeOnLap) + 1, `stop ${index}`);
    };
    const onKeyDown = ({ key }: TargetedKeyboardEvent<HTMLElement>): void =>
      moveTo(lap + Number(key === "ArrowRight") - Number(key === "ArrowLeft"));
    return (
      <span
        key={index}
        class="strategy-handle"
        style={{ left: percentOf(lap - 1 + placeOnLap, laps) }}
        role="slider"
        tabindex={0}
        aria-label={`Lap of stop ${index + 1}`}
        aria-valuenow={lap}
        aria-valuemin={least}
        aria-valuemax={most}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={onPointerMove}
        onKeyDown={onKeyDown}
      />
    );
  };
  return <>{plan.stops.map(handleFor)}</>;
}

function StopFields({ outlook, plan, onChange }: EditorProps): JSX.Element {
  const tyres = outlook.compounds.map(({ compound }) => ({
    value: compound,
    label: compoundLabel(compoundOf(compound)),
  }));
  return (
    <Fold title="Stop by stop">
      <div class="strategy-stop-fields">
        <SelectField
          label="Start on"
          options={tyres}
          value={plan.startCompound}
          onChange={(startCompound) => onChange({ ...plan, startCompound })}
        />
      </div>
      {plan.stops.map((stop, index) => {
        const change = (changed: Partial<Stop>): void => onChange(withStop(plan, index, changed));
        return (
          <div
            key={index}
            class="strategy-stop-fields"
            role="group"
            aria-label={`Stop ${index + 1}`}
          >
            <NumberField
              label="Pit on lap"
              whole
              min={1}
              max={outlook.laps}
              value={stop.lap}
              onChange={(lap) => change({ lap })}
            />
            <SelectField
              label="Tyres"
              options={[{ value: NOTHING, label: "Keep" }, ...tyres]}
              value={stop.compound ?? NOTHING}
              onChange={(id) => change({ compound: id || undefined })}
            />
            {outlook.hasPump && (
              <SelectField
                label="Fuel"
                options={FUEL_CHOICES}
                value={stop.refuelQuarters ?? NOTHING}
                onChange={(to) => change({ refuelQuarters: to || undefined })}
              />
            )}
            <IconButton
              icon={X}
              label="Remove this stop"
              onClick={() => onChange({ ...plan, stops: plan.stops.toSpliced(index, 1) })}
            />
          </div>
        );
      })}
    </Fold>
  );
}

interface OwnPlanProps extends Omit<EditorProps, "plan"> {
  plan: Plan | null;
  outcome: Outcome | Impossible | undefined;
}

export function OwnPlan({ outlook, plan, outcome, onChange }: OwnPlanProps): JSX.Element {
  const offered = outlook.compounds.map(({ compound }) => compoundOf(compound));
  const read = (text: string): InputError | Plan => attempt(() => readPlan(text, offered));
  const [first, second = first] = offered.map(({ id }) => typedName(id, offered));
  const prediction = plan && outcome && !("cause" in outcome) ? outcome : null;
  const addStop = (): void =>
    onChange(withAnotherStop(plan ?? { startCompound: offered[0].id, stops: [] }, outlook.laps));
  return (
    <Panel
      title="My plan"
      about="Type one, or drag its stops, and see how it compares."
      actions={<Button small icon={Plus} onClick={addStop}>Add a stop</Button>}
    >
      <TextField
        label="Starting tyre, then each stop"
        placeholder={`${first}, ${Math.ceil(outlook.laps / 2)} ${second}${
          outlook.hasPump ? " 50%" : ""
        }`}
        help={`A stop is its lap, then a tyre${
          outlook.hasPump ? ", an amount of fuel, or both" : ""
        }.`}
        value={plan ? writePlan(plan, offered) : ""}
        validate={(text) => {
          const typed = read(text);
          return typed instanceof InputError ? typed.problem.message : undefined;
        }}
        onChange={(text) => onChange(read(text) as Plan)}
      />
      {plan && outcome && "cause" in outcome && (
        <Callout tone="error">{explain(outcome, compounds.value)}</Callout>
      )}
      {plan && prediction && (
        <>
          <div class="strategy-own">
            <StintBar prediction={prediction}>
              <Handles outlook={outlook} plan={plan} prediction={prediction} onChange={onChange} />
            </StintBar>
            <PlanTotal of={prediction} outlook={outlook} />
          </div>
          <PlanWarnings of={prediction} />
          <PlanActions of={prediction} />
        </>
      )}
      {plan && <StopFields outlook={outlook} plan={plan} onChange={onChange} />}
    </Panel>
  );
}
