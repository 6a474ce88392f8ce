import { ChartLine, Play } from "lucide-preact";
import type { JSX } from "preact";
import { eventOf } from "../../../editor/event.ts";
import { dryRunOf } from "../../../editor/rules/dry-run.ts";
import { studyOf } from "../../../editor/study.ts";
import { itemsOf } from "../../../editor/track/items.ts";
import { trackOf } from "../../../editor/track/loaded-track.ts";
import { isPitItem } from "../../../formats/track/items.ts";
import { LIMITS } from "../../../lib/limits.ts";
import { DRIVING_STYLES } from "../../../sim/driver/styles.ts";
import type { FieldChoice } from "../../../sim/field/field.ts";
import { SoundInputs } from "../../shell/SoundInputs.tsx";
import { classChoices, MIXED } from "../../tyres/kart-choices.ts";
import { Button } from "../../ui/Button.tsx";
import { choicesOf } from "../../ui/choices.ts";
import { Callout, EmptyState, Progress, TaskStatus } from "../../ui/Feedback.tsx";
import { NumberField, SelectField } from "../../ui/Field.tsx";
import { trackName, workspace } from "../../workspace.ts";
import { LapsField } from "../LapsField.tsx";
import { RunReport } from "./RunReport.tsx";
import "./dry-run.css";

const { raceSettings } = eventOf(workspace);
const { raceItems } = itemsOf(workspace);

const { trackStatus } = trackOf(workspace);
const { dryRun, finishedRun } = dryRunOf(workspace);
const { changeStudy, study } = studyOf(workspace);

function choose(changed: Partial<FieldChoice>): void {
  changeStudy("Change the dry run's field", { field: { ...study.peek().field, ...changed } });
}

function Choices(): JSX.Element {
  const { field: { karts, kartClass, style }, seed } = study.value;
  return (
    <div class="row">
      <NumberField
        label="Field"
        unit="karts"
        whole
        min={1}
        max={LIMITS.karts}
        value={karts}
        onChange={(to) => choose({ karts: to })}
      />
      {raceSettings.value.mode !== "follow-the-leader" && <LapsField />}
      <SelectField
        label="Class"
        value={kartClass ?? ""}
        options={[MIXED, ...classChoices()]}
        onChange={(to) => choose({ kartClass: to || undefined })}
      />
      <SelectField
        label="Drivers"
        value={style ?? ""}
        options={[MIXED, ...choicesOf(DRIVING_STYLES)]}
        onChange={(to) => choose({ style: to || undefined })}
      />
      <NumberField
        label="Seed"
        whole
        min={0}
        value={seed}
        onChange={(to) => changeStudy("Change the seed", { seed: to })}
      />
      <Button
        icon={Play}
        variant="primary"
        disabled={!dryRun.question.value}
        onClick={dryRun.start}
      >
        Run the race
      </Button>
    </div>
  );
}

function Status(): JSX.Element {
  const status = trackStatus.value;
  if (status.state === "failed") return <Callout tone="error">{status.message}</Callout>;
  if (status.state === "loading") {
    return <Progress label={`Loading ${trackName.value}`} fraction={status.fraction} />;
  }
  return finishedRun.value && dryRun.stale.value && !dryRun.progress.value && !dryRun.error.value
    ? <Callout tone="warning">The event has changed since this race. Run it again.</Callout>
    : <TaskStatus task={dryRun} label="Planning the pit stops" />;
}

export default function DryRunTab(): JSX.Element {
  const run = finishedRun.value;
  return (
    <>
      <section class="panel rules-toolbar" aria-label="Set up the dry run">
        <Choices />
        <Status />
        {dryRun.question.value && !raceItems.value.some(isPitItem) && (
          <Callout
            tone="warning"
            actions={<a class="button" data-small href="track">Place some</a>}
          >
            {trackName.value} has no pits, so nobody can stop for tyres or fuel.
          </Callout>
        )}
      </section>
      <SoundInputs>
        {run
          ? (
            <div class="stack" data-stale={dryRun.stale.value}>
              <RunReport key={run} run={run} />
            </div>
          )
          : (
            <EmptyState icon={ChartLine} title="Try the event before race day">
              Computer drivers race your rules on{" "}
              {trackName.value}, with items and pit stops. The same seed gives the same race.
            </EmptyState>
          )}
      </SoundInputs>
    </>
  );
}
