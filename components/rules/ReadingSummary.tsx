import type { ComponentChildren, JSX } from "preact";
import { describeBoxReading } from "../../checks/policy/check-file.ts";
import { CURRENT_LAYOUT, LAYOUTS } from "../../formats/policy/layouts.ts";
import {
  chooseNumbering,
  type Numbering,
  type PolicyReading,
} from "../../formats/policy/read-string.ts";
import { writePolicy } from "../../formats/policy/write.ts";
import { Callout } from "../ui/Feedback.tsx";
import { Segmented } from "../ui/Field.tsx";

const CORRECTIONS_SHOWN = 20;

interface ReadingSummaryProps {
  reading: PolicyReading;
  actions?: ComponentChildren;
}

/** What converting or correcting a string changes in it. */
export function ReadingSummary({ reading, actions }: ReadingSummaryProps): JSX.Element | null {
  const { layout, conversions, corrections, policy } = reading;
  if (layout === CURRENT_LAYOUT && corrections.length === 0) return null;
  const changes = [
    ...conversions,
    ...corrections.slice(0, CORRECTIONS_SHOWN).map(({ message }) => message),
  ];
  return (
    <Callout actions={actions}>
      {layout === CURRENT_LAYOUT
        ? "The game would misread this string. As it was meant:"
        : `This is a policy from ${LAYOUTS[layout].origin} (layout ${layout}). In today's layout:`}
      <ul class="rules-list">{changes.map((change, at) => <li key={at}>{change}</li>)}</ul>
      <code>{writePolicy(policy)}</code>
    </Callout>
  );
}

interface NumberingChoiceProps {
  reading: PolicyReading;
  value: Numbering | undefined;
  onChange: (numbering: Numbering | undefined) => void;
}

export function NumberingChoice({ reading, ...choice }: NumberingChoiceProps): JSX.Element {
  const options = (["port", "mod"] as const)
    .map((value) => ({ value, label: describeBoxReading(chooseNumbering(reading, value).policy) }));
  return (
    <Segmented
      label="What did boxes do under this policy?"
      help="The port numbered its box rules in two ways, and the string does not tell which."
      options={options}
      {...choice}
    />
  );
}
