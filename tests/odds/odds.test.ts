import assert from "node:assert/strict";
import * as fc from "fast-check";
import { checkOddsFile } from "../../checks/odds/check-odds.ts";
import { ODDS_RULES } from "../../checks/odds/rules.ts";
import { builtInOddsText } from "../../formats/odds/built-in.ts";
import { addRowAfter, addTable, removeRow, setCell } from "../../formats/odds/edit.ts";
import { BUILT_IN_ODDS, outcomeIndex } from "../../formats/odds/odds.ts";
import { allRows, readOdds, readOddsFile, tablesOf } from "../../formats/odds/read.ts";
import { removeElement } from "../../formats/xml/edit.ts";
import { childrenNamed } from "../../formats/xml/tree.ts";
import { applyChanges } from "../../lib/text.ts";
import { chancesOf, rowsForField, weightsAtRank } from "../../sim/policy/box-odds.ts";
import { sharedText, testWith } from "../support/needs.ts";
import { oddsFile, row, table } from "./samples.ts";

const FILE = "powerup.xml";
const GAME = { paths: ["models/cake.spm"] };
const sample = (name) => sharedText(`samples/rules/powerup-${name}.xml`);
const rulesIn = (text) => checkOddsFile(text, FILE).map(({ rule }) => rule);

Deno.test("tables blend by the size of the field, rounded, and rows by position, unrounded", () => {
  const { tables } = readOdds(oddsFile(), FILE);
  const cake = (karts, rank) => weightsAtRank(rowsForField(tables, karts), rank, karts)[1];
  assert.deepEqual([cake(1, 1), cake(4, 1), cake(20, 1), cake(4, 4)], [10, 16, 21, 1]);
  assert.equal(cake(9, 2), 18.5);
});

Deno.test("in follow the leader, the first row is the leader's alone", () => {
  const ranks = [1, 2, 3, 4].map((rank) => weightsAtRank([[9], [2], [4]], rank, 4, true)[0]);
  assert.deepEqual(ranks, [9, 2, 3, 4]);
});

testWith(["shared"], "third of seven karts had a 9.98% chance of one zipper in May 2025", () => {
  const rows = rowsForField(readOdds(sample("2025-05"), FILE).tables, 7);
  const chance = chancesOf(weightsAtRank(rows, 3, 7))[outcomeIndex("zipper", 1)];
  assert.equal((100 * chance).toFixed(2), "9.98");
});

testWith(["shared"], "the built-in odds are the mod's, in the same order of draw", () => {
  const real = readOdds(sample("2026-01"), FILE);
  const drawn = ({ tables, drawOrder }) => drawOrder.filter((at) => tables[0].rows[0][at] > 0);
  assert.deepEqual([BUILT_IN_ODDS.tables, drawn(BUILT_IN_ODDS)], [real.tables, drawn(real)]);
  assert.deepEqual(BUILT_IN_ODDS.figures, real.figures);
  for (const name of ["2026-01", "2026-debug", "2025-05"]) {
    assert.deepEqual(rulesIn(sample(name)), [], name);
  }
});

testWith(["shared"], "the stock game's file is refused, and converts with its odds intact", () => {
  const stock = sample("stk1x");
  assert.throws(() => readOdds(stock, FILE), /SuperTuxKart 1\.x/);
  const converted = applyChanges(stock, checkOddsFile(stock, FILE)[0].fix.changes);
  assert.deepEqual(new Set(rulesIn(converted)), new Set(["odds-unlisted-item"]));
  const second = readOdds(converted, FILE).tables[0].rows[1];
  assert.deepEqual([second[outcomeIndex("bowling", 1)], second[outcomeIndex("bowling", 3)]], [
    295,
    20,
  ]);
});

Deno.test("changing a weight changes those digits and no other character", async () => {
  const text = oddsFile().replaceAll("\n", "\r\n").replaceAll('double="', 'double  ="  ');
  const cellsIn = (within) => allRows(readOddsFile(within, FILE).lists).flatMap((r) => r.cells);
  const cells = cellsIn(text);
  await fc.assert(
    fc.property(fc.nat(cells.length - 1), fc.nat(65535), (at, weight) => {
      const edited = applyChanges(text, setCell(cells[at], weight));
      assert.equal(cellsIn(edited)[at].value, weight);
      assert.equal(applyChanges(edited, setCell(cellsIn(edited)[at], cells[at].value)), text);
    }),
    { seed: 4 },
  );
});

const changed = (from, to) => oddsFile().replace(from, to);
const CASES = {
  "stock-layout": oddsFile().replace(
    /<weight single.*/g,
    '<weight single="1 0 0 0 0 0 0 0 0 0" multi="0 0 0 0 0 0 0 0 0 2"/>',
  ),
  "unknown-item": changed('"anchor"', '"anvil"'),
  "missing-part": changed(/<race-goodness.*/, ""),
  "row-length": changed('"0 10 ', '"0\t10 '),
  "not-a-number": changed('"0 10 ', '"0 1,5 '),
  "shifted-columns": changed(' 0" double="', '" double="0 '),
  "goodness-range": changed(' 38"', ' 39"'),
  "goodness-repeat": changed(' 38"', ' 37"'),
  "missing-model": changed('name="cake"', 'name="cake" model="pie.spm"'),
  "missing-item": changed(/<item name="cake".*/, ""),
  "empty-table": changed(' num-karts="2"', ""),
  "uneven-tables": oddsFile([table(2, row(1, 1)), table(6, row(1, 1), row(1, 1))]),
  "row-weights": oddsFile([table(1, row(-1, 5))]),
  "unlisted-item": changed(/<item name="anchor".*/, ""),
  "large-weight": oddsFile([table(1, row(70_000, 500))]),
  "tiny-share": oddsFile([table(1, row(20_000, 1))]),
};

Deno.test("every rule finds its mistake and nothing else, and its fix leaves a clean file", () => {
  assert.deepEqual(Object.keys(CASES).map((name) => `odds-${name}`), Object.keys(ODDS_RULES));
  assert.deepEqual(rulesIn(oddsFile()), []);
  for (const [name, text] of Object.entries(CASES)) {
    const findings = checkOddsFile(text, FILE, GAME);
    assert.deepEqual(findings.map(({ rule }) => rule), [`odds-${name}`]);
    if (findings[0].fix) assert.deepEqual(rulesIn(applyChanges(text, findings[0].fix.changes)), []);
  }
  assert.deepEqual(rulesIn(oddsFile([table(1, row(0, 0))])), ["odds-row-weights"]);
  assert.deepEqual(rulesIn("<powerups/>"), ["xml-wrong-root"]);
});

Deno.test("the built-in odds are a whole file, which the checks pass", () => {
  const text = builtInOddsText();
  assert.deepEqual(checkOddsFile(text, "powerup.xml"), []);
  assert.deepEqual(readOdds(text, "powerup.xml"), BUILT_IN_ODDS);
});

testWith(["shared"], "the built-in odds have every figure of the mod's own file", () => {
  const figures = (text) => {
    const { root, lists } = readOddsFile(text, "powerup.xml");
    const items = childrenNamed(root, "item").map(({ attributes }) =>
      attributes.map(({ name, value }) => `${name}=${Number.isNaN(+value) ? value : +value}`).sort()
        .join()
    );
    return [items.sort(), lists.map(tablesOf)];
  };
  assert.deepEqual(
    figures(builtInOddsText()),
    figures(sharedText("samples/rules/powerup-2026-01.xml")),
  );
});

Deno.test("rows and fields are added to every table alike, and removing them restores the bytes", () => {
  const original = oddsFile().replaceAll("\n", "\r\n");
  const race = (text) => readOddsFile(text, "powerup.xml").lists[0];
  const after = (text, change, ...given) => applyChanges(text, change(text, race(text), ...given));
  const withRow = after(original, addRowAfter, 0);
  assert.deepEqual(tablesOf(race(withRow)).map(({ rows }) => rows.map((one) => one[1])), [[
    10,
    6,
    1,
  ], [21, 11, 1]]);
  assert.equal(after(withRow, removeRow, 1), original);
  for (const [karts, at] of [[1, 0], [4, 1], [9, 2]]) {
    const text = after(original, addTable, { karts, rows: tablesOf(race(original))[0].rows });
    assert.deepEqual([race(text).tables[at].karts, checkOddsFile(text, "powerup.xml")], [
      karts,
      [],
    ]);
    assert.equal(
      applyChanges(text, [removeElement(text, race(text).tables[at].element)]),
      original,
    );
  }
});
