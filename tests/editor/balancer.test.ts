import assert from "node:assert/strict";
import { balancerOf } from "../../editor/balance/balancer.ts";
import { eventOf } from "../../editor/event.ts";
import { policyOf } from "../../editor/rules/policy.ts";
import { seasonOf } from "../../editor/season/calendar.ts";
import { studyOf } from "../../editor/study.ts";
import { itemsOf } from "../../editor/track/items.ts";
import { tuningOf } from "../../editor/tuning.ts";
import { readPolicy } from "../../formats/policy/read.ts";
import { kartStats } from "../../formats/tuning/kart-stats.ts";
import { openTab, showTrack } from "../support/workspace.ts";

const SETS = { lever: "allocation", compound: 2, from: -1, to: 2 };
const WEAR = { lever: "wear", from: 1, to: 1.5 };
const LIFE = { lever: "life", compound: 3, from: 1, to: 2 };
const LAPS = { lever: "laps", from: 10, to: 12 };
const STOP = { lever: "stop-times", compound: 2, from: 10, to: 13 };
const HANDICAP = { lever: "handicap", kartClass: "medium", from: 0, to: 4 };

/** A tab whose workers give these answers, by job and in turn. */
async function tabAnswering(answers) {
  const workers = { run: (name) => Promise.resolve(answers[name]?.shift()) };
  const workspace = await openTab({ workers });
  await showTrack(workspace);
  return workspace;
}

function stateOf(workspace) {
  const { laps, allocation, handicaps } = eventOf(workspace).raceSettings.value;
  return {
    laps,
    soft: allocation[0],
    handicaps,
    own: studyOf(workspace).study.value.driver.handicap,
    wear: policyOf(workspace).policy.value.sections[0].wearMultiplier,
    life: kartStats(tuningOf(workspace).tuning.value).compounds[2].maxLifeTraction,
    stop: itemsOf(workspace).raceItems.value.find(({ compound }) => compound === 2).stopTime,
  };
}

async function accept(workspace) {
  await balancerOf(workspace).balancing.start();
  balancerOf(workspace).applyProposal();
}

Deno.test("a proposal that moves every kind of file is made once, and undone in one step", async () => {
  const changes = [SETS, WEAR, LIFE, LAPS, STOP, HANDICAP];
  const workspace = await tabAnswering({ balanceRace: [{ changes }] });
  const before = stateOf(workspace);
  await accept(workspace);
  balancerOf(workspace).applyProposal();
  assert.deepEqual(stateOf(workspace), {
    laps: 12,
    soft: 2,
    handicaps: { medium: 4 },
    own: 4,
    wear: 1.5,
    life: 2 * before.life,
    stop: before.stop + 3,
  });
  workspace.step("undo");
  assert.deepEqual(stateOf(workspace), before);
});

Deno.test("in an open round a proposal leaves the other rounds alone", async () => {
  const workspace = await tabAnswering({ balanceRace: [{ changes: [SETS, WEAR] }] });
  const { addRound, showRound } = seasonOf(workspace);
  addRound();
  addRound();
  showRound(1);
  const before = stateOf(workspace);
  await accept(workspace);
  assert.deepEqual(stateOf(workspace), { ...before, soft: 2, wear: 1.5 });
  showRound(0);
  assert.deepEqual(stateOf(workspace), before);
});

Deno.test("a season's proposal gives each round its own changes and all one tuning", async () => {
  const workspace = await tabAnswering({
    chooseLives: [[LIFE]],
    balanceRace: [{ changes: [WEAR] }, { changes: [SETS, LAPS] }],
  });
  const { addRound, showRound } = seasonOf(workspace);
  addRound();
  addRound();
  showRound(0);
  balancerOf(workspace).changeWish({ season: true });
  const [before, { season }] = [stateOf(workspace), eventOf(workspace)];
  const calendar = season.value.rounds;
  await accept(workspace);
  const [first, second] = season.value.rounds;
  assert.deepEqual(stateOf(workspace), { ...before, wear: 1.5, life: 2 * before.life });
  assert.equal(readPolicy(first.policy).sections[0].wearMultiplier, 1.5);
  assert.deepEqual([second.policy, second.laps, second.overrides.allocation[0]], [
    undefined,
    12,
    2,
  ]);
  workspace.step("undo");
  assert.deepEqual([stateOf(workspace), season.value.rounds], [before, calendar]);
});

Deno.test("a gap that release 0.1.0 stored is still the goal", async () => {
  const workspace = await tabAnswering({});
  studyOf(workspace).changeStudy("As it was stored", { gap: 8 });
  const { plans, compounds, gap, unit } = balancerOf(workspace).wish.value.goal;
  assert.deepEqual([plans, compounds, gap, unit], [2, 2, 8, "s"]);
});
