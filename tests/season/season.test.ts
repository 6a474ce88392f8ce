import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readPolicy } from "../../formats/policy/read.ts";
import { DEFAULT_RACE_SETTINGS } from "../../formats/race-settings.ts";
import { pointsFor, readScoring } from "../../formats/server/scoring.ts";
import { listCompounds } from "../../formats/tuning/compounds.ts";
import { decodeText } from "../../lib/encoding.ts";
import { classifier } from "../../season/classification.ts";
import { chatText, standingsCsv, standingsPage, standingsTables } from "../../season/exports.ts";
import { SPARE_RACES, trimmed, withResults } from "../../season/races.ts";
import { NEW_SEASON, readSeason, roundSpec, writeSeason } from "../../season/season.ts";
import { standingsOf } from "../../season/standings.ts";
import { allDrivers, hintsFor, likelySame, mergeDrivers } from "../../season/stewards.ts";
import { fixture } from "../pack/samples.ts";
import { DATABASE, LOG, raceOf, readCup, round, seasonOf } from "./samples.ts";

const compounds = listCompounds();
const summary = (rows) => rows.map(({ place, name, points }) => `${place} ${name} ${points}`);
const drivers = (season) => summary(standingsOf(season).drivers);
const penalty = (driver, kind, amount = 0, race = "a") => ({
  race,
  driver,
  kind,
  amount,
  reason: "",
});

Deno.test("each of the game's points systems scores a field", () => {
  const points = (text) => pointsFor(readScoring(text), [100, 103, 200], 4);
  assert.deepEqual(points("10, 8"), [10, 8, 0]);
  assert.deepEqual(points("inc 0 0 3 1 2"), [6, 3, 1]);
  assert.deepEqual(points("standard"), [4, 2, 1]);
  assert.deepEqual(points("linear-gap 0 0 20000 2000 4000 0"), [20, 16, 0]);
  assert.deepEqual(points("linear-gap 0 0 20000 2000 4000 1"), [20, 14, 0]);
  assert.deepEqual(points("exp-gap 0 0 20000 500 4000 0"), [20, 20, 12]);
  assert.equal(readScoring("fixed 0 1 10").fastestLap, 1);
  for (const text of ["", "ten", "linear-gap 0 0 1"]) assert.equal(readScoring(text), undefined);
});

Deno.test("penalties move drivers and take points, and a leaver scores nothing", () => {
  const race = raceOf("a", "Ann Bob Cy Di", { Di: { outcome: "left" } });
  const after = (...penalties) =>
    classifier(seasonOf([race], { penalties }))(race)
      .map(({ driver, points, deducted }) => `${driver} ${points - deducted}`).join();
  assert.equal(after(), "Ann 10,Bob 8,Cy 6,Di 0");
  assert.equal(after(penalty("Ann", "time", 1.5)), "Bob 10,Ann 8,Cy 6,Di 0");
  assert.equal(after(penalty("Ann", "places", 9)), "Bob 10,Cy 8,Ann 6,Di 0");
  assert.equal(
    after(penalty("Ann", "places", 1), penalty("Bob", "places", 1)),
    "Cy 10,Ann 8,Bob 6,Di 0",
  );
  assert.equal(after(penalty("Bob", "points", 3)), "Ann 10,Bob 5,Cy 6,Di 0");
  assert.equal(after(penalty("Ann", "disqualification")), "Bob 10,Cy 8,Di 0,Ann 0");
});

Deno.test("the fastest lap scores for a classified driver only", () => {
  const laps = { Ann: { bestLap: 31 }, Bob: { bestLap: 30 }, Cy: { bestLap: 29, outcome: "left" } };
  const scoring = { system: "fixed", numbers: [10, 8], fastestLap: 1 };
  assert.deepEqual(drivers(seasonOf([raceOf("a", "Ann Bob Cy", laps)], { scoring })), [
    "1 Ann 10",
    "2 Bob 9",
    "3 Cy 0",
  ]);
});

Deno.test("countback parts a tie, and those level in everything share a place", () => {
  const races = [raceOf("a", "Zed Ann Cy"), raceOf("b", "Cy Ann Zed")];
  assert.deepEqual(drivers(seasonOf(races)), ["1 Cy 16", "1 Zed 16", "3 Ann 16"]);
});

Deno.test("the worst round is dropped once it is one too many, but not its deducted points", () => {
  const races = [raceOf("a", "Bob Ann"), raceOf("b", "Ann Bob"), raceOf("c", "Ann")];
  const season = seasonOf(races, { dropped: 1 });
  assert.deepEqual(drivers(season), ["1 Ann 20", "2 Bob 18"]);
  assert.deepEqual(drivers({ ...season, rounds: [...season.rounds, round()] })[0], "1 Ann 28");
  assert.equal(drivers({ ...season, penalties: [penalty("Ann", "points", 5)] })[1], "2 Ann 15");
});

Deno.test("names merge, teams add up, and each class scores on its own", () => {
  const races = [
    raceOf("a", "Ann Bob Cy", { Ann: { kartClass: "light" }, Bob: { kartClass: "heavy" } }),
    raceOf("b", "[X]ann Cy"),
  ];
  const listed = [{ name: "Cy", aliases: [], team: "Red", kartClass: "heavy" }];
  let season = seasonOf(races, { drivers: [...listed, { name: "Bob", aliases: [], team: "Red" }] });
  const [[alias, ann], ...more] = likelySame(season);
  assert.deepEqual([alias.name, ann.name, more], ["[X]ann", "Ann", []]);
  season = mergeDrivers(season, ann, alias);
  const standings = standingsOf(season);
  assert.deepEqual(summary(standings.drivers), ["1 Ann 20", "2 Cy 14", "3 Bob 8"]);
  assert.deepEqual(summary(standings.teams), ["1 Red 22"]);
  assert.deepEqual(summary(standings.classes[0].drivers), ["1 Cy 18", "2 Bob 10"]);
  assert.equal(allDrivers(season).length, 3);
});

Deno.test("points given out are the points in the standings, whatever the order", () => {
  const names = ["Ann", "Bob", "Cy", "Di"];
  const orders = fc.array(fc.shuffledSubarray(names, { minLength: 3 }), { maxLength: 6 });
  const property = fc.property(orders, (fields) => {
    const season = seasonOf(fields.map((field, at) => raceOf(`${at}`, field.join(" "))));
    const points = standingsOf(season).drivers.map((standing) => standing.points);
    assert.equal(points.reduce((sum, each) => sum + each, 0), 24 * fields.length);
    assert.deepEqual(points, points.toSorted((a, b) => b - a));
    assert.deepEqual(readSeason(writeSeason(season)), season);
  });
  fc.assert(property, { seed: 15 });
});

Deno.test("races go to their rounds, past a practice run, and spare ones are let go", () => {
  const calendar = { ...NEW_SEASON, rounds: [round(), round({ laps: 9 }), round()] };
  const practice = Array.from({ length: 40 }, (_, at) => raceOf(`practice ${at}`, "Ann"));
  const season = withResults(calendar, [[
    raceOf("a", "Ann Bob"),
    raceOf("b", "Bob Cy"),
    ...practice,
  ]]);
  assert.deepEqual(season.rounds.map(({ race }) => race), ["a", undefined, "b"]);
  assert.equal(trimmed(season).races.length, 2 + SPARE_RACES);
});

Deno.test("a round and a penalty stay with a race when a better source is added", async () => {
  const logged = withResults({ ...NEW_SEASON, rounds: [round()] }, [await readCup(LOG)]);
  const [{ id, results }] = logged.races;
  const penalties = [penalty(results[3].name, "disqualification", 0, id)];
  const season = withResults({ ...logged, penalties }, [await readCup(DATABASE)]);
  assert.deepEqual([season.races.length, season.penalties[0].driver], [2, "Zoë B"]);
  assert.equal(drivers(season)[3], "4 Zoë B 0");
});

Deno.test("the stewards are shown a CHEAT stint, too many sets and an impossible lap", () => {
  const on = (...ids) => ({ stints: ids.map((compound) => ({ compound, laps: 1 })), bestLap: 30 });
  const race = raceOf("a", "Ann Bob Cy", {
    Ann: on(10),
    Bob: on(2, 2),
    Cy: { ...on(2), bestLap: 9 },
  });
  const hints = hintsFor(race, { ...DEFAULT_RACE_SETTINGS, allocation: [1] }, compounds);
  assert.deepEqual(hints.map(({ driver, message }) => `${driver}: ${message}`), [
    "Ann: Drove a stint on the CHEAT tyre.",
    "Bob: Used or stopped for 2 sets of soft, with 1 allotted.",
    "Cy: Set a lap of 9.000, where nobody else beat 30.000.",
  ]);
});

Deno.test("names stay text in the page, the chat and the CSV", () => {
  const season = seasonOf([raceOf("a", "<script>x</script> ```@everyone =1+1")], { name: "<b>" });
  const standings = standingsOf(season);
  assert.doesNotMatch(standingsPage(season, compounds), /<script>|<b>/);
  const chat = chatText(season.name, standingsTables(standings));
  assert.deepEqual([chat.match(/`+/g), chat.includes("@")], [["```", "```"], false]);
  assert.match(standingsCsv(standings), /,'=1\+1,/);
});

Deno.test("a season of version 1 opens whole, and one of a later version says so", () => {
  const text = decodeText(fixture("season-v1.json"));
  const season = readSeason(text);
  assert.deepEqual(JSON.parse(writeSeason(season)), JSON.parse(text));
  assert.deepEqual(drivers(season).slice(0, 3), ["1 Bot 1 19", "2 Bot 2 16", "3 Bot 3 14"]);
  const { settings, policy } = roundSpec({ settings: DEFAULT_RACE_SETTINGS }, season.rounds[1]);
  assert.deepEqual([settings.laps, settings.reverse, settings.fuelMode], [2, true, "weightless"]);
  assert.equal(readPolicy(policy.text).sections[0].pool[0].type, "cake");
  assert.throws(() => readSeason(text.replace('"version": 1', '"version": 2')), /another version/);
});
