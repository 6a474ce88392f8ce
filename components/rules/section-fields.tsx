// The fields of the selected section, each with its own findings beside it.
import type { ComponentChildren, JSX } from "preact";
import type { PolicyField } from "../../checks/policy/bare-finding.ts";
import { composerOf } from "../../editor/rules/composer.ts";
import { policyOf } from "../../editor/rules/policy.ts";
import { PARENT_RULE, withRule } from "../../formats/policy/section-edits.ts";
import {
  hasRule,
  NUMBER_NAMES,
  NUMBER_TABLE,
  type NumberName,
  RULE_NAMES,
  RULE_TABLE,
  type RuleName,
} from "../../formats/policy/vocabulary.ts";
import { FindingList } from "../ui/Feedback.tsx";
import { NumberField, Toggle } from "../ui/Field.tsx";
import { workspace } from "../workspace.ts";

const { changeSection, selectedIndex, selectedSection } = composerOf(workspace);
const { fixPolicy, policyFindings } = policyOf(workspace);

const LARGEST_NUMBER = 9999;

export function FieldFindings({ field }: { field: PolicyField }): JSX.Element {
  const findings = policyFindings.value
    .filter((finding) => finding.section === selectedIndex.value && finding.field === field)
    .map((finding) => ({ ...finding, message: finding.brief }));
  return <FindingList findings={findings} onFix={fixPolicy} />;
}

export function SectionNumber({ name }: { name: NumberName }): JSX.Element {
  const { label, unit, help, whole, rule } = NUMBER_TABLE[name];
  const change = (value: number): void =>
    changeSection(`Change ${label.toLowerCase()}`, { ...selectedSection.peek(), [name]: value });
  return (
    <>
      <div class="rules-number">
        <NumberField
          {...{ label, unit, help, whole }}
          min={0}
          max={LARGEST_NUMBER}
          step={rule ? 1 : 0.5}
          value={selectedSection.value[name]}
          onChange={change}
        />
      </div>
      <FieldFindings field={name} />
    </>
  );
}

interface RuleFieldProps {
  rule: RuleName;
  /** Shown while it is on, after its own number and the rules that hang on it. */
  children?: ComponentChildren;
}

export function RuleField({ rule, children }: RuleFieldProps): JSX.Element {
  const { label, help } = RULE_TABLE[rule];
  const section = selectedSection.value;
  const on = hasRule(section, rule);
  const number = on && NUMBER_NAMES.find((name) => NUMBER_TABLE[name].rule === rule);
  // A file may set a rule without the one that it hangs on, and then it must be within reach.
  const dependents = RULE_NAMES
    .filter((other) => PARENT_RULE[other] === rule && (on || hasRule(section, other)));
  const change = (checked: boolean): void =>
    changeSection(`Turn “${label}” ${checked ? "on" : "off"}`, withRule(section, rule, checked));
  return (
    <div class="rules-rule">
      <Toggle label={label} help={help} checked={on} onChange={change} />
      <FieldFindings field={rule} />
      {(number || dependents.length > 0) && (
        <div class="rules-details">
          {number && <SectionNumber name={number} />}
          {dependents.map((other) => <RuleField key={other} rule={other} />)}
          {on && children}
        </div>
      )}
    </div>
  );
}
