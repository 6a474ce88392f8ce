import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX, TargetedKeyboardEvent } from "preact";
import { useId } from "preact/hooks";
import { clamp } from "../../lib/maths.ts";
import { formatDecimal, readTypedNumber } from "../../lib/numbers.ts";

interface FieldProps {
  label: string;
  /** Keeps the label for screen readers only, as in a table cell. */
  hideLabel?: boolean;
  help?: ComponentChildren;
  disabled?: boolean;
}

interface LabelledProps extends FieldProps {
  id: string;
  error?: string;
  children: ComponentChildren;
}

function Labelled({ id, label, hideLabel, help, error, children }: LabelledProps): JSX.Element {
  return (
    <div class="field">
      <label for={id} class={hideLabel ? "visually-hidden" : "field-label"}>{label}</label>
      {children}
      {error
        ? <p id={`${id}-help`} class="field-error" role="alert">{error}</p>
        : help && <p id={`${id}-help`} class="field-help">{help}</p>}
    </div>
  );
}

interface TextFieldProps extends FieldProps {
  value: string;
  /** Called on Enter or on leaving the field, with text that passed `validate`. */
  onChange: (value: string) => void;
  /** Returns what is wrong with the text, if anything. */
  validate?: (value: string) => string | undefined;
  unit?: string;
  placeholder?: string;
  inputMode?: "decimal" | "numeric";
  /** Called with +1 or -1 for the up and down keys, ten times that with Shift. */
  onStep?: (steps: number, typed: string) => void;
}

export function TextField(props: TextFieldProps): JSX.Element {
  const { value, onChange, validate, unit, onStep } = props;
  const id = useId();
  const typed = useSignal<{ text: string; over: string; error?: string } | null>(null);
  // Text typed over an older value is dropped, as after an undo or a change of selection.
  const pending = typed.value?.over === value ? typed.value : null;
  const commit = (text: string): void => {
    const error = text === value ? undefined : validate?.(text);
    typed.value = error ? { text, over: value, error } : null;
    if (!error && text !== value) onChange(text);
  };
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLInputElement>): void => {
    const direction = Number(event.key === "ArrowUp") - Number(event.key === "ArrowDown");
    if (event.key === "Enter") return commit(event.currentTarget.value);
    if (direction && onStep) {
      onStep(direction * (event.shiftKey ? 10 : 1), event.currentTarget.value);
    } else if (event.key !== "Escape" || !pending) return;
    typed.value = null;
    event.preventDefault();
  };
  return (
    <Labelled {...props} id={id} error={pending?.error}>
      <div class="field-box">
        <input
          id={id}
          type="text"
          inputMode={props.inputMode}
          placeholder={props.placeholder}
          disabled={props.disabled}
          autocomplete="off"
          spellcheck={false}
          value={pending?.text ?? value}
          aria-invalid={pending?.error ? true : undefined}
          aria-describedby={props.help || pending?.error ? `${id}-help` : undefined}
          onInput={(event) => typed.value = { text: event.currentTarget.value, over: value }}
          onBlur={(event) => typed.peek() && commit(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        {unit && <span class="field-unit">{unit}</span>}
      </div>
    </Labelled>
  );
}

interface NumberFieldProps extends FieldProps {
  /** Null shows an empty field, as for a selection whose values differ. */
  value: number | null;
  onChange: (value: number) => void;
  unit?: string;
  placeholder?: string;
  min?: number;
  max?: number;
  whole?: boolean;
  /** For the up and down keys. */
  step?: number;
  /** At most this many are shown. */
  decimals?: number;
}

function withoutUnit(text: string, unit = ""): string {
  const typed = text.trim().toLowerCase();
  return typed.endsWith(unit.toLowerCase()) ? typed.slice(0, typed.length - unit.length) : typed;
}

/** Takes a decimal comma, stray spaces and its own unit, and says why it refuses anything else. */
export function NumberField(props: NumberFieldProps): JSX.Element {
  const { value, onChange, min = -1e9, max = 1e9, whole, step = 1, decimals = 6 } = props;
  const read = (text: string): number | undefined => readTypedNumber(withoutUnit(text, props.unit));
  const validate = (text: string): string | undefined => {
    const number = read(text);
    if (number === undefined) return "Type a number.";
    if (whole && /^\s*[1-9]\d{0,2}[.,]000\s*$/.test(text)) return "Leave out the separator.";
    if (whole && !Number.isInteger(number)) return "Type a whole number.";
    if (number < min) return `The least is ${formatDecimal(min)}.`;
    return number > max ? `The most is ${formatDecimal(max)}.` : undefined;
  };
  const onStep = (steps: number, text: string): void => {
    const next = Number(formatDecimal((read(text) ?? value ?? 0) + steps * step));
    onChange(clamp(whole ? Math.round(next) : next, min, max));
  };
  return (
    <TextField
      {...props}
      value={value === null || !Number.isFinite(value) ? "" : formatDecimal(value, decimals)}
      inputMode={min < 0 ? undefined : whole ? "numeric" : "decimal"}
      validate={validate}
      onChange={(text) => onChange(read(text)!)}
      onStep={onStep}
    />
  );
}

export interface Choice<Value> {
  value: Value;
  label: string;
  disabled?: boolean;
}

interface ChoiceProps<Value> extends FieldProps {
  value: Value;
  options: readonly Choice<Value>[];
  onChange: (value: Value) => void;
}

export function SelectField<Value extends string | number>(props: ChoiceProps<Value>): JSX.Element {
  const { value, options, onChange, disabled, help } = props;
  const id = useId();
  return (
    <Labelled {...props} id={id}>
      <select
        id={id}
        value={value}
        disabled={disabled}
        aria-describedby={help ? `${id}-help` : undefined}
        onChange={(event) => onChange(options[event.currentTarget.selectedIndex].value)}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value} disabled={option.disabled}>
            {option.label}
          </option>
        ))}
      </select>
    </Labelled>
  );
}

/** A few choices, all in sight. */
export function Segmented<Value>(props: ChoiceProps<Value>): JSX.Element {
  const { label, hideLabel, help, value, options, onChange, disabled } = props;
  const name = useId();
  return (
    <fieldset class="field" disabled={disabled}>
      <legend class={hideLabel ? "visually-hidden" : "field-label"}>{label}</legend>
      <div class="segmented">
        {options.map((option) => (
          <label key={option.label}>
            <input
              type="radio"
              name={name}
              checked={option.value === value}
              disabled={option.disabled}
              onChange={() => onChange(option.value)}
            />
            {option.label}
          </label>
        ))}
      </div>
      {help && <p class="field-help">{help}</p>}
    </fieldset>
  );
}

interface ToggleProps extends FieldProps {
  checked: boolean;
  onChange: (checked: boolean) => void;
}

export function Toggle(props: ToggleProps): JSX.Element {
  const { label, hideLabel, help, checked, disabled, onChange } = props;
  const id = useId();
  return (
    <div class="toggle">
      <input
        id={id}
        type="checkbox"
        checked={checked}
        disabled={disabled}
        aria-describedby={help ? `${id}-help` : undefined}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <label for={id} class={hideLabel ? "visually-hidden" : undefined}>{label}</label>
      {help && <p id={`${id}-help`} class="field-help">{help}</p>}
    </div>
  );
}

interface SearchFieldProps {
  label: string;
  value: string;
  onInput: (value: string) => void;
}

export function SearchField({ label, value, onInput }: SearchFieldProps): JSX.Element {
  return (
    <input
      class="search-field"
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      onInput={(event) => onInput(event.currentTarget.value)}
    />
  );
}
