import assert from "node:assert/strict";
import { NEUTRAL_SECTION } from "../../formats/policy/policy.ts";
import { RULE } from "../../formats/policy/vocabulary.ts";
import { PitPlanner } from "../../sim/pits/planner.ts";
import { fitRun } from "../../sim/strategy/fit-run.ts";
import { outlookOf } from "../../sim/strategy/outlook.ts";
import { drivePlan } from "../../sim/strategy/plan-driver.ts";
import { winnerMap } from "../../sim/strategy/winner-map.ts";
import { runCli } from "../support/cli.ts";
import { testWith } from "../support/needs.ts";
import { sampleTrackFiles } from "../support/sample-tracks.ts";
import { builderOf, demoPlanner, plannerOf, setupOf } from "../support/strategy.ts";

/** Drives plans in full: by default the best and the worst of those shown. */
function assertPredictsWithinOnePercent(builder, ranks = [0, -1]) {
  const outlook = outlookOf(builder);
  for (const { plan, time, laps: predicted } of ranks.map((rank) => outlook.plans.at(rank))) {
    const laps = drivePlan(builder.setup, plan);
    const visits = plan.stops.flatMap(({ compound, refuelQuarters }) => [compound, refuelQuarters])
      .filter(Boolean);
    assert.equal(laps.length, builder.setup.settings.laps);
    assert.equal(predicted.length, laps.length);
    assert.equal(laps.flatMap(({ stops }) => stops).length, visits.length);
    const driven = laps.at(-1).endTime;
    assert.ok(
      Math.abs(time / driven - 1) < 0.01,
      `predicted ${time} s, driven ${driven} s: ${JSON.stringify(plan)}`,
    );
  }
  return outlook;
}

for (const fuelMode of ["off", "on"]) {
  for (const style of ["smooth", "attacking"]) {
    Deno.test(`on the demo, ${style} with fuel ${fuelMode}, plans are within 1% of the simulation`, async () => {
      const outlook = assertPredictsWithinOnePercent(
        builderOf(await demoPlanner(), { laps: 20, fuelMode }, { style }),
      );
      assert.deepEqual(outlook.limitations, []);
      assert.ok(
        outlook.plans[0].stops.length > 0 && outlook.plans.every((plan) => !plan.runsDryOnLap),
      );
    });
  }
  for (const ident of ["hacienda", "olivermath"]) {
    testWith(
      ["game", "shared"],
      `on the mod's ${ident} with fuel ${fuelMode}, plans are within 1% of the simulation`,
      async () => {
        const builder = builderOf(await plannerOf(sampleTrackFiles(ident)), { laps: 20, fuelMode });
        assert.deepEqual(builder.measured.unusable, []);
        assertPredictsWithinOnePercent(builder);
      },
    );
  }
}

Deno.test("plans follow each section's wear, fuel and pit time, and the allocation", async () => {
  const late = {
    startLap: 6,
    wearMultiplier: 3,
    fuelMultiplier: 1.5,
    rules: RULE.pitTime | RULE.paceCar,
    pitTime: 3.9,
  };
  const policy = { sections: [NEUTRAL_SECTION, { ...NEUTRAL_SECTION, ...late }] };
  const settings = { laps: 18, fuelMode: "weightless", allocation: [2, 1, 0] };
  const { plans, limitations } = assertPredictsWithinOnePercent(
    builderOf(await demoPlanner(), settings, { policy, kartClass: "heavy", handicap: 10 }),
    [0, 1],
  );
  const sets = ({ stints }) =>
    [2, 3, 4].map((id) => stints.filter(({ compound }) => compound === id).length);
  assert.deepEqual(sets(plans[0]), [2, 1, 0]);
  assert.ok(
    plans.every((plan) => sets(plan).every((count, at) => count <= settings.allocation[at])),
  );
  assert.match(
    limitations.map(({ message }) => message).join(),
    /pace car depends on the other karts/,
  );
});

Deno.test("a track without pits gets one no-stop plan for each compound, and says so", async () => {
  const { course } = await demoPlanner();
  const { plans, limitations } = assertPredictsWithinOnePercent(
    builderOf(new PitPlanner(course, []), { laps: 30 }),
  );
  assert.deepEqual(plans.map(({ stints }) => stints.length), [1, 1, 1]);
  for (const { laps, time } of plans) {
    assert.equal(laps.length, 30);
    assert.ok(Math.abs(laps.reduce((sum, lap) => sum + lap.time, 0) - time) < 1e-6);
  }
  assert.deepEqual(limitations.map(({ about }) => about), ["pits"]);
});

Deno.test("without pits, the laps get quicker as the tank empties and slow once it is dry", async () => {
  const builder = builderOf(new PitPlanner((await demoPlanner()).course, []), {
    laps: 12,
    fuelMode: "on",
  });
  const { plan, laps, runsDryOnLap } = outlookOf(builder).plans.at(-1);
  drivePlan(builder.setup, plan).forEach(({ time, lap }, at) => {
    const miss = Math.abs(laps[at].time / time - 1);
    assert.ok(miss < 0.02 || lap === runsDryOnLap, `lap ${lap}: ${laps[at].time} for ${time}`);
  });
});

Deno.test("no plan for a short race stops at the finish, or twice for a compound in its last laps", async () => {
  const { plans } = outlookOf(builderOf(await demoPlanner(), { laps: 5 }));
  assert.ok(plans.length > 3);
  for (const { stints } of plans) {
    assert.ok(stints.length <= 3 && stints.every(({ laps }) => laps > 0), JSON.stringify(stints));
  }
});

Deno.test("a stop whose route begins just before the line is not made a lap early", async () => {
  const { course, lap } = await demoPlanner();
  const planners = Array.from({ length: 30 }, (_, step) => {
    const changer = { kind: "tyre-change", compound: 2, stopTime: 1 };
    return new PitPlanner(course, [{ ...changer, position: [-1.5, 1, 62 + step] }]);
  });
  const planner = planners.find((planner) =>
    lap.at(planner.route([0]).firstIndex).lapDistance > course.driveline.lapLength - 15
  );
  const plan = { startCompound: 3, stops: [{ lap: 3, compound: 2 }] };
  const laps = drivePlan(setupOf(planner, { laps: 3 }), plan);
  assert.deepEqual(laps.map(({ compound }) => compound), [3, 3, 2]);
});

Deno.test("without a pump, a plan says on which lap the tank runs dry", async () => {
  const { course, items } = await demoPlanner();
  const planner = new PitPlanner(course, items.filter(({ compound }) => compound !== 123));
  const builder = builderOf(planner, { laps: 10, fuelMode: "on" });
  const { plans: [best], limitations } = outlookOf(builder);
  assert.equal(
    best.runsDryOnLap,
    drivePlan(builder.setup, best.plan).find(({ fuel }) => fuel <= 0.1).lap,
  );
  assert.match(limitations[0].message, /no fuel pump/);
});

Deno.test("the map shows fewer stops as they get longer", async () => {
  const planner = await demoPlanner();
  const builder = builderOf(planner, { laps: 30 });
  const { winners, neverUsed } = winnerMap(builder);
  assert.ok(winners[0].at(-1).length > winners.at(-1).at(-1).length);
  assert.ok(neverUsed.includes(4));
});

Deno.test("fitting a log recovers the pace and wear of its driver", async () => {
  const builder = builderOf(await demoPlanner(), { laps: 16 });
  const policy = { sections: [{ ...NEUTRAL_SECTION, wearMultiplier: 1.6 }] };
  const driven = drivePlan({ ...builder.setup, policy }, {
    startCompound: 2,
    stops: [{ lap: 7, compound: 3 }],
  });
  const laps = driven.map(({ time, stops: [stop] }) => ({
    time: 0.9 * time,
    change: stop && { compound: stop.compound },
  }));
  const { factors, errorBefore, errorAfter } = fitRun(builder, { startCompound: 2, laps });
  assert.ok(
    Math.abs(factors.pace - 0.9) < 0.015 && Math.abs(factors.wear - 1.6) < 0.2,
    JSON.stringify(factors),
  );
  assert.ok(errorAfter < 0.4 && errorBefore > 1.5);
});

Deno.test("strategy prints the plans best first, with stints that cover the race", async () => {
  const { code, json } = await runCli(
    "strategy",
    "demo",
    "--laps",
    "12",
    "--sets",
    "1,1,1",
    "--json",
  );
  const times = json.strategies.map(({ time }) => time);
  assert.equal(code, 0);
  assert.ok(times.length >= 3 && json.strategies.every(({ driven }) => driven));
  assert.deepEqual(times, times.toSorted((a, b) => a - b));
  for (const { stints } of json.strategies) {
    assert.equal(stints.reduce((sum, { laps }) => sum + laps, 0), 12);
  }
});
