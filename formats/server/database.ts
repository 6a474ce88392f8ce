// The results tables of a server's SQLite database. Its other tables, one of which lists players'
// addresses, are never queried.
import type { Database, SqlJsStatic } from "sql.js";
import type { Bytes } from "../../lib/files.ts";
import { LIMITS } from "../../lib/limits.ts";
import { clamp } from "../../lib/maths.ts";
import { InputError, messageOf } from "../../lib/problem.ts";
import { listInWords } from "../../lib/words.ts";
import { classified, type DriverResult, type RaceRecord, type Stint } from "./race-record.ts";

const MAGIC = "SQLite format 3\0";
const HEADER = { bytes: 100, pageSize: 16, changes: 24, pages: 28, pagesValidFor: 92 };
const NEEDED_COLUMNS = ["time", "venue", "username", "result"];
const STINTS_VERSION = 1;
/** Rows are fetched as JSON, this many at a time. A call for each cell is far slower. */
const BATCH = 20_000;

/** The columns that are read, with what stands in where a table lacks one. */
const COLUMNS = {
  time: "",
  venue: "",
  reverse: "normal",
  value_limit: 0,
  username: "",
  result: -1,
  kart: "",
  kart_class: "",
  handicap: 0,
  start_pos: -1,
  fastest_lap: -1,
  is_autofinish: 0,
  is_not_full: 0,
  other_info: "",
};
/** Rows of other modes, of goals, and those that an admin has hidden are no race results. */
const FILTERS = {
  mode: "mode IN ('normal', 'time-trial')",
  game_event: "game_event IS NOT 1",
  visible: "visible IS NOT 0",
};

type Row = typeof COLUMNS;

let library: Promise<SqlJsStatic> | undefined;

/** The build with its WebAssembly inside needs no second file, in a worker or in the package. */
function loadLibrary(): Promise<SqlJsStatic> {
  return library ??= import("sql.js/dist/sql-wasm-inline.js").then((loaded) => loaded.default());
}

export function isDatabase(bytes: Bytes): boolean {
  return [...MAGIC].every((letter, at) => bytes[at] === letter.charCodeAt(0));
}

/** SQLite reads the part of a cut file that is there, and would silently lose the rest. */
function isCutShort(bytes: Bytes): boolean {
  if (bytes.length < HEADER.bytes) return true;
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  const written = header.getUint16(HEADER.pageSize);
  const knowsSize = header.getUint32(HEADER.changes) === header.getUint32(HEADER.pagesValidFor);
  const pageSize = written === 1 ? 2 ** 16 : written;
  return knowsSize && bytes.length < pageSize * header.getUint32(HEADER.pages);
}

/** One character a byte. Empty where there are none, or they are spoilt. */
function stintBytes(info: string): string {
  try {
    return atob(/TME:([^;]*)/.exec(info)?.[1] ?? "");
  } catch {
    return "";
  }
}

/** The game goes on storing stints after the flag, so they are cut off at the race's length. */
function readStints(info: string, laps: number): Stint[] {
  // The version, the number of stints, then a compound and a lap count for each.
  const bytes = stintBytes(info);
  const stints: Stint[] = [];
  let left = bytes.charCodeAt(0) === STINTS_VERSION ? laps : 0;
  for (let at = 2; left > 0 && at + 1 < bytes.length; at += 2) {
    const stint = {
      compound: bytes.charCodeAt(at),
      laps: Math.min(bytes.charCodeAt(at + 1), left),
    };
    if (stint.compound > 0) stints.push(stint);
    left -= stint.laps;
  }
  // A kart that touches two changers side by side is given the same set twice.
  return stints.filter(({ compound, laps }, at) =>
    at === 0 || laps > 0 || compound !== stints[at + 1]?.compound
  );
}

function resultOf(row: Row, laps: number): DriverResult {
  const stints = readStints(row.other_info, laps);
  // The game counts the lap that a kart is on when the race is ended for it.
  if (row.is_autofinish === 1 && stints.at(-1)?.laps) stints.at(-1)!.laps--;
  return {
    name: row.username,
    time: row.result,
    outcome: row.is_not_full === 1 ? "left" : row.is_autofinish === 1 ? "estimated" : "finished",
    stints,
    lapTimes: [],
    bestLap: row.fastest_lap > 0 ? row.fastest_lap : undefined,
    kart: row.kart || undefined,
    kartClass: row.kart_class || undefined,
    handicap: row.handicap > 0 ? row.handicap : undefined,
    grid: row.start_pos >= 0 ? row.start_pos + 1 : undefined,
  };
}

function raceOf(table: string, rows: readonly Row[]): RaceRecord {
  const [{ time, venue, reverse, value_limit }] = rows;
  const laps = clamp(Math.trunc(value_limit), 0, LIMITS.laps);
  return {
    id: `${table} ${time} ${venue}`,
    track: venue,
    laps,
    reverse: reverse === "reverse",
    date: time,
    sources: ["database"],
    results: classified(rows.map((row) => resultOf(row, laps))),
  };
}

function firstColumn(database: Database, query: string, ...values: string[]): string[] {
  return database.exec(query, values)[0]?.values.map(([cell]) => String(cell)) ?? [];
}

function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

function* rowsOf(database: Database, table: string, file: string): Generator<Row> {
  const present = firstColumn(database, "SELECT lower(name) FROM pragma_table_info(?)", table);
  const missing = NEEDED_COLUMNS.filter((name) => !present.includes(name));
  if (missing.length > 0) {
    const message = `The table ${table} is not the mod's: it lacks ${listInWords(missing)}.`;
    throw new InputError({ file, message });
  }
  const cells = Object.entries(COLUMNS).map(([name, otherwise]) => {
    const [type, literal] = typeof otherwise === "number"
      ? ["NUMERIC", otherwise]
      : ["TEXT", `'${otherwise}'`];
    return present.includes(name) ? `ifnull(CAST(${name} AS ${type}), ${literal})` : literal;
  });
  const filters = Object.entries(FILTERS).filter(([name]) => present.includes(name));
  const query = `SELECT '[' || group_concat(cells) || ']', max(rowid)
    FROM (SELECT rowid, json_array(${cells.join()}) AS cells FROM ${quoted(table)}
      WHERE ${["rowid > ?", ...filters.map(([, filter]) => filter)].join(" AND ")}
      ORDER BY rowid LIMIT ${BATCH})`;
  const names = Object.keys(COLUMNS);
  for (let after = -Infinity;;) {
    const [json, last] = database.exec(query, [after])[0].values[0];
    if (last === null || Number(last) <= after) return;
    for (const values of JSON.parse(json as string) as unknown[][]) {
      const row: Row = { ...COLUMNS };
      names.forEach((name, at) => (row as Record<string, unknown>)[name] = values[at]);
      const isTime = row.result > 0 || (row.result === 0 && row.is_not_full === 1);
      if (!isTime || row.result === Infinity) {
        const message = `In the race of ${row.time}, the result of ${row.username} is not a time.`;
        throw new InputError({ file, message });
      }
      yield row;
    }
    after = Number(last);
  }
}

function racesIn(database: Database, file: string): RaceRecord[] {
  const tables = firstColumn(
    database,
    "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0 AND name GLOB ?",
    "v[0-9]*_results",
  );
  if (tables.length === 0) {
    const message = "This database has no results table, such as v1_NAME_results. " +
      "A server makes one when sql-management and store-results are on.";
    throw new InputError({ file, message });
  }
  const races = tables.flatMap((table) => {
    const byRace = Map.groupBy(rowsOf(database, table, file), (row) => `${row.time} ${row.venue}`);
    return [...byRace.values()].map((rows) => raceOf(table, rows));
  });
  if (races.length === 0) throw new InputError({ file, message: "It holds no race results yet." });
  return races.sort((a, b) => a.date! < b.date! ? -1 : Number(a.date! > b.date!));
}

/** The races in it, oldest first. */
export async function readDatabase(bytes: Bytes, file: string): Promise<RaceRecord[]> {
  const refuse = (message: string): InputError => new InputError({ file, message });
  if (bytes.length === 0) throw refuse("It is empty: no server has stored anything in it yet.");
  if (!isDatabase(bytes)) throw refuse("It is not an SQLite database, or its start is damaged.");
  if (isCutShort(bytes)) throw refuse("The database is cut short. Copy it from the server again.");
  // The library writes to the bytes that it is given.
  const database = new (await loadLibrary()).Database(bytes.slice());
  try {
    return racesIn(database, file);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw refuse(`The database is damaged (${messageOf(error)}).`);
  } finally {
    database.close();
  }
}
