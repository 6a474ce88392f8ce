import assert from "node:assert/strict";
import { BUILT_IN_ODDS, outcomeIndex, OUTCOMES } from "../../formats/odds/odds.ts";
import { INPUT } from "../../formats/policy/vocabulary.ts";
import { readPolicy } from "../../formats/policy/read.ts";
import { emptySlot } from "../../formats/powerups.ts";
import { dryRun } from "../../sim/field/dry-run.ts";
import { mixedField } from "../../sim/field/field.ts";
import { plannedField } from "../../sim/field/planned-field.ts";
import { explode } from "../../sim/race/powerups/hits.ts";
import { fateText } from "../../sim/race/results.ts";
import { EVENT, start } from "../drive/sessions.ts";
import { drive, driveUntil, eventsOf, planeRace } from "../support/race.ts";

const settings = { mode: "follow-the-leader", laps: 1 };

/** Karts that stand still at each z, the leader first. */
function standing(places, options) {
  return planeRace({ settings, entrants: places.map((z) => ({ at: [0, z] })), ...options });
}

function endsOf(race) {
  driveUntil(race, () => race.over);
  return race.results().map((result) => `${result.position} ${result.index} ${fateText(result)}`);
}

Deno.test("behind a leader, the last kart goes out after 30 s, 20 s, and then every 10 s", () => {
  assert.deepEqual(endsOf(standing([90, 50, 70, 30, 80, 60])), [
    "1 0 Leader",
    "2 4 Winner",
    "3 2 Out at 1:10, last",
    "4 5 Out at 1:00, last",
    "5 1 Out at 0:50, last",
    "6 3 Out at 0:30, last",
  ]);
});

Deno.test("with karts ahead of the leader, the first of them goes out instead", () => {
  assert.deepEqual(endsOf(standing([50, 60, 70, 80])), [
    "1 0 Leader",
    "2 1 Winner",
    "3 2 Out at 0:50, ahead of the leader",
    "4 3 Out at 0:30, ahead of the leader",
  ]);
});

Deno.test("blowing up or rescuing the leader adds 5 s, and doing so to others adds nothing", () => {
  const race = standing([200, 60, 50]);
  for (const kart of race.karts) explode(race, kart);
  drive(race, 5);
  drive(race, 0.1, { rescue: true });
  driveUntil(race, () => race.over, { rescue: false });
  assert.equal(eventsOf(race, "finish")[0].time, 40);
});

Deno.test("the leader starts on pole, and the others at the back of a grid of twenty", () => {
  const { karts, course } = planeRace({ settings, entrants: [{}, {}, {}] });
  const behind = karts.map(({ body }) => body.position.z.toFixed(2));
  assert.deepEqual(
    behind,
    [0, 18, 19].map((slot) => course.startPose(slot).position[2].toFixed(2)),
  );
});

Deno.test("behind a leader, boxes have their own odds, and the first section binds throughout", () => {
  const only = (type) => OUTCOMES.map((_, at) => Number(at === outcomeIndex(type, 1)));
  const rows = [only("swatter"), only("cake"), only("bowling")];
  const policy = readPolicy("2 0 0 0 0 0 0 0 1 1 0 0 1 10000000000 0 0 0 0 1 3 1 0 0");
  policy.sections[1].forbiddenInputs = INPUT.skid;
  const odds = { ...BUILT_IN_ODDS, leaderTables: [{ karts: 3, rows }] };
  const { policy: engine } = standing([90, 60, 50], { odds, policy });
  const drawn = [1, 2, 3].map((position) => {
    const slot = emptySlot();
    engine.boxes.open(position - 1, position, 60, slot);
    return slot.type;
  });
  assert.deepEqual(drawn, ["swatter", "cake", "bowling"]);
  engine.cross(0, 1, 40, emptySlot());
  const { sectionIndex, wearMultiplier, forbiddenInputs } = engine.karts[0];
  assert.deepEqual([sectionIndex, forbiddenInputs, engine.paceCar.phase], [1, 0, "racing"]);
  assert.equal(wearMultiplier, policy.sections[1].wearMultiplier);
});

Deno.test("in a dry run, computer drivers keep behind the leader and make no stops", () => {
  const event = { ...EVENT, settings, powerups: false };
  const field = plannedField(mixedField({ karts: 5 }), event);
  field[0].handicap = 20;
  const { results, incidents, laps, duration } = dryRun({ ...event, field });
  assert.deepEqual(results.map(({ fate }) => fate), ["leader", "winner", "last", "last", "last"]);
  assert.deepEqual(results.flatMap(({ stops }) => stops), []);
  assert.deepEqual(incidents.map(({ time }) => time), [30, 50, 60, 60, 60]);
  assert.deepEqual([laps, duration], [results[0].laps.length + 1, 60]);
  assert.throws(() => dryRun({ ...event, field: field.slice(0, 2) }), /at least 3 karts/);
});

Deno.test("a player who is put out is told why, and the rest of the race is run", () => {
  const { session, seat, kart, until } = start({ mode: "race" }, { settings }, [
    ...mixedField({ karts: 3 }),
  ]);
  until(() => kart.finished);
  assert.equal(seat.messages.at(-1).title, "You are out");
  until(() => session.finished);
  assert.deepEqual([kart.position, session.race.over], [4, true]);
});

Deno.test("a time trial has no boxes even to switch, and a banana still switches to one", () => {
  const items = ["item", "banana"].map((kind, at) => ({ kind, position: [0, 0, 50 + 10 * at] }));
  const { pickups } = planeRace({ settings: { mode: "time-trial" }, items });
  const present = () => pickups.placed.filter((one) => one.present).map(({ kind }) => kind);
  assert.deepEqual(present(), ["banana"]);
  pickups.toggleSwitch();
  assert.deepEqual(present(), ["item"]);
});

Deno.test("in a time trial, computer drivers save the rules' zippers for five seconds", () => {
  const event = { ...EVENT, policy: readPolicy("time-trial"), field: mixedField({ karts: 3 }) };
  const firstUse = (mode) =>
    dryRun({ ...event, settings: { mode, laps: 1 } }).incidents.find(({ type }) => type === "fire")
      .time;
  assert.ok(firstUse("normal") < 5 && firstUse("time-trial") >= 5);
});
