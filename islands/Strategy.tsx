import { useSignal } from "@preact/signals";
import { Download } from "lucide-preact";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { SoundInputs } from "../components/shell/SoundInputs.tsx";
import { Balancer } from "../components/strategy/Balancer.tsx";
import { OwnPlan } from "../components/strategy/OwnPlan.tsx";
import { PlanList } from "../components/strategy/PlanList.tsx";
import { PlanPlots } from "../components/strategy/PlanPlots.tsx";
import { RaceChoices } from "../components/strategy/RaceChoices.tsx";
import { FittedNotice } from "../components/strategy/race-fields.tsx";
import { RaceDay } from "../components/strategy/RaceDay.tsx";
import { RunLog } from "../components/strategy/RunLog.tsx";
import { WinnerMap } from "../components/strategy/WinnerMap.tsx";
import { sideTab } from "../components/track/view-state.ts";
import { Button } from "../components/ui/Button.tsx";
import { Callout, Progress, TaskStatus } from "../components/ui/Feedback.tsx";
import { Panel } from "../components/ui/Layout.tsx";
import { useLoaded } from "../components/ui/use-loaded.ts";
import { download, trackName, workspace } from "../components/workspace.ts";
import { eventOf } from "../editor/event.ts";
import { strategyOf } from "../editor/strategy.ts";
import { studyOf } from "../editor/study.ts";
import { trackOf } from "../editor/track/loaded-track.ts";
import { plansAsCsv } from "../sim/strategy/outlook-csv.ts";
import type { Outcome, Outlook } from "../sim/strategy/outlook.ts";
import { type Plan, planKey } from "../sim/strategy/plan.ts";
import type { Impossible } from "../sim/strategy/predict.ts";
import "../components/strategy/strategy.css";

const { changeStudy, ownPlan } = studyOf(workspace);
const { askStrategist, driveOne, driving, outlook, plannedFor, planning } = strategyOf(workspace);
const { reloadTrack, trackStatus } = trackOf(workspace);
const { compounds } = eventOf(workspace);

/** A plan whose stops are still being dragged is not driven. */
const DRAG_PAUSE_MILLISECONDS = 400;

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
  if (driving.stopped.value) {
    const drive = <Button small onClick={driving.start}>Drive the plans</Button>;
    return <Callout actions={drive}>{driving.error.value ?? "These are only estimates."}</Callout>;
  }
  return (
    <div class="strategy-progress">
      {planning.progress.value || planning.stale.value
        ? (
          <Progress
            label="Working out the plans"
            fraction={planning.progress.value?.fraction ?? 0}
            onCancel={planning.cancel}
          />
        )
        : <TaskStatus task={driving} label="Driving the leading plans" />}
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
  return (
    <>
      <FittedNotice />
      {of.limitations.map(({ about, message }) => (
        <Callout key={message} actions={about === "pits" && toPits}>{message}</Callout>
      ))}
    </>
  );
}

/** The estimate at once, and the drive when the other plans have had theirs. */
function useOutcome(plan: Plan | null, of: Outlook): Outcome | Impossible | undefined {
  const { value: estimate } = useLoaded(
    async () =>
      plan ? await askStrategist("predictPlan", { ...plannedFor.peek(), plan }) : undefined,
    [plan, of],
  );
  const latest = useRef(estimate);
  latest.current = estimate;
  const { value: drive } = useLoaded(async () => {
    if (!of.driven || !estimate || "cause" in estimate) return null;
    await new Promise((resume) => setTimeout(resume, DRAG_PAUSE_MILLISECONDS));
    return latest.current === estimate ? { estimate, outcome: await driveOne(estimate) } : null;
  }, [estimate]);
  return drive?.estimate === estimate && drive?.outcome || estimate;
}

function Plans({ of }: { of: Outlook }): JSX.Element {
  const chosen = useSignal("");
  const selected = of.plans.find(({ plan }) => planKey(plan) === chosen.value) ?? of.plans[0];
  const plan = ownPlan.value;
  const outcome = useOutcome(plan, of);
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
          about={`${
            of.driven ? "Driven in the full simulation by" : "Every time is an estimate for"
          } one kart alone, without items. Plans within ${of.error.toFixed(1)} s are level.`}
          actions={<Button small icon={Download} onClick={exportCsv}>CSV</Button>}
        >
          <PlanList
            outlook={of}
            selected={selected}
            onSelect={(plan) => chosen.value = planKey(plan)}
            onEdit={changePlan}
          />
        </Panel>
        <RaceDay />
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
