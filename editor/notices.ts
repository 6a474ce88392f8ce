import { signal } from "@preact/signals";
import { messageOf } from "../lib/problem.ts";

const SHOWN_MILLISECONDS = 5000;

interface Notice {
  message: string;
  /** An error stays until it is dismissed. */
  tone: "info" | "error";
}

export const notices = signal<readonly Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

export function notify(message: string, tone: Notice["tone"] = "info"): void {
  const notice = { message, tone };
  notices.value = [
    ...notices.peek().filter((other) => other.message !== message).slice(-3),
    notice,
  ];
  if (tone === "info") setTimeout(() => dismiss(notice), SHOWN_MILLISECONDS);
}

export function notifyError(error: unknown): void {
  notify(messageOf(error), "error");
}
