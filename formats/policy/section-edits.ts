// What the forms do to a section. None of these steps turns a sound section into one that crashes.
import { POWERUPS } from "../powerups.ts";
import { NEUTRAL_SECTION, type PoolEntry, type Section } from "./policy.ts";
import {
  hasRule,
  INPUT,
  type InputName,
  NUMBER_NAMES,
  NUMBER_TABLE,
  RULE,
  type RuleName,
} from "./vocabulary.ts";

/** Small enough that a pool of every item stays within what the game can draw on any system. */
export const MAX_POOL_WEIGHT = 2000;

const FIRST_ENTRY: PoolEntry = { type: "zipper", weight: 1 };
const NEED_A_POOL: readonly RuleName[] = ["lump", "perLap", "boxOverride"];
const STARTING_PIT_TIME = 5;

/** Rules that mean nothing without another. */
export const PARENT_RULE: Partial<Record<RuleName, RuleName>> = {
  topUp: "perLap",
  unlapping: "paceCar",
};

function withBit(bits: number, mask: number, on: boolean): number {
  return (on ? bits | mask : bits & ~mask) >>> 0;
}

export function withInputForbidden(section: Section, input: InputName, on: boolean): Section {
  return { ...section, forbiddenInputs: withBit(section.forbiddenInputs, INPUT[input], on) };
}

export function hasRealItem(pool: readonly PoolEntry[]): boolean {
  // For boxes, the last weight of a repeated name counts.
  const weights = new Map(pool.map(({ type, weight }) => [type, weight]));
  return POWERUPS.some((type) => (weights.get(type) ?? 0) > 0);
}

function withRealItem(pool: readonly PoolEntry[]): readonly PoolEntry[] {
  return hasRealItem(pool) ? pool : [...pool.filter(({ type }) => type !== "zipper"), FIRST_ENTRY];
}

/** Sets or clears a rule together with its number, the rules that hang on it, and its pool. */
export function withRule(section: Section, rule: RuleName, on: boolean): Section {
  const next = { ...section, rules: withBit(section.rules, RULE[rule], on) };
  const number = NUMBER_NAMES.find((name) => NUMBER_TABLE[name].rule === rule);
  if (number && on) next[number] ||= number === "pitTime" ? STARTING_PIT_TIME : 1;
  if (number && !on) next[number] = NEUTRAL_SECTION[number];
  for (const [child, parent] of Object.entries(PARENT_RULE)) {
    if (parent === rule && !on) next.rules = withBit(next.rules, RULE[child as RuleName], false);
  }
  const needsPool = NEED_A_POOL.some((each) => hasRule(next, each));
  const changesNeed = NEED_A_POOL.includes(rule) ||
    (rule === "automaticWeights" && hasRule(next, "boxOverride"));
  if (changesNeed && needsPool) next.pool = withRealItem(next.pool);
  // A pool left behind would go on taking other items away.
  if (changesNeed && !needsPool) return withPool(next, []);
  return next;
}

/** Without a real item left, boxes go back to their usual odds. */
export function withPool(section: Section, pool: readonly PoolEntry[]): Section {
  const weighted = pool.some(({ weight }) => weight > 0) ? pool : [];
  const idle = (hasRealItem(weighted) ? 0 : RULE.boxOverride) | (weighted.length ? 0 : RULE.redraw);
  return { ...section, pool: weighted, rules: withBit(section.rules, idle, false) };
}

/** Each name once, with the sum of its weights. */
export function mergedPool(pool: readonly PoolEntry[]): PoolEntry[] {
  const sums = new Map<PoolEntry["type"], number>();
  for (const { type, weight } of pool) sums.set(type, (sums.get(type) ?? 0) + weight);
  return Array.from(sums, ([type, weight]) => ({ type, weight }));
}
