import { computed, signal } from "@preact/signals";
import { WandSparkles } from "lucide-preact";
import type { JSX } from "preact";
import { isLoosePit } from "../../editor/track/item-actions.ts";
import { itemsOf } from "../../editor/track/items.ts";
import { assistantOf } from "../../editor/track/pit-assistant.ts";
import { isPitItem, suggestedRowIn } from "../../formats/track/items.ts";
import type { Suggestion } from "../../sim/pits/suggest.ts";
import { lookAt } from "../track/view-state.ts";
import { Button } from "../ui/Button.tsx";
import { Callout, TaskStatus } from "../ui/Feedback.tsx";
import { workspace } from "../workspace.ts";
import { describePlace, RowFacts } from "./RowFacts.tsx";

const { accept, suggesting, suggestions } = assistantOf(workspace);
const { raceItems } = itemsOf(workspace);

const chosen = signal<Suggestion | null>(null);

export const previewed = computed(() =>
  suggestions.value?.rows.find((row) => row === chosen.value) ?? null
);

export function endPreview(): void {
  chosen.value = null;
}

function preview(row: Suggestion): void {
  chosen.value = row;
  lookAt(row.items.map(({ position }) => position));
}

async function start(): Promise<void> {
  await suggesting.start();
  const best = suggestions.peek()?.rows[0];
  if (best) preview(best);
  // The answer may be under the proofs, out of sight. It is on the page by the next frame.
  requestAnimationFrame(() =>
    document.getElementById("pits-suggest")?.parentElement?.scrollIntoView({ block: "nearest" })
  );
}

function acceptRow(row: Suggestion): void {
  preview(row);
  accept(row);
  endPreview();
}

function RowCard({ row, rank }: { row: Suggestion; rank: number }): JSX.Element {
  const isPreviewed = previewed.value === row;
  return (
    <li class="pits-card" data-previewed={isPreviewed || undefined}>
      <div class="pits-card-head">
        <strong>{rank}. {describePlace(row)}</strong>
      </div>
      <RowFacts row={row} />
      <div class="row">
        <Button
          small
          aria-label={`Preview row ${rank}`}
          aria-pressed={isPreviewed}
          onClick={() => isPreviewed ? endPreview() : preview(row)}
        >
          Preview
        </Button>
        <Button
          small
          variant={isPreviewed ? "primary" : undefined}
          aria-label={`Accept row ${rank}`}
          onClick={() => acceptRow(row)}
        >
          {suggestedRowIn(raceItems.value.filter(isLoosePit)).length > 0
            ? "Replace my row"
            : "Accept"}
        </Button>
      </div>
    </li>
  );
}

export function SuggestSection(): JSX.Element {
  const found = suggestions.value;
  return (
    <section class="pits-section" aria-labelledby="pits-suggest">
      <h2 id="pits-suggest">Suggest pits</h2>
      {!found && (
        <p class="muted">
          Finds up to three places for soft, medium, hard and fuel that pass the checks and the
          proof.
        </p>
      )}
      <Button
        icon={WandSparkles}
        variant={found || raceItems.value.some(isPitItem) ? undefined : "primary"}
        onClick={start}
      >
        Suggest pits
      </Button>
      <TaskStatus task={suggesting} label="Trying places" />
      <div aria-live="polite">
        {found?.reason && <Callout tone="warning">No place was found. {found.reason}</Callout>}
        {found && found.rows.length > 0 && (
          <ul class="pits-cards" aria-label="Suggestions">
            {found.rows.map((row, at) => <RowCard key={at} row={row} rank={at + 1} />)}
          </ul>
        )}
      </div>
    </section>
  );
}
