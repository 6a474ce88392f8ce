// The pit assistant's answers. Each is kept with its question, so an edit makes it out of date and
// undoing that edit brings it back.
import { computed, signal } from "@preact/signals";
import type { Remote } from "comlink";
import type { Track } from "../../formats/track/track.ts";
import { messageOf } from "../../lib/problem.ts";
import type { OnProgress } from "../../sim/on-progress.ts";
import type { PitProof } from "../../sim/pits/proof.ts";
import type { Suggestion, Suggestions } from "../../sim/pits/suggest.ts";
import { documents } from "../event.ts";
import { namedText, overlayFor, plainItem } from "../plain-data.ts";
import { policy } from "../rules/policy.ts";
import { raceSettings } from "../rules/settings.ts";
import { placeItems } from "../track/item-actions.ts";
import { sceneText, track, trackIdent } from "../track/loaded-track.ts";
import { raceItems } from "../track/track-items.ts";
import { tuning } from "../tuning/open-tuning.ts";
import { WorkerLink } from "../worker-link.ts";
import type { Assistant, ProofInput } from "./worker.ts";

export type Task = "prove" | "suggest";

const question = computed((): Omit<ProofInput, "track"> => ({
  items: raceItems.value.map(plainItem),
  tuning: namedText(tuning.value),
  difficulty: raceSettings.value.difficulty,
}));

const questionKey = computed(() => JSON.stringify(question.value));

interface Answer<T> {
  track: Track;
  key: string;
  result: T;
}

const lastProofs = signal<Answer<PitProof[]> | null>(null);
const lastSuggestions = signal<Answer<Suggestions> | null>(null);

function ifCurrent<T>(answer: Answer<T> | null): T | null {
  return answer?.track === track.value && answer.key === questionKey.value ? answer.result : null;
}

/** Their items are places in `raceItems`. */
export const proofs = computed(() => ifCurrent(lastProofs.value));
export const proofsAreStale = computed(() =>
  !proofs.value && lastProofs.value?.track.instances === track.value?.instances
);
export const suggestions = computed(() => ifCurrent(lastSuggestions.value));

/** `share` runs from 0 to 1. */
export const work = signal<{ task: Task; share: number } | null>(null);
export const trouble = signal<{ task: Task; message: string } | null>(null);

let running: WorkerLink<Assistant> | undefined;

export function cancelWork(): void {
  running?.stop();
  running = undefined;
  work.value = null;
}

async function run<T>(
  task: Task,
  ask: (assistant: Remote<Assistant>, track: Track, onProgress: OnProgress) => Promise<T>,
): Promise<Answer<T> | null> {
  cancelWork();
  const asked = { track: track.peek()!, key: questionKey.peek() };
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const link = running = new WorkerLink<Assistant>(worker, "The assistant");
  trouble.value = null;
  work.value = { task, share: 0 };
  try {
    const result = await link.ask(
      (assistant, onProgress) => ask(assistant, asked.track, onProgress),
      (share: number) => work.value = { task, share },
    );
    return { ...asked, result };
  } catch (error) {
    trouble.value = { task, message: messageOf(error) };
    return null;
  } finally {
    if (running === link) cancelWork();
  }
}

export async function prove(): Promise<void> {
  lastProofs.value = await run(
    "prove",
    (assistant, track, onProgress) => assistant.prove({ ...question.peek(), track }, onProgress),
  );
}

export async function suggest(): Promise<void> {
  lastSuggestions.value = await run("suggest", (assistant, track, onProgress) =>
    assistant.suggest({
      track,
      scene: { file: track.info.sceneFile, text: sceneText.peek()! },
      overlay: overlayFor(documents.overlay.peek(), trackIdent.peek()),
      tuning: question.peek().tuning,
      policy: policy.peek(),
      settings: raceSettings.peek(),
    }, onProgress));
}

export function accept({ items }: Suggestion): void {
  placeItems(items, "Add the suggested pit row");
}
