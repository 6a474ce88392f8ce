import { useSignal } from "@preact/signals";
import { CopyPlus, Plus, Scissors, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { eventOf } from "../../editor/event.ts";
import { composerOf } from "../../editor/rules/composer.ts";
import { policyOf } from "../../editor/rules/policy.ts";
import { isInOrder, sectionLength } from "../../formats/policy/timeline-edits.ts";
import { LIMITS } from "../../lib/limits.ts";
import { Button } from "../ui/Button.tsx";
import { NumberField } from "../ui/Field.tsx";
import { workspace } from "../workspace.ts";
import { LapsField } from "./LapsField.tsx";
import { TimelineBlocks } from "./TimelineBlocks.tsx";

const { policy } = policyOf(workspace);
const { raceSettings } = eventOf(workspace);
const {
  addSection,
  duplicateSelected,
  removeSelected,
  selectedIndex,
  selectedSection,
  splitSection,
} = composerOf(workspace);

/** The lap to split at is the middle of the selected section until another is typed. */
function SplitControl({ disabled }: { disabled: boolean }): JSX.Element {
  const typed = useSignal<number | null>(null);
  const length = sectionLength(policy.value, selectedIndex.value, raceSettings.value.laps);
  const middle = selectedSection.value.startLap + Math.ceil(length / 2) + 1;
  const split = (event: Event): void => {
    event.preventDefault();
    if ((event.currentTarget as HTMLElement).querySelector("[aria-invalid]")) return;
    splitSection((typed.peek() ?? middle) - 1);
    typed.value = null;
  };
  return (
    <form class="row" onSubmit={split}>
      <NumberField
        label="New rules from lap"
        whole
        min={2}
        max={LIMITS.laps}
        disabled={disabled}
        value={typed.value ?? middle}
        onChange={(lap) => typed.value = lap}
      />
      <Button type="submit" icon={Scissors} disabled={disabled}>Split</Button>
    </form>
  );
}

export function Timeline(): JSX.Element {
  const disabled = !isInOrder(policy.value);
  return (
    <section class="panel" aria-label="Timeline">
      <div class="row spread rules-toolbar">
        <div class="row">
          <LapsField />
          <SplitControl disabled={disabled} />
        </div>
        <div class="row">
          <Button icon={Plus} disabled={disabled} onClick={addSection}>Add section</Button>
          <Button icon={CopyPlus} disabled={disabled} onClick={duplicateSelected}>
            Duplicate
          </Button>
          <Button
            icon={Trash2}
            disabled={policy.value.sections.length === 1}
            onClick={removeSelected}
          >
            Remove
          </Button>
        </div>
      </div>
      <TimelineBlocks />
    </section>
  );
}
