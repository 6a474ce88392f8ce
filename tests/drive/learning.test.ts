// What a lap teaches: sectors, gaps, other laps, and replays of the real game.
import assert from "node:assert/strict";
import { gunzipSync } from "node:zlib";
import { rivalsOf } from "../../drive/rivals.ts";
import { DEFAULT_SETUP } from "../../drive/setup.ts";
import { watchSession } from "../../drive/start-session.ts";
import { readReplay } from "../../formats/replay.ts";
import { readReplayedRace } from "../../formats/server/recorded-races.ts";
import { decodeText } from "../../lib/encoding.ts";
import { sum } from "../../lib/maths.ts";
import { replayedLaps, ReplayedRace } from "../../sim/race/replayed-race.ts";
import { crosses } from "../../sim/track/lap-counter.ts";
import { poseAlongRoad } from "../../sim/track/pose.ts";
import { Vector } from "../../sim/vector.ts";
import { replayText } from "../replay/samples.ts";
import { assertNear } from "../support/assert-near.ts";
import { course, EVENT, FLAT_OUT, start } from "./sessions.ts";

const RECORDED = decodeText(gunzipSync(
  Deno.readFileSync(
    new URL(
      "../fixtures/winter-cup/addon_pitwall_demo_20261231_4_125_325.replay.gz",
      import.meta.url,
    ),
  ),
));
const replay = readReplay(RECORDED, "race.replay");

Deno.test("sectors end where the kart goes through check lines, and add up to the lap", () => {
  const { session, seat, kart, until } = start({ autopilot: true }, { powerups: false });
  const crossings = [];
  const before = new Vector().copy(kart.body.progress.nose);
  session.beforeTick.add(() => {
    const { nose } = kart.body.progress;
    const lines = course.checks.filter(({ source }) => source.kind !== "lap");
    if (lines.some((line) => crosses(line, before, nose))) crossings.push(session.race.clock);
    before.copy(nose);
    assert.ok(!session.sectors.isMissedBy(kart));
  });
  until(() => kart.lap === 1);
  const times = session.sectors.timesOf(seat.recorder.traces[0]);
  assert.ok(times.length > 2);
  assertNear(sum(times), kart.log.laps[0].time, 1e-9);
  for (let ended = 1; ended < times.length; ended++) {
    const split = sum(times.slice(0, ended));
    assertNear(Math.min(...crossings.map((time) => Math.abs(time - split))), 0, 0.03);
  }
  assert.deepEqual(session.sectors.timesOf(seat.recorder.current), []);
});

Deno.test("a lap begun part of the way round has no time for the sector that it began in", () => {
  const from = poseAlongRoad(course.driveline.mainLoop.find(({ distance }) => distance > 60));
  const { session, seat, kart, until } = start({ autopilot: true, from });
  until(() => kart.lap === 1);
  const [first, ...rest] = session.sectors.timesOf(seat.recorder.traces[0]);
  assert.equal(first, null);
  assert.ok(rest.every((time) => time > 0));
});

Deno.test("a kart that has gone round a check line is known to have lost its lap", () => {
  const { session, kart, until } = start({ autopilot: true });
  until(() => kart.lap === 0);
  const [line] = session.sectors.ends;
  for (const node of course.driveline.mainLoop.filter(({ distance }) => distance < line + 80)) {
    kart.body.placeAt(poseAlongRoad(node));
    if (node.distance < line) assert.ok(!session.sectors.isMissedBy(kart));
  }
  assert.ok(session.sectors.isMissedBy(kart));
});

Deno.test("a replay of the mod is watched with all its karts, to the results that it had", async () => {
  const watch = { title: "Replay", create: () => new ReplayedRace(EVENT, replay), seconds: 0 };
  const session = await watchSession({ ...DEFAULT_SETUP, watch }, watch);
  session.seek(FLAT_OUT);
  while (!session.finished) session.advance(1, FLAT_OUT);
  const shown = session.race.results();
  const { results } = readReplayedRace(RECORDED, "race.replay");
  assert.ok(results.length > 1 && session.hasTyres && session.automatic);
  for (const { name, time, stints } of results) {
    const watched = shown.find((result) => result.name === name);
    assertNear(watched.time ?? 0, time, 0.02);
    assert.deepEqual(
      watched.stints.map(({ compound }) => compound),
      stints.map(({ compound }) => compound),
    );
  }
  session.follow(session.race.order[1]);
  const [seat] = session.seats;
  const rivals = rivalsOf(session, seat, seat.recorder.traces[0]);
  assert.equal(rivals.length, results.flatMap(({ lapTimes }) => lapTimes).length - 1);
});

Deno.test("a replay that is cut off ends there, and a stock one shows no tyres", () => {
  const race = new ReplayedRace(EVENT, readReplay(replayText(4), "lap.replay"));
  race.runUntil(60);
  assertNear(race.clock, 2.5, 0.01);
  assert.deepEqual([race.results()[0].time, race.hasTyres], [null, false]);
});

Deno.test("the gap to a replay is how much later the kart passes the same place", () => {
  const { session, seat, kart, until } = start({ autopilot: true });
  const laps = replayedLaps(EVENT, replay);
  session.setReplay(replay, laps);
  until(() => kart.lap === 1);
  assertNear(session.gapToReplay(seat), kart.log.laps[0].time - laps[0].traces[0].record.time, 0.1);
  const names = rivalsOf(session, seat, seat.recorder.traces[0]).map(({ name }) => name);
  assert.ok(names.includes(`${laps[0].driver}, lap 2`));
});
