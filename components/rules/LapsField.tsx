import type { JSX } from "preact";
import { eventOf } from "../../editor/event.ts";
import { LIMITS } from "../../lib/limits.ts";
import { NumberField } from "../ui/Field.tsx";
import { workspace } from "../workspace.ts";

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
