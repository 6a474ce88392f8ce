import { MAX_WEIGHT, rowAttributes, setCell } from "../../formats/odds/edit.ts";
import { AMOUNTS, OUTCOMES } from "../../formats/odds/odds.ts";
import { cellsOf, isComplete, type WrittenRow } from "../../formats/odds/read.ts";
import { describeSlot, POWERUPS } from "../../formats/powerups.ts";
import { setAttributes } from "../../formats/xml/edit.ts";
import { attributeText } from "../../formats/xml/tree.ts";
import { sumOf } from "../../lib/maths.ts";
import { DRAW_STEPS } from "../../sim/policy/box-odds.ts";
import type { OddsIssue } from "./rules.ts";

type OddsIssues = Generator<OddsIssue>;

/** What any row of 39 numbers can get wrong. */
export function* shapeIssues(text: string, { element, cells }: WrittenRow): OddsIssues {
  const counts = AMOUNTS.map((amount) => cellsOf(text, element, amount).length);
  const counted = `Its attributes have ${counts.join(", ")} numbers, and each needs 13.`;
  const stray = cells.find(({ value }) => Number.isNaN(value));
  if (cells.length !== OUTCOMES.length) {
    yield { rule: "odds-row-length", element, detail: counted };
  } else if (stray) {
    const written = text.slice(stray.from, Math.min(stray.to, stray.from + 20));
    yield { rule: "odds-not-a-number", element, detail: `“${written}” is not a whole number.` };
  } else if (counts.some((count) => count !== POWERUPS.length)) {
    yield { rule: "odds-shifted-columns", element, detail: counted };
  } else if (AMOUNTS.some((amount) => /[^\S ]/.test(attributeText(element, amount)!))) {
    const changes = setAttributes(element, rowAttributes(cells.map(({ value }) => value)));
    const detail = "A tab or line break stands among its numbers, and only spaces separate them.";
    yield { rule: "odds-row-length", element, detail, fix: { label: "Use spaces", changes } };
  }
}

export function* rowWeightIssues(row: WrittenRow): OddsIssues {
  if (!isComplete(row)) return;
  const { element, cells } = row;
  const sum = sumOf(cells, ({ value }) => value);
  const negative = cells.filter(({ value }) => value < 0);
  if (negative.length > 0) {
    const fix = { label: "Make it 0", changes: negative.flatMap((cell) => setCell(cell, 0)) };
    yield { rule: "odds-row-weights", element, detail: "A weight is negative.", fix };
  } else if (sum === 0) yield { rule: "odds-row-weights", element, detail: "Every weight is 0." };
  for (const [outcome, cell] of cells.entries()) {
    const detail = `The weight of ${describeSlot(OUTCOMES[outcome])} is ${cell.value} of ${sum}.`;
    if (cell.value > MAX_WEIGHT) {
      const fix = { label: `Make it ${MAX_WEIGHT}`, changes: setCell(cell, MAX_WEIGHT) };
      yield { rule: "odds-large-weight", element, detail, fix };
    } else if (cell.value > 0 && cell.value * DRAW_STEPS < sum) {
      yield { rule: "odds-tiny-share", element, detail };
    }
  }
}

export function* goodnessIssues(row: WrittenRow): OddsIssues {
  if (!isComplete(row)) return;
  const { element, cells } = row;
  const ranked = cells.toSorted((a, b) => a.value - b.value);
  const fix = { label: "Renumber them", changes: ranked.flatMap((cell, at) => setCell(cell, at)) };
  const outside = cells.find(({ value }) => value < 0 || value >= OUTCOMES.length);
  const repeated = ranked.find(({ value }, at) => value === ranked[at + 1]?.value);
  if (outside) {
    const detail = `The goodness ${outside.value} is not between 0 and ${OUTCOMES.length - 1}.`;
    yield { rule: "odds-goodness-range", element, detail, fix };
  } else if (repeated) {
    const detail = `The goodness ${repeated.value} is used twice.`;
    yield { rule: "odds-goodness-repeat", element, detail, fix };
  }
}
