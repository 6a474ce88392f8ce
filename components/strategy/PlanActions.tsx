import { useSignal } from "@preact/signals";
import { BadgeCheck, Eye, Play } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { openDrive } from "../../drive/request.ts";
import { strategyOf } from "../../editor/strategy.ts";
import { studyOf } from "../../editor/study.ts";
import { formatTime } from "../../lib/numbers.ts";
import type { LapRecord } from "../../sim/kart/logbook.ts";
import type { Prediction } from "../../sim/strategy/predict.ts";
import { Button } from "../ui/Button.tsx";
import { Callout, Progress } from "../ui/Feedback.tsx";
import { notifyError, workspace } from "../workspace.ts";

const { driverChoice, fittedDriver } = studyOf(workspace);
const { askStrategist, plannedFor } = strategyOf(workspace);

/** The model is meant to come within this share of the full simulation. */
const AGREEMENT = 0.01;

function Verdict({ prediction, laps }: { prediction: Prediction; laps: LapRecord[] }): JSX.Element {
  if (laps.length < prediction.laps.length) {
    return (
      <Callout tone="warning">
        In the full simulation the driver could not finish lap {laps.length + 1}.
      </Callout>
    );
  }
  const driven = laps.at(-1)!.endTime;
  const miss = Math.abs(prediction.time / driven - 1);
  return (
    <Callout tone={miss <= AGREEMENT ? "good" : "warning"}>
      The full simulation drove it in {formatTime(driven, 1)}. The estimate is{" "}
      {(100 * miss).toFixed(2)}% from that.
    </Callout>
  );
}

export function PlanActions(
  { prediction, children }: { prediction: Prediction; children?: ComponentChildren },
): JSX.Element {
  const checked = useSignal<{ of: Prediction; laps?: LapRecord[] } | null>(null);
  const plan = { ...prediction.plan, stops: prediction.stops };
  const drive = (autopilot: boolean): void =>
    openDrive({ ...driverChoice.peek(), plan, compound: plan.startCompound, autopilot });
  const check = (): void => {
    checked.value = { of: prediction };
    askStrategist("drive", { ...plannedFor.peek(), plan }).then(
      (laps) => checked.value = { of: prediction, laps },
      notifyError,
    );
  };
  const outcome = checked.value?.of === prediction ? checked.value : null;
  return (
    <>
      <div class="row">
        <Button small icon={Eye} onClick={() => drive(true)}>Watch it</Button>
        <Button small icon={Play} onClick={() => drive(false)}>Drive it</Button>
        {!fittedDriver.value && (
          <Button small icon={BadgeCheck} onClick={check}>Check by full simulation</Button>
        )}
        {children}
      </div>
      {outcome && (outcome.laps
        ? <Verdict prediction={prediction} laps={outcome.laps} />
        : <Progress label="Driving the race" />)}
    </>
  );
}
