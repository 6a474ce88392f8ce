import { ArrowDown, ArrowUp, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { eventOf } from "../../editor/event.ts";
import { seasonOf } from "../../editor/season/calendar.ts";
import { policyIn } from "../../event/event.ts";
import { writePolicy } from "../../formats/policy/write.ts";
import * as race from "../../formats/race-settings.ts";
import { compoundLabel, isCheat } from "../../formats/tuning/compounds.ts";
import { LIMITS } from "../../lib/limits.ts";
import { OVERRIDES, type Round, roundSettings } from "../../season/season.ts";
import { SET_CHOICES } from "../rules/SettingsTab.tsx";
import { navigate } from "../shell/navigation.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { choicesOf } from "../ui/choices.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { type Choice, NumberField, Segmented, SelectField, Toggle } from "../ui/Field.tsx";
import { Fold } from "../ui/Layout.tsx";
import { workspace } from "../workspace.ts";

const { compounds, season, sharedSettings, sharedSpec } = eventOf(workspace);
const { changeRound, findTrack, moveRound, removeRound, showRound, tracks } = seasonOf(workspace);

const AS_SHARED = "shared";

function override(at: number, changed: Round["overrides"]): void {
  const overrides = { ...season.peek().rounds[at].overrides, ...changed };
  changeRound(`Change round ${at + 1}`, at, { overrides });
}

interface OverrideProps<Value> {
  at: number;
  name: "difficulty" | "fuelMode" | "globalPowerups";
  options: readonly Choice<Value>[];
}

function OverrideField<Value>({ at, name, options }: OverrideProps<Value>): JSX.Element {
  const own = season.value.rounds[at].overrides[name];
  const shared = options.find(({ value }) => value === sharedSettings.value[name])!;
  return (
    <SelectField
      label={OVERRIDES[name]}
      value={String(own ?? AS_SHARED)}
      options={[
        { value: AS_SHARED, label: `Shared (${shared.label})` },
        ...options.map(({ value, label }) => ({ value: String(value), label })),
      ]}
      onChange={(to) =>
        override(at, { [name]: options.find(({ value }) => String(value) === to)?.value })}
    />
  );
}

function OwnAllocation({ at }: { at: number }): JSX.Element {
  const round = season.value.rounds[at];
  const settings = roundSettings(sharedSettings.value, round);
  const selectable = compounds.value.filter((compound) => compound.selectable);
  const sets = selectable.map((_, place) => race.setsAllowed(settings, place));
  const own = { allocation: sets, wildcards: settings.wildcards };
  return (
    <>
      <Toggle
        label="Own tyre allocation"
        checked={round.overrides.allocation !== undefined}
        onChange={(on) => override(at, on ? own : { allocation: undefined, wildcards: undefined })}
      />
      {round.overrides.allocation && (
        <div class="fields">
          {selectable.map((compound, place) =>
            !(settings.banCheat && isCheat(compound)) && (
              <SelectField
                key={compound.id}
                label={compoundLabel(compound)}
                value={sets[place]}
                options={SET_CHOICES}
                onChange={(count) => override(at, { allocation: sets.with(place, count) })}
              />
            )
          )}
          <NumberField
            label="Wildcards"
            unit="per kart"
            whole
            min={0}
            max={race.MAX_WILDCARDS}
            value={settings.wildcards}
            onChange={(wildcards) => override(at, { wildcards })}
          />
        </div>
      )}
    </>
  );
}

function OwnRules({ at }: { at: number }): JSX.Element {
  const isOwn = season.value.rounds[at].policy !== undefined;
  const toggle = (on: boolean): void =>
    changeRound(`Change round ${at + 1}'s rules`, at, {
      policy: on ? writePolicy(policyIn(sharedSpec.peek().policy)) : undefined,
    });
  const edit = (): void => {
    showRound(at);
    navigate("rules");
  };
  return (
    <div class="row spread">
      <Toggle
        label="Own rules"
        help="They start as a copy of the shared ones."
        checked={isOwn}
        onChange={toggle}
      />
      {isOwn && <Button small onClick={edit}>Edit its rules</Button>}
    </div>
  );
}

/** `onMove` gets the round's new index, or null when the dialog is done with. */
export function RoundDialog(
  { at, onMove }: { at: number; onMove: (to: number | null) => void },
): JSX.Element {
  const { rounds } = season.value;
  const round = rounds[at];
  const change = (changed: Partial<Round>): void =>
    changeRound(`Change round ${at + 1}`, at, changed);
  const here = findTrack(round.track.ident, round.track.source);
  const choose = (key: string): void => {
    const { source, ident, name } = tracks.peek().find((track) => track.key === key)!;
    change({ track: { source, ident, name } });
  };
  const move = (to: number): void => {
    moveRound(at, to);
    onMove(to);
  };
  const remove = (): void => {
    onMove(null);
    removeRound(at);
  };
  const footer = (
    <>
      <Button icon={Trash2} variant="danger" onClick={remove}>Remove</Button>
      <IconButton
        icon={ArrowUp}
        label="Move earlier"
        disabled={at === 0}
        onClick={() => move(at - 1)}
      />
      <IconButton
        icon={ArrowDown}
        label="Move later"
        disabled={at === rounds.length - 1}
        onClick={() => move(at + 1)}
      />
      <Button variant="primary" onClick={() => onMove(null)}>Done</Button>
    </>
  );
  return (
    <Dialog title={`Round ${at + 1}`} footer={footer} onClose={() => onMove(null)}>
      <SelectField
        label="Track"
        help="To add a track that is not listed, drop its folder or zip."
        value={here?.key ?? ""}
        options={[
          ...here ? [] : [{ value: "", label: `${round.track.name} (not here)`, disabled: true }],
          ...tracks.value.map(({ key, name }) => ({ value: key, label: name })),
        ]}
        onChange={choose}
      />
      <div class="fields">
        <NumberField
          label="Race length"
          unit="laps"
          whole
          min={1}
          max={LIMITS.laps}
          value={round.laps}
          onChange={(laps) => change({ laps })}
        />
        <Segmented
          label="Direction"
          value={round.reverse}
          options={[{ value: false, label: "Forward" }, { value: true, label: "Reverse" }]}
          onChange={(reverse) => change({ reverse })}
        />
      </div>
      <Fold
        title="Differences from the other rounds"
        open={Object.keys(round.overrides).length > 0 || round.policy !== undefined || undefined}
      >
        <div class="fields">
          <OverrideField at={at} name="difficulty" options={choicesOf(race.DIFFICULTY_LABELS)} />
          <OverrideField at={at} name="fuelMode" options={choicesOf(race.FUEL_MODES)} />
          <OverrideField
            at={at}
            name="globalPowerups"
            options={[{ value: false, label: "Off" }, { value: true, label: "On" }]}
          />
        </div>
        <OwnAllocation at={at} />
        <OwnRules at={at} />
      </Fold>
    </Dialog>
  );
}
