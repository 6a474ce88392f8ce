import assert from "node:assert/strict";
import { runRaceDay } from "../../editor/run-race-day.ts";
import { runJob } from "../../editor/worker/jobs.ts";
import { NEUTRAL_SECTION } from "../../formats/policy/policy.ts";
import { RULE } from "../../formats/policy/vocabulary.ts";
import { chancesOf } from "../../sim/race-day/chances.ts";
import { lineupOf } from "../../sim/race-day/contestants.ts";
import { drawGrid, raceField } from "../../sim/race-day/field-race.ts";
import { Random } from "../../sim/random.ts";
import { drivenOutlook } from "../../sim/strategy/driven.ts";
import { assertNear } from "../support/assert-near.ts";
import { runCli } from "../support/cli.ts";
import { builderOf, demoPlanner } from "../support/strategy.ts";

const LAPS = 12;

/** Plans whose laps each take so long alone, on one compound or on one each. */
function lineupWith(lapTimes, compoundOf = () => 2) {
  const contestants = lapTimes.map((time, plan) => {
    const compound = compoundOf(plan);
    const laps = Array(LAPS).fill({ time, compound, traction: 100, turning: 100 });
    return { alone: { time: LAPS * time, laps, stops: [], stints: [{ compound, laps: LAPS }] } };
  });
  return { contestants, paceCars: [], lapTime: lapTimes[0], crawl: 0.1, stopLoss: 10 };
}

/** A made-up field, in which one lap in five has a hit, and plan 1 loses `extra` seconds a lap. */
function madeUpRace({ contestants }, seed, extra = 0) {
  const random = new Random(seed);
  return drawGrid(8, contestants.length, seed * 8, random).map((entry) => {
    let clock = 0;
    const lapEnds = contestants[entry.plan].alone.laps.map(({ time }) =>
      clock += time - 0.4 * entry.pace + extra * entry.plan + (random.next() < 0.2 ? 5 : 0) +
        random.next()
    );
    return { ...entry, lapEnds };
  });
}

function racesOf(count, race) {
  return Array.from({ length: count }, (_, seed) => race(seed));
}

Deno.test("a few races give the chances that thousands do, within a margin that shrinks", () => {
  // In the last, a plan loses 0.3% in a field for a reason that the fit knows nothing of.
  const cases = [[[40, 40], 0], [[40, 40.3], 0], [[40, 39.7], 0.5, true], [[40, 40], 0.12]];
  for (const [times, extra, isOtherCompound] of cases) {
    const lineup = lineupWith(times, (plan) => isOtherCompound ? 2 + plan : 2);
    const races = racesOf(3000, (seed) => madeUpRace(lineup, seed, extra));
    const winners = races.map((race) => race.toSorted((a, b) => a.lapEnds[11] - b.lapEnds[11])[0]);
    const share = winners.filter(({ plan }) => plan === 0).length / races.length;
    for (const [count, widest] of [[8, 0.2], [400, 0.05]]) {
      const { plans: [first, second], cheapStops } = chancesOf(lineup, races.slice(0, count));
      assertNear(first.win, share, first.margin + 0.02);
      assertNear(first.win + second.win, 1, 1e-9);
      assert.ok(first.margin < widest, `${first.margin}`);
      assert.deepEqual(cheapStops, []);
    }
  }
});

Deno.test("the chances fill in, and end the same in whatever order the races arrive", async () => {
  const lineup = lineupWith([40, 40.3]);
  const run = async (waitFor) => {
    const seen = [];
    const workers = {
      async run(name, input, { signal }) {
        signal?.throwIfAborted();
        if (name !== "fieldRace") return runJob(name, input);
        for (let turn = waitFor(input.seed); turn > 0; turn--) await null;
        return madeUpRace(lineup, input.seed);
      },
    };
    const onChances = ({ fullRaces }) => seen.push(fullRaces);
    return [await runRaceDay(workers, { seed: 1 }, lineup, { onChances }), seen];
  };
  const [chances, seen] = await run(() => 0);
  assert.deepEqual(seen.slice(0, 4), [1, 2, 3, 5]);
  assert.ok(chances.plans.every(({ margin }) => margin <= 0.05));
  assert.deepEqual(await run((seed) => seed % 2 ? 0 : 50), [chances, seen]);
});

Deno.test("a stop just before the pace car is cheap in the full simulation, and is found", async () => {
  const paceCar = { ...NEUTRAL_SECTION, startLap: 3, rules: RULE.paceCar, paceCarGap: 0.5 };
  const policy = { sections: [NEUTRAL_SECTION, paceCar] };
  const builder = builderOf(await demoPlanner(), { laps: 5 }, { policy });
  const lineup = lineupOf(builder, drivenOutlook(builder).plans.slice(0, 1), 2);
  const [{ lap, lastStopLap }] = lineup.paceCars;
  const [stayingOut, stopping] = lineup.contestants;
  assert.equal(lap, 4);
  assert.equal(stopping.origin, "pace-car");
  assert.ok(stopping.alone.plan.stops.some((stop) => stop.lap === lastStopLap));
  assert.ok(stopping.alone.time > stayingOut.alone.time);

  const plans = lineup.contestants.map(({ alone }) => alone.plan);
  const crowd = { karts: 2, paceSpread: 0, mistakes: 0, items: false };
  const setup = { ...builder.setup, items: builder.setup.planner.items };
  const races = racesOf(4, (seed) => raceField(setup, { ...lineup, plans }, crowd, seed));
  for (const race of races) {
    const [out, stopped] = race.toSorted((a, b) => a.plan - b.plan);
    assert.ok(stopped.lapEnds[4] < out.lapEnds[4]);
  }
  const { plans: [, chance], cheapStops: [cheap] } = chancesOf(lineup, races);
  assert.ok(chance.win > 0.7, `${chance.win}`);
  assert.ok(cheap.stopLap === lastStopLap && cheap.seconds < cheap.usualSeconds / 2);
});

Deno.test("a faster driver and one without mistakes finish sooner", async () => {
  const { setup } = builderOf(await demoPlanner(), { laps: 2 });
  const orders = { plans: [{ startCompound: 3, stops: [] }], lapTime: 35 };
  const race = (more) =>
    raceField(setup, orders, { karts: 2, paceSpread: 0, mistakes: 0, items: false, ...more }, 3);
  const total = (karts) => karts[0].lapEnds[1] + karts[1].lapEnds[1];
  assert.ok(total(race({ mistakes: 30 })) > total(race({})) + 4);
  const [slow, fast] = race({ paceSpread: 20 }).sort((a, b) => a.pace - b.pace);
  assert.ok(fast.lapEnds[1] < slow.lapEnds[1]);
});

Deno.test("strategy races the plans on request, a typed one among them", async () => {
  const options = "--laps 3 --karts 3 --no-items --mistakes 0 --json".split(" ");
  const { code, json } = await runCli("strategy", "demo", ...options, "--plan", "h, 1 m");
  const { plans, fullRaces } = json.raceDay;
  assert.equal(code, 0);
  assert.ok(fullRaces >= 12 && plans.length === 3);
  assertNear(plans.reduce((sum, { win }) => sum + win, 0), 1, 1e-9);
  const { text, win, usualPlaces } = plans.find(({ origin }) => origin === "own");
  assert.deepEqual([text, win, usualPlaces], ["H, 1 M", 0, [3, 3]]);
});
