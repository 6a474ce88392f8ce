import type { JSX } from "preact";
import type { DriveState } from "../../drive/drive-state.ts";
import { installedKarts, OWN_KART } from "../../drive/game-karts.ts";
import { DRIVE_MODES, type KartChoice, kartChoicesOf } from "../../drive/setup.ts";
import { eventOf } from "../../editor/event.ts";
import { trackOf } from "../../editor/track/loaded-track.ts";
import { tuningOf } from "../../editor/tuning.ts";
import { DIFFICULTY_LABELS, FUEL_MODES } from "../../formats/race-settings.ts";
import { compoundLabel } from "../../formats/tuning/compounds.ts";
import { classInUse } from "../../formats/tuning/tuning.ts";
import { LIMITS } from "../../lib/limits.ts";
import { DRIVING_STYLES } from "../../sim/driver/styles.ts";
import type { Plan } from "../../sim/strategy/plan.ts";
import { LapsField } from "../rules/LapsField.tsx";
import { classChoices, handicapChoices, MIXED } from "../tyres/kart-choices.ts";
import { choicesOf } from "../ui/choices.ts";
import { NumberField, Segmented, SelectField, Toggle } from "../ui/Field.tsx";
import { Fold } from "../ui/Layout.tsx";
import { useLoaded } from "../ui/use-loaded.ts";
import { gameAssets, workspace } from "../workspace.ts";
import { GhostFields } from "./GhostFields.tsx";
import { SidePanel } from "./SidePanel.tsx";
import { StartFields } from "./StartFields.tsx";

const { changeSettings, compounds, raceSettings } = eventOf(workspace);
const { scenery } = trackOf(workspace);
const { tuning } = tuningOf(workspace);

interface Props {
  state: DriveState;
}

interface KartFieldsProps {
  choice: KartChoice;
  /** It decides the tyres. */
  plan: Plan | null;
  onChange: (changes: Partial<KartChoice>) => void;
}

function KartFields({ choice, plan, onChange }: KartFieldsProps): JSX.Element {
  const karts = useLoaded(() => gameAssets().then(installedKarts), []).value ?? [];
  const chooseKart = (kart: string): void => {
    const own = karts.find(({ ident }) => ident === kart)?.kartClass ?? "";
    onChange({ kart, kartClass: tuning.value.classes.has(own) ? own : choice.kartClass });
  };
  return (
    <div class="fields">
      {karts.length > 0 && (
        <SelectField
          label="Kart"
          value={choice.kart}
          options={[
            { value: OWN_KART, label: "Pitwall racer" },
            ...karts.map(({ ident, name }) => ({ value: ident, label: name })),
          ]}
          onChange={chooseKart}
        />
      )}
      <SelectField
        label="Class"
        value={classInUse(tuning.value, choice.kartClass)}
        options={classChoices()}
        onChange={(kartClass) => onChange({ kartClass })}
      />
      <SelectField
        label="Tyres"
        value={plan?.startCompound ?? choice.compound}
        disabled={plan !== null}
        options={compounds.value.filter(({ id, selectable }) =>
          selectable || id === choice.compound
        )
          .map((compound) => ({ value: compound.id, label: compoundLabel(compound) }))}
        onChange={(compound) => onChange({ compound })}
      />
      <SelectField
        options={handicapChoices()}
        label="Handicap"
        value={choice.handicap}
        onChange={(handicap) => onChange({ handicap })}
      />
    </div>
  );
}

function PlayerFields({ state }: Props): JSX.Element {
  const { plan, secondPlayer } = state.setup.value;
  const choices = kartChoicesOf(state.setup.value);
  const fields = choices.map((choice, player) => (
    <KartFields
      key={player}
      choice={choice}
      plan={plan}
      onChange={(changes) =>
        state.change(player === 0 ? changes : { secondPlayer: { ...secondPlayer, ...changes } })}
    />
  ));
  return choices.length === 1 ? fields[0] : (
    <>
      {fields.map((own, player) => (
        <section key={player} class="stack" aria-label={`Player ${player + 1}`}>
          <h3>Player {player + 1}</h3>
          {own}
        </section>
      ))}
    </>
  );
}

function FieldFields({ state }: Props): JSX.Element {
  const { mode, players, karts } = state.setup.value;
  return (
    <>
      <Segmented
        label="Players"
        value={players}
        options={[{ value: 1, label: "One" }, { value: 2, label: "Two, split screen" }]}
        onChange={(players) => state.change({ players, karts: Math.max(karts, players) })}
      />
      {mode === "race" && (
        <div class="fields">
          <NumberField
            label="Karts"
            unit="in all"
            whole
            min={players}
            max={LIMITS.karts}
            value={karts}
            onChange={(karts) => state.change({ karts })}
          />
          {raceSettings.value.mode !== "follow-the-leader" && <LapsField />}
        </div>
      )}
    </>
  );
}

function OpponentFields({ state }: Props): JSX.Element {
  const { opponents } = state.setup.value;
  const change = (changes: typeof opponents): void =>
    state.change({ opponents: { ...opponents, ...changes } });
  return (
    <div class="fields">
      <SelectField
        label="Their class"
        value={opponents.kartClass ?? ""}
        options={[MIXED, ...classChoices()]}
        onChange={(to) => change({ kartClass: to || undefined })}
      />
      <SelectField
        label="Their style"
        value={opponents.style ?? ""}
        options={[MIXED, ...choicesOf(DRIVING_STYLES)]}
        onChange={(to) => change({ style: to || undefined })}
      />
      <SelectField
        options={handicapChoices()}
        label="Their handicap"
        help="More makes them slower."
        value={opponents.handicap ?? 0}
        onChange={(handicap) => change({ handicap })}
      />
    </div>
  );
}

function EventFields(): JSX.Element {
  const { difficulty, fuelMode, reverse } = raceSettings.value;
  return (
    <>
      <p class="muted">These belong to the event, so every page uses them.</p>
      <div class="fields">
        <SelectField
          label="Difficulty"
          value={difficulty}
          options={choicesOf(DIFFICULTY_LABELS)}
          onChange={(difficulty) => changeSettings("Change the difficulty", { difficulty })}
        />
        <SelectField
          label="Fuel"
          value={fuelMode}
          options={choicesOf(FUEL_MODES)}
          onChange={(fuelMode) => changeSettings("Change the fuel mode", { fuelMode })}
        />
      </div>
      <Toggle
        label="Reverse direction"
        checked={reverse}
        disabled={!reverse && !scenery.value?.info.allowsReverse}
        onChange={(reverse) => changeSettings("Change the direction", { reverse })}
      />
    </>
  );
}

export function SetupPanel({ state }: Props): JSX.Element {
  const { mode, style, plan } = state.setup.value;
  return (
    <SidePanel state={state} title="Set-up">
      <p class="muted">{DRIVE_MODES[mode].help} A change restarts the drive.</p>
      {mode !== "test" && <FieldFields state={state} />}
      <PlayerFields state={state} />
      {mode === "test" && !plan && <StartFields state={state} />}
      {mode === "race" && (
        <Fold title="Opponents">
          <OpponentFields state={state} />
        </Fold>
      )}
      <Fold title="Difficulty, fuel and direction">
        <EventFields />
      </Fold>
      <Fold title="Ghosts and replays">
        <GhostFields state={state} />
      </Fold>
      {mode !== "free" && (
        <Fold title="Computer driver">
          <SelectField
            label="Style when it takes your kart"
            help={DRIVING_STYLES[style].help}
            value={style}
            options={choicesOf(DRIVING_STYLES)}
            onChange={(style) => state.change({ style })}
          />
        </Fold>
      )}
    </SidePanel>
  );
}
