import type { TextChange } from "../../lib/text.ts";
import { POWERUPS } from "../powerups.ts";
import {
  appendChildren,
  indentOf,
  newlineOf,
  removeElement,
  writeEmptyElement,
} from "../xml/edit.ts";
import { findAttribute, type XmlElement } from "../xml/tree.ts";
import { AMOUNTS, BUILT_IN_ODDS, type OddsTable, OUTCOMES } from "./odds.ts";
import {
  allRows,
  type Cell,
  cellsOf,
  GOODNESS,
  isStockRow,
  type OddsFile,
  type WrittenList,
} from "./read.ts";

/** Servers send weights as 16 bits. */
export const MAX_WEIGHT = 65535;

/** Changes those digits and nothing else. */
export function setCell({ value, from, to }: Cell, next: number): TextChange[] {
  return value === next ? [] : [{ from, to, insert: String(next) }];
}

/** A row's 39 numbers as its three attributes. */
export function rowAttributes(values: readonly number[]): Record<string, string> {
  const columns = POWERUPS.length;
  return Object.fromEntries(
    AMOUNTS.map((name, at) => [name, values.slice(at * columns, (at + 1) * columns).join(" ")]),
  );
}

function rowLine(weights: readonly number[]): string {
  return writeEmptyElement("weight", rowAttributes(weights));
}

export function tableLines({ karts, rows }: OddsTable): string[] {
  return [
    `<weights num-karts="${karts}">`,
    ...rows.map((row) => `  ${rowLine(row)}`),
    "</weights>",
  ];
}

function linesAfter(text: string, { start, end }: XmlElement, lines: string[]): TextChange {
  const lineStart = newlineOf(text) + indentOf(text, start);
  return { from: end, to: end, insert: lines.map((line) => lineStart + line).join("") };
}

/** Halfway to the next row, or as a copy of the last. Every table of a list needs as many rows. */
export function addRowAfter(text: string, { tables }: WrittenList, index: number): TextChange[] {
  return tables.map(({ rows }) => {
    const row = rows[index] ?? rows.at(-1);
    const next = rows[index + 1] ?? row;
    const weights = row.cells.map(({ value }, at) =>
      Math.round((value + next.cells[at].value) / 2)
    );
    return linesAfter(text, row.element, [rowLine(weights)]);
  });
}

export function removeRow(text: string, { tables }: WrittenList, index: number): TextChange[] {
  return tables.flatMap(({ rows }) =>
    rows.length > 1 && rows[index] ? removeElement(text, rows[index].element) : []
  );
}

/** Among the others by its number of karts. */
export function addTable(text: string, { tables }: WrittenList, table: OddsTable): TextChange[] {
  const before = tables.findLast(({ karts }) => karts! < table.karts);
  if (before) return [linesAfter(text, before.element, tableLines(table))];
  const { start } = tables[0].element;
  const lineStart = newlineOf(text) + indentOf(text, start);
  return [{ from: start, to: start, insert: tableLines(table).join(lineStart) + lineStart }];
}

/** Any order of the outcomes gives the same odds. */
export function goodnessLine(): string {
  const ranks = OUTCOMES.map((_, outcome) => BUILT_IN_ODDS.drawOrder.indexOf(outcome));
  return writeEmptyElement(GOODNESS, rowAttributes(ranks));
}

export function addGoodness(text: string, root: XmlElement): TextChange {
  return appendChildren(text, root, [goodnessLine()]);
}

/** Gives a file for SuperTuxKart 1.x the mod's columns. The mod's own powerups get no weight. */
export function convertStockOdds(text: string, file: OddsFile): TextChange[] {
  const newline = newlineOf(text);
  const rows = allRows(file.lists).map((row) => row.element).filter(isStockRow);
  const changes = rows.flatMap((row): TextChange[] => {
    const multi = findAttribute(row, "multi")!;
    const lastCells = ["single", "multi"].flatMap((name) => cellsOf(text, row, name).slice(-1));
    const indent = indentOf(text, multi.start);
    const double = `double="${POWERUPS.map(() => 0).join(" ")}"${indent ? newline + indent : " "}`;
    return [
      { from: multi.start, to: multi.start + multi.name.length, insert: `${double}triple` },
      ...lastCells.map(({ from }) => ({ from, to: from, insert: "0 0 0 " })),
    ];
  });
  return file.goodness ? changes : [...changes, addGoodness(text, file.root)];
}
