import { type Signal, useSignal } from "@preact/signals";
import { Video } from "lucide-preact";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { watchRun } from "../../../drive/watch-run.ts";
import { eventOf } from "../../../editor/event.ts";
import type { FinishedRun } from "../../../editor/rules/dry-run.ts";
import { raceClock } from "../../../lib/numbers.ts";
import { Button } from "../../ui/Button.tsx";
import { Segmented } from "../../ui/Field.tsx";
import { Panel } from "../../ui/Layout.tsx";
import { workspace } from "../../workspace.ts";
import { lapsAt, lapTimes, type Measure } from "./chart.ts";
import { LapChart, type Moment } from "./LapChart.tsx";
import { Happenings, Results } from "./RunTables.tsx";
import { storyOf } from "./story.ts";

const { compounds } = eventOf(workspace);

const MEASURES = [{ value: "position", label: "Positions" }, {
  value: "gap",
  label: "Gaps",
}] as const;

function MomentPicker({ run, moment }: { run: FinishedRun; moment: Signal<Moment> }): JSX.Element {
  const { time, kart } = moment.value;
  const followed = run.results.find(({ index }) => index === kart)!;
  const lap = Math.min(Math.floor(lapsAt(lapTimes(followed), time)) + 1, run.laps);
  const said = `${raceClock(time)}, lap ${lap} of ${followed.name}`;
  return (
    <div class="row dry-moment">
      <input
        type="range"
        aria-label="Moment of the race"
        aria-valuetext={said}
        min={0}
        max={Math.floor(run.duration)}
        value={time}
        onInput={(event) => moment.value = { kart, time: event.currentTarget.valueAsNumber }}
      />
      <span class="number">{said}</span>
      <Button icon={Video} onClick={() => watchRun(run, time, kart)}>Watch in 3D</Button>
    </div>
  );
}

export function RunReport({ run }: { run: FinishedRun }): JSX.Element {
  const measure = useSignal<Measure>("position");
  const winner = run.results.find(({ fate }) => fate !== "leader")!;
  const moment = useSignal<Moment>({ time: 0, kart: winner.index });
  const story = useMemo(() => storyOf(run, run.event.policy, compounds.peek()), [run]);
  const choice = (
    <Segmented
      label="The chart shows"
      hideLabel
      value={measure.value}
      options={MEASURES}
      onChange={(to) => measure.value = to}
    />
  );
  return (
    <>
      <Panel
        title="Lap chart"
        about="Click a line to pick a kart and a moment. These are Pitwall's drivers: people will race differently."
        actions={choice}
      >
        <LapChart run={run} story={story} measure={measure.value} moment={moment} />
        <MomentPicker run={run} moment={moment} />
      </Panel>
      <div class="rules-halves">
        <Results run={run} moment={moment} />
        <Happenings run={run} story={story} moment={moment} />
      </div>
    </>
  );
}
