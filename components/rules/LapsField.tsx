import type { JSX } from "preact";
import { eventOf } from "../../editor/event.ts";
import { composerOf } from "../../editor/rules/composer.ts";
import { policyOf } from "../../editor/rules/policy.ts";
import { LIMITS } from "../../lib/limits.ts";
import { Button } from "../ui/Button.tsx";
import { Callout } from "../ui/Feedback.tsx";
import { NumberField } from "../ui/Field.tsx";
import { workspace } from "../workspace.ts";

const { policy } = policyOf(workspace);
const { lapsToReach } = composerOf(workspace);

const { changeSettings, raceSettings } = eventOf(workspace);

export function LapsField({ hideLabel }: { hideLabel?: boolean }): JSX.Element {
  return (
    <NumberField
      label="Race length"
      hideLabel={hideLabel}
      unit="laps"
      whole
      min={1}
      max={LIMITS.laps}
      value={raceSettings.value.laps}
      onChange={(laps) => changeSettings("Change the race's length", { laps })}
    />
  );
}

/** For rules that go on past the finish, as after opening those of a longer race. */
export function RaceLengthOffer(): JSX.Element | null {
  const lastStart = Math.max(...policy.value.sections.map(({ startLap }) => startLap));
  if (lastStart < raceSettings.value.laps || lastStart >= LIMITS.laps) return null;
  const laps = Math.min(lapsToReach(lastStart), LIMITS.laps);
  const lengthen = (
    <Button small onClick={() => changeSettings("Change the race length", { laps })}>
      Make it {laps} laps
    </Button>
  );
  return (
    <Callout tone="warning" actions={lengthen}>
      The last section starts on lap {lastStart + 1}, but the race has only{" "}
      {raceSettings.value.laps}.
    </Callout>
  );
}
