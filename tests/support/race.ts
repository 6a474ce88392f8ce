// Races on a level plane, for tests of the kart and of the rules between karts.
import assert from "node:assert/strict";
import { readPolicy } from "../../formats/policy/read.ts";
import { builtInTuning } from "../../formats/tuning/built-in.ts";
import { createRace } from "../../sim/race/race.ts";
import { toTicks } from "../../sim/tick.ts";
import { levelPose } from "../../sim/track/pose.ts";
import { flatCourse } from "./flat-course.ts";

/** Wears, but never changes the kart. */
export const CHEAT = 10;

const plane = flatCourse();

/**
 * One kart on CHEAT tyres unless `entrants` says otherwise, where `at: [x, z]` places a kart. The
 * race collects its events in `events`, and `policy` may be a string.
 */
export function planeRace({ entrants = [{}], policy, ...options } = {}) {
  const race = createRace({
    course: plane,
    tuning: builtInTuning(),
    countdown: false,
    policy: typeof policy === "string" ? readPolicy(policy) : policy,
    entrants: entrants.map(({ at, heading = 0, ...entrant }) => ({
      compound: CHEAT,
      pose: at && levelPose([at[0], 0, at[1]], heading),
      ...entrant,
    })),
    ...options,
  });
  race.events = [];
  race.listen((event) => race.events.push({ ...event, time: race.clock }));
  return race;
}

/** Runs for some seconds, with `controls` set on every kart. */
export function drive(race, seconds, controls = {}) {
  for (const kart of race.karts) Object.assign(kart.controls, controls);
  for (let tick = toTicks(seconds); tick > 0; tick--) race.step();
}

/** Runs until the condition holds, and gives the seconds that took. */
export function driveUntil(race, condition, controls = {}, limit = 120) {
  const start = race.clock;
  drive(race, 0, controls);
  while (!condition()) {
    assert.ok(race.clock - start < limit, `not within ${limit} s: ${condition}`);
    race.step();
  }
  return race.clock - start;
}

export function eventsOf(race, type) {
  return race.events.filter((event) => event.type === type);
}

export function changer(compound, stopTime, z, x = -0.75) {
  return { kind: "tyre-change", compound, stopTime, position: [x, 0.3, z] };
}

/** The race and then its karts, standing on lap 1 at each z, or at each `[x, z]`. */
export function lineUp(places, options = {}) {
  const entrants = places.map((place) => ({ at: Array.isArray(place) ? place : [0, place] }));
  const race = planeRace({ entrants, ...options });
  return [race, ...race.karts];
}

/** Gives a kart one powerup, and presses and releases fire. */
export function fire(race, kart, type, { backwards = false } = {}) {
  Object.assign(kart.slot, { type, count: 1 });
  for (const down of [true, false]) {
    Object.assign(kart.controls, { fire: down, lookBack: down && backwards });
    race.step();
  }
}

/** Each as its cause, its outcome and the victim's index. */
export function hitsOf(race) {
  return eventsOf(race, "hit").map(({ cause, outcome, kart }) =>
    `${cause} ${outcome} ${kart.index}`
  );
}

/** The plane has no way round, so this counts a lap for each of the karts where they are. */
export function crossLine(race, ...karts) {
  for (const { body } of karts) body.laps.completed++;
  race.step();
}
