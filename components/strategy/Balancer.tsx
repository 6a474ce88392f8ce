import { Scale } from "lucide-preact";
import type { JSX } from "preact";
import { balancerOf } from "../../editor/balance/balancer.ts";
import { eventOf } from "../../editor/event.ts";
import { listInWords } from "../../lib/words.ts";
import { type Lever, LEVERS } from "../../sim/balance/changes.ts";
import { type Goal, MOST_PLANS, MOST_STOPS } from "../../sim/balance/goal.ts";
import { Button } from "../ui/Button.tsx";
import { Callout, TaskStatus } from "../ui/Feedback.tsx";
import { NumberField, Segmented, SelectField, Toggle } from "../ui/Field.tsx";
import { Fold, Panel } from "../ui/Layout.tsx";
import { workspace } from "../workspace.ts";
import { Proposal } from "./Proposal.tsx";
import "./balancer.css";

const { balancing, changeWish, isForSeason, wish } = balancerOf(workspace);
const { changeSettings, raceSettings, season } = eventOf(workspace);

/** The gap that each unit starts with, and its limits. */
const GAPS = { "%": { usual: 1, min: 0.1, max: 50 }, "s": { usual: 5, min: 0.5, max: 600 } };
const COMPOUNDS = [
  { value: "all", label: "Every compound" },
  { value: 2, label: "Two or more" },
  { value: 1, label: "Any" },
] as const;

function changeGoal(changed: Partial<Goal>): void {
  changeWish({ goal: { ...wish.peek().goal, ...changed } });
}

function StopFields({ stops: [least, most] }: { stops: [number, number] }): JSX.Element {
  const limits = { whole: true, min: 0, max: MOST_STOPS };
  return (
    <div class="balancer-fields">
      <NumberField
        label="Fewest stops"
        {...limits}
        value={least}
        onChange={(to) => changeGoal({ stops: [to, Math.max(to, most)] })}
      />
      <NumberField
        label="Most stops"
        {...limits}
        value={most}
        onChange={(to) => changeGoal({ stops: [Math.min(least, to), to] })}
      />
    </div>
  );
}

function GoalFields({ goal }: { goal: Goal }): JSX.Element {
  const { min, max } = GAPS[goal.unit];
  return (
    <>
      <div class="balancer-fields">
        <NumberField
          label="Different plans"
          whole
          min={1}
          max={MOST_PLANS}
          value={goal.plans}
          onChange={(plans) => changeGoal({ plans })}
        />
        <NumberField
          label="Within"
          unit={goal.unit}
          min={min}
          max={max}
          step={min}
          value={goal.gap}
          onChange={(gap) => changeGoal({ gap })}
        />
        <Segmented
          label="Unit"
          value={goal.unit}
          options={[{ value: "%", label: "%" }, { value: "s", label: "s" }] as const}
          onChange={(unit) => changeGoal({ unit, gap: GAPS[unit].usual })}
        />
        <SelectField
          label="Together using"
          value={goal.compounds}
          options={COMPOUNDS}
          onChange={(compounds) => changeGoal({ compounds })}
        />
      </div>
      <div class="row">
        <Toggle
          label="Limit the tyre stops"
          checked={goal.stops !== null}
          onChange={(on) => changeGoal({ stops: on ? [1, 2] : null })}
        />
        <Toggle
          label="Level the classes"
          checked={goal.classes}
          onChange={(classes) => changeGoal({ classes })}
        />
      </div>
      {goal.stops && <StopFields stops={goal.stops} />}
    </>
  );
}

function LeverToggle({ lever }: { lever: Lever }): JSX.Element {
  const { levers, goal } = wish.value;
  const { label, file } = LEVERS[lever];
  const idle = lever === "handicap" && !goal.classes
    ? "Only to level the classes."
    : lever === "stop-times" && isForSeason.value
    ? "Only for one race."
    : undefined;
  return (
    <Toggle
      label={label}
      help={idle ?? (file ? `Players then need ${file}.` : undefined)}
      disabled={idle !== undefined}
      checked={levers.includes(lever) && !idle}
      onChange={(on) =>
        changeWish({ levers: on ? [...levers, lever] : levers.filter((one) => one !== lever) })}
    />
  );
}

function Handicaps(): JSX.Element | null {
  const levels = Object.entries(raceSettings.value.handicaps ?? {}).filter(([, level]) => level);
  if (levels.length === 0) return null;
  const clear = (): void => changeSettings("Clear the class handicaps", { handicaps: undefined });
  return (
    <Callout actions={<Button small onClick={clear}>Clear</Button>}>
      The briefing asks for class handicaps:{" "}
      {listInWords(levels.map(([kartClass, level]) => `${kartClass} ${level}`))}.
    </Callout>
  );
}

export function Balancer(): JSX.Element {
  const [{ goal }, proposal] = [wish.value, balancing.current.value];
  return (
    <Panel
      title="Balancer"
      about="Say what race you want, and get the smallest changes that make it."
      class="balancer"
    >
      <GoalFields goal={goal} />
      <Fold title="What may change">
        <div class="balancer-levers">
          {(Object.keys(LEVERS) as Lever[]).map((one) => <LeverToggle key={one} lever={one} />)}
        </div>
      </Fold>
      <div class="row spread">
        {season.value.rounds.length > 0 && (
          <Segmented
            label="Balance"
            hideLabel
            value={isForSeason.value}
            options={[{ value: false, label: "This race" }, { value: true, label: "Every round" }]}
            onChange={(forSeason) => changeWish({ season: forSeason })}
          />
        )}
        <Button icon={Scale} disabled={balancing.progress.value !== null} onClick={balancing.start}>
          Propose changes
        </Button>
      </div>
      <TaskStatus task={balancing} label="Trying changes" />
      {proposal ? <Proposal proposal={proposal} goal={goal} /> : <Handicaps />}
    </Panel>
  );
}
