import assert from "node:assert/strict";
import { kartStats } from "../../formats/tuning/kart-stats.ts";
import { Tyres } from "../../sim/kart/tyres.ts";
import { assertNear } from "../support/assert-near.ts";
import { sharedCsv, testWith } from "../support/needs.ts";
import { changer, drive, driveUntil, eventsOf, planeRace } from "../support/race.ts";
import { distanceError, replayManoeuvre, sampleTuning, speedError } from "./replay-manoeuvre.ts";
import { replayTyres } from "./replay-tyres.ts";

const LIFE = 0.1;
const FUEL = 0.01;

testWith(["shared"], "lives and fuel follow all ten recordings on every tick", () => {
  const entries = sharedCsv("traces/tyres/index.csv");
  assert.equal(entries.length, 10);
  for (const entry of entries) {
    const errors = replayTyres(entry);
    assertNear(errors.traction, 0, LIFE, `${entry.file}: the error in traction`);
    assertNear(errors.turning, 0, LIFE, `${entry.file}: the error in turning`);
    assertNear(errors.fuel, 0, FUEL, `${entry.file}: the error in fuel`);
    assertNear(errors.top_speed, 0, 0.001, `${entry.file}: the error in top speed`);
  }
});

testWith(["shared"], "every compound responds to wear as recorded", () => {
  const { compounds } = kartStats(sampleTuning("2026-01"));
  for (const row of sharedCsv("traces/tyres/response.csv")) {
    const tyres = new Tyres(compounds[row.compound - 1]);
    tyres.fit(tyres.compound, row.life_pct);
    const what = `compound ${row.compound} at ${row.life_pct}%`;
    assertNear(tyres.topSpeed(1), row.top_speed_factor, 1e-4, what);
    assertNear(tyres.force(1), row.engine_factor, 1e-4, what);
    assertNear(tyres.steering(1), row.steer_factor, 1e-4, what);
  }
});

function assertSameHit(ours, real, rows) {
  const what = `${real.file} at tick ${real.tick}`;
  assertNear(ours.tick, real.tick, 1, what);
  assert.deepEqual(
    [ours.kart, ours.compound, ours.pitTicks, ours.wildcards, ours.allocation],
    [
      real.kart_after,
      real.compound_after,
      real.pit_ticks_after,
      real.wildcards_after,
      real.allocation_after,
    ],
    what,
  );
  assertNear(ours.traction, real.traction_after, LIFE, what);
  assertNear(ours.turning, real.turning_after, LIFE, what);
  const next = rows.find((row) => row.real.t > real.t + 0.01);
  assertNear(next.ours.fuel, next.real.fuel, FUEL, what);
}

testWith(["shared"], "every manoeuvre is driven as recorded, from its controls alone", () => {
  const realHits = Map.groupBy(sharedCsv("traces/manoeuvres/changer_hits.csv"), ({ file }) => file);
  const entries = sharedCsv("traces/manoeuvres/index.csv");
  assert.equal(entries.length, 78);
  for (const entry of entries) {
    const { rows, hits } = replayManoeuvre(entry);
    const { real, ours } = rows.at(-1);
    assertNear(speedError(rows), 0, 0.2, `${entry.file}: the RMS error in speed`);
    assertNear(distanceError(rows), 0, 0.01, `${entry.file}: the error in distance`);
    assertNear(Math.hypot(ours.x - real.x, ours.z - real.z), 0, 2, `${entry.file}: the last point`);
    assertNear(ours.traction, real.traction, LIFE, `${entry.file}: the last traction`);
    assertNear(ours.turning, real.turning, LIFE, `${entry.file}: the last turning`);
    assertNear(ours.fuel, real.fuel, FUEL, `${entry.file}: the last fuel`);
    const expected = realHits.get(entry.file) ?? [];
    assert.equal(hits.length, expected.length, entry.file);
    expected.forEach((hit, at) => assertSameHit(hits[at], hit, rows));
  }
});

testWith(["shared"], "a policy's pit time gives the recorded timers", () => {
  for (const row of sharedCsv("traces/policy/pit_time_override.csv")) {
    const race = planeRace({
      tuning: sampleTuning("2026-01"),
      policy: row.policy,
      settings: { fuelMode: "on" },
      items: [changer(row.changer_compound, row.changer_stop_time, 100)],
    });
    const [kart] = race.karts;
    driveUntil(race, () => eventsOf(race, "changer").length > 0, { throttle: 1 });
    assert.equal(kart.pit.ticks, row.timer_ticks, row.policy);
    if (row.timer_ticks === 0) continue;
    drive(race, 0.5);
    assertNear(kart.cap, row.max_speed, 1e-4, row.policy);
    const seconds = driveUntil(race, () => !kart.limited) + 0.5;
    assertNear(seconds * 120, row.first_free_tick - row.hit_tick, 1e-6, row.policy);
  }
});

testWith(["shared"], "a policy's multipliers give the recorded wear and burn", () => {
  const script = sharedCsv("traces/manoeuvres/index.csv")
    .find(({ file }) => file === "throttle_turn_mediumtyre_medium.csv");
  for (const row of sharedCsv("traces/policy/multipliers.csv")) {
    const { ours } = replayManoeuvre({ ...script, fuel_mode: 1, policy: row.policy }).rows.at(-1);
    assertNear(ours.traction, row.traction, LIFE, row.policy);
    assertNear(ours.turning, row.turning, LIFE, row.policy);
    assertNear(ours.fuel, row.fuel, FUEL, row.policy);
    // Past full life January reads into the next compound's curve, which is not modelled.
    if (row.wear_mult >= 0) assertNear(ours.speed, row.speed, 0.01, row.policy);
  }
});
