import {
  addGoodness,
  convertStockOdds,
  MAX_WEIGHT,
  rowAttributes,
  setCell,
} from "../../formats/odds/edit.ts";
import { AMOUNTS, OUTCOMES } from "../../formats/odds/odds.ts";
import {
  allRows,
  cellsOf,
  GOODNESS,
  isComplete,
  ODDS_ROOT,
  type OddsFile,
  readOddsFile,
  WEIGHT_LISTS,
  type WrittenList,
  type WrittenRow,
} from "../../formats/odds/read.ts";
import { describeSlot, guessPowerup, isPowerup, POWERUPS } from "../../formats/powerups.ts";
import { setAttributes } from "../../formats/xml/edit.ts";
import { attributeText, childrenNamed, type XmlElement } from "../../formats/xml/tree.ts";
import type { FileSource } from "../../lib/files.ts";
import { sumOf } from "../../lib/maths.ts";
import { readOr } from "../../lib/problem.ts";
import { lineFinder } from "../../lib/text.ts";
import { DRAW_STEPS } from "../../sim/policy/box-odds.ts";
import type { Finding } from "../finding.ts";
import { checkXmlSyntax } from "../xml-syntax.ts";
import { type BareOddsFinding, ODDS_RULES } from "./rules.ts";

type OddsFindings = Generator<BareOddsFinding>;

/** Without the `game`'s files, the items' models are not looked for. */
export function checkOddsFile(text: string, file: string, game?: FileSource | null): Finding[] {
  const syntax = checkXmlSyntax(text, file, ODDS_ROOT);
  const odds = readOr(() => readOddsFile(text, file), null);
  return odds ? [...syntax, ...contentFindings(text, file, odds, game)] : syntax;
}

function contentFindings(
  text: string,
  file: string,
  odds: OddsFile,
  game?: FileSource | null,
): Finding[] {
  const lineOf = lineFinder(text);
  const findings = odds.stockLayout
    ? [stockFinding(text, odds)]
    : [...itemFindings(odds), ...modelFindings(odds.root, game), ...partFindings(text, odds)];
  return findings.map(({ rule, element, detail, fix }) => ({
    rule,
    severity: ODDS_RULES[rule].severity,
    file,
    line: lineOf(element.start),
    message: `${detail} ${ODDS_RULES[rule].game}`,
    range: { from: element.start, to: element.tagEnd },
    fix,
  }));
}

function stockFinding(text: string, odds: OddsFile): BareOddsFinding {
  return {
    rule: "odds-stock-layout",
    element: odds.root,
    detail: "This is the powerup.xml of SuperTuxKart 1.x, with 10 columns where the mod has 13.",
    fix: { label: "Convert it", changes: convertStockOdds(text, odds) },
  };
}

function* itemFindings({ root, lists }: OddsFile): OddsFindings {
  const listed = new Set<string | undefined>();
  for (const element of childrenNamed(root, "item")) {
    const name = attributeText(element, "name") ?? "";
    const guess = isPowerup(name) ? name : guessPowerup(name);
    listed.add(guess);
    if (guess === name) continue;
    const fix = guess &&
      { label: `Call it ${guess}`, changes: setAttributes(element, { name: guess }) };
    yield { rule: "odds-unknown-item", element, detail: `There is no powerup “${name}”.`, fix };
  }
  const drawn = new Set(
    allRows(lists).filter(isComplete)
      .flatMap(({ cells }) => OUTCOMES.filter((_, at) => cells[at].value > 0))
      .map(({ type }) => type),
  );
  for (const type of POWERUPS.filter((each) => !listed.has(each))) {
    const rule = drawn.has(type) ? "odds-missing-item" : "odds-unlisted-item";
    yield { rule, element: root, detail: `<item name="${type}"> is missing.` };
  }
}

function* modelFindings(root: XmlElement, game: FileSource | null | undefined): OddsFindings {
  const models = new Set(game?.paths.filter((path) => path.startsWith("models/")));
  if (models.size === 0) return;
  for (const element of childrenNamed(root, "item")) {
    const model = attributeText(element, "model");
    if (!model || models.has(`models/${model}`)) continue;
    yield { rule: "odds-missing-model", element, detail: `The game has no models/${model}.` };
  }
}

function* partFindings(text: string, { root, lists, goodness }: OddsFile): OddsFindings {
  for (const name of Object.keys(WEIGHT_LISTS)) {
    const list = lists.find((each) => each.name === name);
    if (list) yield* listFindings(list);
    else yield { rule: "odds-missing-part", element: root, detail: `<${name}> is missing.` };
  }
  for (const row of allRows(lists)) yield* [...shapeFindings(text, row), ...rowWeightFindings(row)];
  if (goodness) return yield* [...shapeFindings(text, goodness), ...goodnessFindings(goodness)];
  const fix = { label: "Add it", changes: [addGoodness(text, root)] };
  yield { rule: "odds-missing-part", element: root, detail: `<${GOODNESS}> is missing.`, fix };
}

function* listFindings({ name, element, tables }: WrittenList): OddsFindings {
  if (tables.length === 0) {
    yield { rule: "odds-empty-table", element, detail: `<${name}> has no <weights>.` };
  }
  const expected = tables.find(({ rows }) => rows.length > 0)?.rows.length;
  for (const { element, karts, rows } of tables) {
    if (karts === undefined || rows.length === 0) {
      const lacking = karts === undefined ? "whole number in num-karts" : "<weight> row";
      yield { rule: "odds-empty-table", element, detail: `This table has no ${lacking}.` };
    } else if (rows.length !== expected) {
      const detail = `This table has ${rows.length} rows, and the first has ${expected}.`;
      yield { rule: "odds-uneven-tables", element, detail };
    }
  }
}

/** What any row of 39 numbers can get wrong. */
function* shapeFindings(text: string, { element, cells }: WrittenRow): OddsFindings {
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

function* rowWeightFindings(row: WrittenRow): OddsFindings {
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

function* goodnessFindings(row: WrittenRow): OddsFindings {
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
