// One race of twenty karts of every class and style, each with a stop to make, and what went wrong.
import { FUEL_COMPOUND, isPitItem } from "../formats/track/items.ts";
import { builtInTuning } from "../formats/tuning/built-in.ts";
import { LIMITS } from "../lib/limits.ts";
import { DRIVING_STYLES, type DrivingStyle } from "../sim/driver/styles.ts";
import { createDryRace } from "../sim/field/dry-run.ts";
import type { ComputerKart, Racer } from "../sim/field/field.ts";
import { modelOfClass } from "../sim/kart/models.ts";
import type { RaceItem } from "../sim/race/pickup.ts";
import type { Race } from "../sim/race/race.ts";
import type { Course } from "../sim/track/course.ts";

const LAPS = 5;
const STYLES = Object.keys(DRIVING_STYLES) as DrivingStyle[];
/** A rescue is put down to a hit for this many seconds after it, or after its drag has ended. */
const AFTER_A_HIT = 5;
/** The race is given up at this average, in m/s. */
const SLOWEST_PACE = 6;

export interface Mishaps {
  kartLaps: number;
  unfinished: number;
  /** Those that no hit caused. */
  rescues: number;
  stops: number;
  /** Never made, or left without all that they were for. */
  missedStops: number;
}

/** Everyone changes tyres on lap 2, 3 or 4, and every other kart takes fuel as well. */
export function fullFieldRace(
  course: Course,
  items: readonly RaceItem[],
  classes: readonly string[],
  seed = 1,
): Race {
  const pits = [...items.keys()].filter((item) => isPitItem(items[item]));
  const pump = pits.findLast((item) => items[item].compound === FUEL_COMPOUND);
  const changers = pits.filter((item) => items[item].compound !== FUEL_COMPOUND);
  const field = Array.from({ length: LIMITS.karts }, (_, at): ComputerKart => ({
    model: modelOfClass(classes[at % classes.length]),
    style: STYLES[Math.floor(at / classes.length) % STYLES.length],
    calls: changers.length === 0 ? [] : [{
      changer: changers[(at >> 1) % changers.length],
      pump: at % 2 === 0 ? pump : undefined,
      fuelShare: 0.25,
      lap: 2 + at % 3,
    }],
  }));
  const settings = { laps: LAPS, fuelMode: "on" } as const;
  return createDryRace({ course, items, tuning: builtInTuning(), settings, field, seed });
}

export function runForMishaps(race: Race): Mishaps {
  const racers = race.drivers as Racer[];
  const stops = racers.filter(({ pits }) => pits.pending).length;
  const hitAt = race.karts.map(() => -Infinity);
  let rescues = 0;
  race.listen((event) => {
    if (event.type === "hit" && event.outcome === "hit") hitAt[event.kart.index] = race.clock;
    if (event.type !== "rescue" || event.kart.finished) return;
    if (race.clock > hitAt[event.kart.index] + AFTER_A_HIT) rescues++;
  });
  const deadline = LAPS * race.course.driveline!.lapLength / SLOWEST_PACE + 120;
  while (!race.over && race.clock < deadline) {
    race.runUntil(race.clock + 0.5);
    for (const { attachment: { type }, index } of race.karts) {
      if (type === "parachute" || type === "anchor") hitAt[index] = race.clock;
    }
  }
  return {
    kartLaps: race.karts.reduce((laps, { log }) => laps + log.laps.length, 0),
    unfinished: race.karts.filter(({ finished }) => !finished).length,
    rescues,
    stops,
    missedStops: racers.filter(({ pits }) => pits.misses > 0 || pits.pending).length,
  };
}
