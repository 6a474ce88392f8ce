// The pit assistant's answers. Each is kept with its question, so an edit makes it out of date and
// undoing that edit brings it back.
import { computed, signal } from "@preact/signals";
import { proxy, type Remote, wrap } from "comlink";
import { messageOf } from "../../formats/problem.ts";
import type { Track } from "../../formats/track/track.ts";
import type { PitProof } from "../../sim/pits/proof.ts";
import type { Suggestion, Suggestions } from "../../sim/pits/suggest.ts";
import { documents } from "../event.ts";
import { policy } from "../rules/policy.ts";
import { raceSettings } from "../rules/settings.ts";
import { placeItems } from "../track/item-actions.ts";
import { sceneText, track, trackIdent } from "../track/loaded-track.ts";
import { raceItems } from "../track/track-items.ts";
import { tuning } from "../tuning/open-tuning.ts";
import type { Assistant, OnProgress, ProofInput } from "./worker.ts";

export type Task = "prove" | "suggest";

const question = computed((): Omit<ProofInput, "track"> => ({
  items: raceItems.value.map(({ kind, position, drop, compound, stopTime }) => ({
    kind,
    position,
    drop,
    compound,
    stopTime,
  })),
  tuning: { text: tuning.value.text, file: tuning.value.file },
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

let running: Worker | undefined;

export function cancelWork(): void {
  running?.terminate();
  running = undefined;
  work.value = null;
}

async function run<T>(
  task: Task,
  ask: (assistant: Remote<Assistant>, track: Track, onProgress: OnProgress) => Promise<T>,
): Promise<Answer<T> | null> {
  cancelWork();
  const asked = { track: track.peek()!, key: questionKey.peek() };
  const worker = running = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const broken = new Promise<never>((_, reject) => {
    worker.onerror = () =>
      reject(new Error("The assistant could not be loaded. Has the server stopped?"));
  });
  const onProgress = (share: number): void => {
    if (running === worker) work.value = { task, share };
  };
  trouble.value = null;
  onProgress(0);
  try {
    const result = await Promise.race([ask(wrap(worker), asked.track, proxy(onProgress)), broken]);
    return { ...asked, result };
  } catch (error) {
    trouble.value = { task, message: messageOf(error) };
    return null;
  } finally {
    if (running === worker) cancelWork();
  }
}

export async function prove(): Promise<void> {
  lastProofs.value = await run(
    "prove",
    (assistant, track, onProgress) => assistant.prove({ ...question.peek(), track }, onProgress),
  );
}

export async function suggest(): Promise<void> {
  const overlay = documents.overlay.peek();
  lastSuggestions.value = await run("suggest", (assistant, track, onProgress) =>
    assistant.suggest({
      track,
      scene: { file: track.info.sceneFile, text: sceneText.peek()! },
      overlay: overlay
        ? { file: overlay.name, text: overlay.text, ident: trackIdent.peek() }
        : undefined,
      tuning: question.peek().tuning,
      policy: policy.peek(),
      settings: raceSettings.peek(),
    }, onProgress));
}

export function accept({ items }: Suggestion): void {
  placeItems(items, "Add the suggested pit row");
}
