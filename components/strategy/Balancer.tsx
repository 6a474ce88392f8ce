import { Scale } from "lucide-preact";
import type { JSX } from "preact";
import { strategyOf } from "../../editor/strategy.ts";
import { studyOf } from "../../editor/study.ts";
import { compoundLabel } from "../../formats/tuning/compounds.ts";
import type { Adjustment, Balancing, Proposal } from "../../sim/strategy/balance.ts";
import { Button } from "../ui/Button.tsx";
import { Callout, TaskStatus } from "../ui/Feedback.tsx";
import { NumberField } from "../ui/Field.tsx";
import { Panel } from "../ui/Layout.tsx";
import { workspace } from "../workspace.ts";
import { compoundOf, StintBar } from "./StintBar.tsx";

const { applyAdjustment, balancing } = strategyOf(workspace);
const { changeStudy, study } = studyOf(workspace);

function describe(adjustment: Adjustment): string {
  const name = compoundLabel(compoundOf(adjustment.compound));
  if (adjustment.kind === "stop-time") {
    return `Make the ${name} stop ${adjustment.extraSeconds} s longer`;
  }
  const percent = Math.round(100 * Math.abs(adjustment.factor - 1));
  return `Give ${name} ${percent}% ${adjustment.factor < 1 ? "less" : "more"} life`;
}

function ProposalRow(
  { proposal: { adjustment, plans, gap } }: { proposal: Proposal },
): JSX.Element {
  const label = describe(adjustment);
  return (
    <li class="stack">
      <div class="row spread">
        <span>
          <strong>{label}</strong> <small>leaves these ≈ {gap.toFixed(1)} s apart</small>
        </span>
        <Button
          small
          aria-label={`Accept: ${label}`}
          onClick={() => applyAdjustment(adjustment, label)}
        >
          Accept
        </Button>
      </div>
      {plans.map((stints, index) => <StintBar key={index} prediction={{ stints }} />)}
    </li>
  );
}

function Result(
  { balancing: { favourite, lead, proposals }, gap }: { balancing: Balancing; gap: number },
): JSX.Element {
  const name = compoundLabel(compoundOf(favourite));
  if (lead <= gap) {
    return (
      <Callout tone="good">
        Already balanced: a plan on another compound is ≈ {lead.toFixed(1)} s from the best on{" "}
        {name}.
      </Callout>
    );
  }
  if (proposals.length === 0) {
    return (
      <Callout tone="warning">
        No stop time or tyre life brings another compound within {gap} s of{" "}
        {name}. Try a wider gap, a longer race, or other curves on <a href="tyres">Tyres</a>.
      </Callout>
    );
  }
  return (
    <ul class="strategy-proposals">
      {proposals.map((proposal, index) => <ProposalRow key={index} proposal={proposal} />)}
    </ul>
  );
}

export function Balancer(): JSX.Element {
  const [{ gap }, shown] = [study.value, balancing.current.value];
  return (
    <Panel
      title="Balancer"
      about="The smallest changes that give a second compound a chance."
    >
      <div class="strategy-stop-fields">
        <NumberField
          label="Two plans within"
          unit="s"
          min={0.5}
          max={600}
          value={gap}
          onChange={(to) => changeStudy("Change the balancer's goal", { gap: to })}
        />
        <Button
          icon={Scale}
          disabled={balancing.progress.value !== null}
          onClick={balancing.start}
        >
          Propose changes
        </Button>
      </div>
      <TaskStatus task={balancing} label="Trying changes" />
      {shown && <Result balancing={shown} gap={gap} />}
    </Panel>
  );
}
