// Slow work runs in a worker, always the same way: with progress, and until its signal aborts.
import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { proxy, type Remote, wrap } from "comlink";
import type { Track } from "../formats/track/track.ts";
import { messageOf } from "../lib/problem.ts";
import type { Jobs, runJob } from "./worker/jobs.ts";
import type { EventQuestion, Report } from "./worker/question.ts";

export interface RunOptions {
  signal?: AbortSignal;
  onProgress?: Report;
  /** Jobs on one thread take turns, and find what the last one kept. Others get a worker each. */
  thread?: string;
}

export interface Workers {
  run<Name extends keyof Jobs>(
    name: Name,
    input: Parameters<Jobs[Name]>[0],
    options?: RunOptions,
  ): Promise<Awaited<ReturnType<Jobs[Name]>>>;
}

interface Thread {
  queue: Promise<unknown>;
  link?: { worker: Worker; remote: Remote<typeof runJob> };
  /** The one that the worker holds, and so need not be sent again. */
  track?: Track;
}

/** Each worker holds the track and finds the pit routes for itself, so more would gain little. */
const MOST_CORES = 16;

const NOT_LOADED = "Pitwall's script for this work could not be loaded. Has the server stopped?";

function startWorker(): Worker {
  return new Worker(new URL("./worker/main.ts", import.meta.url), { type: "module" });
}

async function runOn(
  thread: Thread,
  name: string,
  input: object,
  options: RunOptions,
  start: () => Worker,
): Promise<never> {
  const { signal, onProgress } = options;
  signal?.throwIfAborted();
  if (!thread.link) {
    const worker = start();
    thread.link = { worker, remote: wrap(worker) };
  }
  const { worker, remote } = thread.link;
  const { promise: stopped, reject } = Promise.withResolvers<never>();
  const stop = (reason: unknown): void => {
    worker.terminate();
    thread.link = thread.track = undefined;
    reject(reason);
  };
  const onAbort = (): void => stop(signal!.reason);
  signal?.addEventListener("abort", onAbort);
  worker.onerror = () => stop(new Error(NOT_LOADED));
  const { track } = input as { track?: Track };
  const sent = track && track === thread.track ? { ...input, track: null } : input;
  thread.track = track ?? thread.track;
  // Progress comes by a channel of its own, so the last of it can arrive after the answer.
  let running = true;
  const report = proxy<Report>((...progress) => running && onProgress?.(...progress));
  try {
    return await Promise.race([
      remote(name as keyof Jobs, sent, report) as Promise<never>,
      stopped,
    ]);
  } finally {
    running = false;
    signal?.removeEventListener("abort", onAbort);
  }
}

/** `close` ends the workers that named threads keep, which lets a command exit. */
export function createWorkers(start = startWorker): Workers & { close(): void } {
  const threads = new Map<string, Thread>();
  return {
    run(name, input, options = {}) {
      const thread = threads.get(options.thread ?? "") ?? { queue: Promise.resolve() };
      if (options.thread) threads.set(options.thread, thread);
      const answer = thread.queue.then(() => runOn(thread, name, input, options, start));
      thread.queue = answer.catch(() => {}).then(() =>
        options.thread || thread.link?.worker.terminate()
      );
      return answer;
    },
    close() {
      for (const { link } of threads.values()) link?.worker.terminate();
      threads.clear();
    },
  };
}

type ResultOf<Name extends keyof Jobs> = Awaited<ReturnType<Jobs[Name]>>;

interface SpreadOptions<Result> extends Pick<RunOptions, "signal"> {
  /** Called as each answer arrives, with its place among the inputs and the number so far. */
  onResult?: (result: Result, index: number, done: number) => unknown;
}

/**
 * Runs a job for each input, on all cores, and resolves with the answers in the inputs' order.
 * An input is taken only when a core is free, so a generator can stop once it has enough.
 */
export async function spread<Name extends keyof Jobs>(
  workers: Workers,
  name: Name,
  inputs: Iterable<Parameters<Jobs[Name]>[0]>,
  { signal, onResult }: SpreadOptions<ResultOf<Name>> = {},
): Promise<ResultOf<Name>[]> {
  const waiting = Iterator.from(inputs).map((input, index) => ({ input, index }));
  const results: ResultOf<Name>[] = [];
  let done = 0;
  const work = async (_: unknown, core: number): Promise<void> => {
    // A failure leaves the loop, which closes `waiting` for the other cores too.
    for (const { input, index } of waiting) {
      results[index] = await workers.run(name, input, { signal, thread: `core ${core}` });
      await onResult?.(results[index], index, ++done);
    }
  };
  const length = Math.min(navigator.hardwareConcurrency || 1, MOST_CORES);
  await Promise.all(Array.from({ length }, work));
  return results;
}

export interface Progress {
  /** From 0 to 1. */
  fraction: number;
  stage?: string;
}

/** Work that a page shows the progress of, and can cancel. Starting it again cancels it too. */
export class Task {
  readonly progress = signal<Progress | null>(null);
  readonly error = signal<string | null>(null);
  #running?: AbortController;

  /** Resolves with undefined if the work failed or was cancelled. */
  async run<Result>(
    work: (options: { signal: AbortSignal; onProgress: Report }) => Promise<Result>,
  ): Promise<Result | undefined> {
    this.cancel();
    const { signal } = this.#running = new AbortController();
    const onProgress: Report = (fraction, stage) => {
      if (!signal.aborted) this.progress.value = { fraction, stage };
    };
    this.error.value = null;
    onProgress(0);
    try {
      const result = await work({ signal, onProgress });
      return signal.aborted ? undefined : result;
    } catch (error) {
      if (!signal.aborted) this.error.value = messageOf(error);
    } finally {
      if (!signal.aborted) this.progress.value = null;
    }
  }

  readonly cancel = (): void => {
    this.#running?.abort();
    this.progress.value = null;
  };
}

interface Answer<Question, Result> {
  to: Question;
  result: Result;
}

/**
 * A task whose answer is kept with its question. An edit so makes the answer stale, and undoing
 * the edit makes it current again. The question is null until the track has loaded.
 */
export class Job<Question extends EventQuestion, Result> extends Task {
  readonly #answer;
  readonly #asked = signal<Question | null>(null);

  /** The latest answer about the shown track, stale or not. */
  readonly answer = computed((): Answer<Question, Result> | null => {
    const answer = this.#answer.value;
    return answer && answer.to.trackKey === this.question.value?.trackKey ? answer : null;
  });

  readonly stale = computed(() => !isSame(this.answer.value?.to, this.question.value));

  /** Null while there is no answer, or only a stale one. */
  readonly current = computed(() => this.stale.value ? null : this.answer.value!.result);

  /** It was cancelled, and nothing has changed since. */
  readonly stopped = computed(() =>
    this.stale.value && !this.progress.value && isSame(this.#asked.value, this.question.value)
  );

  /** With `followsAfter`, it runs by itself that many milliseconds after each edit, while watched. */
  constructor(
    readonly question: ReadonlySignal<Question | null>,
    /** Resolves with undefined if it gave up on a question that is no longer asked. */
    private readonly work: (question: Question, options: RunOptions) => Promise<Result | undefined>,
    followsAfter?: number,
  ) {
    super();
    let stop: (() => void) | undefined;
    this.#answer = signal<Answer<Question, Result> | null>(
      null,
      followsAfter === undefined ? {} : {
        // Not at once: the first watcher may be in the middle of rendering.
        watched: () => queueMicrotask(() => stop ??= effect(() => this.#follow(followsAfter))),
        unwatched: () => queueMicrotask(() => stop = void stop?.()),
      },
    );
  }

  readonly start = async (): Promise<void> => {
    const to = this.question.peek();
    if (!to) return;
    await this.run(async (options) => {
      this.#asked.value = to;
      const result = await this.work(to, options);
      if (options.signal.aborted) return;
      if (result === undefined) this.#asked.value = null;
      else this.#answer.value = { to, result };
    });
  };

  /** Edits made during a run are answered together by the next, since a cancel costs the caches. */
  #follow(delay: number): (() => void) | undefined {
    const [question, asked] = [this.question.value, this.#asked.value];
    if (!question || isSame(asked, question)) return;
    if (this.progress.value && asked?.trackKey === question.trackKey) return;
    const timer = setTimeout(this.start, delay);
    return () => clearTimeout(timer);
  }
}

export function isSame(a: EventQuestion | null | undefined, b: EventQuestion | null): boolean {
  if (!a || a.track !== b?.track) return false;
  return a === b || JSON.stringify({ ...a, track: 0 }) === JSON.stringify({ ...b, track: 0 });
}
