// A section's numbers, rules and forbidden controls.
import type { Section } from "../../formats/policy/policy.ts";
import { PARENT_RULE, withInputForbidden } from "../../formats/policy/section-edits.ts";
import {
  forbids,
  hasRule,
  INPUT,
  INPUT_TABLE,
  type InputName,
  NUMBER_NAMES,
  NUMBER_TABLE,
  type NumberName,
  RULE,
  RULE_NAMES,
  RULE_TABLE,
} from "../../formats/policy/vocabulary.ts";
import { fourDigits } from "../../formats/policy/write.ts";
import { SHORTEST_FUEL_STOP } from "../../formats/track/items.ts";
import { clamp } from "../../lib/maths.ts";
import { LONGEST_SLOWDOWN_SECONDS } from "../../sim/policy/pace-car.ts";
import { issue, type Remedy, type SectionContext, type SectionIssues } from "./issue.ts";
import { givesItems, turn } from "./item-checks.ts";

const KNOWN_RULES = Object.values(RULE).reduce((all, mask) => all | mask);
const KNOWN_INPUTS = Object.values(INPUT).reduce((all, mask) => all | mask);
const COUNT_FACTORS: readonly NumberName[] = ["lumpFactor", "itemsPerLap", "capFactor"];

function setTo(section: Section, name: NumberName, value: number): Remedy<Section> {
  return [`Make it ${value}`, () => ({ ...section, [name]: value })];
}

function allow(section: Section, input: InputName): Remedy<Section> {
  const label = `Allow ${INPUT_TABLE[input].label.toLowerCase()}`;
  return [label, () => withInputForbidden(section, input, false)];
}

export function* numberIssues(section: Section, { policy }: SectionContext): SectionIssues {
  for (const name of NUMBER_NAMES) {
    const { label, rule, whole } = NUMBER_TABLE[name];
    const value = section[name];
    const stated = `“${label}” is ${value}`;
    const rounded = Number(fourDigits(value));
    if (rule && !hasRule(section, rule)) {
      // A release takes its gap from whichever section the leader has reached by then.
      const used = rule === "paceCar" && policy.sections.some((each) => hasRule(each, rule));
      if (value === 0 || used) continue;
      const detail = `${stated}, but “${RULE_TABLE[rule].label}” is off.`;
      yield issue("policy-idle-number", rule, detail, setTo(section, name, 0));
    } else if (value < 0 && COUNT_FACTORS.includes(name)) {
      yield issue("policy-count-range", name, `${stated}.`, setTo(section, name, -value));
    } else if (value <= 0 && !rule) {
      yield issue("policy-multiplier", name, `${stated}.`, setTo(section, name, 1));
    } else if (whole && value > 1 && !Number.isInteger(value)) {
      yield issue("policy-fraction", name, `${stated}.`, setTo(section, name, Math.trunc(value)));
    } else if (Math.fround(rounded) !== Math.fround(value)) {
      const remedy = Math.fround(rounded) < Infinity ? setTo(section, name, rounded) : undefined;
      yield issue("policy-many-digits", name, `${stated}.`, remedy);
    }
  }
}

export function* ruleIssues(section: Section): SectionIssues {
  for (const rule of RULE_NAMES.filter((each) => hasRule(section, each))) {
    const parent = PARENT_RULE[rule];
    const missing = parent
      ? !hasRule(section, parent) && `“${RULE_TABLE[parent].label}”`
      : rule === "redraw" && section.pool.length === 0 && "a pool";
    if (!missing) continue;
    const detail = `“${RULE_TABLE[rule].label}” needs ${missing}.`;
    yield issue("policy-idle-rule", rule, detail, turn(section, rule, false));
  }
  const rules = section.rules & KNOWN_RULES;
  const forbiddenInputs = section.forbiddenInputs & KNOWN_INPUTS;
  if (rules !== section.rules || forbiddenInputs !== section.forbiddenInputs) {
    yield issue("policy-unknown-bits", "other", "It sets a bit that no rule uses.", [
      "Clear it",
      () => ({ ...section, rules, forbiddenInputs }),
    ]);
  }
  if (hasRule(section, "nitroRefill")) {
    yield issue("policy-needs-late-build", "nitroRefill", "The nitro refill needs a recent game.");
  }
}

export function* inputIssues(section: Section, { fuelMode }: SectionContext): SectionIssues {
  if (forbids(section, "nitro") && fuelMode !== "off") {
    const detail = "Nitro is forbidden while fuel is on.";
    yield issue("policy-no-fuel-choice", "inputs", detail, allow(section, "nitro"));
  }
  if (forbids(section, "nitro") && hasRule(section, "nitroRefill")) {
    const detail = "Nitro is refilled, but forbidden.";
    yield issue("policy-unusable-grant", "inputs", detail, allow(section, "nitro"));
  }
  if (forbids(section, "fire") && givesItems(section)) {
    const detail = "An item is given, but firing is forbidden.";
    yield issue("policy-unusable-grant", "inputs", detail, allow(section, "fire"));
  }
  if (forbids(section, "brake") && forbids(section, "rescue")) {
    const detail = "Braking and rescue are both forbidden.";
    yield issue("policy-stuck", "inputs", detail, allow(section, "rescue"));
  }
}

export function* pitIssues(section: Section, { fuelMode, online }: SectionContext): SectionIssues {
  if (!hasRule(section, "pitTime")) return;
  const least = fuelMode === "off" ? 1 : SHORTEST_FUEL_STOP;
  const possible = clamp(section.pitTime, least, Math.trunc(LONGEST_SLOWDOWN_SECONDS));
  if (possible !== section.pitTime) {
    const remedy = setTo(section, "pitTime", possible);
    yield issue("policy-pit-time-range", "pitTime", `Stops take ${section.pitTime} s.`, remedy);
  }
  if (!online) yield issue("policy-pit-time-ai", "pitTime", "The stop time is for players only.");
}

export function* paceCarIssues(section: Section, { mode, online }: SectionContext): SectionIssues {
  if (!hasRule(section, "paceCar")) return;
  const gap = section.paceCarGap;
  if (mode === "lap-trial") {
    const remedy = turn(section, "paceCar", false);
    yield issue(
      "policy-lap-trial-pace-car",
      "paceCar",
      "In lap trial the clock runs down.",
      remedy,
    );
  }
  if (gap < 0 || !Number.isInteger(gap)) {
    const remedy = setTo(section, "paceCarGap", Math.max(0, Math.ceil(gap)));
    yield issue("policy-uneven-gap", "paceCarGap", `The release gap is ${gap} s.`, remedy);
  }
  if (online && hasRule(section, "unlapping")) {
    const detail = "The release waits for every kart to reach the leader's lap.";
    yield issue("policy-unlapping-online", "unlapping", detail, turn(section, "unlapping", false));
  }
}
