// Runs the open event with computer drivers, and keeps the latest result.
import { computed, signal } from "@preact/signals";
import { messageOf } from "../../../lib/problem.ts";
import type { DryRun } from "../../../sim/field/dry-run.ts";
import { namedText } from "../../plain-data.ts";
import { track } from "../../track/loaded-track.ts";
import { raceItems } from "../../track/track-items.ts";
import { tuning } from "../../tuning/open-tuning.ts";
import { WorkerLink } from "../../worker-link.ts";
import { odds } from "../odds.ts";
import { policy } from "../policy.ts";
import { raceSettings } from "../settings.ts";
import type { DryRunEvent } from "./event.ts";
import type { DryRunChoice, DryRunner, DryRunProgress } from "./worker.ts";

export interface FinishedRun extends DryRun {
  event: DryRunEvent;
  seed: number;
}

export const dryRunChoice = signal<DryRunChoice>({ karts: 8, seed: 1 });
export const dryRunProgress = signal<DryRunProgress | null>(null);
export const dryRunTrouble = signal<string | null>(null);

const plainItems = computed(() =>
  raceItems.value.map(({ landing: _, element: __, ...item }) => item)
);

/** Null until the track has loaded. */
export const currentEvent = computed((): DryRunEvent | null =>
  track.value && {
    track: track.value,
    items: plainItems.value,
    tuning: namedText(tuning.value),
    policy: policy.value,
    odds: odds.value,
    settings: raceSettings.value,
  }
);

const latest = signal<FinishedRun | null>(null);

/** A run is dropped with its track or its pits, as it could no longer be watched on them. */
export const finishedRun = computed(() => {
  const event = latest.value?.event;
  return event?.track === track.value && event.items === plainItems.value ? latest.value : null;
});

let running: WorkerLink<DryRunner> | undefined;

export function cancelDryRun(trouble: string | null = null): void {
  running?.stop();
  running = undefined;
  dryRunProgress.value = null;
  dryRunTrouble.value = trouble;
}

export async function startDryRun(): Promise<void> {
  const [event, choice] = [currentEvent.peek(), dryRunChoice.peek()];
  if (!event) return;
  cancelDryRun();
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  running = new WorkerLink(worker, "The dry run");
  dryRunProgress.value = { stage: "planning", share: 0 };
  try {
    const run = await running.ask(
      (runner, onProgress) => runner.run(event, choice, onProgress),
      (progress: DryRunProgress) => dryRunProgress.value = progress,
    );
    latest.value = { ...run, event, seed: choice.seed };
    cancelDryRun();
  } catch (error) {
    cancelDryRun(messageOf(error));
  }
}
