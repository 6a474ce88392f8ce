import { WandSparkles } from "lucide-preact";
import type { JSX } from "preact";
import { laneEditorOf } from "../../editor/lane/lane-editor.ts";
import type { Trial } from "../../lane/trial.ts";
import { seconds } from "../pits/proof-words.ts";
import { describePlace } from "../pits/RowFacts.tsx";
import { lookAt } from "../track/view-state.ts";
import { Button } from "../ui/Button.tsx";
import { Callout, FindingList, TaskStatus } from "../ui/Feedback.tsx";
import { workspace } from "../workspace.ts";

const { commit, fitFindings, preview, road, suggesting } = laneEditorOf(workspace);

function show({ lane }: Trial): void {
  preview.value = { lane, findings: [] };
  lookAt(lane.plan.handles);
}

async function suggest(): Promise<void> {
  await suggesting.start();
  const best = suggesting.current.peek()?.lanes[0];
  if (best) show(best);
}

function Card({ trial, rank }: { trial: Trial; rank: number }): JSX.Element {
  const { lane, stopCost } = trial;
  const isShown = preview.value?.lane === lane;
  const lapDistance = road.value!.nearest(lane.plan.handles[0]).index * road.value!.spacing;
  const accept = (): void => {
    show(trial);
    commit("Add the suggested pit lane", lane);
  };
  return (
    <li class="pits-card" data-previewed={isShown || undefined}>
      <strong>
        {rank}. {describePlace({ side: lane.side < 0 ? "left" : "right", lapDistance })}
      </strong>
      <small class="muted">
        {lane.sections.length - 1} m long and {lane.plan.width} m wide. A tyre stop costs{" "}
        {seconds(stopCost)}.
      </small>
      <div class="row">
        <Button
          small
          aria-label={`Preview lane ${rank}`}
          aria-pressed={isShown}
          onClick={() => isShown ? preview.value = null : show(trial)}
        >
          Preview
        </Button>
        <Button
          small
          variant={isShown ? "primary" : undefined}
          aria-label={`Accept lane ${rank}`}
          onClick={accept}
        >
          Accept
        </Button>
      </div>
    </li>
  );
}

/** For a track that has no lane yet. */
export function LaneSuggestions(): JSX.Element {
  const found = suggesting.current.value;
  return (
    <section class="pits-section" aria-labelledby="lane-title">
      <h2 id="lane-title">Pit lane</h2>
      <p class="muted">
        A paved lane with boxes and signs, which the computer karts keep out of. Drag beside the
        road from entry to exit, or let Pitwall find a place. It is saved in the track's own files.
      </p>
      <Button icon={WandSparkles} variant={found ? undefined : "primary"} onClick={suggest}>
        Suggest a lane
      </Button>
      <TaskStatus task={suggesting} label="Trying places" />
      <div aria-live="polite">
        <FindingList findings={fitFindings.value} />
        {found?.reason && <Callout tone="warning">No place was found. {found.reason}</Callout>}
        {found && found.lanes.length > 0 && (
          <ul class="pits-cards" aria-label="Suggested lanes">
            {found.lanes.map((trial, at) => <Card key={at} trial={trial} rank={at + 1} />)}
          </ul>
        )}
      </div>
    </section>
  );
}
