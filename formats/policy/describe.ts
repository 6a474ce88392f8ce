// Sections in the words of the people who race them. Laps count from 1 here, as on screen.
import { formatDecimal } from "../../lib/numbers.ts";
import { alternativesInWords, capitalize, percent } from "../../lib/words.ts";
import { powerupLabel } from "../powerups.ts";
import { type Policy, type PoolEntry, type Section, totalWeight } from "./policy.ts";
import { boxesUsePool, forbids, hasRule, INPUT_NAMES, INPUT_TABLE } from "./vocabulary.ts";

/** "Laps 1–9", "Lap 4", or "From lap 20" when the race's length is not known or is over by then. */
export function describeLaps({ sections }: Policy, index: number, raceLaps?: number): string {
  const first = sections[index].startLap + 1;
  const last = sections[index + 1]?.startLap ?? raceLaps ?? -Infinity;
  if (last < first) return `From lap ${first}`;
  return last === first ? `Lap ${first}` : `Laps ${first}–${last}`;
}

function describePool(pool: readonly PoolEntry[]): string {
  const total = totalWeight(pool);
  const withShare = pool.length > 1 && total > 0;
  return alternativesInWords(
    pool.map(({ type, weight }) =>
      powerupLabel(type) + (withShare ? ` ${percent(weight / total)}` : "")
    ),
  );
}

function items({ pool }: Section, count: number): string {
  const single = pool.length === 1;
  const name = single ? powerupLabel(pool[0].type, count) : count === 1 ? "item" : "items";
  return `${formatDecimal(count)} ${name}`;
}

type Phrase = string | false;

function present(phrases: readonly Phrase[]): string[] {
  return phrases.filter((phrase) => phrase !== false);
}

export function paceCarPhrases(section: Section): string[] {
  if (!hasRule(section, "paceCar")) return [];
  const start = section.startLap === 0 ? "rolling start" : "restart behind the pace car";
  const gap = section.paceCarGap > 0 ? `${formatDecimal(section.paceCarGap)} s apart` : "together";
  return present([
    `${start}, released ${gap}`,
    hasRule(section, "unlapping") && "lapped karts unlap themselves",
  ]);
}

export function itemPhrases(section: Section): string[] {
  const { pool } = section;
  const perLap = items(section, Math.trunc(section.itemsPerLap));
  const gives = hasRule(section, "lump") || hasRule(section, "perLap");
  if (pool.length > 0 && pool.every(({ type }) => type === "nothing")) {
    return present([
      gives && "the pool is empty, so nothing is given",
      (hasRule(section, "clear") || !boxesUsePool(section)) &&
      "whatever is held is taken at the line",
    ]);
  }
  return present([
    hasRule(section, "clear") && "held items are taken away first",
    hasRule(section, "lump") &&
    `${items(section, section.lumpFactor)} per lap, all given at the start`,
    hasRule(section, "perLap") &&
    (hasRule(section, "topUp") ? `${perLap}, replaced each lap when used` : `${perLap} each lap`),
    gives && pool.length > 1 && `items are ${describePool(pool)}`,
    pool.length > 1 && hasRule(section, "redraw") && "the type is drawn anew each lap",
    !gives && pool.length > 0 && !boxesUsePool(section) &&
    `anything but ${
      alternativesInWords(pool.map(({ type }) => powerupLabel(type)))
    } is taken at the line`,
    hasRule(section, "cap") && `at most ${formatDecimal(section.capFactor)} held per lap left`,
  ]);
}

/** The rules besides items that follow a kart's own section. */
export function kartPhrases(section: Section): string[] {
  return present([
    multiplied("tyre wear", section.wearMultiplier),
    multiplied("fuel use", section.fuelMultiplier),
    hasRule(section, "pitTime") && `pit stops take ${Math.max(Math.trunc(section.pitTime), 0)} s`,
    hasRule(section, "nitroRefill") && "nitro is refilled each lap",
    ...inputPhrases(section),
  ]);
}

export function inputPhrases(section: Section): string[] {
  const forbidden = INPUT_NAMES.filter((input) => forbids(section, input));
  return noneOf(forbidden.map((input) => INPUT_TABLE[input].label.toLowerCase()));
}

/** The rules besides the pace car that follow the leader's section. */
export function fieldPhrases(section: Section): string[] {
  const realItems = section.pool.filter(({ type }) => type !== "nothing");
  return present([
    hasRule(section, "ghosts") && "karts are ghosts",
    hasRule(section, "blueFlags") && "no hits between karts on different laps",
    ...noneOf(present([
      hasRule(section, "noBoxes") && "gift boxes",
      hasRule(section, "noBananas") && "bananas",
      hasRule(section, "noNitro") && "nitro cans",
    ])),
    boxesUsePool(section) && !hasRule(section, "noBoxes") && realItems.length > 0 &&
    `boxes give ${describePool(realItems)}`,
  ]);
}

function noneOf(things: readonly string[]): string[] {
  return things.length === 0 ? [] : [`no ${alternativesInWords(things)}`];
}

const MULTIPLES = new Map([[0, "no"], [0.5, "half"], [2, "double"], [3, "triple"]]);

function multiplied(what: string, factor: number): Phrase {
  if (factor === 1) return false;
  return MULTIPLES.has(factor)
    ? `${MULTIPLES.get(factor)} ${what}`
    : `${what} × ${formatDecimal(factor)}`;
}

export function sectionPhrases(section: Section): string[] {
  return [paceCarPhrases, itemPhrases, kartPhrases, fieldPhrases].flatMap((of) => of(section));
}

/** "Rolling start, released 1 s apart; 1 zipper each lap." */
export function describeSection(section: Section): string {
  return `${capitalize(sectionPhrases(section).join("; ")) || "Normal racing"}.`;
}

/** A line for each section. */
export function describePolicy(policy: Policy): string {
  return policy.sections.map((section, at) =>
    `${describeLaps(policy, at)}: ${describeSection(section)}\n`
  ).join("");
}
