import { signal } from "@preact/signals";
import type { DryRunEvent } from "../editor/rules/dry-run/event.ts";
import { WorkerLink } from "../editor/worker-link.ts";
import type { ComputerKart, FieldChoice } from "../sim/field/field.ts";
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
  const link = new WorkerLink<typeof planField>(worker, "The computer drivers");
  abandoned.addEventListener("abort", () => link.fail(abandoned.reason));
  planningShare.value = 0;
  try {
    const field = await link.ask(
      (plan, onProgress) => plan(event, choice, onProgress),
      (share: number) => planningShare.value = share,
    );
    planned = { event, choice: JSON.stringify(choice), field };
    return field;
  } finally {
    link.stop();
    planningShare.value = null;
  }
}
