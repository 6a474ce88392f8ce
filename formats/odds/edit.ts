import type { TextChange } from "../../lib/text.ts";
import { POWERUPS } from "../powerups.ts";
import { appendChildren, indentOf, newlineOf, writeEmptyElement } from "../xml/edit.ts";
import { findAttribute, type XmlElement } from "../xml/tree.ts";
import { AMOUNTS, BUILT_IN_ODDS, OUTCOMES } from "./odds.ts";
import { allRows, type Cell, cellsOf, GOODNESS, isStockRow, type OddsFile } from "./read.ts";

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

/** Any order of the outcomes gives the same odds. */
export function addGoodness(text: string, root: XmlElement): TextChange {
  const ranks = OUTCOMES.map((_, outcome) => BUILT_IN_ODDS.drawOrder.indexOf(outcome));
  return appendChildren(text, root, [writeEmptyElement(GOODNESS, rowAttributes(ranks))]);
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
