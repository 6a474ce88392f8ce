import { useSignal } from "@preact/signals";
import { CopyPlus, Plus, Scissors, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import * as composer from "../../editor/rules/composer.ts";
import { policy } from "../../editor/rules/policy.ts";
import { raceSettings } from "../../editor/rules/settings.ts";
import { isInOrder, sectionLength } from "../../formats/policy/timeline-edits.ts";
import { LIMITS } from "../../lib/limits.ts";
import { Button } from "../ui/Button.tsx";
import { NumberField } from "../ui/Field.tsx";
import { LapsField } from "./LapsField.tsx";
import { TimelineBlocks } from "./TimelineBlocks.tsx";

/** The lap to split at is the middle of the selected section until another is typed. */
function SplitControl({ disabled }: { disabled: boolean }): JSX.Element {
  const typed = useSignal<number | null>(null);
  const length = sectionLength(policy.value, composer.selectedIndex.value, raceSettings.value.laps);
  const middle = composer.selectedSection.value.startLap + Math.ceil(length / 2) + 1;
  const split = (event: Event): void => {
    event.preventDefault();
    if ((event.currentTarget as HTMLElement).querySelector("[aria-invalid]")) return;
    composer.splitSection((typed.peek() ?? middle) - 1);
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
          <Button icon={Plus} disabled={disabled} onClick={composer.addSection}>Add section</Button>
          <Button icon={CopyPlus} disabled={disabled} onClick={composer.duplicateSelected}>
            Duplicate
          </Button>
          <Button
            icon={Trash2}
            disabled={policy.value.sections.length === 1}
            onClick={composer.removeSelected}
          >
            Remove
          </Button>
        </div>
      </div>
      <TimelineBlocks />
    </section>
  );
}
