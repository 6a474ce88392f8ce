import { computed, effect } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { itemsOf } from "../../editor/track/items.ts";
import { trackOf } from "../../editor/track/loaded-track.ts";
import { passesProof } from "../../sim/pits/verdict.ts";
import { NO_DRAWINGS, type PitDrawings, pitDrawings } from "../track/view-state.ts";
import { Callout, EmptyState } from "../ui/Feedback.tsx";
import { workspace } from "../workspace.ts";
import { drawnProofs, ProofSection } from "./ProofSection.tsx";
import { previewed, SuggestSection } from "./SuggestSection.tsx";
import "./pits.css";

const { course } = trackOf(workspace);
const { raceItems } = itemsOf(workspace);

const drawings = computed((): PitDrawings => {
  const row = previewed.value;
  const shown = row?.proofs.filter(({ reverse }) => !reverse) ?? drawnProofs.value;
  return {
    paths: shown.map((proof, at) => ({
      points: proof.path,
      compound: (row ? row.items[at] : raceItems.value[proof.item]).compound!,
      failed: !row && !passesProof(proof, raceItems.value),
    })),
    previews: row?.items.map(({ position, compound }) => ({ position, compound: compound! })) ?? [],
  };
});

function drawWhileShown(): () => void {
  const stop = effect(() => void (pitDrawings.value = drawings.value));
  return () => {
    stop();
    pitDrawings.value = NO_DRAWINGS;
  };
}

export default function PitAssistant(): JSX.Element {
  useEffect(drawWhileShown, []);
  if (!course.value?.driveline) {
    return (
      <EmptyState title="No lap to drive">
        This track has no usable driveline, so pits cannot be proved or suggested. You can still
        place them by hand.
      </EmptyState>
    );
  }
  return (
    <>
      {!course.value.track.groundIsComplete && (
        <Callout tone="warning">
          Some models or the game's data are missing, so walls and slow ground may be missing from
          these results too.
        </Callout>
      )}
      <ProofSection />
      <SuggestSection />
    </>
  );
}
