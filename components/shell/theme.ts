import { computed, signal } from "@preact/signals";
import { preference } from "../../editor/browser-storage.ts";

type Theme = "dark" | "light";

const darkQuery = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(darkQuery.matches);
darkQuery.addEventListener("change", () => systemIsDark.value = darkQuery.matches);

const chosen = preference<Theme | null>("theme", null);

/** Whatever paints tokens onto a canvas reads this, so that it repaints when they change. */
export const theme = computed((): Theme => chosen.value ?? (systemIsDark.value ? "dark" : "light"));

theme.subscribe((now) => document.documentElement.dataset.theme = now);

export function toggleTheme(): void {
  chosen.value = theme.peek() === "dark" ? "light" : "dark";
}

/** A colour token, such as `--accent`, in a form that a canvas takes. */
export function tokenColour(token: string): string {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.color = `var(${token})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}
