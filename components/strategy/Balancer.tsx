import { useSignal } from "@preact/signals";
import { proxy } from "comlink";
import { Scale } from "lucide-preact";
import type { JSX } from "preact";
import { notifyError } from "../../editor/notices.ts";
import { applyAdjustment } from "../../editor/strategy/adjustments.ts";
import { cancelPlanning, strategist } from "../../editor/strategy/outlook.ts";
import { compoundLabel } from "../../formats/tuning/compounds.ts";
import type { Adjustment, Balancing, Proposal } from "../../sim/strategy/balance.ts";
import type { Outlook } from "../../sim/strategy/outlook.ts";
import { Button } from "../ui/Button.tsx";
import { Callout, Progress } from "../ui/Feedback.tsx";
import { NumberField } from "../ui/Field.tsx";
import { Panel } from "../ui/Layout.tsx";
import { compoundOf, StintBar } from "./StintBar.tsx";

const USUAL_GAP = 5;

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

export function Balancer({ outlook }: { outlook: Outlook }): JSX.Element {
  const gap = useSignal(USUAL_GAP);
  const progress = useSignal<number | null>(null);
  const answer = useSignal<{ to: Outlook; gap: number; balancing: Balancing | null } | null>(null);
  const propose = async (): Promise<void> => {
    const asked = { to: outlook, gap: gap.peek() };
    progress.value = 0;
    // Progress travels on a port of its own, and can arrive after the answer.
    const showProgress = proxy((done: number): void => {
      if (progress.peek() !== null) progress.value = done;
    });
    answer.value = { ...asked, balancing: await strategist().balance(asked.gap, showProgress) };
    progress.value = null;
  };
  const shown = answer.value?.to === outlook ? answer.value : null;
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
          value={gap.value}
          onChange={(to) => gap.value = to}
        />
        <Button
          icon={Scale}
          disabled={progress.value !== null}
          onClick={() => propose().catch(notifyError)}
        >
          Propose changes
        </Button>
      </div>
      {progress.value !== null && (
        <Progress label="Trying changes" fraction={progress.value} onCancel={cancelPlanning} />
      )}
      {shown?.balancing && <Result balancing={shown.balancing} gap={shown.gap} />}
    </Panel>
  );
}
