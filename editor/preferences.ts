import { type Signal, signal } from "@preact/signals";

/** Blocked or full storage only means that a preference lasts no longer than the page. */
export function tryStorage<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** A small JSON value that this browser remembers, such as the theme or the key bindings. */
export function preference<T>(name: string, initial: T): Signal<T> {
  const key = `pitwall:${name}`;
  const stored = tryStorage(() => JSON.parse(localStorage.getItem(key) ?? "null"));
  const value = signal<T>(stored ?? initial);
  value.subscribe((now) => {
    if (now === initial) tryStorage(() => localStorage.removeItem(key));
    else tryStorage(() => localStorage.setItem(key, JSON.stringify(now)));
  });
  return value;
}
