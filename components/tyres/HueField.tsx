import type { JSX } from "preact";
import { compoundColour } from "../../formats/tuning/compounds.ts";

interface HueFieldProps {
  label: string;
  hue: number;
  disabled?: boolean;
  /** While the slider moves. */
  onInput: (hue: number) => void;
  /** When it is let go. */
  onDone?: () => void;
}

/** The colour values that are known to work in the game. */
const HUES = { min: 1, max: 99 };

export function HueField({ label, hue, disabled, onInput, onDone }: HueFieldProps): JSX.Element {
  return (
    <input
      class="hue-field"
      type="range"
      aria-label={label}
      {...HUES}
      value={hue}
      disabled={disabled}
      style={{ color: compoundColour({ hue }) }}
      onInput={(event) => onInput(event.currentTarget.valueAsNumber)}
      onChange={onDone}
    />
  );
}

/** The colour furthest from those in use. */
export function freshHue(compounds: readonly { hue: number; selectable: boolean }[]): number {
  const used = compounds.filter(({ selectable }) => selectable).map(({ hue }) => hue);
  const room = (hue: number): number =>
    Math.min(...used.map((other) => Math.min(Math.abs(hue - other), 100 - Math.abs(hue - other))));
  return Array.from({ length: HUES.max }, (_, at) => at + HUES.min)
    .reduce((best, hue) => room(hue) > room(best) ? hue : best);
}
