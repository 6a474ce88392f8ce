import { Eye, Play } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { openDrive } from "../../drive/request.ts";
import { studyOf } from "../../editor/study.ts";
import type { Outcome } from "../../sim/strategy/outlook.ts";
import { Button } from "../ui/Button.tsx";
import { Callout } from "../ui/Feedback.tsx";
import { workspace } from "../workspace.ts";

const { driverChoice } = studyOf(workspace);

export function PlanWarnings({ of: { runsDryOnLap, driven } }: { of: Outcome }): JSX.Element {
  return (
    <>
      {runsDryOnLap !== null && (
        <Callout tone="warning">
          The tank runs dry on lap {runsDryOnLap}, which limits the kart to 5 m/s.
        </Callout>
      )}
      {driven?.asPlanned === false && (
        <Callout tone="warning">
          The computer driver could not make every stop as planned. The stops shown are those that
          it made.
        </Callout>
      )}
    </>
  );
}

export function PlanActions(
  { of, children }: { of: Outcome; children?: ComponentChildren },
): JSX.Element {
  const plan = of.driven?.asPlanned === false ? of.plan : { ...of.plan, stops: of.stops };
  const drive = (autopilot: boolean): void =>
    openDrive({ ...driverChoice.peek(), plan, compound: plan.startCompound, autopilot });
  return (
    <div class="row">
      <Button small icon={Eye} onClick={() => drive(true)}>Watch it</Button>
      <Button small icon={Play} onClick={() => drive(false)}>Drive it</Button>
      {children}
    </div>
  );
}
