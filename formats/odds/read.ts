import { InputError } from "../../lib/problem.ts";
import { lineFinder } from "../../lib/text.ts";
import { readXmlRoot } from "../xml/scan.ts";
import {
  attributeText,
  childrenNamed,
  findAttribute,
  firstChild,
  type XmlElement,
} from "../xml/tree.ts";
import { readInt } from "../xml/values.ts";
import {
  AMOUNTS,
  BUILT_IN_ODDS,
  type Odds,
  type OddsTable,
  OUTCOMES,
  readFigures,
} from "./odds.ts";

export const ODDS_ROOT = "powerup";
export const GOODNESS = "race-goodness";

/** The game needs every one of them. */
export const WEIGHT_LISTS = {
  "race-weight-list": "Race",
  "ftl-weight-list": "Follow the leader",
  "battle-weight-list": "Battle",
  "soccer-weight-list": "Soccer",
  "tutorial-weight-list": "Tutorial",
} as const;

export type ListName = keyof typeof WEIGHT_LISTS;

/** One number of a row, and its place in the text. Its value is NaN when it is no integer. */
export interface Cell {
  value: number;
  from: number;
  to: number;
}

export interface WrittenRow {
  element: XmlElement;
  /** The three attributes run together, as the game reads them. */
  cells: Cell[];
}

interface WrittenTable {
  element: XmlElement;
  karts: number | undefined;
  rows: WrittenRow[];
}

export interface WrittenList {
  name: ListName;
  element: XmlElement;
  tables: WrittenTable[];
}

/** powerup.xml as it is written, however wrong. */
export interface OddsFile {
  root: XmlElement;
  lists: WrittenList[];
  goodness: WrittenRow | undefined;
  /** Written for SuperTuxKart 1.x, with `multi` in place of `double` and `triple`. */
  stockLayout: boolean;
}

export function cellsOf(text: string, element: XmlElement, name: string): Cell[] {
  const attribute = findAttribute(element, name);
  if (!attribute) return [];
  const tokens = text.slice(attribute.valueStart, attribute.valueEnd).matchAll(/\S+/g);
  return Array.from(tokens, ({ 0: token, index }) => {
    const from = attribute.valueStart + index;
    return { value: readInt(token) ?? NaN, from, to: from + token.length };
  });
}

export function readOddsFile(text: string, file: string): OddsFile {
  const root = readXmlRoot(text, file, ODDS_ROOT);
  const row = (element: XmlElement): WrittenRow => ({
    element,
    cells: AMOUNTS.flatMap((amount) => cellsOf(text, element, amount)),
  });
  const table = (element: XmlElement): WrittenTable => ({
    element,
    karts: readInt(attributeText(element, "num-karts")),
    rows: childrenNamed(element, "weight").map(row),
  });
  const lists = (Object.keys(WEIGHT_LISTS) as ListName[]).flatMap((name) => {
    const element = firstChild(root, name);
    return element ? [{ name, element, tables: childrenNamed(element, "weights").map(table) }] : [];
  });
  const goodness = firstChild(root, GOODNESS);
  const stockLayout = allRows(lists).some(({ element }) => isStockRow(element));
  return { root, lists, goodness: goodness && row(goodness), stockLayout };
}

export function allRows(lists: readonly WrittenList[]): WrittenRow[] {
  return lists.flatMap((list) => list.tables).flatMap((table) => table.rows);
}

export function isStockRow(row: XmlElement): boolean {
  return findAttribute(row, "multi") !== undefined && findAttribute(row, "triple") === undefined;
}

export function isComplete({ cells }: WrittenRow): boolean {
  return cells.length === OUTCOMES.length && cells.every(({ value }) => !Number.isNaN(value));
}

/** Whether odds can be worked out from a list. */
export function isUsable({ tables }: WrittenList): boolean {
  return tables.length > 0 &&
    tables.every(({ karts, rows }) =>
      karts !== undefined && rows.length > 0 && rows.every(isComplete)
    );
}

export function tablesOf({ tables }: WrittenList): OddsTable[] {
  return tables.map(({ karts = 0, rows }) => ({
    karts,
    rows: rows.map(({ cells }) => cells.map((cell) => cell.value)),
  }));
}

/** The odds of a race. */
export function readOdds(text: string, file: string): Odds {
  const { root, lists, goodness, stockLayout } = readOddsFile(text, file);
  const race = lists.find((list) => list.name === "race-weight-list");
  if (!race || !isUsable(race)) {
    const message = stockLayout
      ? "This is the powerup.xml of SuperTuxKart 1.x, which the mod cannot load. Convert it first."
      : `<race-weight-list> needs tables with num-karts and rows of ${OUTCOMES.length} integers.`;
    throw new InputError({ file, line: lineFinder(text)((race?.element ?? root).start), message });
  }
  const rank = (outcome: number): number => goodness?.cells[outcome]?.value || 0;
  const drawOrder = [...OUTCOMES.keys()].sort((a, b) => rank(a) - rank(b));
  const following = lists.find((list) => list.name === "ftl-weight-list" && isUsable(list));
  const leaderTables = following ? tablesOf(following) : BUILT_IN_ODDS.leaderTables;
  return { tables: tablesOf(race), leaderTables, drawOrder, figures: readFigures(root) };
}
