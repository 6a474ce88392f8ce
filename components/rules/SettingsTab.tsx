import type { JSX } from "preact";
import { eventOf } from "../../editor/event.ts";
import * as race from "../../formats/race-settings.ts";
import { compoundLabel, isCheat } from "../../formats/tuning/compounds.ts";
import { counted } from "../../lib/words.ts";
import { choicesOf } from "../ui/choices.ts";
import { CompoundChip } from "../ui/CompoundChip.tsx";
import { Callout } from "../ui/Feedback.tsx";
import { type Choice, NumberField, Segmented, SelectField, Toggle } from "../ui/Field.tsx";
import { Fold, Panel } from "../ui/Layout.tsx";
import { workspace } from "../workspace.ts";
import { LapsField } from "./LapsField.tsx";

const { changeSettings, compounds, raceSettings } = eventOf(workspace);

export const SET_CHOICES: readonly Choice<number>[] = [
  { value: race.UNLIMITED_SETS, label: "Unlimited" },
  ...Array.from({ length: race.MAX_SETS + 1 }, (_, value) => ({
    value,
    label: value === 0 ? "None" : counted(value, "set"),
  })),
];

/** The label, value and handler of the field for one setting. */
function setting<Name extends keyof race.RaceSettings>(name: Name, label: string): {
  label: string;
  value: race.RaceSettings[Name];
  onChange: (value: race.RaceSettings[Name]) => void;
} {
  const onChange = (value: race.RaceSettings[Name]): void =>
    changeSettings(`Change “${label}”`, { [name]: value });
  return { label, value: raceSettings.value[name], onChange };
}

function RacePanel(): JSX.Element {
  const { fuelMode, globalPowerups } = raceSettings.value;
  return (
    <Panel
      title="The race"
      about="Offline these are chosen in the game's menus. A server has them in its config."
    >
      <div class="fields">
        <LapsField />
        <SelectField
          {...setting("difficulty", "Difficulty")}
          options={choicesOf(race.DIFFICULTY_LABELS)}
        />
      </div>
      <Segmented
        {...setting("reverse", "Direction")}
        options={[{ value: false, label: "Forward" }, { value: true, label: "Reverse" }]}
      />
      <Segmented
        {...setting("fuelMode", "Fuel")}
        options={choicesOf(race.FUEL_MODES)}
        help={race.FUEL_MODES[fuelMode].help}
      />
      <Toggle
        {...setting("globalPowerups", "Global powerups")}
        checked={globalPowerups}
        help="Each box shows what is in it, and gives everyone the same."
      />
      <Segmented
        {...setting("online", "Where it is raced")}
        options={[{ value: true, label: "Online" }, { value: false, label: "Offline" }]}
        help="Online, the rules must fit in a short string. Offline, the game's drivers ignore some."
      />
      <Fold title="Other modes">
        <SelectField
          {...setting("mode", "Mode")}
          options={choicesOf(race.RACE_MODES)}
          help="Races follow the mode, except that a lap trial is run over the set laps."
        />
      </Fold>
    </Panel>
  );
}

function AllocationPanel(): JSX.Element {
  const settings = raceSettings.value;
  const selectable = compounds.value.filter((compound) => compound.selectable);
  const sets = selectable.map((_, place) => race.setsAllowed(settings, place));
  const cheat = selectable.find(isCheat);
  const limited = sets.some((count) => count !== race.UNLIMITED_SETS);
  return (
    <Panel title="Tyre allocation" about="Sets for each kart, counting the one that it starts on.">
      {selectable.map((compound, place) =>
        !(settings.banCheat && isCheat(compound)) && (
          <div key={compound.id} class="rules-sets">
            <CompoundChip compound={compound} named />
            <SelectField
              label={`Sets of ${compoundLabel(compound)}`}
              hideLabel
              value={sets[place]}
              options={SET_CHOICES}
              onChange={(count) =>
                changeSettings("Change the allocation", { allocation: sets.with(place, count) })}
            />
          </div>
        )
      )}
      {cheat && (
        <Toggle
          {...setting("banCheat", `Ban the ${cheat.name} tyre`)}
          checked={settings.banCheat}
          help="A server moves those who pick it to another. Offline the game cannot ban it."
        />
      )}
      {race.allowsCheat(settings, selectable) && (
        <Callout tone="warning">
          Players start on this tyre by default and it never slows, so it can beat every real plan.
        </Callout>
      )}
      <div class="rules-number">
        <NumberField
          {...setting("wildcards", "Wildcards")}
          unit="per kart"
          help="A wildcard stands in for a set that a kart does not have."
          whole
          min={0}
          max={race.MAX_WILDCARDS}
        />
      </div>
      {limited && settings.wildcards > 0 && (
        <Callout tone="warning">
          The game does not use up a wildcard at a tyre changer, so a single one lifts these limits
          for the whole race.
        </Callout>
      )}
      {race.allocatedSets(settings, selectable).every(({ sets }) =>
        sets === 0
      ) && settings.wildcards === 0 && (
        <Callout tone="warning">With no sets at all, everyone starts on tyres worn to 5%.</Callout>
      )}
      <p class="muted">
        As the game writes it: <code>{race.allottedText(settings, selectable)}</code>
      </p>
      <Fold title="When a kart has no set left">
        <Toggle
          {...setting("allocationPenalties", "Fit worn tyres instead of refusing the stop")}
          checked={settings.allocationPenalties}
          help="They have 20% life. In the game this is alloc-penalties in stk_config.xml."
        />
      </Fold>
    </Panel>
  );
}

export function SettingsTab(): JSX.Element {
  return (
    <div class="rules-halves">
      <RacePanel />
      <AllocationPanel />
    </div>
  );
}
