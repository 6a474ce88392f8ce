import { LIMITS } from "../../lib/limits.ts";
import { InputError, type Problem } from "../../lib/problem.ts";
import { CURRENT_LAYOUT, KEYWORDS, type Layout, LAYOUTS } from "./layouts.ts";
import { NEUTRAL_SECTION, type Policy, type Section } from "./policy.ts";
import {
  type Correction,
  quote,
  readTokens,
  type StringProblem,
  type TokenReading,
} from "./tokens.ts";
import { NUMBER_NAMES, NUMBER_TABLE, RULE } from "./vocabulary.ts";

export type Numbering = "port" | "mod";

export interface PolicyReading {
  /** What the author meant, in today's terms. */
  policy: Policy;
  layout: Layout;
  /** What converting from an older layout changed. */
  conversions: string[];
  corrections: Correction[];
  /** The port numbered its box rules in two ways. When that matters, this is the less likely one. */
  otherReading?: Policy;
  /** The numbering that `policy` assumes, when there is another reading. */
  numbering?: Numbering;
}

export class PolicyError extends InputError {
  constructor(
    readonly refusal: StringProblem,
    readonly string: string,
    place: Omit<Problem, "message">,
  ) {
    super({ ...place, message: refusal.message });
  }
}

const TRIED_LAYOUTS: readonly Layout[] = ["E", "D", "C", "B", "A"];
const FIRST_PORT_BIT = 12;
const PORT_BOX_BITS = 0b11 << FIRST_PORT_BIT;

/** Reads a string in any layout. `place` is where it stands, for the error. */
export function readPolicyString(text: string, place: Omit<Problem, "message">): PolicyReading {
  if (text.length > LIMITS.policyCharacters) {
    const message = `The policy is longer than the limit of ${LIMITS.policyCharacters} characters.`;
    throw new InputError({ ...place, message });
  }
  const keyword = KEYWORDS.get(text.trim().toLowerCase());
  const tokens = (keyword ?? text).trim().split(/\s+/);
  const count = sectionCount(text, tokens, place);
  const readings = TRIED_LAYOUTS.map((layout) => readTokens(tokens, count, LAYOUTS[layout]));
  const best = [fitsExactly, fitsWithSurplus].map((fits) => readings.findIndex(fits))
    .find((index) => index >= 0);
  if (best === undefined) throw new PolicyError(readings[0].refusal!, text, place);
  const { sections, corrections } = readings[best];
  const layoutCorrections = keyword ? keywordSlips(text) : spacingSlips(text, tokens);
  return {
    ...convert(sections, TRIED_LAYOUTS[best]),
    corrections: [...layoutCorrections, ...corrections],
  };
}

function sectionCount(
  text: string,
  tokens: readonly string[],
  place: Omit<Problem, "message">,
): number {
  const count = parseInt(tokens[0], 10);
  if (count > LIMITS.policySections && tokens.length > count) {
    const message = `The policy has more than the limit of ${LIMITS.policySections} sections.`;
    throw new InputError({ ...place, message });
  }
  if (count > 0) return count;
  const refusal: StringProblem = tokens.length === 1
    ? { kind: "not-a-policy", message: `${quote(tokens[0])} is not a policy, “normal” or “tt”.` }
    : {
      kind: count < 0 ? "too-few-tokens" : "no-sections",
      message: `A policy starts with its number of sections, but this has ${quote(tokens[0])}.`,
    };
  throw new PolicyError(refusal, text, place);
}

function fitsExactly({ refusal, corrections }: TokenReading): boolean {
  return !refusal && !corrections.some((correction) => correction.kind === "left-over");
}

/** Any older layout fits the start of a newer string, unless a powerup's name pins it down. */
function fitsWithSurplus({ refusal, sections }: TokenReading, index: number): boolean {
  return !refusal && (index === 0 || sections.at(-1)!.pool.length > 0);
}

function keywordSlips(text: string): Correction[] {
  const message = `${quote(text)} must be in lower case, with no space around it.`;
  return KEYWORDS.has(text) ? [] : [{ kind: "keyword", message }];
}

function spacingSlips(text: string, tokens: readonly string[]): Correction[] {
  const message = "The string has a leading or doubled space, a tab or a line break.";
  return text.replace(/ $/, "") === tokens.join(" ") ? [] : [{ kind: "spacing", message }];
}

function convert(sections: readonly Section[], layout: Layout): Omit<PolicyReading, "corrections"> {
  if (layout === CURRENT_LAYOUT) return { policy: { sections }, layout, conversions: [] };
  const conversions = [
    "No control is forbidden: that field did not exist.",
    ...NUMBER_NAMES.filter((name) => !LAYOUTS[layout].numbers.includes(name)).map((name) =>
      `${NUMBER_TABLE[name].label} is ${NEUTRAL_SECTION[name]}: that field did not exist.`
    ),
  ];
  if (layout !== "A") return { policy: { sections }, layout, conversions };

  const emptied = sections.map(withoutIdlePool);
  if (emptied.some((section, index) => section !== sections[index])) {
    conversions.push("A pool of only “nothing” is now empty: today it would take held items away.");
  }
  const setsAny = (mask: number): boolean => sections.some((section) => section.rules & mask);
  if (!setsAny(-1 << FIRST_PORT_BIT)) return { policy: { sections: emptied }, layout, conversions };
  const asMod = { sections: emptied };
  const asPort = { sections: emptied.map(renumberBoxRules) };
  if (!setsAny(PORT_BOX_BITS)) return { policy: asMod, layout: "K", conversions };
  // Bit 12 means nothing in the mod's numbering, so whoever set it had the port's in mind.
  return setsAny(1 << FIRST_PORT_BIT)
    ? { policy: asPort, otherReading: asMod, numbering: "port", layout: "K", conversions }
    : { policy: asMod, otherReading: asPort, numbering: "mod", layout: "K", conversions };
}

/** Settles which of a string's two readings is meant, once the user has said. */
export function chooseNumbering(reading: PolicyReading, chosen?: Numbering): PolicyReading {
  const { otherReading, numbering, ...settled } = reading;
  if (!otherReading || !chosen) return reading;
  const moved = chosen === "port" ? ["The box rules moved up one bit, to the mod's numbers."] : [];
  const policy = chosen === numbering ? settled.policy : otherReading;
  return { ...settled, policy, conversions: [...settled.conversions, ...moved] };
}

function withoutIdlePool(section: Section): Section {
  const idle = section.pool.length > 0 && section.pool.every(({ type }) => type === "nothing");
  return idle ? { ...section, pool: [] } : section;
}

function renumberBoxRules(section: Section): Section {
  const others = section.rules & ~(PORT_BOX_BITS | RULE.automaticWeights);
  return { ...section, rules: (others | (section.rules & PORT_BOX_BITS) << 1) >>> 0 };
}
