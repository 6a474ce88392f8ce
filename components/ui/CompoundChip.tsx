import type { JSX } from "preact";
import {
  compoundColour,
  type CompoundInfo,
  compoundLabel,
} from "../../formats/tuning/compounds.ts";
import "./compound-chip.css";

const LETTERS_THAT_FIT = 2;

interface CompoundChipProps {
  compound: Pick<CompoundInfo, "name" | "shortName" | "hue">;
  /** Writes the name beside it. */
  named?: boolean;
}

/** A little tyre in the compound's colour, with its letter in the middle. */
export function CompoundChip({ compound, named }: CompoundChipProps): JSX.Element {
  const letters = [...compound.shortName];
  const label = compoundLabel(compound);
  return (
    <span class="compound-chip">
      <span
        class="compound-tyre"
        style={{ borderColor: compoundColour(compound) }}
        data-letters={letters.length > LETTERS_THAT_FIT ? letters[0] : compound.shortName}
        {...named ? { "aria-hidden": true } : { role: "img", "aria-label": label, title: label }}
      />
      {named && label}
    </span>
  );
}
