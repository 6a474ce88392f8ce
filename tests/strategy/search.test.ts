import assert from "node:assert/strict";
import * as fc from "fast-check";
import { ROWS_PER_LAP } from "../../sim/strategy/lap-model.ts";
import { LegTimer } from "../../sim/strategy/leg-timer.ts";
import { readPlan, writePlan } from "../../sim/strategy/plan.ts";
import { isMostlyOn, mostOf, pitWindows, predict } from "../../sim/strategy/predict.ts";
import { searchPlans } from "../../sim/strategy/search.ts";

/** Lap time is `pace`, plus `fade` for each lap of wear, plus `weight` with a full tank. */
function tyreOf({ pace, fade, sets = Infinity, weight = 0 }, index) {
  const rows = Array.from({ length: 400 }, (_, row) => row / ROWS_PER_LAP);
  const elapsed = [0, 0.5, 1].map((load) =>
    rows.map((wear) => (pace + weight * load) * wear + fade * wear * wear / 2)
  );
  const life = rows.map((wear) => 100 - wear);
  const tables = { elapsed, traction: life, turning: life };
  const withFuel = { wearPerTank: weight / 10, thirst: pace / 35 };
  return { compound: index + 2, sets, canStart: sets > 0, ...tables, ...withFuel };
}

function modelOf({ tyres, laps, losses, pump = Infinity, burn = 0, wear = 1, at = 0.5 }) {
  const stop = { tyres: losses, tyresAndFuel: losses.map((loss) => 0.8 * loss + pump), fuel: pump };
  const edges = [0, ...Array.from({ length: laps }, (_, lap) => lap + at), laps];
  const legs = edges.slice(1).map((to, leg) => {
    const from = edges[leg];
    const burnt = Math.round(to * burn) - Math.round(from * burn);
    return {
      from,
      to,
      wearFrom: from * wear,
      wearTo: to * wear,
      wearOfNewSet: from * wear,
      burn: burnt,
      burntFrom: from * burn / 8,
      burntTo: to * burn / 8,
      stop: to < laps ? stop : null,
    };
  });
  const fuel = {
    litresPerLevel: 12.5,
    levelsPerQuarter: burn ? 2 : 0,
    secondsPerQuarter: 2,
    dryLapTime: 200,
    hasPump: pump < Infinity,
  };
  return { laps, tyres: tyres.map(tyreOf), legs, fuel, startLoss: 1 };
}

function* everyPlan(model, plan, lap = 1) {
  if (lap > model.laps) return yield plan;
  for (const compound of [undefined, ...model.tyres.map((tyre) => tyre.compound)]) {
    for (
      const refuelQuarters of model.fuel.levelsPerQuarter ? [undefined, 1, 2, 3, 4] : [undefined]
    ) {
      const stops = compound || refuelQuarters
        ? [...plan.stops, { lap, compound, refuelQuarters }]
        : plan.stops;
      yield* everyPlan(model, { ...plan, stops }, lap + 1);
    }
  }
}

/** The best time for each combination of sets, quickest first. */
function bruteForce(model) {
  const timer = new LegTimer(model);
  const best = new Map();
  for (const { compound } of model.tyres) {
    for (const plan of everyPlan(model, { startCompound: compound, stops: [] })) {
      const { time, stints } = predict(timer, plan);
      const sets = stints?.map((stint) => stint.compound).sort().join();
      if (time < (best.get(sets) ?? Infinity)) best.set(sets, time);
    }
  }
  return [...best.values()].sort((a, b) => a - b);
}

const between = (min, max) => fc.integer({ min: min * 100, max: max * 100 }).map((n) => n / 100);

function events(compounds, more) {
  const each = (arbitrary) => fc.array(arbitrary, { minLength: compounds, maxLength: compounds });
  const sets = fc.constantFrom(Infinity, Infinity, 0, 1, 2);
  return fc.record({
    tyres: each(
      fc.record({ pace: between(30, 40), fade: between(-1, 12), weight: between(0, 8), sets }),
    ),
    losses: each(fc.oneof({ arbitrary: between(1, 12), weight: 5 }, fc.constant(Infinity))),
    wear: fc.constantFrom(0, 1, 2),
    at: fc.constantFrom(0.05, 0.5, 0.95),
    ...more,
  });
}

function assertMatchesBruteForce(event) {
  const model = modelOf(event);
  const expected = bruteForce(model).slice(0, 4);
  const { plans, proven } = searchPlans(model);
  const near = (a, b) => assert.ok(Math.abs(a - b) < 1e-6, `${a} is not ${b}`);
  assert.ok(proven);
  assert.equal(plans.slice(0, 4).length, expected.length);
  expected.forEach((time, rank) => near(plans[rank].time, time));
  for (const { plan, time } of plans) near(predict(new LegTimer(model), plan).time, time);
  if (expected.length > 0) near(searchPlans(model, { bestOnly: true }).plans[0].time, expected[0]);
}

Deno.test("without fuel, the four best plans are those that brute force finds", async () => {
  const short = events(3, { laps: fc.integer({ min: 1, max: 5 }) });
  await fc.assert(fc.property(short, assertMatchesBruteForce), { seed: 7, numRuns: 60 });
});

Deno.test("with fuel, the four best plans are those that brute force finds", async () => {
  const pump = fc.oneof({ arbitrary: between(1, 8), weight: 5 }, fc.constant(Infinity));
  const short = events(2, { laps: fc.integer({ min: 2, max: 3 }), burn: between(2, 6), pump });
  await fc.assert(fc.property(short, assertMatchesBruteForce), { seed: 8, numRuns: 40 });
});

Deno.test("the best plan with over half its laps on a compound is the one that brute force finds", async () => {
  const assertMatches = (event) => {
    const model = modelOf(event);
    const timer = new LegTimer(model);
    const all = model.tyres.flatMap(({ compound }) =>
      [...everyPlan(model, { startCompound: compound, stops: [] })].map((one) =>
        predict(timer, one)
      )
    ).filter(({ time }) => time < Infinity);
    const { bestWith } = searchPlans(model);
    for (const [tyre, { compound }] of model.tyres.entries()) {
      const times = all.filter((one) => isMostlyOn(one, compound)).map(({ time }) => time);
      const plan = bestWith(tyre, mostOf(model.laps));
      const time = plan ? predict(timer, plan).time : Infinity;
      assert.equal(time.toFixed(5), Math.min(...times).toFixed(5));
    }
  };
  const withFuel = { laps: fc.constant(3), burn: between(2, 6), pump: between(1, 8) };
  const short = fc.oneof(events(3, { laps: fc.integer({ min: 1, max: 5 }) }), events(2, withFuel));
  await fc.assert(fc.property(short, assertMatches), { seed: 9, numRuns: 60 });
});

Deno.test("a long race under a tight allocation spreads its sets evenly, and is proven", () => {
  const model = modelOf({
    tyres: [{ pace: 30, fade: 1, sets: 3 }, { pace: 34, fade: 0.5, sets: 0 }],
    laps: 45,
    losses: [5, 5],
    at: 0.999,
  });
  const { plans: [best], proven } = searchPlans(model);
  assert.deepEqual([best.plan.stops.map(({ lap }) => lap), proven], [[15, 30], true]);
});

Deno.test("a plan's laps add up to its total, and its window is the laps that cost little more", () => {
  const timer = new LegTimer(
    modelOf({ tyres: [{ pace: 30, fade: 1 }], laps: 10, losses: [8], at: 0.999 }),
  );
  const prediction = predict(timer, { startCompound: 2, stops: [{ lap: 5, compound: 2 }] });
  assert.ok(Math.abs(prediction.time - (1 + 300 + 25 + 8)) < 0.01);
  assert.ok(
    Math.abs(prediction.laps.reduce((sum, lap) => sum + lap.time, 0) - prediction.time) < 1e-9,
  );
  assert.deepEqual(prediction.stints, [{ compound: 2, laps: 5 }, { compound: 2, laps: 5 }]);
  assert.deepEqual(pitWindows(timer, prediction, 2), [[4, 6]]);
});

Deno.test("a plan that the game would not allow is refused with the cause", () => {
  const timer = new LegTimer(
    modelOf({
      tyres: [{ pace: 30, fade: 1, sets: 1 }, { pace: 30, fade: 1 }],
      laps: 5,
      losses: [8, Infinity],
    }),
  );
  const causeOf = (stop) =>
    predict(timer, { startCompound: 2, stops: [{ lap: 2, ...stop }] }).cause;
  assert.deepEqual(
    [{ compound: 2 }, { compound: 3 }, { compound: 9 }, { refuelQuarters: 1 }, {
      lap: 6,
      compound: 2,
    }].map(causeOf),
    ["no-sets", "no-changer", "not-offered", "no-pump", "no-such-lap"],
  );
});

Deno.test("a plan is read as people type it, and says what is wrong", () => {
  const tyres = [{ id: 2, name: "SOFT", shortName: "S" }, {
    id: 3,
    name: "MEDIUM",
    shortName: "M",
  }];
  for (
    const text of ["S, 8 M, 14 50%, 20 S 75%", " start on soft; lap 20 s + 75 %; 8m 14: fuel 50%"]
  ) {
    assert.equal(writePlan(readPlan(text, tyres), tyres), "S, 8 M, 14 50%, 20 S 75%");
  }
  assert.throws(() => readPlan("8 M", tyres), /starting tyre/);
  assert.throws(() => readPlan("S 8 X", tyres), /"X" is not a tyre/);
  assert.throws(() => readPlan("S 8 60%", tyres), /25, 50, 75 or 100%/);
  assert.throws(() => readPlan("S 8", tyres), /what to take on lap 8/);
});

Deno.test("two changes or two refuellings at one pass of the pits are refused", () => {
  const tyres = [{ pace: 30, fade: 1 }, { pace: 31, fade: 1 }];
  const timer = new LegTimer(modelOf({ tyres, laps: 9, losses: [8, 8], pump: 4, burn: 1 }));
  const causeOf = (...taken) =>
    predict(timer, { startCompound: 2, stops: taken.map((one) => ({ lap: 5, ...one })) }).cause;
  assert.equal(causeOf({ compound: 2 }, { compound: 3 }), "twice");
  assert.equal(causeOf({ refuelQuarters: 1 }, { refuelQuarters: 2 }), "twice");
  assert.equal(causeOf({ compound: 3 }, { refuelQuarters: 2 }), undefined);
  assert.throws(() => readPlan("S, 5 25% 50%", [{ id: 2, name: "SOFT", shortName: "S" }]), /lap/);
});

Deno.test("a written plan reads back the same, whatever the compounds are called", async () => {
  const name = fc.constantFrom("S", "s", "SOFT", "M", "2X", "lap", "A,B", "50%", "#3", "+");
  const names = fc.array(fc.tuple(name, name), { minLength: 3, maxLength: 3 });
  const readsBack = (pairs) => {
    const compounds = pairs.map(([name, shortName], at) => ({ id: at + 2, name, shortName }));
    const plan = { startCompound: 3, stops: [{ lap: 4, compound: 2 }, { lap: 8, compound: 4 }] };
    assert.deepEqual(readPlan(writePlan(plan, compounds), compounds), plan);
  };
  await fc.assert(fc.property(names, readsBack), { seed: 10, numRuns: 300 });
  const twins = ["SOFT", "SUPER"].map((name, at) => ({ id: at + 2, name, shortName: "S" }));
  assert.throws(() => readPlan("S, 5 SUPER", twins), /more than one tyre. Use SOFT or SUPER/);
});
