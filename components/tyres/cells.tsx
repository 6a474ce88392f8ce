// Parts of the tables in which values are edited.
import { RotateCcw } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import type { Attribute } from "../../formats/tuning/attributes.ts";
import { isOn } from "../../formats/tuning/kart-stats.ts";
import { shortest } from "../../formats/tuning/spelling.ts";
import { typedNumber } from "../../formats/tuning/typed-text.ts";
import { describeValue } from "../../formats/tuning/values.ts";
import { formatDecimal } from "../../lib/numbers.ts";
import { IconButton } from "../ui/Button.tsx";
import { TextField, Toggle } from "../ui/Field.tsx";
import { reference } from "./lab.ts";

export function RowHead(
  { label, unit, help }: { label: string; unit?: string; help?: string },
): JSX.Element {
  return (
    <th scope="row">
      {label} {unit && <span class="value-unit">{unit === "×" ? "factor" : unit}</span>}
      {help && <small>{help}</small>}
    </th>
  );
}

interface ResettableProps {
  label: string;
  /** What the reference has, if that differs. */
  was: string | undefined;
  onReset: () => void;
  children: ComponentChildren;
}

export function Resettable({ label, was, onReset, children }: ResettableProps): JSX.Element {
  return (
    <div class="value-cell" data-changed={was !== undefined}>
      {children}
      {was !== undefined && (
        <IconButton
          small
          icon={RotateCcw}
          label={`Reset ${label} to ${was || "no change"}, as in ${reference.value.name}`}
          onClick={onReset}
        />
      )}
    </div>
  );
}

interface ValueFieldProps {
  attribute: Attribute;
  /** The column, such as "Soft". */
  whose: string;
  value: number;
  was: number | undefined;
  note?: string;
  onChange: (value: number) => void;
  onReset?: () => void;
}

/** One in the second digit of the value. */
function stepFor(value: number): number {
  return value === 0 ? 0.01 : 10 ** (Math.floor(Math.log10(Math.abs(value))) - 1);
}

export function ValueField(
  { attribute, whose, value, was, note, onChange, onReset }: ValueFieldProps,
): JSX.Element {
  const label = `${attribute.label} of ${whose}`;
  const step = (steps: number): void => {
    const next = typedNumber(attribute, formatDecimal(shortest(value) + steps * stepFor(value), 9));
    if (next.value !== undefined) onChange(next.value);
  };
  const wasText = was === undefined || was === value
    ? undefined
    : describeValue(attribute.flag ? isOn(was) : was);
  return (
    <Resettable label={label} was={wasText} onReset={onReset ?? (() => onChange(was!))}>
      {attribute.flag
        ? (
          <Toggle
            label={label}
            hideLabel
            checked={isOn(value)}
            onChange={(on) => onChange(Number(on))}
          />
        )
        : (
          <TextField
            label={label}
            hideLabel
            help={note}
            value={describeValue(value)}
            validate={(text) => typedNumber(attribute, text).error}
            onChange={(text) => onChange(typedNumber(attribute, text).value!)}
            onStep={Number.isFinite(value) ? step : undefined}
          />
        )}
    </Resettable>
  );
}
