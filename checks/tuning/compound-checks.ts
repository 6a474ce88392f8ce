// What each compound's values make of the kart.
import { attributeOf } from "../../formats/tuning/attributes.ts";
import { compoundLabel } from "../../formats/tuning/compounds.ts";
import { withBothEnds } from "../../formats/tuning/curve-edits.ts";
import { curveAt } from "../../formats/tuning/curve.ts";
import {
  type Compound,
  type CompoundValues,
  isInUse,
  isOn,
} from "../../formats/tuning/kart-stats.ts";
import { NEW_PERCENT, type ResponseKind, RESPONSES } from "../../formats/tuning/response-curves.ts";
import {
  fuelHasMass,
  plainStat,
  responseAttribute,
  responseLine,
} from "../../formats/tuning/response.ts";
import { spellNumber } from "../../formats/tuning/spelling.ts";
import { builtInValue } from "../../formats/tuning/values.ts";
import { listInWords } from "../../lib/words.ts";
import type { Combination } from "./combination.ts";
import type { TuningRule } from "./rules.ts";

interface ValueCheck {
  rule: TuningRule;
  of: readonly (keyof CompoundValues)[];
  fails: (value: number, compound: Compound) => boolean;
  /** The fix. Without one, it is the built-in medium's value. */
  instead?: (compound: Compound) => number;
}

const MEDIUM_INDEX = 2;
const half = (life: number): number => Math.round(life / 2);

const VALUE_CHECKS: readonly ValueCheck[] = [
  { rule: "tuning-no-life", of: ["maxLifeTraction", "maxLifeTurning"], fails: (life) => life <= 0 },
  {
    rule: "tuning-bar-never-fills",
    of: ["minLifeTractionGui"],
    fails: (life, { maxLifeTraction }) => maxLifeTraction > 0 && life >= maxLifeTraction,
    instead: ({ maxLifeTraction }) => half(maxLifeTraction),
  },
  {
    rule: "tuning-bar-never-fills",
    of: ["minLifeTurningGui"],
    fails: (life, { maxLifeTurning }) => maxLifeTurning > 0 && life >= maxLifeTurning,
    instead: ({ maxLifeTurning }) => half(maxLifeTurning),
  },
  {
    rule: "tuning-pits-every-lap",
    of: ["minLifeTraction"],
    fails: (life, { maxLifeTraction }) => maxLifeTraction > 0 && life >= maxLifeTraction,
    instead: ({ maxLifeTraction }) => half(maxLifeTraction),
  },
  { rule: "tuning-brake-threshold", of: ["brakeThreshold"], fails: (threshold) => threshold <= 0 },
  { rule: "tuning-pulls-aside", of: ["doSubstractiveTurning"], fails: isOn },
  { rule: "tuning-pulls-aside", of: ["initialBonusAddTurning"], fails: (added) => added !== 0 },
  {
    rule: "tuning-misnamed-effect",
    of: ["usageMultiplierTurning", "usageMultiplierTraction", "doGripBasedTurning"],
    fails: (value) => value !== 0,
  },
  {
    rule: "tuning-negative-wear",
    of: [
      "regularTransferTraction",
      "regularTransferTurning",
      "limitingTransferTraction",
      "limitingTransferTurning",
      "rollingResistance",
      "offroadFactor",
      "skidFactorPartial",
      "skidFactorFull",
      "crashPenalty",
    ],
    fails: (value) => value < 0,
  },
];

export function checkCompounds(kart: Combination): void {
  const { compounds } = kart.stats;
  for (
    const compound of compounds.filter((one) => isInUse(one) || one.selectable || one.id === 1)
  ) {
    for (const check of VALUE_CHECKS) checkValues(kart, compound, check);
    if (compound.fittable) RESPONSES.forEach((kind) => checkResponse(kart, compound, kind));
  }
  const idle = compounds.filter(({ fittable, selectable, curves }) =>
    fittable && !selectable && curves.topspeed.every(([, value]) => value === 0)
  ).map(({ id }) => `${id}`);
  if (idle.length === 0) return;
  const what = `The unused slots ${
    listInWords(idle)
  } have curves of zero, so no tyre changer should offer them.`;
  kart.add("tuning-undrivable", responseAttribute("topspeed"), what, { severity: "note" });
}

function checkValues(kart: Combination, compound: Compound, check: ValueCheck): void {
  for (const property of check.of) {
    const value = compound[property];
    if (!Number.isFinite(value) || !check.fails(value, compound)) continue;
    const attribute = attributeOf("tyres", property);
    const instead = check.instead?.(compound) ??
      (builtInValue(attribute) as number[])[MEDIUM_INDEX];
    const shown = attribute.flag ? "on" : spellNumber(value);
    const what = `${compoundLabel(compound)} has “${attribute.label}” ${
      attribute.flag ? "" : "at "
    }${shown}.`;
    const fix = Number.isFinite(instead) ? kart.setValue(compound, attribute, instead) : undefined;
    kart.add(check.rule, attribute, what, { fix }, compound.id);
  }
}

function checkResponse(kart: Combination, compound: Compound, kind: ResponseKind): void {
  const { stats } = kart;
  const attribute = responseAttribute(kind);
  const curve = withBothEnds(compound.curves[kind]);
  const { plain, offset, slope, subtracts } = responseLine(compound, kind, plainStat(stats, kind));
  const name = `${compoundLabel(compound)}'s ${attribute.label.toLowerCase()}`;
  if (subtracts && slope * (curveAt(curve, 0) - curveAt(curve, NEW_PERCENT)) > 0) {
    const what = `${name} curve takes away more from a new tyre than from a worn one.`;
    kart.add("tuning-improves-with-wear", attribute, what, {}, compound.id);
  }
  const fullTank = kind === "topspeed" && fuelHasMass(stats)
    ? stats.fuel.maxSpeedDecrease * stats.fuel.capacity
    : 0;
  const stalls = curve.findLast(([, value]) => offset + slope * value - fullTank <= 0);
  // An engine that gives nothing is one fault of the kart, and none of its tyres.
  if (!stalls || !compound.selectable || (kind !== "turning" && plain <= 0)) return;
  const load = offset + slope * stalls[1] > 0 ? " with a full tank" : "";
  const what = `${name} falls to nothing at ${spellNumber(stalls[0])}% life${load}.`;
  kart.add("tuning-undrivable", attribute, what, {}, compound.id);
}
