import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { DriveState } from "../../drive/drive-state.ts";
import { type Action, ACTION_NAMES, ACTIONS, isCommand } from "../../drive/input/actions.ts";
import { GAMEPAD_HELP } from "../../drive/input/gamepad.ts";
import {
  DEFAULT_KEYS,
  keyFor,
  preferences,
  rebind,
  setPreferences,
} from "../../drive/preferences.ts";
import { Button } from "../ui/Button.tsx";
import { Table } from "../ui/Layout.tsx";
import { notify } from "../workspace.ts";
import { SidePanel } from "./SidePanel.tsx";

/** Held with a steering key, these would close the tab or leave the page. */
const BROWSERS_OWN = /^(?:Control|Alt|Meta|$)/;

function KeyButton({ action, set }: { action: Action; set: number }): JSX.Element {
  const listening = useSignal(false);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!listening.value || event.key === "Tab") return;
    event.preventDefault();
    listening.value = false;
    if (event.key === "Escape") return;
    if (BROWSERS_OWN.test(event.code)) return notify("The browser needs that key. Choose another.");
    setPreferences({ keys: rebind(preferences.value.keys, action, set, event.code) });
  };
  return (
    <Button
      small
      class="drive-key"
      aria-label={`${ACTIONS[action].label}: ${keyFor(action, set)}`}
      aria-pressed={listening.value}
      onClick={({ currentTarget }) => (currentTarget.focus(), listening.value = true)}
      onBlur={() => listening.value = false}
      onKeyDown={onKeyDown}
      // Space would otherwise press the button again as it comes up.
      onKeyUp={(event) =>
        keyFor(action, set) === "Space" && !listening.value && event.preventDefault()}
    >
      {listening.value ? "Press a key" : keyFor(action, set)}
    </Button>
  );
}

function KeyRows({ actions }: { actions: Action[] }): JSX.Element {
  return (
    <tbody>
      {actions.map((action) => (
        <tr key={action}>
          <th scope="row">{ACTIONS[action].label}</th>
          {ACTIONS[action].keys.map((_, set) => (
            <td key={set}>
              <KeyButton action={action} set={set} />
            </td>
          ))}
        </tr>
      ))}
    </tbody>
  );
}

export function KeysPanel({ state }: { state: DriveState }): JSX.Element {
  return (
    <SidePanel state={state} title="Keys and gamepad">
      <p class="muted">
        Choose a key to change it. Alone, you can drive with both sets. Two players get the set on
        their side of the screen.
      </p>
      <Table label="Driving keys">
        <thead>
          <tr>
            <th>Action</th>
            <th>Right player</th>
            <th>Left player</th>
          </tr>
        </thead>
        <KeyRows actions={ACTION_NAMES.filter((action) => !isCommand(action))} />
      </Table>
      <Table label="Other keys">
        <KeyRows actions={ACTION_NAMES.filter(isCommand)} />
      </Table>
      <div>
        <Button onClick={() => setPreferences({ keys: DEFAULT_KEYS })}>Reset the keys</Button>
      </div>
      <h3>Gamepad</h3>
      <p class="muted">{GAMEPAD_HELP} With two players, each gets one pad.</p>
    </SidePanel>
  );
}
