import type { JSX } from "preact";
import { changeSettings, raceSettings } from "../../editor/rules/settings.ts";
import { driverChoice } from "../../editor/strategy/outlook.ts";
import { tuning } from "../../editor/tuning/open-tuning.ts";
import { LIMITS } from "../../formats/limits.ts";
import { capitalize } from "../../formats/policy/describe.ts";
import { FUEL_MODES } from "../../formats/race-settings.ts";
import { MAX_HANDICAP } from "../../formats/tuning/tuning.ts";
import { DRIVING_STYLES } from "../../sim/driver/styles.ts";
import type { DriverChoice } from "../../sim/strategy/setup.ts";
import { choicesOf } from "../ui/choices.ts";
import { NumberField, SelectField } from "../ui/Field.tsx";

const HANDICAPS = Array.from({ length: MAX_HANDICAP + 1 }, (_, level) => ({
  value: level,
  label: level === 0 ? "None" : `${level / 2}%`,
}));

function choose(changed: Partial<DriverChoice>): void {
  driverChoice.value = { ...driverChoice.peek(), ...changed };
}

export function RaceChoices(): JSX.Element {
  const { laps, fuelMode } = raceSettings.value;
  const { kartClass, handicap, style } = driverChoice.value;
  const classes = [...tuning.value.classes.keys()].map((value) => ({
    value,
    label: capitalize(value),
  }));
  return (
    <div class="strategy-choices">
      <NumberField
        label="Race length"
        unit="laps"
        whole
        min={1}
        max={LIMITS.laps}
        value={laps}
        onChange={(to) => changeSettings("Change the laps", { laps: to })}
      />
      <SelectField
        label="Fuel"
        options={choicesOf(FUEL_MODES)}
        value={fuelMode}
        onChange={(to) => changeSettings("Change the fuel mode", { fuelMode: to })}
      />
      <SelectField
        label="Class"
        options={classes}
        value={kartClass}
        onChange={(to) => choose({ kartClass: to })}
      />
      <SelectField
        label="Handicap"
        options={HANDICAPS}
        value={handicap}
        onChange={(to) => choose({ handicap: to })}
      />
      <SelectField
        label="Driving style"
        options={choicesOf(DRIVING_STYLES)}
        value={style}
        onChange={(to) => choose({ style: to })}
      />
      <p class="field-help">
        {DRIVING_STYLES[style].help} Allocation, difficulty and wear come from{" "}
        <a href="rules">Rules</a>.
      </p>
    </div>
  );
}
