import type { LucideIcon } from "lucide-preact";
import type { JSX } from "preact";
import { cancelWork, type Task, trouble, work } from "../../editor/pits/assistant.ts";
import { Button } from "../ui/Button.tsx";
import { Callout, Progress } from "../ui/Feedback.tsx";

interface TaskButtonProps {
  task: Task;
  icon: LucideIcon;
  label: string;
  /** Shown beside the progress bar. */
  doing: string;
  primary: boolean;
  start: () => unknown;
}

/** The button stays while its task runs, so that the keyboard's place is not lost. */
export function TaskButton(
  { task, icon, label, doing, primary, start }: TaskButtonProps,
): JSX.Element {
  const running = work.value?.task === task ? work.value : null;
  return (
    <>
      <Button icon={icon} variant={primary ? "primary" : undefined} onClick={start}>{label}</Button>
      {running && <Progress label={doing} fraction={running.share} onCancel={cancelWork} />}
      {trouble.value?.task === task && <Callout tone="error">{trouble.value.message}</Callout>}
    </>
  );
}
