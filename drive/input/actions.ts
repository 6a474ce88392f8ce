// Everything that a key can do while driving. Keys are `KeyboardEvent.code`s, which name a place
// on the keyboard, so WASD keeps its shape on every layout.

/** `keys` holds the game's own key, then the WASD set. Two players get one set each. */
const KART_ACTIONS = {
  throttle: { label: "Accelerate", keys: ["ArrowUp", "KeyW"] },
  brake: { label: "Brake, reverse", keys: ["ArrowDown", "KeyS"] },
  left: { label: "Steer left", keys: ["ArrowLeft", "KeyA"] },
  right: { label: "Steer right", keys: ["ArrowRight", "KeyD"] },
  skid: { label: "Skid", keys: ["KeyV", "ShiftLeft"] },
  nitro: { label: "Nitro, choose fuel", keys: ["KeyN", "KeyQ"] },
  fire: { label: "Use item", keys: ["Space", "KeyE"] },
  lookBack: { label: "Look back", keys: ["KeyB", "KeyX"] },
  rescue: { label: "Rescue", keys: ["Backspace", "KeyZ"] },
} as const;

export const COMMANDS = {
  pause: { label: "Pause", keys: ["KeyP"] },
  restart: { label: "Restart", keys: ["Digit0"] },
  camera: { label: "Chase or top-down view", keys: ["KeyT"] },
  placeChanger: { label: "Place a changer here", keys: ["KeyK"] },
  autopilot: { label: "Let the computer drive", keys: ["KeyO"] },
  fastForward: { label: "Fast-forward", keys: ["KeyF"] },
  variables: { label: "Live variables", keys: ["KeyI"] },
  laps: { label: "Lap table and plots", keys: ["KeyL"] },
  mute: { label: "Mute", keys: ["KeyU"] },
} as const;

export type KartAction = keyof typeof KART_ACTIONS;
export type Command = keyof typeof COMMANDS;
export type Action = KartAction | Command;

export const ACTIONS: Record<Action, { label: string; keys: readonly string[] }> = {
  ...KART_ACTIONS,
  ...COMMANDS,
};

export const ACTION_NAMES = Object.keys(ACTIONS) as Action[];

export function isCommand(action: Action): action is Command {
  return action in COMMANDS;
}

/** Two players sit as their panes do: the first on the left, at WASD. */
export function keySetOf(player: number, players: number): number {
  return players - 1 - player;
}

const KEY_LABELS = new Map([
  ["ArrowUp", "↑"],
  ["ArrowDown", "↓"],
  ["ArrowLeft", "←"],
  ["ArrowRight", "→"],
]);

/** `KeyW` as W, `ShiftLeft` as Left Shift. */
export function keyLabel(code: string): string {
  return KEY_LABELS.get(code) ??
    code.replace(/^(?:Key|Digit)/, "").replace(/^(.+)(Left|Right)$/, "$2 $1");
}
