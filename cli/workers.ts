import { extname } from "node:path";
import { createWorkers, type Workers } from "../editor/jobs.ts";

/** Gives `work` the same jobs and workers that a page has, and ends them afterwards. */
export async function withWorkers<Result>(
  work: (workers: Workers) => Promise<Result>,
): Promise<Result> {
  const script = new URL(`worker${extname(import.meta.url)}`, import.meta.url);
  const workers = createWorkers(() => new Worker(script, { type: "module" }));
  try {
    return await work(workers);
  } finally {
    workers.close();
  }
}
