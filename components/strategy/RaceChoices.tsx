import type { JSX } from "preact";
import { studyOf } from "../../editor/study.ts";
import { DRIVING_STYLES } from "../../sim/driver/styles.ts";
import { LapsField } from "../rules/LapsField.tsx";
import { choicesOf } from "../ui/choices.ts";
import { SelectField } from "../ui/Field.tsx";
import { workspace } from "../workspace.ts";
import { chooseDriver, ClassField, FuelField, HandicapField } from "./race-fields.tsx";

const { driverChoice } = studyOf(workspace);

export function RaceChoices(): JSX.Element {
  const { style } = driverChoice.value;
  return (
    <div class="strategy-choices">
      <LapsField />
      <FuelField />
      <ClassField />
      <HandicapField />
      <SelectField
        label="Driving style"
        options={choicesOf(DRIVING_STYLES)}
        value={style}
        onChange={(to) => chooseDriver({ style: to })}
      />
      <p class="field-help">
        {DRIVING_STYLES[style].help} Allocation, difficulty and wear come from{" "}
        <a href="rules">Rules</a>.
      </p>
    </div>
  );
}
