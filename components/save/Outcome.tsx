import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { FileKind } from "../../editor/documents.ts";
import { SaveConflict } from "../../editor/game-api.ts";
import { takeFileFromDisk } from "../../editor/saving.ts";
import { messageOf } from "../../lib/problem.ts";
import { Button } from "../ui/Button.tsx";
import { Callout } from "../ui/Feedback.tsx";

interface Outcome {
  done?: string;
  error?: unknown;
}

/** Runs an action, and keeps `done` or its error as the outcome. */
export type Attempt = (action: () => unknown, done: string) => void;

export function useOutcome(): [Outcome | null, Attempt] {
  const outcome = useSignal<Outcome | null>(null);
  const attempt: Attempt = (action, done) =>
    Promise.resolve().then(action).then(
      () => outcome.value = { done },
      (error) => outcome.value = { error },
    );
  return [outcome.value, attempt];
}

interface OutcomeMessageProps {
  kind: FileKind;
  inPlace: boolean;
  outcome: Outcome;
  attempt: Attempt;
}

export function OutcomeMessage(
  { kind, inPlace, outcome: { done, error }, attempt }: OutcomeMessageProps,
): JSX.Element {
  const reload = (keepEdits: boolean, said: string): () => void => () =>
    attempt(() => takeFileFromDisk(kind, keepEdits), said);
  const waysOut = error instanceof SaveConflict && inPlace && (
    <>
      <Button
        small
        onClick={reload(
          true,
          "Your changes now lie on top of the new file. Check them, then save.",
        )}
      >
        Apply my changes to it
      </Button>
      <Button small onClick={reload(false, "Reloaded. Undo brings your version back.")}>
        Reload it
      </Button>
    </>
  );
  return (
    <div role="status" hidden={!done && !error}>
      {error
        ? <Callout tone="error" actions={waysOut}>{messageOf(error)}</Callout>
        : <Callout tone="good">{done}</Callout>}
    </div>
  );
}
