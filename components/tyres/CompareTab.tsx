import { useSignal } from "@preact/signals";
import { Equal, FolderOpen } from "lucide-preact";
import type { JSX } from "preact";
import { tuningOf } from "../../editor/tuning.ts";
import { type Difference, listDifferences } from "../../formats/tuning/differences.ts";
import { readPickedFile } from "../../lib/files.ts";
import { capitalize } from "../../lib/words.ts";
import { Button, FileButton } from "../ui/Button.tsx";
import { EmptyState } from "../ui/Feedback.tsx";
import { type Choice, Segmented } from "../ui/Field.tsx";
import { Panel, Table } from "../ui/Layout.tsx";
import { workspace } from "../workspace.ts";
import { CarryDialog, type Carrying, CarryIntoFile } from "./CarryDialog.tsx";
import {
  otherTuning,
  readOpenedTuning,
  reference,
  type ReferenceKind,
  referenceKind,
} from "./lab.ts";

const { changeTuning, tuning } = tuningOf(workspace);

const DIFFERENCES_SHOWN = 500;

async function compareWithFile([file]: File[]): Promise<void> {
  otherTuning.value = readOpenedTuning(await readPickedFile(file));
  referenceKind.value = "file";
}

/** Marks the items of a list or curve that the other side lacks. */
function Items({ text, other }: { text: string; other: string }): JSX.Element {
  if (text === "") return <span class="muted">not set</span>;
  const shared = new Set(other.split(" "));
  const items = text.split(" ");
  return (
    <code>
      {items.map((item, at) =>
        items.length === 1 || shared.has(item) ? `${item} ` : (
          <span key={at}>
            <mark>{item}</mark>
            {" "}
          </span>
        )
      )}
    </code>
  );
}

function DifferenceRow({ subject, label, ours, theirs, take, obstacle }: Difference): JSX.Element {
  const name = `${subject.join(", ")}: ${label.toLowerCase()}`;
  return (
    <tr>
      <th scope="row">
        {label} <small>{subject.join(", ")}</small>
      </th>
      <td>
        <Items text={ours} other={theirs} />
      </td>
      <td>
        <Items text={theirs} other={ours} />
      </td>
      <td>
        {take
          ? (
            <Button
              small
              aria-label={`Take ${name}`}
              onClick={() => changeTuning(`Take ${name}`, take)}
            >
              Take
            </Button>
          )
          : <small>{obstacle}</small>}
      </td>
    </tr>
  );
}

export function CompareTab(): JSX.Element {
  const carrying = useSignal<Carrying | null>(null);
  const { tuning: source, name } = reference.value;
  const differences = listDifferences(tuning.value, source);
  const choices: Choice<ReferenceKind>[] = [
    { value: "saved", label: "Saved file" },
    { value: "built-in", label: "Defaults" },
    ...otherTuning.value ? [{ value: "file" as const, label: otherTuning.value.file }] : [],
  ];
  return (
    <Panel
      title="Compare and carry over"
      about="The dashed curves and the reset buttons follow what you compare with."
      class="value-grid compare-grid"
      actions={<CarryIntoFile label="Carry into another file…" />}
    >
      <div class="row">
        <Segmented
          label="Compare with"
          hideLabel
          value={referenceKind.value}
          options={choices}
          onChange={(kind) => referenceKind.value = kind}
        />
        <FileButton icon={FolderOpen} accept=".xml" onFiles={compareWithFile}>
          Another file…
        </FileButton>
        <Button
          disabled={differences.length === 0}
          onClick={() => carrying.value = { source, target: tuning.peek() }}
        >
          Take all…
        </Button>
      </div>
      {differences.length === 0
        ? (
          <EmptyState icon={Equal} title={`No value differs from ${name}`}>
            Compare with a file of any generation, then take its values one by one or all at once.
          </EmptyState>
        )
        : (
          <Table label="Differences">
            <thead>
              <tr>
                {[`Differences (${differences.length})`, "Now", capitalize(name)].map((title) => (
                  <th key={title} scope="col">{title}</th>
                ))}
                <th scope="col">
                  <span class="visually-hidden">Action</span>
                </th>
              </tr>
            </thead>
            <tbody>
              {differences.slice(0, DIFFERENCES_SHOWN).map((one, at) => (
                <DifferenceRow key={at} {...one} />
              ))}
            </tbody>
          </Table>
        )}
      {differences.length > DIFFERENCES_SHOWN && (
        <p class="muted">and {differences.length - DIFFERENCES_SHOWN} more</p>
      )}
      {carrying.value && <CarryDialog {...carrying.value} onClose={() => carrying.value = null} />}
    </Panel>
  );
}
