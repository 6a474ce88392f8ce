// Every rule bit, forbidden input and number of a section. Forms, checks and the CLI read these.
import type { Section } from "./policy.ts";

interface Flag {
  bit: number;
  label: string;
  help: string;
}

interface RuleFlag extends Flag {
  /** Whose section decides: each kart's own, or the leader's for everyone. */
  follows: "own" | "leader";
}

export const RULE_TABLE = {
  lump: {
    bit: 0,
    follows: "own",
    label: "Give a stock at the start",
    help: "Handed over at once when the section begins, for all of its laps.",
  },
  clear: {
    bit: 1,
    follows: "own",
    label: "Take held items away at the start",
    help: "Everyone begins the section with an empty slot.",
  },
  perLap: {
    bit: 2,
    follows: "own",
    label: "Give items each lap",
    help: "Handed over each time a kart crosses the line.",
  },
  topUp: {
    bit: 3,
    follows: "own",
    label: "Only replace what was used",
    help: "A kart that fired nothing gets nothing.",
  },
  cap: {
    bit: 4,
    follows: "own",
    label: "Limit hoarding",
    help: "Items beyond the limit are removed at the line.",
  },
  redraw: {
    bit: 5,
    follows: "own",
    label: "Draw a new type each lap",
    help: "The whole stack turns into the type that is drawn.",
  },
  blueFlags: {
    bit: 6,
    follows: "leader",
    label: "Blue flags",
    help: "Cakes, balls and swatters only hit karts on the same lap. Plungers still do.",
  },
  noBoxes: {
    bit: 7,
    follows: "leader",
    label: "No gift boxes",
    help: "They vanish for everyone when the leader enters the section.",
  },
  noBananas: {
    bit: 8,
    follows: "leader",
    label: "No bananas",
    help: "They vanish for everyone when the leader enters the section.",
  },
  noNitro: {
    bit: 9,
    follows: "leader",
    label: "No nitro cans",
    help: "They vanish for everyone when the leader enters the section.",
  },
  paceCar: {
    bit: 10,
    follows: "leader",
    label: "Pace car",
    help: "Karts crawl until the field has crossed the line, then go one by one.",
  },
  unlapping: {
    bit: 11,
    follows: "leader",
    label: "Lapped karts unlap themselves",
    help: "They stay at full speed until they are back on the leader's lap.",
  },
  boxOverride: {
    bit: 13,
    follows: "leader",
    label: "Boxes draw from the pool",
    help: "One item a box, with the same odds for every position.",
  },
  automaticWeights: {
    bit: 14,
    follows: "leader",
    label: "Automatic weights",
    help: "The game never got this feature. It only stops boxes from using the pool.",
  },
  pitTime: {
    bit: 15,
    follows: "own",
    label: "Fixed pit stop time",
    help: "Replaces the time of every tyre changer and pump, for players only.",
  },
  ghosts: {
    bit: 16,
    follows: "leader",
    label: "Ghost karts",
    help: "Karts pass through each other and leave pickups in place.",
  },
  nitroRefill: {
    bit: 17,
    follows: "own",
    label: "Refill nitro each lap",
    help: "A full tank at every crossing of the line.",
  },
} as const satisfies Record<string, RuleFlag>;

export const INPUT_TABLE = {
  brake: { bit: 0, label: "Braking", help: "Reversing too: it is the same control." },
  nitro: { bit: 1, label: "Nitro", help: "It is also how a driver chooses how much fuel to take." },
  skid: { bit: 2, label: "Skidding", help: "No drifts, and so no drift boosts." },
  lookBack: { bit: 3, label: "Looking back", help: "No backward throws; gum is always a shield." },
  fire: { bit: 4, label: "Firing", help: "Items are still collected and given." },
  rescue: { bit: 5, label: "Rescue", help: "Only the button. Automatic rescues still happen." },
} as const satisfies Record<string, Flag>;

export type RuleName = keyof typeof RULE_TABLE;
export type InputName = keyof typeof INPUT_TABLE;
export type NumberName = Exclude<keyof Section, "startLap" | "rules" | "forbiddenInputs" | "pool">;

interface SectionNumber {
  label: string;
  unit: string;
  help: string;
  /** The rule without which the game ignores it. */
  rule?: RuleName;
  /** The game drops the fraction. */
  whole?: boolean;
}

/** In the order in which they are written. */
export const NUMBER_TABLE: Readonly<Record<NumberName, SectionNumber>> = {
  lumpFactor: {
    label: "Stock",
    unit: "per lap",
    help: "Multiplied by the laps of the section, and rounded down.",
    rule: "lump",
  },
  itemsPerLap: {
    label: "Items",
    unit: "per lap",
    help: "Added to what the kart holds.",
    rule: "perLap",
    whole: true,
  },
  capFactor: {
    label: "Hold at most",
    unit: "per lap left",
    help: "Multiplied by the laps left in the section.",
    rule: "cap",
  },
  paceCarGap: {
    label: "Release gap",
    unit: "s",
    help: "Between one position and the next. The leader waits one gap too.",
    rule: "paceCar",
  },
  wearMultiplier: { label: "Tyre wear", unit: "× normal", help: "2 wears tyres twice as fast." },
  fuelMultiplier: { label: "Fuel use", unit: "× normal", help: "Only matters when fuel is on." },
  pitTime: {
    label: "Stop time",
    unit: "s",
    help: "A fuel stop takes at least 2 s, plus the pumping.",
    rule: "pitTime",
    whole: true,
  },
};

export const RULE_NAMES = Object.keys(RULE_TABLE) as readonly RuleName[];
export const INPUT_NAMES = Object.keys(INPUT_TABLE) as readonly InputName[];
export const NUMBER_NAMES = Object.keys(NUMBER_TABLE) as readonly NumberName[];

function masksOf<Name extends string>(table: Record<Name, Flag>): Readonly<Record<Name, number>> {
  const masks = Object.entries<Flag>(table).map(([name, { bit }]) => [name, 1 << bit]);
  return Object.fromEntries(masks);
}

export const RULE = masksOf(RULE_TABLE);
export const INPUT = masksOf(INPUT_TABLE);

export function hasRule(section: Section, rule: RuleName): boolean {
  return (section.rules & RULE[rule]) !== 0;
}

export function forbids(section: Section, input: InputName): boolean {
  return (section.forbiddenInputs & INPUT[input]) !== 0;
}

export function boxesUsePool(section: Section): boolean {
  return hasRule(section, "boxOverride") && !hasRule(section, "automaticWeights");
}
