import assert from "node:assert/strict";
import * as fc from "fast-check";
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { kartStats } from "../../formats/tuning/kart-stats.ts";
import { Load } from "../../sim/kart/load.ts";
import { Tank } from "../../sim/kart/tank.ts";
import { Tyres } from "../../sim/kart/tyres.ts";
import { assertNear } from "../support/assert-near.ts";

const stats = kartStats(builtInTuning());
const [, soft, medium] = stats.compounds;

/** The points that new softs lose in a quarter of a second, before any speed sample, times four. */
function lossPerSecond({ acceleration = 0, fuelMode = "off", ...inputs }) {
  const tyres = new Tyres(soft);
  const tank = new Tank(stats.fuel, fuelMode);
  const load = Object.assign(new Load(), { speed: 25 }, inputs);
  tyres.sampler.acceleration = acceleration;
  for (let tick = 0; tick < 30; tick++) tyres.use(load, tank, stats);
  return [4 * (soft.maxLifeTraction - tyres.traction), 4 * (soft.maxLifeTurning - tyres.turning)];
}

Deno.test("new softs on a medium kart wear at the worked rates", () => {
  const cases = [
    [{}, 0.5, 0.11029],
    [{ curvature: 0.04 }, 0.976, 0.76654],
    [{ curvature: 0.04, skidding: true }, 1.928, 2.07904],
    [{ curvature: 0.04, fuelMode: "on" }, 1.06667, 0.89154],
    [{ speed: 20, brakePressure: 1, acceleration: -360 }, 6.725, 1.48346],
    [{ speed: 12, ground: 0.5 }, 0.312, 0.06882],
    [{ speed: 12, ground: 0.5, zipper: true }, 0.24, 0.05294],
  ];
  for (const [inputs, traction, turning] of cases) {
    const loss = lossPerSecond(inputs);
    // Lives have 32 bits, so each tick's loss is rounded to about 0.0001.
    assertNear(loss[0], traction, 0.015, JSON.stringify(inputs));
    assertNear(loss[1], turning, 0.008, JSON.stringify(inputs));
  }
});

Deno.test("nothing wears in the air, in reverse or at a crawl", () => {
  for (const inputs of [{ grounded: false }, { speed: -10 }, { speed: 0.9 }]) {
    assert.deepEqual(lossPerSecond(inputs), [0, 0]);
  }
});

Deno.test("a subtractive curve is taken off the stat, after the added bonus", () => {
  const changes = { doSubstractiveTopspeed: 1, initialBonusAddTopspeed: 2, topspeedConstant: 3 };
  assertNear(new Tyres({ ...medium, ...changes }).topSpeed(25), 24, 1e-6);
});

Deno.test("a full tank adds 100 kg, costs 2 m/s and a third of the steering, unless weightless", () => {
  const effects = (tank) => [tank.realMass, tank.topSpeed(26), tank.steering(1.5)];
  effects(new Tank(stats.fuel, "on")).forEach((value, at) =>
    assertNear(value, [100, 24, 1][at], 1e-5)
  );
  assert.deepEqual(effects(new Tank(stats.fuel, "weightless")), [0, 26, 1.5]);
});

Deno.test("lives and fuel never rise and never go below zero", async () => {
  const number = (min, max) => fc.double({ min, max, noNaN: true });
  const loads = fc.record({
    speed: number(-20, 60),
    curvature: number(0, 0.4),
    brakePressure: number(0, 1),
    ground: number(0, 1),
    skidding: fc.boolean(),
    wearMultiplier: number(0, 500),
    fuelMultiplier: number(0, 500),
  });
  const wearsDown = fc.property(fc.array(loads), (sequence) => {
    const tyres = new Tyres(soft);
    const tank = new Tank(stats.fuel, "on");
    const state = () => [tyres.traction, tyres.turning, tank.litres];
    return sequence.every((inputs) => {
      const before = state();
      const load = Object.assign(new Load(), inputs);
      for (let tick = 0; tick < 40; tick++) tyres.use(load, tank, stats);
      return state().every((value, at) => value >= 0 && value <= before[at]);
    });
  });
  await fc.assert(wearsDown, { seed: 1 });
});
