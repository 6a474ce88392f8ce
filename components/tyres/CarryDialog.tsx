import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { newError } from "../../checks/tuning/check-tuning.ts";
import { documentOf, type OpenedFile } from "../../editor/documents.ts";
import { tuningOf } from "../../editor/tuning.ts";
import { type CarryScope, carryTuning, displacedCompounds } from "../../formats/tuning/carry.ts";
import { GENERATIONS, isOlder } from "../../formats/tuning/generations.ts";
import { readTuning, type Tuning } from "../../formats/tuning/tuning.ts";
import { readPickedFile } from "../../lib/files.ts";
import { applyChanges } from "../../lib/text.ts";
import { Button, FileButton } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import DiffView from "../ui/DiffView.tsx";
import { Callout } from "../ui/Feedback.tsx";
import { Segmented, Toggle } from "../ui/Field.tsx";
import { Fold } from "../ui/Layout.tsx";
import { workspace } from "../workspace.ts";
import { readOpenedTuning } from "./lab.ts";

const { applyToTuning, carryInto, tuning } = tuningOf(workspace);

export interface Carrying {
  source: Tuning;
  target: Tuning;
  /** To open first, when the target is not the open tuning. */
  targetFile?: OpenedFile;
}

const SCOPES = [
  { value: "compounds", label: "Compounds only" },
  { value: "everything", label: "Fuel and karts too" },
] as const;

export function CarryDialog(
  { source, target, targetFile, onClose }: Carrying & { onClose: () => void },
): JSX.Element {
  // An old file's karts are those of its day, which few people mean to bring back.
  const wantsKarts = targetFile && !isOlder(source.generation, target.generation);
  const scope = useSignal<CarryScope>(wantsKarts ? "everything" : "compounds");
  const replaced = useSignal<readonly number[]>([]);
  const { changes, leftBehind, text, refusal } = useMemo(() => {
    const carried = carryTuning(source, target, scope.value, replaced.value);
    const text = applyChanges(target.text, carried.changes);
    return { ...carried, text, refusal: newError(target, readTuning(text, target.file)) };
  }, [source, target, scope.value, replaced.value]);
  const carry = (): void => {
    const whole = scope.value === "everything" && leftBehind.length === 0;
    if (targetFile) carryInto(documentOf("tuning", targetFile), changes, whole);
    else applyToTuning(`Carry a tuning into ${target.file}`, changes);
    onClose();
  };
  const [from, to] = [source, target].map(({ generation }) =>
    GENERATIONS[generation].label.replace("Current", "current")
  );
  return (
    <Dialog
      title={`Carry into ${target.file}`}
      wide
      onClose={onClose}
      footer={
        <Button
          variant="primary"
          disabled={!!refusal || (changes.length === 0 && !targetFile)}
          onClick={carry}
        >
          Carry over
        </Button>
      }
    >
      <p>
        {from === to ? "Both are for the same game." : `From the ${from} game to the ${to} game.`}
        {" "}
        The file keeps its layout and comments.
      </p>
      <Segmented
        label="What to carry"
        help="Every value that differs is carried, whether or not you edited it."
        value={scope.value}
        options={SCOPES}
        onChange={(chosen) => scope.value = chosen}
      />
      {displacedCompounds(source, target).map(({ id, ours, theirs }) => (
        <Toggle
          key={id}
          label={`Replace ${ours} with ${theirs}`}
          help={`Both have slot ${id}. Left off, ${ours} stays as it is.`}
          checked={replaced.value.includes(id)}
          onChange={(on) =>
            replaced.value = replaced.peek().filter((other) => other !== id).concat(on ? id : [])}
        />
      ))}
      {refusal && <Callout tone="error">This would break the file. {refusal.message}</Callout>}
      {leftBehind.length === 0
        ? (
          <Callout tone="good">
            {changes.length > 0 ? "Everything can be carried." : "There is nothing to carry."}
          </Callout>
        )
        : (
          <Callout tone="warning">
            <strong>Not carried, or not the same there</strong>
            <ul class="carry-list">{leftBehind.map((line) => <li key={line}>{line}</li>)}</ul>
          </Callout>
        )}
      {changes.length > 0 && (
        <Fold title="Changed lines">
          <DiffView before={target.text} after={text} />
        </Fold>
      )}
    </Dialog>
  );
}

/** Picks a game's file, and offers to give it the open tuning. */
export function CarryIntoFile({ label, small }: { label: string; small?: boolean }): JSX.Element {
  const carrying = useSignal<Carrying | null>(null);
  const pick = async ([file]: File[]): Promise<void> => {
    const targetFile = await readPickedFile(file);
    carrying.value = { source: tuning.peek(), target: readOpenedTuning(targetFile), targetFile };
  };
  return (
    <>
      <FileButton small={small} accept=".xml" onFiles={pick}>{label}</FileButton>
      {carrying.value && <CarryDialog {...carrying.value} onClose={() => carrying.value = null} />}
    </>
  );
}
