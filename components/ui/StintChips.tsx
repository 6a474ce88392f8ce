import type { JSX } from "preact";
import { type CompoundInfo, compoundWithId } from "../../formats/tuning/compounds.ts";
import type { Stint } from "../../sim/kart/logbook.ts";
import { CompoundChip } from "./CompoundChip.tsx";

interface StintChipsProps {
  stints: readonly Stint[];
  compounds: readonly CompoundInfo[];
}

/** Each set of tyres, with the laps driven on it. */
export function StintChips({ stints, compounds }: StintChipsProps): JSX.Element {
  return (
    <div class="row">
      {stints.map(({ compound, laps }, index) => (
        <span key={index}>
          <CompoundChip compound={compoundWithId(compounds, compound)} /> {laps}
        </span>
      ))}
    </div>
  );
}
