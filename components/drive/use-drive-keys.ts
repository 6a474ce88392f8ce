import { useEffect } from "preact/hooks";
import type { DriveState } from "../../drive/drive-state.ts";
import { ACTION_NAMES, ACTIONS, keyLabel } from "../../drive/input/actions.ts";
import { preferences } from "../../drive/preferences.ts";
import { isTyping, useShortcuts } from "../shell/shortcuts.ts";
import { redo, undo } from "../workspace.ts";

/** Keys that the focused control needs for itself. */
function belongsToControl(event: KeyboardEvent): boolean {
  const activates = event.code === "Space" || event.code === "Enter";
  const onButton = event.target instanceof Element &&
    event.target.matches("a, button, summary, input");
  return isTyping(event) || (activates && onButton);
}

/** The page's own shortcuts are silent under the embedded drive, which needs these of them. */
function runPageShortcut(event: KeyboardEvent, state: DriveState): boolean {
  const letter = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if (event.key === "?") state.toggle("keys");
  else if (letter === "y" || (letter === "z" && event.shiftKey)) redo();
  else if (letter === "z") undo();
  else return false;
  return true;
}

function handle(event: KeyboardEvent, state: DriveState, leave?: () => void): boolean {
  if (event.defaultPrevented || document.querySelector("dialog[open]")) return false;
  if (event.key === "Escape") {
    if (state.panel.peek()) state.panel.value = null;
    else if (leave) leave();
    else state.run("pause");
    return true;
  }
  if (belongsToControl(event)) return false;
  if (leave && runPageShortcut(event, state)) return true;
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  return state.input.keyDown(event.code, event.repeat, state.panel.peek() !== null);
}

/** `leave` is what Esc does in the embedded drive. On its own page, Esc pauses. */
export function useDriveKeys(state: DriveState, leave?: () => void): void {
  useShortcuts(
    "Driving",
    ACTION_NAMES.map((action) => ({
      keys: preferences.value.keys[action].map(keyLabel).join(" or "),
      does: ACTIONS[action].label,
    })),
  );
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("keydown", (event) => handle(event, state, leave) && event.preventDefault(), {
      signal,
    });
    addEventListener("keyup", ({ code }) => state.input.keyUp(code), { signal });
    addEventListener("blur", () => state.session.peek()?.automatic || state.pause(), { signal });
    document.addEventListener("visibilitychange", () => state.pause(), { signal });
    // A dialog of the page, such as Save, takes the keys away.
    addEventListener("focusin", () => document.querySelector("dialog[open]") && state.pause(), {
      signal,
    });
    return () => listening.abort();
  }, []);
}
