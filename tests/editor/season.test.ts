import assert from "node:assert/strict";
import { eventOf } from "../../editor/event.ts";
import { openFiles } from "../../editor/opening.ts";
import { policyOf } from "../../editor/rules/policy.ts";
import { seasonOf } from "../../editor/season/calendar.ts";
import { resultsOf } from "../../editor/season/results.ts";
import { serverOf } from "../../editor/season/server.ts";
import { readPolicy } from "../../formats/policy/read.ts";
import { writePolicy } from "../../formats/policy/write.ts";
import { fixture } from "../pack/samples.ts";
import { ENDURANCE, policyFile } from "../policy/samples.ts";
import { cupFile, DATABASE, databaseAfter, LOG } from "../season/samples.ts";
import { MemoryBrowser, openTab, picked, reloaded, when } from "../support/workspace.ts";

const CONFIG = `<server-config version="6">
  <fuel-mode value="2" /> <item-policy value="tt"/>
  <cyclic-tracks-queue value="addon_pitwall_demo other"/>
</server-config>`;

function setRules(workspace, string) {
  const changes = { policy: policyOf(workspace).policyChanges(readPolicy(string)) };
  workspace.dispatch({ label: "Change the rules", changes });
}

const rulesIn = (workspace) => writePolicy(policyOf(workspace).policy.value);

Deno.test("in an open round its own settings change for it alone, and the rest for all", async () => {
  const workspace = await openTab();
  const { changeSettings, raceSettings, season, sharedSettings } = eventOf(workspace);
  const { addRound, moveRound, removeRound, showRound } = seasonOf(workspace);
  addRound();
  addRound({ laps: 5, overrides: { fuelMode: "on" } });
  showRound(1);
  changeSettings("Change", { laps: 6, fuelMode: "weightless", difficulty: "hard" });
  const brief = ({ laps, fuelMode, difficulty }) => `${laps} ${fuelMode} ${difficulty}`;
  assert.deepEqual([raceSettings, sharedSettings].map(({ value }) => brief(value)), [
    "6 weightless hard",
    "10 off hard",
  ]);
  moveRound(1, 0);
  assert.deepEqual([workspace.contents.value.round, raceSettings.value.laps], [0, 6]);
  removeRound(0);
  assert.deepEqual([raceSettings.value.laps, season.value.rounds.length], [10, 1]);
});

Deno.test("a round's own rules are edited in place of the shared ones, which come back", async () => {
  const browser = new MemoryBrowser();
  let workspace = await openTab({ browser });
  await openFiles(workspace, picked({ "cup.xml": policyFile(ENDURANCE) }));
  seasonOf(workspace).addRound({ policy: "tt" });
  seasonOf(workspace).showRound(0);
  const own = rulesIn(workspace);
  setRules(workspace, "normal");
  workspace = await reloaded(workspace, browser);
  const stored = () => eventOf(workspace).season.value.rounds[0].policy;
  assert.equal(stored(), rulesIn(workspace));
  workspace.step("undo");
  assert.deepEqual([stored(), rulesIn(workspace)], ["tt", own]);
  workspace.step("redo");
  seasonOf(workspace).showRound();
  assert.deepEqual([workspace.documents.policy.value.name, rulesIn(workspace)], [
    "cup.xml",
    ENDURANCE,
  ]);
  assert.deepEqual(workspace.unsaved.value.map(({ kind }) => kind), ["season"]);
  assert.equal(stored(), writePolicy(readPolicy("normal")));
});

Deno.test("an opened config follows the event, and the event its fixes, in one step each", async () => {
  const workspace = await openTab();
  await openFiles(workspace, picked({ "cup.xml": CONFIG }));
  const { changeSettings, raceSettings } = eventOf(workspace);
  const server = serverOf(workspace);
  const text = () => workspace.documents.server.value.text;
  assert.deepEqual([raceSettings.value.fuelMode, workspace.unsaved.value, server.unmet.value], [
    "on",
    [],
    [],
  ]);
  assert.equal(rulesIn(workspace), writePolicy(readPolicy("tt")));
  changeSettings("Change", { fuelMode: "off" });
  assert.equal(text(), CONFIG.replace('"2"', '"0"'));
  workspace.step("undo");
  assert.equal(text(), CONFIG);
  const { fix } = server.findingsWith([]).find(({ rule }) => rule === "server-cheat-allowed");
  server.edit(fix.label, fix.changes);
  assert.deepEqual([raceSettings.value.banCheat, server.values.value["ban-cheat-tyre"]], [
    true,
    true,
  ]);
  workspace.step("undo");
  assert.deepEqual([raceSettings.value.banCheat, text()], [false, CONFIG]);
  assert.ok(!(await server.allFiles()).has("stkservers.db"));
});

Deno.test("a config's tracks are offered as rounds, and taking them leaves it as it was", async () => {
  const workspace = await openTab();
  const config = CONFIG.replace(
    "<cyclic",
    '<fixed-lap-count value="7"/> <tracks-queue value="other {not a b c} %0 { third }"/> <cyclic',
  );
  await openFiles(workspace, picked({ "cup.xml": config }));
  const { addTracksAsRounds, races, tracksWithoutRound, unmet } = serverOf(workspace);
  addTracksAsRounds();
  assert.deepEqual(races.value.map(({ ident, settings }) => `${ident} ${settings.laps}`), [
    "other 7",
    "third 7",
    "addon_pitwall_demo 7",
    "other 7",
  ]);
  assert.deepEqual([tracksWithoutRound.value, unmet.value], [[], []]);
  assert.equal(workspace.documents.server.value.text, config);
  seasonOf(workspace).removeRound(3);
  assert.deepEqual(tracksWithoutRound.value.map(({ ident }) => ident), ["other"]);
});

Deno.test("a server that Pitwall sets up follows the event, and keeps its passwords", async () => {
  const workspace = await openTab();
  const { setUp, values } = serverOf(workspace);
  setUp();
  const password = values.value["power-password"];
  eventOf(workspace).changeSettings("Change", { laps: 33 });
  assert.deepEqual([values.value["fixed-lap-count"], values.value["power-password"]], [
    33,
    password,
  ]);
  assert.deepEqual(workspace.unsaved.value, []);
});

Deno.test("a season opens unchanged, and results that it has already change nothing", async () => {
  const workspace = await openTab();
  const files = { "cup.json": fixture("season-v1.json"), [DATABASE]: cupFile(DATABASE) };
  assert.equal(await openFiles(workspace, picked(files)), "season");
  const { importing, importFiles, refusals } = resultsOf(workspace);
  await when(() => !importing.progress.value);
  assert.deepEqual([eventOf(workspace).season.value.name, workspace.unsaved.value], [
    "Winter Cup",
    [],
  ]);
  await importFiles([...picked({ [LOG]: cupFile(LOG), "a.replay": "version: 5" }).values()]);
  assert.deepEqual(eventOf(workspace).season.value.races.map(({ sources }) => sources.length), [
    3,
    3,
  ]);
  assert.match(refusals.value.join(), /a\.replay.*cut short/);
});

Deno.test("of a long history the latest races are kept, and an older one can be found", async () => {
  const workspace = await openTab();
  const bytes = await databaseAfter(`CREATE TABLE v1_a_results (time, venue, username, result);
    WITH RECURSIVE n(i) AS (SELECT 10 UNION ALL SELECT i + 1 FROM n WHERE i < 59)
    INSERT INTO v1_a_results SELECT '2026-01-01 10:00:' || i, 'hill', 'Driver' || i, i FROM n`);
  const { findOlder, importFiles, keepOlder, older, shownRace } = resultsOf(workspace);
  await importFiles([new File([bytes], "a.db")]);
  assert.deepEqual([older.value, shownRace.value.results[0].name], [19, "Driver59"]);
  const [found, ...more] = await findOlder("hill driver12");
  keepOlder(found);
  assert.deepEqual([shownRace.value.results[0].name, more], ["Driver12", []]);
});
