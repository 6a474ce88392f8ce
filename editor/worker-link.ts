import { proxy, type Remote, wrap } from "comlink";

type Listener<Progress> = (progress: Progress) => void;

/** The page's end of a worker that exposes `Api`. */
export class WorkerLink<Api> {
  /** For calls whose answer does not matter, or that follow a successful `ask`. */
  readonly remote: Remote<Api>;
  /** By `stop`, or because its script did not load. */
  stopped = false;
  private failure?: Error;
  private readonly waiting = new Set<(failure: Error) => void>();

  /**
   * The caller makes the worker, as Vite bundles only what it sees in `new Worker(new URL(…))`.
   * `subject` opens the sentence that says it could not be loaded.
   */
  constructor(private readonly worker: Worker, subject: string) {
    this.remote = wrap<Api>(worker);
    worker.onerror = () =>
      this.fail(new Error(`${subject} could not be loaded. Has the server stopped?`));
  }

  /** `question` gets a listener that it can send along, which reports to `onProgress`. */
  async ask<Answer, Progress = number>(
    question: (remote: Remote<Api>, onProgress: Listener<Progress>) => Promise<Answer>,
    onProgress?: Listener<Progress>,
  ): Promise<Answer> {
    if (this.failure) throw this.failure;
    const { promise: failed, reject } = Promise.withResolvers<never>();
    // Progress comes by a channel of its own, so the last of it can arrive after the answer.
    const report = proxy((progress: Progress) => {
      if (this.waiting.has(reject) && !this.stopped) onProgress?.(progress);
    });
    this.waiting.add(reject);
    try {
      return await Promise.race([question(this.remote, report), failed]);
    } finally {
      this.waiting.delete(reject);
    }
  }

  /** Open questions are never answered. */
  stop(): void {
    this.stopped = true;
    this.worker.terminate();
  }

  /** Stops, and rejects open and later questions. */
  fail(failure: Error): void {
    this.stop();
    this.failure = failure;
    for (const reject of this.waiting) reject(failure);
  }
}
