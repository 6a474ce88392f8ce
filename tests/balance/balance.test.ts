import assert from "node:assert/strict";
import { balance } from "../../sim/balance/balance.ts";
import { DEFAULT_LEVERS, LEVERS } from "../../sim/balance/changes.ts";
import { DEFAULT_GOAL } from "../../sim/balance/goal.ts";
import { Sketcher, sketchOf } from "../../sim/balance/sketch.ts";
import { verdictText } from "../../sim/balance/words.ts";
import { changedSetup, Workbench } from "../../sim/balance/workbench.ts";
import { PitPlanner } from "../../sim/pits/planner.ts";
import { drivePlan } from "../../sim/strategy/plan-driver.ts";
import { NEW_SEASON, writeSeason } from "../../season/season.ts";
import { assertNear } from "../support/assert-near.ts";
import { runCli, temporaryFolder, writeFiles } from "../support/cli.ts";
import { demoPlanner, setupOf } from "../support/strategy.ts";

const TWO_COMPOUNDS = { ...DEFAULT_GOAL, plans: 2, compounds: 2, gap: 5, unit: "s" };

const demo = async (settings) => setupOf(await demoPlanner(), { laps: 16, ...settings });
const leversOf = ({ changes }) => [...new Set(changes.map(({ lever }) => lever))];

Deno.test("balance meets the usual goal without files, and strategy then finds those plans", async () => {
  const { code, json } = await runCli("balance", "demo", "--laps", "20", "--gap", "1", "--json");
  assert.deepEqual([code, json.met], [0, true]);
  assert.ok(json.changes.length > 0 && json.changes.every(({ needsFile }) => !needsFile));
  const used = new Set(json.strategies.flatMap(({ stints }) => stints.map((one) => one.compound)));
  assert.deepEqual([...used].sort(), [2, 3, 4]);
  assert.ok(json.strategies.length >= 3);

  const sets = json.sets ? [`--sets=${json.sets}`] : [];
  const options = ["--laps", "20", "--policy", json.policy, ...sets, "--json"];
  const { strategies } = (await runCli("strategy", "demo", ...options)).json;
  for (const { plan, simulatedTime } of json.strategies) {
    const same = strategies.find((one) => JSON.stringify(one.plan) === JSON.stringify(plan));
    assert.equal(same.simulatedTime, simulatedTime);
    assert.ok(simulatedTime <= 1.01 * strategies[0].time);
  }
});

Deno.test("the sketch's winner is within 1% of the lap model's, under each lever", async () => {
  const bench = new Workbench(await demo(), DEFAULT_GOAL);
  const { builder, plans: [winner] } = bench.estimate([]);
  const race = new Sketcher(sketchOf(builder, DEFAULT_GOAL, winner), DEFAULT_GOAL);
  const changes = [
    { lever: "allocation", compound: 2, from: -1, to: 1 },
    { lever: "wear", from: 1, to: 2 },
    { lever: "pit-time", from: 10, to: 25 },
    { lever: "life", compound: 2, from: 1, to: 0.5 },
    { lever: "laps", from: 16, to: 22 },
  ];
  for (const change of changes) {
    const estimate = bench.estimate([change]).standing.time - builder.measured.pace.startLoss;
    assertNear(race.standing([change]).time / estimate, 1, 0.01, change.lever);
  }
});

Deno.test("one stop time alone, or one life alone, brings in a second compound", async () => {
  const setup = await demo();
  for (const lever of ["stop-times", "life"]) {
    const result = balance(setup, { goal: TWO_COMPOUNDS, levers: [lever] });
    assert.deepEqual([result.met, leversOf(result), result.changes.length], [true, [lever], 1]);
    const [best, second] = result.strategies.map(({ plan }) =>
      drivePlan(changedSetup(setup, result.changes), plan).at(-1).endTime
    );
    assert.ok(second - best <= 5);
  }
});

Deno.test("a goal of one stop is met with fuel on, by a winner that makes one", async () => {
  const goal = { ...TWO_COMPOUNDS, stops: [1, 1] };
  const result = balance(await demo({ fuelMode: "on" }), { goal, levers: DEFAULT_LEVERS });
  assert.ok(result.met && leversOf(result).every((lever) => !LEVERS[lever].file));
  assert.ok(result.strategies.every(({ stints, driven }) => driven && stints.length === 2));
});

Deno.test("new limits on sets take away the wildcards, which would lift them", async () => {
  const setup = await demo({ wildcards: 1 });
  const { met, changes } = balance(setup, { goal: TWO_COMPOUNDS, levers: ["allocation"] });
  assert.deepEqual([met, changedSetup(setup, changes).settings.wildcards], [true, 0]);
});

Deno.test("classes are levelled by slowing the quicker ones only", async () => {
  const goal = { ...DEFAULT_GOAL, plans: 1, compounds: 1, gap: 0.6, classes: true };
  const setup = await demo({ laps: 6 });
  assert.equal(balance(setup, { goal, levers: [] }).met, false);
  const result = balance(setup, { goal, levers: DEFAULT_LEVERS });
  const times = result.classes.map(({ time }) => time);
  assert.deepEqual([result.met, leversOf(result)], [true, ["handicap"]]);
  assert.ok(Math.max(...times) <= 1.006 * Math.min(...times));
  assert.ok(result.classes.some(({ handicap }) => handicap === 0));
});

Deno.test("it says so when a goal is met already, and when it cannot be", async () => {
  const wide = { ...DEFAULT_GOAL, gap: 40 };
  const easy = balance(await demo(), { goal: wide, levers: DEFAULT_LEVERS });
  assert.deepEqual([easy.met, easy.changes], [true, []]);

  const goal = { ...DEFAULT_GOAL, stops: [1, 2] };
  const bare = setupOf(new PitPlanner((await demoPlanner()).course, []), { laps: 5 });
  const result = balance(bare, { goal, levers: DEFAULT_LEVERS });
  assert.deepEqual([result.met, result.changes], [false, []]);
  assert.match(verdictText(result, goal), /^No changes were found that meet the goal/);
  assert.match(result.notes[0], /no pits/);
});

Deno.test("balance takes a season, whose rounds share one change of life", async () => {
  using folder = temporaryFolder();
  const track = { source: "demo", ident: "demo", name: "Demo" };
  const rounds = [12, 14].map((laps) => ({ track, laps, reverse: false, overrides: {} }));
  writeFiles(folder.path, { "season.json": writeSeason({ ...NEW_SEASON, rounds }) });
  const wish = ["--plans", "2", "--compounds", "2", "--gap", "6s", "--levers", "life"];
  const { json } = await runCli("balance", folder.join("season.json"), ...wish, "--json");
  assert.deepEqual([json.met, leversOf(json)], [true, ["life"]]);
  assert.deepEqual(json.rounds.map(({ laps, changes }) => [laps, changes]), [[12, []], [14, []]]);
});

Deno.test("balance refuses a goal that it cannot read", async () => {
  for (const option of ["--gap=0", "--stops=2-1", "--levers=luck"]) {
    const { code, stderr } = await runCli("balance", "demo", option);
    assert.equal(code, 2);
    assert.match(stderr, /is invalid/);
  }
});
