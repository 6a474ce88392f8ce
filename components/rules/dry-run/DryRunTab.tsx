import { ChartLine, Play } from "lucide-preact";
import type { JSX } from "preact";
import { trackName } from "../../../editor/event.ts";
import * as runs from "../../../editor/rules/dry-run/runs.ts";
import type { DryRunChoice } from "../../../editor/rules/dry-run/worker.ts";
import { trackStatus } from "../../../editor/track/loaded-track.ts";
import { LIMITS } from "../../../lib/limits.ts";
import { DRIVING_STYLES } from "../../../sim/driver/styles.ts";
import { classChoices, MIXED } from "../../tyres/kart-choices.ts";
import { Button } from "../../ui/Button.tsx";
import { choicesOf } from "../../ui/choices.ts";
import { Callout, EmptyState, Progress } from "../../ui/Feedback.tsx";
import { NumberField, SelectField } from "../../ui/Field.tsx";
import { LapsField } from "../LapsField.tsx";
import { RunReport } from "./RunReport.tsx";
import "./dry-run.css";

const STAGES = { planning: "Planning the pit stops", racing: "Racing" };

function choose(changed: Partial<DryRunChoice>): void {
  runs.dryRunChoice.value = { ...runs.dryRunChoice.peek(), ...changed };
}

function Choices(): JSX.Element {
  const { karts, seed, kartClass, style } = runs.dryRunChoice.value;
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
      <LapsField />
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
        onChange={(to) => choose({ seed: to })}
      />
      <Button
        icon={Play}
        variant="primary"
        disabled={!runs.currentEvent.value}
        onClick={runs.startDryRun}
      >
        Run the race
      </Button>
    </div>
  );
}

function Status(): JSX.Element | null {
  const [status, progress] = [trackStatus.value, runs.dryRunProgress.value];
  const trouble = status.state === "failed" ? status.message : runs.dryRunTrouble.value;
  const run = runs.finishedRun.value;
  if (trouble) return <Callout tone="error">{trouble}</Callout>;
  if (status.state === "loading") {
    return <Progress label={`Loading ${trackName.value}`} fraction={status.fraction} />;
  }
  if (progress) {
    const cancel = (): void => runs.cancelDryRun();
    return <Progress label={STAGES[progress.stage]} fraction={progress.share} onCancel={cancel} />;
  }
  return run && run.event !== runs.currentEvent.value
    ? <Callout tone="warning">The event has changed since this race. Run it again.</Callout>
    : null;
}

export default function DryRunTab(): JSX.Element {
  const run = runs.finishedRun.value;
  return (
    <>
      <section class="panel rules-toolbar" aria-label="Set up the dry run">
        <Choices />
        <Status />
      </section>
      {run
        ? <RunReport key={run} run={run} />
        : (
          <EmptyState icon={ChartLine} title="Try the event before race day">
            Computer drivers race your rules on{" "}
            {trackName.value}, with items and pit stops. The same seed gives the same race.
          </EmptyState>
        )}
    </>
  );
}
