import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { readRunLog } from "../../formats/run-log.ts";
import { decodeText, encodeText } from "../../lib/encoding.ts";
import { lapHistories } from "../../season/classification.ts";
import { mergeRaces } from "../../season/races.ts";
import { readResults } from "../../season/read-results.ts";
import { runCli, temporaryFolder, writeFiles } from "../support/cli.ts";
import { cupFile, DATABASE, databaseAfter, LOG, OFFICIAL, readCup, REPLAYS } from "./samples.ts";

const stintsOf = ({ stints }) =>
  stints.map(({ compound, laps }) => `${compound}:${laps}`).join(" ");

function assertOfficial(races, within) {
  assert.deepEqual(races.map(({ track, laps }) => [track, laps]), [
    ["addon_pitwall_demo", 3],
    ["addon_pitwall_demo", 2],
  ]);
  for (const [at, { results }] of races.entries()) {
    for (const [place, [name, time]] of OFFICIAL[at].entries()) {
      const result = results[place];
      assert.equal(result.name, name);
      if (result.outcome !== "untimed") assert.ok(Math.abs(result.time - time) < within, name);
    }
  }
}

Deno.test("the server's database gives its order, times, stints and who left", async () => {
  const races = await readCup(DATABASE);
  assertOfficial(races, 0.001);
  assert.deepEqual(races.map(({ reverse }) => reverse), [false, true]);
  assert.deepEqual(races[1].results.slice(3).map(({ name, outcome }) => [name, outcome]), [
    ["Zoë B", "estimated"],
    ["Bot 1 (2)", "left"],
  ]);
  // The stop after the flag is gone. Those that the game refused cannot be told from the rest.
  assert.equal(stintsOf(races[0].results[0]), "2:0 3:1 3:1 3:1");
});

Deno.test("its replays give the same, though a leaver's time stands in one's header", async () => {
  const races = (await Promise.all(REPLAYS.map(readCup))).flat();
  assertOfficial(races, 0.05);
  assert.deepEqual(races[0].results.map(stintsOf), ["2:0 3:3", "2:1 3:2", "2:0 3:3", "2:0"]);
  assert.deepEqual(races[1].results.map(stintsOf), ["2:2", "2:2", "2:2", "2:1", "2:0"]);
  const [first, second] = lapHistories(races[0]).slice(1);
  assert.deepEqual([first.places, second.places], [[2, 3, 2], [3, 2, 3]]);
  assert.ok(Math.abs(first.gaps[2] - 6.425) < 0.03);
});

Deno.test("a replay whose grid does not give the lap length still finds the finish", async () => {
  const text = decodeText(cupFile(REPLAYS[1])).replace(/ -9\d\d\.\d+ /g, " -2.0 ")
    .replace(/min_time: .*/, "min_time: 20");
  const [{ results }] = await readResults(encodeText(text), "a.replay");
  assert.ok(Math.abs(results[0].time - OFFICIAL[1][0][1]) < 0.3, `${results[0].time}`);
});

Deno.test("a player's log gives both races, and the place of a kart whose lap it lost", async () => {
  const races = await readCup(LOG);
  assertOfficial(races, 0.05);
  assert.deepEqual(races[0].results.map(({ outcome }) => outcome).slice(0, 3), [
    "finished",
    "untimed",
    "finished",
  ]);
  assert.equal(readRunLog(decodeText(cupFile(LOG)), LOG).length, 6);
});

Deno.test("two laps of the very same time both count, and a rewound one does not", async () => {
  const lines = ["S #1 tux p 2", "S b xue p 2", "L #1 p 30", "L b p 31", "L #1 p 30"]
    .map((line) => `[info   ] [RunRecord]: ${line}`);
  const text = [...lines, "[info   ] [RunRecord]: L b p 32", `Rewind ${lines.at(-1)}`].join("\n");
  const [{ results }] = await readResults(encodeText(text), "stdout.log");
  assert.deepEqual([results[0].name, results[0].lapTimes], ["#1", [30, 30]]);
});

Deno.test("the sources merge into two races, in any order and any number of times", async () => {
  const [database, log, ...replays] = await Promise.all([DATABASE, LOG, ...REPLAYS].map(readCup));
  const merged = (...files) => files.reduce(mergeRaces, []).map(({ id: _, ...race }) => race);
  const races = merged(database, ...replays, log);
  assertOfficial(races, 0.001);
  assert.deepEqual(races[0].sources, ["database", "replay", "log"]);
  assert.equal(stintsOf(races[0].results[0]), "2:0 3:3");
  assert.deepEqual(merged(log, ...replays, database, log, database), races);
  const [{ results }] = merged(log, database);
  assert.deepEqual([results[1].lapTimes, stintsOf(results[1])], [
    [45.533, 43.658, 42.559],
    "2:1 3:2",
  ]);
});

Deno.test("the table of addresses, hidden rows and other modes are not read", async () => {
  const bytes = await databaseAfter(
    `CREATE TABLE v1_winter_cup_stats (username, ip); INSERT INTO v1_winter_cup_stats VALUES ('x', 'SECRET');
    CREATE VIEW v1_leak_results AS SELECT 1 AS time, 2 AS venue, ip AS username, 3 AS result FROM v1_winter_cup_stats;
    UPDATE v1_winter_cup_results SET mode = 'soccer' WHERE reverse = 'reverse';
    UPDATE v1_winter_cup_results SET visible = 0 WHERE username = 'Bot 2'`,
    cupFile(DATABASE),
  );
  const races = await readResults(bytes, "a.db");
  assert.deepEqual(races.map(({ results }) => results.length), [3]);
  assert.doesNotMatch(JSON.stringify(races), /SECRET/);
});

Deno.test("a damaged or foreign file gets a message that names the cause", async () => {
  const [database, replay] = [cupFile(DATABASE), cupFile(REPLAYS[0])];
  const cases = [
    ["a.db", new Uint8Array(), /empty/],
    ["a.db", encodeText("hello"), /not an SQLite database/],
    ["a.db", database.slice(0, 5000), /cut short/],
    ["a.db", database.slice().fill(255, 4096, 4200), /damaged/],
    ["a.db", await databaseAfter("CREATE TABLE cookies (a)"), /no results table/],
    ["a.db", await databaseAfter("CREATE TABLE v1_a_results (time)"), /lacks venue, username and/],
    ["a.db", await databaseAfter("DELETE FROM v1_winter_cup_results", database.slice()), /no race/],
    ["a.replay", replay.slice(0, 50_000), /a\.replay:\d+: The replay is cut short/],
    ["a.replay", replay.slice(0, 200), /cut short/],
    ["cup.log", encodeText("[info   ] main: Creating a LAN server"), /use a player's stdout.log/],
    ["a.txt", encodeText("hello"), /not a server's database, a replay or/],
  ];
  for (const [name, bytes, message] of cases) {
    await assert.rejects(readResults(bytes, name), message);
  }
});

Deno.test("`results` lists races oldest first, adds up points and writes the exports", async () => {
  using folder = temporaryFolder();
  const names = [LOG, REPLAYS[1], DATABASE];
  writeFiles(folder.path, Object.fromEntries(names.map((name) => [name, cupFile(name)])));
  const options = ["--points", "5,3,2", "--csv", folder.join("a.csv"), "--json"];
  const { json } = await runCli("results", ...names.map((name) => folder.join(name)), ...options);
  assertOfficial(json.races, 0.001);
  assert.deepEqual(json.races[1].results.map(({ finished }) => finished).slice(2), [
    true,
    false,
    false,
  ]);
  assert.deepEqual(json.standings.map(({ points }) => points), [10, 5, 5, 0, 0]);
  assert.match(readFileSync(folder.join("a.csv"), "utf8"), /Drivers,1,Bot 1,,10,2/);
  const overInput = await runCli("results", folder.join(DATABASE), "--csv", folder.join(DATABASE));
  assert.match(overInput.stderr, /It is one of the inputs/);
  assert.deepEqual([...readFileSync(folder.join(DATABASE))], [...cupFile(DATABASE)]);
});
