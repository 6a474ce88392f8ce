import assert from "node:assert/strict";
import * as fc from "fast-check";
import { DEFAULT_GOAL, Judge, mixOf, shortfallOf } from "../../sim/balance/goal.ts";
import { assertNear } from "../support/assert-near.ts";

const [S, M, H] = [1, 2, 4];

/** Plans are `[time, mix, stops = 1, hasToken = false]`. */
function judged(wish, plans, racing = [true, true, true]) {
  const goal = { ...DEFAULT_GOAL, ...wish };
  const judge = new Judge(goal, racing);
  for (const [time, mix, stops = 1, token = false] of plans) judge.add(time, mix, token, stops);
  const standing = judge.standing();
  return { ...standing, met: shortfallOf(standing, goal) === 0 };
}

Deno.test("plans on the same compounds count once, whatever their stops", () => {
  const plans = [[100, S, 3], [100.1, S, 4], [100.2, S, 2], [100.5, S | M], [104, H]];
  const { mixes, gap, met } = judged({}, plans);
  assert.deepEqual([mixes, met], [[S, S | M, H], false]);
  assertNear(gap, 0.04, 1e-9);
});

Deno.test("a compound that the leading plans lack brings in the best plan that has it", () => {
  const plans = [[100, S], [100.2, S | M], [100.4, M], [100.9, M | H], [103, H]];
  assert.deepEqual(judged({}, plans).mixes, [S, S | M, M, M | H]);
  assert.ok(judged({}, plans).met && !judged({ gap: 0.5, unit: "s" }, plans).met);
  assert.ok(judged({ gap: 0.5, unit: "s", compounds: 2 }, plans).met);
});

Deno.test("a token stint is no use of a compound, and neither is the testing tyre", () => {
  assert.equal(mixOf([15, 3, 2], 20), S | M);
  assert.deepEqual(judged({ plans: 2 }, [[100, S], [100.1, M, 1, true]]).mixes, [S]);
  const cheat = judged({ plans: 1, compounds: 2 }, [[100, S | H]], [true, true, false]);
  assert.equal(cheat.met, false);
});

Deno.test("the winner itself must make the wanted number of stops", () => {
  const wish = { plans: 1, compounds: 1, stops: [1, 2] };
  assert.equal(judged(wish, [[100, S, 3], [100.1, S, 2]]).met, false);
  assert.equal(judged(wish, [[100.2, S, 3], [100.1, S, 2]]).met, true);
  assert.equal(judged(wish, [[100, S, 3]]).met, false);
});

Deno.test("the gap is the narrowest that holds enough mixes and compounds", () => {
  const plan = fc.tuple(fc.integer({ min: 100, max: 130 }), fc.integer({ min: 1, max: 7 }));
  const few = fc.integer({ min: 1, max: 3 });
  const holds = fc.property(fc.array(plan, { minLength: 1 }), few, few, (all, plans, compounds) => {
    const times = all.map(([time]) => time).sort((a, b) => a - b);
    const enough = times.find((limit) => {
      const mixes = new Set(all.filter(([time]) => time <= limit).map(([, mix]) => mix));
      const used = [S, M, H].filter((bit) => [...mixes].some((mix) => mix & bit));
      return mixes.size >= plans && used.length >= compounds;
    });
    const { gap } = judged({ plans, compounds }, all);
    if (enough) assertNear(gap, enough / times[0] - 1, 1e-9);
    else assert.ok(gap > 1);
  });
  fc.assert(holds, { seed: 1, numRuns: 300 });
});
