import { useEffect } from "preact/hooks";
import { type Preview, previewsOf } from "../../editor/season/previews.ts";
import type { Round } from "../../season/season.ts";
import { workspace } from "../workspace.ts";

const { keyOf, prepare, previewOf } = previewsOf(workspace);

/** What is predicted for each round. One that is still being worked out is undefined. */
export function usePreviews(rounds: readonly Round[]): (Preview | undefined)[] {
  useEffect(() => {
    const running = new AbortController();
    void prepare(rounds, running.signal);
    return () => running.abort();
  }, [rounds.map(keyOf).join()]);
  return rounds.map(previewOf);
}
