import { notify } from "./notices.ts";

/** `what` names it in the notice, as in "the link". */
export async function copyText(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify(`Copied ${what}.`);
  } catch {
    notify(`The browser would not copy ${what}. Select it here instead: ${text}`, "error");
  }
}
