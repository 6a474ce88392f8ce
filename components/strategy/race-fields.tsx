// The choices that plans are made for, on any page that shows a plan.
import type { JSX } from "preact";
import { eventOf } from "../../editor/event.ts";
import { studyOf } from "../../editor/study.ts";
import { tuningOf } from "../../editor/tuning.ts";
import { FUEL_MODES } from "../../formats/race-settings.ts";
import { classInUse } from "../../formats/tuning/tuning.ts";
import type { DriverChoice } from "../../sim/strategy/setup.ts";
import { classChoices, handicapChoices } from "../tyres/kart-choices.ts";
import { Button } from "../ui/Button.tsx";
import { choicesOf } from "../ui/choices.ts";
import { Callout } from "../ui/Feedback.tsx";
import { SelectField } from "../ui/Field.tsx";
import { workspace } from "../workspace.ts";

const { changeSettings, raceSettings } = eventOf(workspace);
const { changeStudy, driverChoice, fittedDriver } = studyOf(workspace);
const { tuning } = tuningOf(workspace);

interface RaceFieldProps {
  /** Without its label in sight, each option says what it is. */
  hideLabel?: boolean;
}

export function chooseDriver(changed: Partial<DriverChoice>): void {
  changeStudy("Change who is planned for", { driver: { ...driverChoice.peek(), ...changed } });
}

export function FuelField({ hideLabel }: RaceFieldProps): JSX.Element {
  const options = choicesOf(FUEL_MODES)
    .map(({ value, label }) => ({
      value,
      label: hideLabel ? `Fuel ${label.toLowerCase()}` : label,
    }));
  return (
    <SelectField
      label="Fuel"
      hideLabel={hideLabel}
      options={options}
      value={raceSettings.value.fuelMode}
      onChange={(fuelMode) => changeSettings("Change the fuel mode", { fuelMode })}
    />
  );
}

export function ClassField({ hideLabel }: RaceFieldProps): JSX.Element {
  const options = classChoices(hideLabel ? " class" : "");
  return (
    <SelectField
      label="Class"
      hideLabel={hideLabel}
      options={options}
      value={classInUse(tuning.value, driverChoice.value.kartClass)}
      onChange={(kartClass) => chooseDriver({ kartClass })}
    />
  );
}

export function HandicapField({ hideLabel }: RaceFieldProps): JSX.Element {
  const options = hideLabel ? handicapChoices("No handicap", "Handicap ") : handicapChoices();
  return (
    <SelectField
      label="Handicap"
      hideLabel={hideLabel}
      options={options}
      value={driverChoice.value.handicap}
      onChange={(handicap) => chooseDriver({ handicap })}
    />
  );
}

/** Belongs beside any figure that a fitted driver changes. */
export function FittedNotice(): JSX.Element | null {
  const toComputer = (
    <Button
      small
      onClick={() => changeStudy("Plan for the computer driver", { fitted: null })}
    >
      Back to the computer driver
    </Button>
  );
  return fittedDriver.value && (
    <Callout actions={toComputer}>
      These plans are for {fittedDriver.value.name}'s pace and wear, and so are not driven.
    </Callout>
  );
}
