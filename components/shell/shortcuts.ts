import { signal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";

export interface Shortcut {
  /** As shown, with alternatives after " or ": `Ctrl+D`, `Delete or Backspace`. Ctrl is also ⌘. */
  keys: string;
  does: string;
  /** Without it the shortcut is only listed, and its owner handles the keys. */
  run?: (event: KeyboardEvent) => void;
  /** Also works while the user is typing in a field. */
  inFields?: boolean;
}

interface ShortcutGroup {
  title: string;
  shortcuts: readonly Shortcut[];
}

/** The groups of the parts on screen, for the list under `?`. */
export const shortcutGroups = signal<readonly { current: ShortcutGroup }[]>([]);

export function isTyping({ target }: Event): boolean {
  return target instanceof HTMLElement &&
    (target.isContentEditable ||
      target.matches("textarea, select, input:not([type=checkbox], [type=radio], [type=range])"));
}

function matches(keys: string, event: KeyboardEvent): boolean {
  return keys.split(" or ").some((combination) => {
    const parts = combination.toLowerCase().split(/\+(?=.)/);
    const key = parts.at(-1)!;
    // Whether a symbol or digit needs Shift depends on the keyboard.
    const shiftMatters = /^[a-z]/.test(key);
    return event.key?.toLowerCase() === key &&
      parts.includes("ctrl") === (event.ctrlKey || event.metaKey) &&
      parts.includes("alt") === event.altKey &&
      (!shiftMatters || parts.includes("shift") === event.shiftKey);
  });
}

/** Binds and lists keys while the component is mounted. Dialogs and the drive silence them. */
export function useShortcuts(title: string, shortcuts: readonly Shortcut[]): void {
  const group = useRef<ShortcutGroup>({ title, shortcuts });
  group.current = { title, shortcuts };
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.defaultPrevented || document.querySelector("dialog[open], .frame[inert]")) return;
      const shortcut = group.current.shortcuts.find(({ keys, run, inFields }) =>
        run && (inFields || !isTyping(event)) && matches(keys, event)
      );
      if (!shortcut) return;
      event.preventDefault();
      shortcut.run!(event);
    };
    addEventListener("keydown", onKeyDown);
    shortcutGroups.value = [...shortcutGroups.peek(), group];
    return () => {
      removeEventListener("keydown", onKeyDown);
      shortcutGroups.value = shortcutGroups.peek().filter((other) => other !== group);
    };
  }, []);
}
