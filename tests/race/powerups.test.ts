import assert from "node:assert/strict";
import { BUILT_IN_FIGURES } from "../../formats/odds/odds.ts";
import { readOdds } from "../../formats/odds/read.ts";
import { POWERUPS } from "../../formats/powerups.ts";
import { modelOfClass } from "../../sim/kart/models.ts";
import { assertNear } from "../support/assert-near.ts";
import { drive, driveUntil, eventsOf, fire, hitsOf, lineUp, planeRace } from "../support/race.ts";

const TOP_SPEED = 26.307;

function item(kind, z) {
  return { kind, position: [0, 0.3, z] };
}

Deno.test("each press of fire uses one item of any kind, and holding does not repeat", () => {
  for (const type of POWERUPS.filter((name) => name !== "mini-wish")) {
    const [race, kart] = lineUp([20, 60]);
    Object.assign(kart.slot, { type, count: 2 });
    drive(race, 3, { fire: true });
    assert.equal(kart.slot.count, 1, type);
  }
});

Deno.test("a zipper adds 4 m/s at once and 12 to the cap, but is wasted under braking", () => {
  const [race, kart] = lineUp([20]);
  drive(race, 5, { throttle: 1 });
  fire(race, kart, "zipper");
  assertNear(kart.body.speed, TOP_SPEED + 4, 0.1);
  assertNear(kart.cap, TOP_SPEED + 12, 0.001);
  drive(race, 5);
  kart.controls.brake = true;
  fire(race, kart, "zipper");
  assert.equal(kart.boosts.bonus, 0);
});

Deno.test("a cake is aimed at the kart ahead, and its blast stuns a bystander half as long", () => {
  const [race, thrower, victim, bystander] = lineUp([20, [6, 50], [9, 52]]);
  drive(race, 2, { throttle: 1 });
  fire(race, thrower, "cake");
  driveUntil(race, () => victim.stunTicks > 0, {}, 2);
  assertNear(victim.stunLength / 120, 1.2, 0.01);
  assertNear(bystander.stunLength / 120, 0.6, 0.01);
});

Deno.test("a bowling ball stuns the kart that it touches, which is then invulnerable", () => {
  const [race, thrower, victim, beside] = lineUp([20, 50, [3, 50]]);
  victim.attachment.set("swatter", 7);
  fire(race, thrower, "bowling");
  assertNear(race.projectiles[0].velocity.length(), 32, 1e-6);
  driveUntil(race, () => victim.stunTicks > 0, {}, 2);
  assert.deepEqual([victim.attachment.type, beside.stunTicks], ["none", 0]);
  victim.controls.throttle = 1;
  drive(race, 1);
  assert.equal(victim.speed, 0);
  victim.controls.throttle = 0;
  fire(race, thrower, "bowling");
  assertNear(driveUntil(race, () => victim.invulnerableTicks === 0), 6, 0.05);
  assert.deepEqual(hitsOf(race), ["bowling hit 1"]);
});

Deno.test("a plunger's band pulls its owner on and holds its victim back", () => {
  const [race, owner, victim] = lineUp([20, [2, 45]]);
  drive(race, 1, { throttle: 1 });
  fire(race, owner, "plunger");
  drive(race, 1.2);
  assert.ok(owner.speed > victim.speed + 5);
  assertNear(owner.cap, TOP_SPEED + 7, 0.001);
});

Deno.test("a backward plunger takes one item from its victim", () => {
  const [race, victim, owner] = lineUp([20, 40]);
  Object.assign(victim.slot, { type: "cake", count: 3 });
  fire(race, owner, "plunger", { backwards: true });
  drive(race, 1);
  assert.deepEqual(victim.slot, { type: "cake", count: 2 });
});

Deno.test("a swatter squashes a kart within 2.5 m to 60% for four seconds, after a swing", () => {
  const [race, owner, near, far] = lineUp([20, [2.3, 20], [-2.7, 20]]);
  fire(race, owner, "swatter");
  drive(race, 1);
  assertNear(near.cap, 0.6 * TOP_SPEED, 0.001);
  assert.equal(far.squashed, false);
  // The first swing lands two thirds of a second in.
  assertNear(driveUntil(race, () => !near.squashed), 3.65, 0.03);
});

Deno.test("a rubber ball runs down the leader", () => {
  const [race, owner, second, leader] = lineUp([20, [8, 100], [-5, 300]]);
  drive(race, 1, { throttle: 1 });
  fire(race, owner, "rubber-ball");
  driveUntil(race, () => leader.stunTicks > 0, {}, 30);
  assert.equal(second.log.tally.hitsTaken, 0);
});

Deno.test("a rubber ball gets through a mini shield as a squash, and not through a full one", () => {
  for (const mini of [true, false]) {
    const [race, owner, leader] = lineUp([20, 60]);
    leader.attachment.set("gum-shield", 10);
    leader.attachment.mini = mini;
    fire(race, owner, "rubber-ball");
    driveUntil(race, () => race.projectiles.length === 0, {}, 5);
    assert.deepEqual([leader.squashed, leader.stunTicks], [mini, 0]);
  }
});

Deno.test("a parachute catches every kart ahead, and the leader for longest", () => {
  const [race, last, user, second, leader] = lineUp([10, 20, 40, 60]);
  drive(race, 5, { throttle: 1 });
  fire(race, user, "parachute");
  const seconds = 2.1 * (1 + 0.48 * TOP_SPEED / 40);
  assertNear(second.attachment.ticks / 120, seconds, 0.03);
  assertNear(leader.attachment.ticks / 120, seconds * 1.6, 0.03);
  drive(race, 1.5);
  assert.ok(leader.speed < 18);
  assertNear(last.speed, TOP_SPEED, 5);
  assert.equal(last.attachment.type, "none");
});

Deno.test("an anchor cuts the leader's speed and adds to its mass, unless the leader uses it", () => {
  const [race, user, leader] = lineUp([20, [4, 60]]);
  drive(race, 5, { throttle: 1 });
  fire(race, leader, "anchor");
  assert.deepEqual(hitsOf(race), []);
  fire(race, user, "anchor");
  assertNear(leader.body.speed, TOP_SPEED / 10, 0.3);
  assert.equal(leader.mass, 262.5 + 150);
});

Deno.test("a switch swaps the pickups for five seconds, and a second one ends it", () => {
  const kinds = ["item", "banana", "big-nitro", "small-nitro", "tyre-change"];
  const [race, kart] = lineUp([20], { items: kinds.map((kind, at) => item(kind, 100 + at)) });
  const now = () => race.pickups.placed.map(({ kind }) => kind);
  fire(race, kart, "switch");
  assert.deepEqual(now(), ["banana", "item", "gum", "small-gum", "tyre-change"]);
  assertNear(driveUntil(race, () => now()[0] === "item"), 5, 0.03);
  fire(race, kart, "switch");
  fire(race, kart, "switch");
  assert.deepEqual(now(), kinds);
});

Deno.test("a nitro hack takes nitro through shields and strengthens the user's", () => {
  const [race, user, second, leader] = lineUp([20, 40, 60]);
  second.attachment.set("gum-shield", 10);
  fire(race, user, "nitro-hack");
  assertNear(second.nitro.amount, -1.25, 1e-9);
  assertNear(leader.nitro.amount, -0.7, 1e-9);
  assertNear(user.nitro.amount, 1.95 + 4 * 0.125, 1e-9);
  drive(race, 0.1, { nitro: true });
  assertNear(user.boosts.bonus, 5.5 * 1.7, 1e-4);
});

function oddsWith(items) {
  const row = ["single", "double", "triple"].map((name) => `${name}="${"1 ".repeat(13)}"`).join(
    " ",
  );
  const list =
    `<race-weight-list><weights num-karts="1"><weight ${row}/></weights></race-weight-list>`;
  return readOdds(`<powerup>${items}${list}</powerup>`, "powerup.xml");
}

Deno.test("projectiles and the nitro hack go by the figures in powerup.xml", () => {
  const odds = oddsWith(`<item name="cake" speed="20"/><item name="plunger" speed = "10"/>
    <item name="bowling" speed="18"/><item name="rubber-ball" min-speed-offset="1" max-speed-offset="1"/>
    <item name="nitro-hack" max-targets="1" stolen-max="3" stolen-add="lots" negative-multiply="0"/>`);
  const [race, user, second, leader] = lineUp([20, 100, 180], { odds });
  const ball = user.stats.engine.genericMaxSpeed + 1;
  for (
    const [type, speed] of [["cake", 20], ["plunger", 20], ["bowling", 36], ["rubber-ball", ball]]
  ) {
    fire(race, user, type);
    const { x, z } = race.projectiles.pop().velocity;
    assertNear(Math.hypot(x, z), speed, 0.5);
  }
  user.nitro.amount = -2;
  fire(race, user, "nitro-hack");
  assert.deepEqual([user, second, leader].map(({ nitro }) => nitro.amount), [3, -3, 0]);
  assert.equal(odds.figures["nitro-hack"]["stolen-add"], 0.275);
});

Deno.test("absurd figures in powerup.xml leave a sound race", () => {
  for (const value of [0, -5, 1e30]) {
    const items = Object.entries(BUILT_IN_FIGURES).map(([name, figures]) =>
      `<item name="${name}" ${Object.keys(figures).map((key) => `${key}="${value}"`).join(" ")}/>`
    );
    const [race, user] = lineUp([20, 30, 40], { odds: oddsWith(items.join("")) });
    for (const type of Object.keys(BUILT_IN_FIGURES)) fire(race, user, type);
    drive(race, 3, { throttle: 1 });
    for (const { position } of [...race.projectiles, ...race.karts.map(({ body }) => body)]) {
      assert.ok(position.toVec3().every(Number.isFinite), `${value}`);
    }
  }
});

Deno.test("an electro-shield adds 3 m/s until its first hit, which it absorbs", () => {
  const [race, thrower, kart] = lineUp([20, 40]);
  fire(race, kart, "electro-shield");
  assertNear(kart.cap, TOP_SPEED + 3, 0.001);
  fire(race, thrower, "bowling");
  drive(race, 1.5);
  assert.deepEqual(hitsOf(race), ["bowling shielded 1"]);
  assert.deepEqual([kart.attachment.type, kart.boosts.bonus], ["none", 0]);
});

Deno.test("gum shields stack, and the shield leaves a gum when it ends", () => {
  const [race, kart] = lineUp([20]);
  fire(race, kart, "bubblegum");
  driveUntil(race, () => kart.attachment.ticks <= 7 * 120);
  fire(race, kart, "bubblegum");
  assertNear(driveUntil(race, () => !kart.attachment.shields), 15, 0.05);
  assert.deepEqual(race.pickups.dropped.map(({ kind }) => kind), ["gum"]);
});

Deno.test("dropped gum slows the next kart, or boosts one with a gum shield, and is then gone", () => {
  const overGum = (shielded) => {
    const [race, kart, dropper] = lineUp([20, 120]);
    fire(race, dropper, "bubblegum", { backwards: true });
    if (shielded) fire(race, kart, "bubblegum");
    driveUntil(race, () => race.pickups.dropped.length === 0, { throttle: 1 });
    drive(race, 0.1);
    return [race, kart];
  };
  assertNear(overGum(false)[1].speed, 0.3 * TOP_SPEED, 0.2);
  const [race, kart] = overGum(true);
  assertNear(kart.cap, TOP_SPEED + 3.5, 0.001);
  assertNear(race.clock + kart.attachment.ticks / 120, 13, 0.05);
});

Deno.test("a mini-wish is locked by the first press and used by the second", () => {
  const wish = (lockAt) => {
    const [race, kart, ahead] = lineUp([20, 40]);
    drive(race, lockAt);
    fire(race, kart, "mini-wish");
    assert.equal(kart.slot.count, 1);
    drive(race, 1);
    fire(race, kart, "mini-wish");
    assert.equal(kart.slot.type, "nothing");
    drive(race, 0.5);
    return { kart, ahead };
  };
  assertNear(wish(0.3).kart.boosts.bonus, 7.2, 1e-4);
  assertNear(wish(1).ahead.stunLength / 120, 0.6, 0.01);
  assertNear(wish(1.6).kart.attachment.ticks / 120, 4.5, 0.03);
});

Deno.test("a banana gives a parachute, an anchor or a bomb by the clock", () => {
  const gifts = [0, 16, 32].map((ticks) => {
    const [race, kart] = lineUp([20], { items: [item("banana", 60)] });
    drive(race, ticks / 120 + 0.001);
    driveUntil(race, () => kart.attachment.type !== "none", { throttle: 1 });
    return kart.attachment.type;
  });
  assert.deepEqual(gifts.sort(), ["anchor", "bomb", "parachute"]);
});

Deno.test("a bomb passes on by contact and goes off when its time is up", () => {
  const [race, carrier, other] = lineUp([20, 25]);
  carrier.attachment.set("bomb", 5);
  carrier.controls.throttle = 1;
  driveUntil(race, () => other.attachment.type === "bomb", {}, 2);
  driveUntil(race, () => other.stunTicks > 0);
  assertNear(race.clock, 5, 0.05);
  assert.equal(carrier.log.tally.hitsTaken, 0);
});

Deno.test("cans fill the nitro tank up to its size, and pickups return after their times", () => {
  const items = [item("small-nitro", 30), item("big-nitro", 35), item("item", 40)];
  const [race, kart] = lineUp([20], { items });
  driveUntil(race, () => kart.slot.count > 0, { throttle: 1 });
  assert.equal(kart.nitro.amount, 3.5);
  assertNear(driveUntil(race, () => race.pickups.placed[2].present), 3, 0.02);

  const cans = [30, 40, 50].map((z) => item("big-nitro", z));
  const hyper = planeRace({
    items: cans,
    entrants: [{ at: [0, 20], model: modelOfClass("hypercar") }],
  });
  drive(hyper, 5, { throttle: 1 });
  assert.equal(hyper.karts[0].nitro.amount, 5);
});

Deno.test("with global powerups a box gives what it shows", () => {
  const [race, kart] = lineUp([20], {
    items: [item("item", 40)],
    settings: { globalPowerups: true },
  });
  const shown = { ...race.pickups.placed[0].contents };
  assert.notEqual(shown.type, "nothing");
  driveUntil(race, () => eventsOf(race, "pickup").length > 0, { throttle: 1 });
  assert.deepEqual(kart.slot, shown);
});
