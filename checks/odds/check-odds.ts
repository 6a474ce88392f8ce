import { addGoodness, convertStockOdds } from "../../formats/odds/edit.ts";
import { OUTCOMES } from "../../formats/odds/odds.ts";
import {
  allRows,
  GOODNESS,
  isComplete,
  ODDS_ROOT,
  type OddsFile,
  readOddsFile,
  WEIGHT_LISTS,
  type WrittenList,
} from "../../formats/odds/read.ts";
import { guessPowerup, isPowerup, POWERUPS } from "../../formats/powerups.ts";
import { setAttributes } from "../../formats/xml/edit.ts";
import { attributeText, childrenNamed, type XmlElement } from "../../formats/xml/tree.ts";
import type { FileSource } from "../../lib/files.ts";
import { readOr } from "../../lib/problem.ts";
import { lineFinder } from "../../lib/text.ts";
import type { Finding } from "../finding.ts";
import { checkXmlSyntax } from "../xml-syntax.ts";
import { goodnessIssues, rowWeightIssues, shapeIssues } from "./row-checks.ts";
import { ODDS_RULES, type OddsIssue } from "./rules.ts";

type OddsIssues = Generator<OddsIssue>;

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
  const issues = odds.stockLayout
    ? [stockIssue(text, odds)]
    : [...itemIssues(odds), ...modelIssues(odds.root, game), ...partIssues(text, odds)];
  return issues.map(({ rule, element, detail, fix }) => ({
    rule,
    severity: ODDS_RULES[rule].severity,
    file,
    line: lineOf(element.start),
    message: `${detail} ${ODDS_RULES[rule].game}`,
    range: { from: element.start, to: element.tagEnd },
    fix,
  }));
}

function stockIssue(text: string, odds: OddsFile): OddsIssue {
  return {
    rule: "odds-stock-layout",
    element: odds.root,
    detail: "This is the powerup.xml of SuperTuxKart 1.x, with 10 columns where the mod has 13.",
    fix: { label: "Convert it", changes: convertStockOdds(text, odds) },
  };
}

function* itemIssues({ root, lists }: OddsFile): OddsIssues {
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

function* modelIssues(root: XmlElement, game: FileSource | null | undefined): OddsIssues {
  const models = new Set(game?.paths.filter((path) => path.startsWith("models/")));
  if (models.size === 0) return;
  for (const element of childrenNamed(root, "item")) {
    const model = attributeText(element, "model");
    if (!model || models.has(`models/${model}`)) continue;
    yield { rule: "odds-missing-model", element, detail: `The game has no models/${model}.` };
  }
}

function* partIssues(text: string, { root, lists, goodness }: OddsFile): OddsIssues {
  for (const name of Object.keys(WEIGHT_LISTS)) {
    const list = lists.find((each) => each.name === name);
    if (list) yield* listIssues(list);
    else yield { rule: "odds-missing-part", element: root, detail: `<${name}> is missing.` };
  }
  for (const row of allRows(lists)) yield* [...shapeIssues(text, row), ...rowWeightIssues(row)];
  if (goodness) return yield* [...shapeIssues(text, goodness), ...goodnessIssues(goodness)];
  const fix = { label: "Add it", changes: [addGoodness(text, root)] };
  yield { rule: "odds-missing-part", element: root, detail: `<${GOODNESS}> is missing.`, fix };
}

function* listIssues({ name, element, tables }: WrittenList): OddsIssues {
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
