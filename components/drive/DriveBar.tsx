import { useComputed } from "@preact/signals";
import {
  Activity,
  ArrowLeft,
  Bot,
  ChartLine,
  FastForward,
  Gamepad2,
  type LucideIcon,
  MapPinPlus,
  Pause,
  Play,
  RotateCcw,
  SlidersHorizontal,
  Video,
  Volume2,
  VolumeX,
} from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { DriveState } from "../../drive/drive-state.ts";
import { type Command, COMMANDS } from "../../drive/input/actions.ts";
import { keyFor, preferences } from "../../drive/preferences.ts";
import { canPlaceIn, DRIVE_MODES, type DriveMode } from "../../drive/setup.ts";
import { eventOf } from "../../editor/event.ts";
import { FUEL_COMPOUND } from "../../formats/track/items.ts";
import { compoundLabel } from "../../formats/tuning/compounds.ts";
import { Button, IconButton } from "../ui/Button.tsx";
import { SelectField } from "../ui/Field.tsx";
import { workspace } from "../workspace.ts";

const { compounds } = eventOf(workspace);

interface DriveBarProps {
  state: DriveState;
  offersFreePlay: boolean;
  onLeave?: () => void;
  /** After a click, so that the next key drives the kart and does not press the button again. */
  onUsed: () => void;
}

interface CommandButtonProps {
  state: DriveState;
  command: Command;
  icon: LucideIcon;
  pressed?: boolean;
  class?: string;
  children?: ComponentChildren;
}

function CommandButton({ state, command, pressed, ...rest }: CommandButtonProps): JSX.Element {
  return (
    <IconButton
      {...rest}
      label={`${COMMANDS[command].label} (${keyFor(command)})`}
      aria-pressed={pressed}
      onClick={() => state.run(command)}
    />
  );
}

function Modes({ state, offersFreePlay }: DriveBarProps): JSX.Element {
  const { mode, plan, watch } = state.setup.value;
  if (watch) {
    return (
      <>
        <strong>{watch.title}</strong>
        <Button onClick={() => state.change({ watch: null })}>Drive it yourself</Button>
      </>
    );
  }
  if (plan) return <strong>Strategy plan</strong>;
  const modes = (Object.keys(DRIVE_MODES) as DriveMode[])
    .filter((other) => offersFreePlay || other !== "free");
  return (
    <div class="drive-group" role="group" aria-label="Mode">
      {modes.map((other) => (
        <Button
          key={other}
          variant="quiet"
          title={DRIVE_MODES[other].help}
          aria-pressed={other === mode}
          onClick={() => state.change({ mode: other })}
        >
          {DRIVE_MODES[other].label}
        </Button>
      ))}
    </div>
  );
}

function ChangerTool({ state, onUsed }: DriveBarProps): JSX.Element {
  const options = compounds.value.filter(({ selectable }) => selectable)
    .map((compound) => ({ value: compound.id, label: `${compoundLabel(compound)} changer` }));
  return (
    <div class="drive-group drive-changer">
      <CommandButton state={state} command="placeChanger" icon={MapPinPlus} />
      <SelectField
        label="Changer to place"
        hideLabel
        value={state.changer.value}
        options={[...options, { value: FUEL_COMPOUND, label: "Fuel pump" }]}
        onChange={(compound) => (state.changer.value = compound, onUsed())}
      />
    </div>
  );
}

function ClockButtons({ state }: DriveBarProps): JSX.Element {
  const automatic = useComputed(() => (state.pulse.value, !!state.session.value?.automatic)).value;
  const rate = state.rate.value;
  return (
    <div class="drive-group">
      <CommandButton state={state} command="pause" icon={state.running ? Pause : Play} />
      <CommandButton state={state} command="restart" icon={RotateCcw} />
      {state.canHandOver && (
        <CommandButton state={state} command="autopilot" icon={Bot} pressed={automatic} />
      )}
      {(state.canHandOver || automatic) && (
        <CommandButton
          state={state}
          command="fastForward"
          icon={FastForward}
          pressed={rate > 1}
        >
          {rate > 1 && `${rate}×`}
        </CommandButton>
      )}
    </div>
  );
}

function ViewButtons({ state }: DriveBarProps): JSX.Element {
  const { muted } = preferences.value;
  return (
    <div class="drive-group">
      <CommandButton
        state={state}
        command="camera"
        icon={Video}
        pressed={state.topDown.value}
      />
      <CommandButton
        state={state}
        command="variables"
        icon={Activity}
        pressed={state.showsVariables.value}
      />
      <CommandButton state={state} command="laps" icon={ChartLine} />
      <CommandButton
        state={state}
        command="mute"
        icon={muted ? VolumeX : Volume2}
        pressed={muted}
      />
      <IconButton
        icon={Gamepad2}
        label="Keys and gamepad"
        aria-pressed={state.panel.value === "keys"}
        onClick={() => state.toggle("keys")}
      />
    </div>
  );
}

export function DriveBar(props: DriveBarProps): JSX.Element {
  const { state, onLeave, onUsed } = props;
  return (
    <div
      class="drive-bar"
      onClick={({ detail, target }) =>
        detail > 0 && (target as Element).closest("button") && onUsed()}
    >
      {onLeave && (
        <Button icon={ArrowLeft} onClick={onLeave}>
          Back <kbd class="wide-only">Esc</kbd>
        </Button>
      )}
      <Modes {...props} />
      {!state.setup.value.watch && (
        <Button
          icon={SlidersHorizontal}
          aria-pressed={state.panel.value === "setup"}
          onClick={() => state.toggle("setup")}
        >
          Set-up
        </Button>
      )}
      <div class="drive-tools">
        {canPlaceIn(state.setup.value) && <ChangerTool {...props} />}
        <ClockButtons {...props} />
        <ViewButtons {...props} />
      </div>
    </div>
  );
}
