import { signal, useSignal } from "@preact/signals";
import type { ComponentType, JSX } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { messageOf } from "../../lib/problem.ts";
import { Callout } from "./Feedback.tsx";

const NOT_LOADED =
  "This part of Pitwall could not be loaded, because the server has stopped or the connection is down. Your work is kept, and Save can still download it.";

/**
 * A component whose script loads when it is first shown, and whose faults stay inside it.
 * One that covers the page must get out of the way when it fails, which is what `onFailure` is for.
 */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  onFailure?: (message: string) => void,
): ComponentType<Props> {
  const loaded = signal<ComponentType<Props> | null>(null);
  return function OnDemand(props: Props): JSX.Element | null {
    const [fault] = useErrorBoundary((error) => reportError(error));
    const missing = useSignal(false);
    useEffect(() => {
      if (loaded.peek()) return;
      load().then((module) => loaded.value = module.default, (error) => {
        console.error(error);
        missing.value = true;
      });
    }, []);
    const trouble = fault
      ? `Something went wrong: ${messageOf(fault)}`
      : missing.value && NOT_LOADED;
    useEffect(() => {
      if (trouble) onFailure?.(trouble);
    }, [trouble]);
    if (trouble) return <Callout tone="error">{trouble}</Callout>;
    const Loaded = loaded.value;
    return Loaded && <Loaded {...props} />;
  };
}
