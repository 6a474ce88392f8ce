// The Winter Cup was raced on the mod's own server, from the files that `pitwall server` wrote:
// two rounds on the demo track, with a row of medium changers across the road. Three computer
// drivers raced, a fourth called "Bot 1" too left round 2, and the admin stayed on the grid.
// The replays are thinned to two rows a second away from the line, the log to its race lines, and
// the database to its results.
import { gunzipSync } from "node:zlib";
import initSqlJs from "sql.js/dist/sql-wasm-inline.js";
import { readResults } from "../../season/read-results.ts";
import { NEW_SEASON } from "../../season/season.ts";
import { fixture } from "../pack/samples.ts";

export const DATABASE = "winter_cup.db";
export const LOG = "player.log";
export const REPLAYS = ["4_125_325", "5_79_75"]
  .map((end) => `addon_pitwall_demo_20261231_${end}.replay`);

/** What the server printed as each kart finished. */
export const OFFICIAL = [
  [["Bot 1", 125.325], ["Bot 2", 131.75], ["Bot 3", 134.65]],
  [["Bot 1", 80.508], ["Bot 3", 85.608], ["Bot 2", 93.875]],
];

export function cupFile(name) {
  return name.endsWith(".replay")
    ? new Uint8Array(gunzipSync(fixture(`winter-cup/${name}.gz`)))
    : fixture(`winter-cup/${name}`);
}

export const readCup = (name) => readResults(cupFile(name), name);

/** A database after some SQL, from nothing or from `bytes`. */
export async function databaseAfter(sql, bytes) {
  const database = new (await initSqlJs()).Database(bytes);
  try {
    return database.run(sql).export();
  } finally {
    database.close();
  }
}

export function round(more = {}) {
  const track = { source: "demo", ident: "pitwall_demo", name: "Pitwall Park" };
  return { track, laps: 3, reverse: false, overrides: {}, ...more };
}

/** `raceOf("a", "Ann Bob")` has Ann win in 100 s and Bob follow a second later. */
export function raceOf(id, names, more = {}) {
  const results = names.split(" ").map((name, at) => ({
    name,
    time: 100 + at,
    outcome: "finished",
    stints: [],
    lapTimes: [],
    ...more[name],
  }));
  return { id, track: "pitwall_demo", laps: 3, reverse: false, sources: ["database"], results };
}

export function seasonOf(races, more = {}) {
  const scoring = { system: "fixed", numbers: [10, 8, 6], fastestLap: 0 };
  return {
    ...NEW_SEASON,
    scoring,
    races,
    rounds: races.map(({ id }) => round({ race: id })),
    ...more,
  };
}
