import { signal } from "@preact/signals";
import { proxy, wrap } from "comlink";
import type { ComputerKart, FieldChoice } from "../../sim/race/computer/field.ts";
import type { DryRunEvent } from "../rules/dry-run/event.ts";
import type { planField } from "./field-worker.ts";

/** From 0 to 1 while the computer drivers plan their stops, and otherwise null. */
export const planningShare = signal<number | null>(null);

let planned: { event: DryRunEvent; choice: string; field: ComputerKart[] } | undefined;

/** Computer drivers with plans from the strategy search. A restart finds the same ones waiting. */
export async function opponentsFor(
  event: DryRunEvent,
  choice: FieldChoice,
  abandoned: AbortSignal,
): Promise<ComputerKart[]> {
  if (planned?.event === event && planned.choice === JSON.stringify(choice)) return planned.field;
  abandoned.throwIfAborted();
  const worker = new Worker(new URL("./field-worker.ts", import.meta.url), { type: "module" });
  const failure = Promise.withResolvers<never>();
  worker.onerror = () =>
    failure.reject(new Error("The computer drivers could not be loaded. Has the server stopped?"));
  abandoned.addEventListener("abort", () => failure.reject(abandoned.reason));
  planningShare.value = 0;
  try {
    // Progress comes by a channel of its own, so the last of it can arrive after the answer.
    const report = proxy((share: number) =>
      void (planningShare.peek() !== null && (planningShare.value = share))
    );
    const field = await Promise.race([
      wrap<typeof planField>(worker)(event, choice, report),
      failure.promise,
    ]);
    planned = { event, choice: JSON.stringify(choice), field };
    return field;
  } finally {
    worker.terminate();
    planningShare.value = null;
  }
}
