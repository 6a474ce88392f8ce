import assert from "node:assert/strict";
import { NEUTRAL_SECTION } from "../../formats/policy/policy.ts";
import { INPUT, RULE } from "../../formats/policy/vocabulary.ts";
import { KIKI, PIDGIN } from "../../sim/kart/models.ts";
import { assertNear } from "../support/assert-near.ts";
import {
  changer,
  crossLine,
  drive,
  driveUntil,
  eventsOf,
  fire,
  hitsOf,
  lineUp,
  planeRace,
} from "../support/race.ts";

const PIT_SPEED = 2.6307;

function policyOf(...sections) {
  return { sections: sections.map((section) => ({ ...NEUTRAL_SECTION, ...section })) };
}

Deno.test("a heavy kart shoves a light one further than it is shoved", () => {
  const race = planeRace({
    entrants: [
      { model: PIDGIN, at: [-3, 20], heading: 0.3 },
      { model: KIKI, at: [3, 20], heading: -0.3 },
    ],
  });
  const [heavy, light] = race.karts;
  for (const { body } of race.karts) body.speed = 20;
  driveUntil(race, () => eventsOf(race, "bump").length > 0, {}, 2);
  const slide = ({ body }) => body.velocity.dot(body.right);
  assert.ok(slide(heavy) < 0 && slide(light) > -1.5 * slide(heavy));
});

Deno.test("a kart cannot drive through another", () => {
  const [race, rear, front] = lineUp([20, 60]);
  rear.controls.throttle = 1;
  let closest = Infinity;
  driveUntil(race, () => {
    closest = Math.min(closest, rear.body.position.distanceTo(front.body.position));
    return race.clock > 8;
  });
  assert.ok(closest > 0.8, `they came within ${closest} m`);
});

Deno.test("slipstream gives nothing while following, and a boost on pulling out", () => {
  const [race, follower, leader] = lineUp([20, 26]);
  drive(race, 8, { throttle: 1 });
  assert.deepEqual([follower.boosts.bonus, leader.slipstreamCredit], [0, 0]);
  const credit = follower.slipstreamCredit;
  assert.ok(credit > 2.5);
  follower.controls.steer = 1;
  driveUntil(race, () => follower.boosts.slipstream.active, {}, 1);
  assert.equal(follower.boosts.bonus, 3);
  assertNear(follower.boosts.slipstream.ticks / 120, 0.8 * credit, 0.5);
});

Deno.test("two karts that are rescued together come down apart", () => {
  const [race, first, second] = lineUp([[-3, 50], [3, 50]]);
  drive(race, 0.1, { rescue: true });
  drive(race, 1, { rescue: false });
  assert.ok(first.body.position.distanceTo(second.body.position) > 1.5);
});

Deno.test("ghosts share a grid slot, pass through each other and leave what they collect", () => {
  const policy = policyOf({ rules: RULE.ghosts });
  const [first, second] = planeRace({ policy, entrants: [{}, {}] }).karts;
  assert.deepEqual(first.body.position, second.body.position);

  const items = [{ kind: "banana", position: [0, 0.3, 80] }];
  const [race, rear, front] = lineUp([20, 40], { policy, items });
  fire(race, rear, "bowling");
  fire(race, rear, "bubblegum", { backwards: true });
  rear.controls.throttle = 1;
  driveUntil(race, () => rear.attachment.type !== "none");
  assert.deepEqual(hitsOf(race), ["banana hit 0"]);
  assert.deepEqual([rear.attachment.type, front.body.position.z], ["parachute", 40]);
  assert.deepEqual([race.pickups.placed[0].present, race.pickups.dropped.length], [true, 0]);
});

Deno.test("blue flags void a ball between karts on different laps, but not a plunger", () => {
  const attack = (type, lapsApart) => {
    const [race, thrower, victim] = lineUp([20, 40], {
      policy: policyOf({ rules: RULE.blueFlags }),
    });
    if (lapsApart) crossLine(race, thrower);
    fire(race, thrower, type);
    drive(race, 2);
    return [hitsOf(race)[0], victim.invulnerableTicks > 0];
  };
  assert.deepEqual(attack("bowling", false), ["bowling hit 1", true]);
  assert.deepEqual(attack("bowling", true), ["bowling void 1", false]);
  assert.deepEqual(attack("plunger", true), ["plunger hit 1", false]);
});

Deno.test("a rolling start drives the field as ghosts and releases it one gap apart", () => {
  const policy = policyOf({ rules: RULE.paceCar, paceCarGap: 2 });
  const race = planeRace({ policy, entrants: [{}, {}, {}] });
  drive(race, 0.5);
  for (const kart of race.karts) {
    assertNear(kart.speed, PIT_SPEED, 0.001);
    assert.ok(kart.ghost);
  }
  driveUntil(race, () => race.policy.paceCar.phase === "release", { throttle: 1 });
  const gathered = Math.trunc(race.clock);
  race.karts.forEach((kart, at) => {
    driveUntil(race, () => !kart.limited);
    assertNear(race.clock, gathered + 2 * (at + 1) + 1, 0.01);
  });
  drive(race, 0.1);
  assert.deepEqual(eventsOf(race, "pace-car").map(({ phase }) => phase), [
    "formation",
    "gathering",
    "release",
    "racing",
  ]);
});

Deno.test("with unlapping a lapped kart runs free until it is on the lead lap", () => {
  for (const unlapping of [false, true]) {
    const rules = RULE.paceCar | (unlapping ? RULE.unlapping : 0);
    const [race, lapped, leader] = lineUp([20, 60], {
      policy: policyOf({}, { startLap: 2, rules, paceCarGap: 1 }),
    });
    crossLine(race, leader);
    crossLine(race, leader);
    drive(race, 0.1);
    assert.deepEqual([leader.limited, lapped.limited], [true, false]);
    crossLine(race, lapped);
    drive(race, 0.1);
    assert.equal(lapped.limited, !unlapping);
    assert.equal(race.policy.paceCar.phase, unlapping ? "gathering" : "release");
  }
});

Deno.test("a kart under the pace car cannot take a changer", () => {
  const [race, , leader] = lineUp([20, 60], {
    policy: policyOf({}, { startLap: 1, rules: RULE.paceCar }),
    items: [changer(2, 5, 63, 0)],
  });
  crossLine(race, leader);
  driveUntil(race, () => leader.body.position.z > 66, { throttle: 1 });
  assert.deepEqual(leader.log.stops, []);
});

Deno.test("spawn bans follow the leader's section, and forbidden inputs each kart's own", () => {
  const strict = { startLap: 1, rules: RULE.noBoxes, forbiddenInputs: INPUT.fire };
  const [race, second, leader] = lineUp([20, 60], {
    policy: policyOf({}, strict, { startLap: 2 }),
    items: [{ kind: "item", position: [5, 0.3, 100] }],
  });
  const [box] = race.pickups.placed;
  crossLine(race, leader);
  assert.equal(box.present, false);
  for (const kart of race.karts) fire(race, kart, "zipper");
  assert.deepEqual([second.slot.count, leader.slot.count], [0, 1]);
  crossLine(race, leader);
  assertNear(driveUntil(race, () => box.present), 3, 0.02);
  assert.deepEqual(eventsOf(race, "section").map(({ index }) => index), [1, 2]);
});

Deno.test("a crossing grants items and nitro, and boxes draw from an overriding pool", () => {
  const rules = RULE.perLap | RULE.nitroRefill | RULE.boxOverride;
  const race = planeRace({
    policy: policyOf({ rules, itemsPerLap: 2, pool: [{ type: "cake", weight: 1 }] }),
    items: [{ kind: "item", position: [-0.75, 0.3, 30] }],
  });
  const [kart] = race.karts;
  assert.equal(kart.slot.count, 0);
  driveUntil(race, () => kart.lap === 0, { throttle: 1 });
  assert.deepEqual([kart.slot, kart.nitro.amount], [{ type: "cake", count: 2 }, 20]);
  drive(race, 3);
  assert.equal(kart.slot.count, 3);
});
