import { computed, signal } from "@preact/signals";
import { Route } from "lucide-preact";
import type { JSX } from "preact";
import { itemsOf } from "../../editor/track/items.ts";
import { trackOf } from "../../editor/track/loaded-track.ts";
import { assistantOf } from "../../editor/track/pit-assistant.ts";
import { FUEL_COMPOUND, isPitItem } from "../../formats/track/items.ts";
import { LIMITS } from "../../lib/limits.ts";
import { distance } from "../../lib/vec3.ts";
import type { PitProof } from "../../sim/pits/proof.ts";
import { passesProof } from "../../sim/pits/verdict.ts";
import { ItemChip, lookOf } from "../track/ItemChip.tsx";
import { lookAt } from "../track/view-state.ts";
import { Button } from "../ui/Button.tsx";
import { Callout, TaskStatus } from "../ui/Feedback.tsx";
import { Segmented } from "../ui/Field.tsx";
import { workspace } from "../workspace.ts";
import { remarksOn, seconds } from "./proof-words.ts";
import { endPreview } from "./SuggestSection.tsx";

const { proofs, proofsAreStale, proving } = assistantOf(workspace);
const { track } = trackOf(workspace);
const { raceItems, select } = itemsOf(workspace);

const DIRECTIONS = [
  { value: "forward", label: "Forward" },
  { value: "reverse", label: "Reverse" },
] as const;

/** Metres of a path on each side of its item that the camera takes in. */
const FRAMED = 45;

const direction = signal<"forward" | "reverse">("forward");

const showsReverse = computed(() =>
  direction.value === "reverse" && Boolean(track.value?.info.allowsReverse)
);

const chosen = signal<PitProof | null>(null);

/** The chosen drive alone, or else all of one direction. */
export const drawnProofs = computed(() => {
  const listed = (proofs.value ?? []).filter(({ reverse }) => reverse === showsReverse.value);
  return chosen.value && listed.includes(chosen.value) ? [chosen.value] : listed;
});

function show(proof: PitProof): void {
  const subject = raceItems.peek()[proof.item];
  const { position } = subject.landing;
  chosen.value = chosen.peek() === proof ? null : proof;
  endPreview();
  select([subject]);
  lookAt([position, ...proof.path.filter((point) => distance(point, position) < FRAMED)]);
}

function ProofCard({ proof }: { proof: PitProof }): JSX.Element {
  const item = raceItems.value[proof.item];
  const { name } = lookOf(item);
  const { timeLost, stopSeconds } = proof;
  const remarks = remarksOn(proof, (other) => lookOf(raceItems.value[other]).name.toLowerCase());
  return (
    <li class="pits-card">
      <div class="pits-card-head">
        <ItemChip item={item} />
        <strong>{name}</strong>
        {timeLost !== null && (
          <span class="number">
            {timeLost < 0 ? "Gains" : "Costs"} {seconds(Math.abs(timeLost))}
          </span>
        )}
        <Button
          small
          aria-label={`Show ${name}`}
          aria-pressed={chosen.value === proof}
          onClick={() => show(proof)}
        >
          Show
        </Button>
      </div>
      {remarks.map(({ tone, text }) => <p key={text} class="pits-remark" data-mark={tone}>{text}
      </p>)}
      {proof.reached && (
        <small class="muted">
          With {seconds(stopSeconds)} at pit speed
          {item.compound === FUEL_COMPOUND && ", for a quarter of a tank"}.
        </small>
      )}
    </li>
  );
}

function Summary({ all }: { all: readonly PitProof[] }): JSX.Element {
  const failed = all.filter((proof) => !passesProof(proof, raceItems.value));
  if (failed.length === 0) {
    const both = all.some(({ reverse }) => reverse);
    return <Callout tone="good">Every pit works{both && ", in both directions"}.</Callout>;
  }
  const count = new Set(failed.map(({ item }) => item)).size;
  return (
    <Callout tone="warning">
      {count === 1 ? "One pit has" : `${count} pits have`} a problem
      {failed.every(({ reverse }) => reverse) && " in reverse"}.
    </Callout>
  );
}

function Results({ all }: { all: readonly PitProof[] }): JSX.Element {
  return (
    <>
      <Summary all={all} />
      {track.value?.info.allowsReverse && (
        <Segmented
          label="Direction"
          options={DIRECTIONS}
          value={direction.value}
          onChange={(next) => direction.value = next}
        />
      )}
      <ul class="pits-cards" aria-label="Proofs">
        {all.filter(({ reverse }) => reverse === showsReverse.value)
          .map((proof) => <ProofCard key={proof.item} proof={proof} />)}
      </ul>
      <small class="muted">
        Times are estimates against staying out, for Tux driven smoothly on new tyres.
      </small>
    </>
  );
}

export function ProofSection(): JSX.Element {
  const pits = raceItems.value.filter(isPitItem).length;
  const start = (): Promise<void> => {
    endPreview();
    return proving.start();
  };
  return (
    <section class="pits-section" aria-labelledby="pits-proof">
      <h2 id="pits-proof">Drive-through proof</h2>
      {!proofs.value && (
        <p class="muted">
          {pits === 0
            ? "There are no pits to prove yet. Place some, or take a suggestion below."
            : proofsAreStale.value
            ? "The event has changed since the last proof."
            : "The computer driver leaves the road, takes each pit item and rejoins."}
        </p>
      )}
      {pits > 0 && (
        <Button icon={Route} variant={proofs.value ? undefined : "primary"} onClick={start}>
          Prove the pits
        </Button>
      )}
      <TaskStatus task={proving} label="Driving" />
      {pits > LIMITS.provedPits && (
        <Callout>Only the first {LIMITS.provedPits} of the {pits} pit items are driven.</Callout>
      )}
      <div class="pits-section" aria-live="polite">
        {proofs.value && <Results all={proofs.value} />}
      </div>
    </section>
  );
}
