import { useSignal } from "@preact/signals";
import { Download } from "lucide-preact";
import type { JSX } from "preact";
import { SoundInputs } from "../components/shell/SoundInputs.tsx";
import { Balancer } from "../components/strategy/Balancer.tsx";
import { OwnPlan } from "../components/strategy/OwnPlan.tsx";
import { PlanList } from "../components/strategy/PlanList.tsx";
import { PlanPlots } from "../components/strategy/PlanPlots.tsx";
import { RaceChoices } from "../components/strategy/RaceChoices.tsx";
import { RunLog } from "../components/strategy/RunLog.tsx";
import { WinnerMap } from "../components/strategy/WinnerMap.tsx";
import { sideTab } from "../components/track/view-state.ts";
import { Button } from "../components/ui/Button.tsx";
import { Callout, Progress } from "../components/ui/Feedback.tsx";
import { Panel } from "../components/ui/Layout.tsx";
import { useLoaded } from "../components/ui/use-loaded.ts";
import { download, trackName, workspace } from "../components/workspace.ts";
import { eventOf } from "../editor/event.ts";
import { strategyOf } from "../editor/strategy.ts";
import { studyOf } from "../editor/study.ts";
import { trackOf } from "../editor/track/loaded-track.ts";
import { plansAsCsv } from "../sim/strategy/outlook-csv.ts";
import type { Outlook } from "../sim/strategy/outlook.ts";
import type { Plan } from "../sim/strategy/plan.ts";
import "../components/strategy/strategy.css";

const { changeStudy, fittedDriver, ownPlan } = studyOf(workspace);
const { askStrategist, outlook, plannedFor, planning } = strategyOf(workspace);
const { reloadTrack, trackStatus } = trackOf(workspace);
const { compounds } = eventOf(workspace);

function changePlan(plan: Plan, gesture?: string): void {
  changeStudy("Change my plan", { ownPlan: plan }, gesture);
}

function Status(): JSX.Element {
  const status = trackStatus.value;
  const error = status.state === "failed" ? status.message : planning.error.value;
  const again = <Button small onClick={planning.start}>Work out the plans</Button>;
  const retry = status.state === "failed" ? reloadTrack : planning.start;
  const waysOut = (
    <>
      <Button small onClick={retry}>Try again</Button>
      <a class="button" data-small href="./">Choose another track</a>
    </>
  );
  if (error) return <Callout tone="error" actions={waysOut}>{error}</Callout>;
  if (planning.stopped.value) return <Callout actions={again}>Stopped.</Callout>;
  return (
    <div class="strategy-progress">
      {(planning.progress.value || planning.stale.value) && (
        <Progress
          label="Working out the plans"
          fraction={planning.progress.value?.fraction ?? 0}
          onCancel={planning.cancel}
        />
      )}
    </div>
  );
}

function Limitations({ of }: { of: Outlook }): JSX.Element {
  // A suggestion is a whole row, which is too much for a track that lacks only one item.
  const hasChangers = of.compounds.some(({ stopLoss }) => stopLoss !== null);
  const toPits = (
    <a
      class="button"
      data-small
      href="track"
      onClick={() => sideTab.value = hasChangers ? "items" : "assistant"}
    >
      {hasChangers ? "Edit the pits" : "Suggest pits"}
    </a>
  );
  const toComputer = (
    <Button
      small
      onClick={() => changeStudy("Plan for the computer driver", { fitted: null })}
    >
      Back to the computer driver
    </Button>
  );
  return (
    <>
      {fittedDriver.value && (
        <Callout actions={toComputer}>
          These plans are for {fittedDriver.value.name}'s pace and wear.
        </Callout>
      )}
      {of.limitations.map(({ about, message }) => (
        <Callout key={message} actions={about === "pits" && toPits}>{message}</Callout>
      ))}
    </>
  );
}

function Plans({ of }: { of: Outlook }): JSX.Element {
  const chosen = useSignal(0);
  const selected = of.plans[chosen.value] ?? of.plans[0];
  const plan = ownPlan.value;
  const { value: outcome } = useLoaded(
    async () =>
      plan ? await askStrategist("predictPlan", { ...plannedFor.peek(), plan }) : undefined,
    [
      plan,
      of,
    ],
  );
  const own = outcome && !("cause" in outcome) ? outcome : null;
  const exportCsv = (): void =>
    download(
      `${trackName.peek()} strategy.csv`,
      plansAsCsv(own ? [...of.plans, own] : of.plans, compounds.peek()),
    );
  return (
    <div class="strategy-columns" data-stale={planning.stale.value}>
      <div class="stack">
        <Panel
          title="Best plans"
          about={`Every time is an estimate for one kart alone, without items. Plans within ${
            of.error.toFixed(1)
          } s are level.`}
          actions={<Button small icon={Download} onClick={exportCsv}>CSV</Button>}
        >
          <PlanList
            outlook={of}
            selected={selected}
            onSelect={(index) => chosen.value = index}
            onEdit={changePlan}
          />
        </Panel>
        <OwnPlan outlook={of} plan={plan} outcome={outcome} onChange={changePlan} />
        <WinnerMap outlook={of} />
      </div>
      <div class="stack">
        <PlanPlots selected={selected} own={own} burnsFuel={of.burnsFuel} />
        <Balancer />
        <RunLog outlook={of} />
      </div>
    </div>
  );
}

export default function Strategy(): JSX.Element {
  const latest = outlook.value;
  return (
    <div class="page strategy">
      <div class="strategy-head">
        <h1>Which plan wins at {trackName.value}?</h1>
        <Status />
      </div>
      <RaceChoices />
      {latest && <Limitations of={latest} />}
      {latest?.plans.length === 0 && (
        <Callout tone="error">
          The allocation leaves no tyre to start on. Change it on <a href="rules">Rules</a>.
        </Callout>
      )}
      <SoundInputs>{!!latest?.plans.length && <Plans of={latest} />}</SoundInputs>
    </div>
  );
}
