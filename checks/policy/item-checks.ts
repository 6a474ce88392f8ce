// A section's pool, its grants and its boxes.
import { OUTCOMES } from "../../formats/odds/odds.ts";
import { type PoolEntry, type Section, totalWeight } from "../../formats/policy/policy.ts";
import {
  hasRealItem,
  MAX_POOL_WEIGHT,
  mergedPool,
  withPool,
  withRule,
} from "../../formats/policy/section-edits.ts";
import { boxesUsePool, hasRule, type RuleName } from "../../formats/policy/vocabulary.ts";
import { itemsFor } from "../../sim/policy/engine.ts";
import { finding, type Remedy, type SectionContext, type SectionFindings } from "./bare-finding.ts";

const LARGEST_INT = 2 ** 31 - 1;
const LARGEST_WINDOWS_ROLL = 32767;

export function turn(section: Section, rule: RuleName, on: boolean, label = ""): Remedy<Section> {
  return [label || `Turn it ${on ? "on" : "off"}`, () => withRule(section, rule, on)];
}

export function givesItems(section: Section): boolean {
  return hasRule(section, "lump") || hasRule(section, "perLap");
}

function hasBoxes(section: Section, { mode }: SectionContext): boolean {
  return !hasRule(section, "noBoxes") && mode !== "time-trial";
}

function reweigh(section: Section, label: string, of: (weight: number) => number): Remedy<Section> {
  const pool = (): PoolEntry[] =>
    section.pool.map((each) => ({ ...each, weight: of(each.weight) }));
  return [label, () => ({ ...section, pool: pool() })];
}

export function* weightFindings(section: Section): SectionFindings {
  const { pool } = section;
  const total = totalWeight(pool);
  const scale = MAX_POOL_WEIGHT / total;
  const scaled = reweigh(
    section,
    "Scale them down",
    (w) => w && Math.max(1, Math.round(w * scale)),
  );
  if (pool.some(({ weight }) => weight < 0)) {
    const remedy = reweigh(section, "Make it positive", (w) => Math.min(Math.abs(w), LARGEST_INT));
    yield finding("policy-weight-range", "pool", "A weight is negative.", remedy);
  } else if (pool.length > 0 && total === 0) {
    const remedy = reweigh(section, "Give each a weight of 1", () => 1);
    yield finding("policy-weightless-pool", "pool", "Every weight in the pool is 0.", remedy);
  } else if (total > LARGEST_WINDOWS_ROLL) {
    const rule = total > LARGEST_INT ? "policy-weight-range" : "policy-large-weights";
    yield finding(rule, "pool", `The weights add up to ${total}.`, scaled);
  }
}

function withoutNothing(section: Section, label: string): Remedy<Section> {
  const real = (): PoolEntry[] => mergedPool(section.pool).filter(({ type }) => type !== "nothing");
  return [label, () => withPool(section, real())];
}

function boxesGiveOthers({ pool }: Section, { odds }: SectionContext): boolean {
  const pooled = new Set(pool.map(({ type }) => type));
  const isOther = (weight: number, at: number): boolean =>
    weight > 0 && !pooled.has(OUTCOMES[at].type);
  return odds.tables.some(({ rows }) => rows.some((row) => row.some(isOther)));
}

export function* boxFindings(section: Section, context: SectionContext): SectionFindings {
  const { pool } = section;
  const boxes = hasBoxes(section, context);
  const removeBoxes = turn(section, "noBoxes", true, "Remove the boxes");
  const overrideOff = turn(section, "boxOverride", false);
  if (boxesUsePool(section) && !hasRealItem(pool)) {
    const detail = "Boxes draw from the pool, which has no item with a weight.";
    yield finding("policy-empty-boxes", "boxOverride", detail, overrideOff);
  } else if (hasRule(section, "boxOverride") && !boxes) {
    const detail = "Boxes draw from the pool, but there are no boxes.";
    yield finding("policy-override-without-boxes", "boxOverride", detail, overrideOff);
  } else if (boxesUsePool(section) && withoutNothing(section, "")[1]().pool.length < pool.length) {
    const detail = "The pool has “nothing”, or the same item twice.";
    yield finding(
      "policy-box-odds-differ",
      "pool",
      detail,
      withoutNothing(section, "Tidy the pool"),
    );
  }
  if (hasRule(section, "automaticWeights")) {
    const remedy = turn(section, "automaticWeights", false);
    yield finding("policy-automatic-weights", "other", "Automatic weights are on.", remedy);
  }
  if (boxes && pool.length > 0 && !boxesUsePool(section) && boxesGiveOthers(section, context)) {
    const detail = "Gift boxes give items that are not in the pool.";
    yield finding("policy-pool-confiscates", "pool", detail, removeBoxes);
  }
  if (boxes && hasRule(section, "perLap") && hasRule(section, "topUp")) {
    const detail = "Karts can also get items from gift boxes.";
    yield finding("policy-top-up-with-boxes", "topUp", detail, removeBoxes);
  }
}

export function* grantFindings(section: Section, { length }: SectionContext): SectionFindings {
  const { pool, itemsPerLap, lumpFactor } = section;
  if (givesItems(section) && pool.length === 0) {
    const remedy = turn(section, hasRule(section, "lump") ? "lump" : "perLap", true, "Add zippers");
    yield finding("policy-grant-without-pool", "pool", "The pool is empty.", remedy);
  }
  if (givesItems(section) && pool.some(({ type, weight }) => type === "nothing" && weight > 0)) {
    const remedy = withoutNothing(section, "Remove it");
    yield finding("policy-nothing-in-pool", "pool", "The pool has “nothing”.", remedy);
  }
  if (hasRule(section, "perLap") && itemsPerLap >= 0 && itemsPerLap < 1) {
    const remedy: Remedy<Section> = ["Give 1", () => ({ ...section, itemsPerLap: 1 })];
    yield finding(
      "policy-grants-nothing",
      "itemsPerLap",
      `${itemsPerLap} a lap is no item.`,
      remedy,
    );
  }
  const stock = length === undefined ? Math.ceil(lumpFactor) : itemsFor(lumpFactor, length);
  if (hasRule(section, "lump") && lumpFactor >= 0 && stock === 0) {
    const remedy: Remedy<Section> = ["Give 1 per lap", () => ({ ...section, lumpFactor: 1 })];
    const detail = `A stock of ${lumpFactor} per lap comes to no item.`;
    yield finding("policy-grants-nothing", "lumpFactor", detail, remedy);
  }
}

export function* capFindings(section: Section): SectionFindings {
  const { capFactor } = section;
  if (!hasRule(section, "cap") || capFactor < 0) return;
  // On the last lap of a section, the limit is the factor itself.
  const given = Math.max(
    hasRule(section, "perLap") ? Math.trunc(section.itemsPerLap) : 0,
    hasRule(section, "lump") ? section.lumpFactor : 0,
  );
  if (capFactor > 0 && capFactor >= given) return;
  const enough = Math.max(given, 1);
  const detail = capFactor === 0
    ? "The hoarding limit is 0, so karts can keep nothing."
    : `The limit of ${capFactor} per lap left is below the ${given} given.`;
  yield finding("policy-tight-cap", "capFactor", detail, [
    `Raise it to ${enough}`,
    () => ({ ...section, capFactor: enough }),
  ]);
}
