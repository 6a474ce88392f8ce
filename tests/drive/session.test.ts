import assert from "node:assert/strict";
import * as fc from "fast-check";
import { DriveState } from "../../drive/drive-state.ts";
import { exportName, lapsCsv, samplesCsv } from "../../drive/lap-export.ts";
import { pitBoard } from "../../drive/pit-calls.ts";
import { DEFAULT_SETUP } from "../../drive/setup.ts";
import { watchSession } from "../../drive/start-session.ts";
import { NEUTRAL_SECTION } from "../../formats/policy/policy.ts";
import { readReplay } from "../../formats/replay.ts";
import { FUEL_COMPOUND } from "../../formats/track/items.ts";
import { createDryRace } from "../../sim/field/dry-run.ts";
import { mixedField } from "../../sim/field/field.ts";
import { wearAlong } from "../../sim/telemetry/lap-recorder.ts";
import { buildCourse } from "../../sim/track/course.ts";
import { poseAlongRoad } from "../../sim/track/pose.ts";
import { replayText } from "../replay/samples.ts";
import { assertNear } from "../support/assert-near.ts";
import { course, EVENT, FLAT_OUT, start, track } from "./sessions.ts";

Deno.test("the race is the same however its time is cut into frames", async () => {
  const reference = start({});
  reference.session.advance(2, FLAT_OUT);
  await fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 1999 })), (cuts) => {
      const { session, kart } = start({});
      [0, ...cuts.sort((a, b) => a - b), 2000]
        .reduce((from, to) => (session.advance((to - from) / 1000, FLAT_OUT), to));
      assert.deepEqual(kart.body.position, reference.kart.body.position);
    }),
    { seed: 1, numRuns: 15 },
  );
});

Deno.test("a kart is drawn moving evenly on a screen that is faster than the simulation", () => {
  const { session, kart } = start({});
  session.advance(2, FLAT_OUT);
  for (let frame = 0; frame < 20; frame++) {
    const before = session.looks[0].position.z;
    session.advance(1 / 165, FLAT_OUT);
    assertNear(165 * (session.looks[0].position.z - before), kart.speed, 0.3);
  }
});

Deno.test("a drive starts anywhere, on any lap, with worn tyres and that lap's rules", () => {
  const node = course.driveline.mainLoop.find(({ distance }) => distance > 500);
  const policy = {
    sections: [NEUTRAL_SECTION, { ...NEUTRAL_SECTION, startLap: 9, wearMultiplier: 2 }],
  };
  const { session, seat, kart } = start(
    { from: poseAlongRoad(node), lap: 20, compound: 2, traction: 60, turning: 70, fuel: 12 },
    { policy, settings: { laps: 30, fuelMode: "on" } },
  );
  session.advance(0.05, FLAT_OUT);
  assert.deepEqual([kart.lap + 1, kart.tyres.compound.name, kart.load.wearMultiplier], [
    20,
    "SOFT",
    2,
  ]);
  assertNear(kart.tyres.tractionPercent, 60, 0.1);
  assertNear(kart.tyres.turningPercent, 70, 0.1);
  assertNear(kart.tank.litres, 12, 0.1);
  assertNear(seat.recorder.distance, node.distance, 10);
  assert.deepEqual([seat.messages[0].title, seat.messages[0].detail], [
    "Laps 10–30",
    "Double tyre wear.",
  ]);
});

Deno.test("a new section is announced at the line, and plain rules are not announced", () => {
  const policy = {
    sections: [NEUTRAL_SECTION, { ...NEUTRAL_SECTION, startLap: 1, fuelMultiplier: 3 }],
  };
  const ruled = start({ autopilot: true }, { policy });
  ruled.until(() => ruled.kart.lap === 1 && ruled.seat.lapTime > 0);
  assert.equal(ruled.seat.messages.at(-1).detail, "Triple fuel use.");
  const plain = start({});
  plain.until(() => plain.kart.lap === 0 && plain.kart.speed > 15);
  assert.deepEqual(plain.seat.messages, []);
});

Deno.test("the best lap outlives a restart as a ghost and a gap, but free play never sets one", () => {
  const fresh = {
    course: buildCourse({ ...track, instances: [...track.instances] }),
    powerups: false,
  };
  const play = start({ mode: "free", autopilot: true }, fresh);
  play.until(() => play.kart.lap === 1);
  const first = start({ autopilot: true }, fresh);
  assert.equal(first.seat.best.trace, null);
  first.until(() => first.kart.lap === 1);

  const { session, seat, kart } = start({ autopilot: true }, fresh);
  session.advance(12.05, FLAT_OUT);
  assertNear(seat.gap, 0, 0.02);
  assert.ok(session.ghosts[0].visible);
  assertNear(session.ghosts[0].look.position.distanceTo(kart.body.position), 0, 0.6);
  const slower = start({ autopilot: true, handicap: 48 }, fresh);
  slower.session.advance(12, FLAT_OUT);
  assert.ok(slower.seat.gap > 0.5);
});

Deno.test("a replay drives beside the race until it ends", () => {
  const { session } = start({});
  session.setReplay(readReplay(replayText(5), "lap.replay"));
  const ghost = session.ghosts.at(-1);
  session.advance(1.25, FLAT_OUT);
  assertNear(ghost.look.position.z, 25, 0.2);
  session.advance(1.5, FLAT_OUT);
  assert.equal(ghost.visible, false);
});

Deno.test("a plan is called lap by lap, and the computer drives it to the finish", () => {
  const plan = { startCompound: 4, stops: [{ lap: 2, compound: 2 }] };
  const { session, kart, until } = start({ plan, autopilot: true }, { settings: { laps: 3 } });
  assert.deepEqual(pitBoard(plan, kart), { text: "Pit on lap 2: Soft", now: false });
  const isCalled = (lap, at) => pitBoard({ stops: [{ lap, at, compound: 2 }] }, kart).now;
  until(() => kart.lap === 0 && kart.body.place.distance > 450 && kart.body.place.distance < 500);
  assert.ok(isCalled(2, 1.02), "pits just past the line are called before it");
  until(() => kart.lap === 1);
  assert.ok(!isCalled(2, 1.999), "nor is the next visit called beside the pits");
  until(() => kart.body.place.distance > 5 && kart.body.place.distance < 50);
  assert.deepEqual(pitBoard(plan, kart), { text: "Pit this lap: Soft", now: true });
  until(() => session.finished);
  assert.equal(pitBoard(plan, kart).text, "No more stops");
  assert.deepEqual(kart.log.stints, [{ compound: 4, laps: 2 }, { compound: 2, laps: 1 }]);
});

Deno.test("once the players are in, the others finish at once", () => {
  const slow = mixedField({ karts: 2, handicap: 48 });
  const { session, kart, until } = start({ mode: "race", autopilot: true }, {
    settings: { laps: 1 },
    powerups: false,
  }, slow);
  until(() => session.finished);
  assert.equal(kart.position, 1);
  assert.ok(session.race.results().every(({ time }) => time !== null));
});

Deno.test("watching a moment of a dry run shows that very race", async () => {
  const create = () => createDryRace({ ...EVENT, field: mixedField({ karts: 3 }) });
  const watch = { create, seconds: 15 };
  const session = await watchSession({ ...DEFAULT_SETUP, watch }, watch);
  while (session.seekingTo !== null) session.seek(FLAT_OUT);
  const reference = create();
  reference.runUntil(15);
  assert.deepEqual(session.seats[0].kart.body.position, reference.order[0].body.position);
});

Deno.test("the exports and the wear map agree with the lap that was driven", () => {
  const { seat, kart, until } = start({ autopilot: true }, { powerups: false });
  until(() => kart.lap === 1);
  const [record] = kart.log.laps;
  const [trace] = seat.recorder.traces;
  const rowsOf = (csv) => csv.trim().split("\r\n").map((line) => line.split(","));
  assert.deepEqual(rowsOf(lapsCsv(kart))[1].slice(0, 4), [
    "1",
    `${+record.time.toFixed(3)}`,
    "yes",
    "MEDIUM",
  ]);
  const [lap, time, distance] = rowsOf(samplesCsv([trace])).at(-1).map(Number);
  assert.deepEqual([lap, time], [1, +record.time.toFixed(3)]);
  assertNear(distance, course.driveline.lapLength, 1);
  const lost = wearAlong(trace, "turningPercent").reduce((sum, { rate }) => sum + 0.4 * rate, 0);
  assertNear(lost, 100 - record.turningPercent, 0.02);
});

Deno.test("choosing what is already chosen leaves the drive alone", () => {
  const state = new DriveState(null, { mode: "race" });
  const before = state.setup.value;
  state.change({ mode: "race" });
  state.change({ opponents: {}, compound: before.compound });
  assert.equal(state.setup.value, before);
  state.change({ mode: "test" });
  assert.equal(state.setup.value.mode, "test");
});

Deno.test("two players have their own tyres, handicap and file names", () => {
  const secondPlayer = { ...DEFAULT_SETUP.secondPlayer, compound: 4, handicap: 8 };
  const { session } = start({ mode: "race", players: 2, secondPlayer });
  assert.deepEqual(
    session.seats.map((
      seat,
    ) => [seat.kart.tyres.compound.id, seat.kart.handicap, exportName(session, seat)]),
    [[3, 0, "pitwall_demo-player-1"], [4, 8, "pitwall_demo-player-2"]],
  );
});

Deno.test("a pump announces and logs what went in, and a stop keeps the life that was left", () => {
  const { session, seat, kart } = start({}, { settings: { fuelMode: "on" } });
  kart.tank.setLitres(kart.tank.capacity - 12);
  kart.tyres.fit(kart.tyres.compound, 40, 60);
  const standOn = (compound) => {
    const { position } = session.race.pickups.placed.find((item) =>
      item.kind === "tyre-change" && item.compound === compound
    );
    kart.body.placeAt({ ...course.startPose(0), position: position.toVec3() });
    session.advance(0.1, { writeTo: () => {} });
  };
  standOn(FUEL_COMPOUND);
  kart.pit.selection = 75;
  while (kart.pit.choosing) session.advance(0.1, { writeTo: () => {} });
  assert.equal(seat.messages.at(-1).title, "+12.0 L");
  assert.match(seat.messages.at(-1).detail, /all 75 L/);
  assertNear(kart.log.stops[0].litres, 12, 0.01);
  kart.pit.ticks = 0;
  standOn(2);
  assert.equal(kart.tyres.tractionPercent, 100);
  assertNear(kart.log.stops[1].worn.tractionPercent, 40, 0.1);
  assertNear(kart.log.stops[1].worn.turningPercent, 60, 0.1);
});
