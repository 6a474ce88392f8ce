import { signal } from "@preact/signals";
import type { ComponentType, JSX } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import { messageOf } from "../../formats/problem.ts";
import { Callout } from "./Feedback.tsx";

const NOT_LOADED =
  "This part of Pitwall could not be loaded, because the server has stopped or the connection is down. Your work is kept, and Save can still download it.";

/** A component whose script loads when it is first shown, and whose faults stay inside it. */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> {
  const loaded = signal<ComponentType<Props> | null>(null);
  const failed = signal(false);
  return function OnDemand(props: Props): JSX.Element | null {
    const [fault] = useErrorBoundary((error) => reportError(error));
    useEffect(() => {
      if (loaded.peek()) return;
      load().then((module) => loaded.value = module.default, (error) => {
        console.error(error);
        failed.value = true;
      });
    }, []);
    const Loaded = loaded.value;
    if (fault) return <Callout tone="error">Something went wrong: {messageOf(fault)}</Callout>;
    if (Loaded) return <Loaded {...props} />;
    return failed.value ? <Callout tone="error">{NOT_LOADED}</Callout> : null;
  };
}
