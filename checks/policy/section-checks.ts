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
import { finding, type Remedy, type SectionContext, type SectionFindings } from "./bare-finding.ts";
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

export function* numberFindings(section: Section, { policy }: SectionContext): SectionFindings {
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
      yield finding("policy-idle-number", rule, detail, setTo(section, name, 0));
    } else if (value < 0 && COUNT_FACTORS.includes(name)) {
      yield finding("policy-count-range", name, `${stated}.`, setTo(section, name, -value));
    } else if (value <= 0 && !rule) {
      yield finding("policy-multiplier", name, `${stated}.`, setTo(section, name, 1));
    } else if (whole && value > 1 && !Number.isInteger(value)) {
      yield finding("policy-fraction", name, `${stated}.`, setTo(section, name, Math.trunc(value)));
    } else if (Math.fround(rounded) !== Math.fround(value)) {
      const remedy = Math.fround(rounded) < Infinity ? setTo(section, name, rounded) : undefined;
      yield finding("policy-many-digits", name, `${stated}.`, remedy);
    }
  }
}

export function* ruleFindings(section: Section): SectionFindings {
  for (const rule of RULE_NAMES.filter((each) => hasRule(section, each))) {
    const parent = PARENT_RULE[rule];
    const missing = parent
      ? !hasRule(section, parent) && `“${RULE_TABLE[parent].label}”`
      : rule === "redraw" && section.pool.length === 0 && "a pool";
    if (!missing) continue;
    const detail = `“${RULE_TABLE[rule].label}” needs ${missing}.`;
    yield finding("policy-idle-rule", rule, detail, turn(section, rule, false));
  }
  const rules = section.rules & KNOWN_RULES;
  const forbiddenInputs = section.forbiddenInputs & KNOWN_INPUTS;
  if (rules !== section.rules || forbiddenInputs !== section.forbiddenInputs) {
    yield finding("policy-unknown-bits", "other", "It sets a bit that no rule uses.", [
      "Clear it",
      () => ({ ...section, rules, forbiddenInputs }),
    ]);
  }
  if (hasRule(section, "nitroRefill")) {
    yield finding(
      "policy-needs-late-build",
      "nitroRefill",
      "The nitro refill needs a recent game.",
    );
  }
}

export function* inputFindings(section: Section, { fuelMode }: SectionContext): SectionFindings {
  if (forbids(section, "nitro") && fuelMode !== "off") {
    const detail = "Nitro is forbidden while fuel is on.";
    yield finding("policy-no-fuel-choice", "inputs", detail, allow(section, "nitro"));
  }
  if (forbids(section, "nitro") && hasRule(section, "nitroRefill")) {
    const detail = "Nitro is refilled, but forbidden.";
    yield finding("policy-unusable-grant", "inputs", detail, allow(section, "nitro"));
  }
  if (forbids(section, "fire") && givesItems(section)) {
    const detail = "An item is given, but firing is forbidden.";
    yield finding("policy-unusable-grant", "inputs", detail, allow(section, "fire"));
  }
  if (forbids(section, "brake") && forbids(section, "rescue")) {
    const detail = "Braking and rescue are both forbidden.";
    yield finding("policy-stuck", "inputs", detail, allow(section, "rescue"));
  }
}

export function* pitFindings(
  section: Section,
  { fuelMode, online }: SectionContext,
): SectionFindings {
  if (!hasRule(section, "pitTime")) return;
  const least = fuelMode === "off" ? 1 : SHORTEST_FUEL_STOP;
  const possible = clamp(section.pitTime, least, Math.trunc(LONGEST_SLOWDOWN_SECONDS));
  if (possible !== section.pitTime) {
    const remedy = setTo(section, "pitTime", possible);
    yield finding("policy-pit-time-range", "pitTime", `Stops take ${section.pitTime} s.`, remedy);
  }
  if (!online) yield finding("policy-pit-time-ai", "pitTime", "The stop time is for players only.");
}

export function* paceCarFindings(
  section: Section,
  { mode, online }: SectionContext,
): SectionFindings {
  if (!hasRule(section, "paceCar")) return;
  const gap = section.paceCarGap;
  if (mode === "lap-trial") {
    const remedy = turn(section, "paceCar", false);
    yield finding(
      "policy-lap-trial-pace-car",
      "paceCar",
      "In lap trial the clock runs down.",
      remedy,
    );
  }
  if (gap < 0 || !Number.isInteger(gap)) {
    const remedy = setTo(section, "paceCarGap", Math.max(0, Math.ceil(gap)));
    yield finding("policy-uneven-gap", "paceCarGap", `The release gap is ${gap} s.`, remedy);
  }
  if (online && hasRule(section, "unlapping")) {
    const detail = "The release waits for every kart to reach the leader's lap.";
    yield finding(
      "policy-unlapping-online",
      "unlapping",
      detail,
      turn(section, "unlapping", false),
    );
  }
}
