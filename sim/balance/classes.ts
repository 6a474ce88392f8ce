// Brings light, medium and heavy karts level with the least handicaps that do it. The tuning's other
// classes are for add-on karts, and much further apart than any handicap reaches.
import { MAX_HANDICAP } from "../../formats/tuning/tuning.ts";
import { clamp } from "../../lib/maths.ts";
import { STOCK_MODELS } from "../kart/models.ts";
import { ModelBuilder } from "../strategy/build-model.ts";
import { measure } from "../strategy/measurements.ts";
import { drivePlan } from "../strategy/plan-driver.ts";
import { searchPlans } from "../strategy/search.ts";
import type { StrategySetup } from "../strategy/setup.ts";
import { allowedShare, type Goal } from "./goal.ts";

/** A level takes 0.5% off power and top speed, and about this share off a race's pace. */
const SLOWING_PER_LEVEL = 0.0035;
const MOST_TRIES = 4;

export interface ClassRace {
  kartClass: string;
  handicap: number;
  /** Of its best plan, driven. Infinite if the driver did not finish. */
  time: number;
}

/** The time of a class's best plan, at any handicap. A few levels hardly change which is best. */
function timerOf(event: StrategySetup, kartClass: string): (handicap: number) => ClassRace {
  const setupAt = (handicap: number): StrategySetup => ({
    ...event,
    driver: { ...event.driver, kartClass, handicap },
  });
  const model = new ModelBuilder(setupAt(0), measure(setupAt(0))).build();
  const [best] = searchPlans(model, { bestOnly: true }).plans;
  return (handicap) => {
    const laps = best ? drivePlan(setupAt(handicap), best.plan) : [];
    return { kartClass, handicap, time: laps[model.laps - 1]?.endTime ?? Infinity };
  };
}

export function areLevel(races: readonly ClassRace[], goal: Goal): boolean {
  const times = races.map(({ time }) => time);
  const best = Math.min(...times);
  return Math.max(...times) / best - 1 <= allowedShare(goal, best);
}

/** Slows one class until it is from `least` to `most` seconds, or as near as it gets. */
function slowed(
  free: ClassRace,
  timeAt: (handicap: number) => ClassRace,
  [least, most]: [number, number],
): ClassRace {
  const miss = ({ time }: ClassRace): number => Math.max(least - time, time - most, 0);
  const tried = [free];
  for (let last = free; miss(last) > 0 && tried.length <= MOST_TRIES; tried.push(last)) {
    const levels = Math.ceil((least / last.time - 1) / SLOWING_PER_LEVEL);
    const handicap = clamp(last.handicap + (levels || -1), 0, MAX_HANDICAP);
    if (tried.some((race) => race.handicap === handicap)) break;
    last = timeAt(handicap);
  }
  return tried.sort((a, b) => miss(a) - miss(b))[0];
}

/** Each class's race with the event's handicaps or, if they `mayMove` and have to, with new ones. */
export function levelClasses(setup: StrategySetup, goal: Goal, mayMove: boolean): ClassRace[] {
  const classes = STOCK_MODELS.map(({ kartClass }) => kartClass)
    .filter((kartClass) => setup.tuning.classes.has(kartClass));
  const timers = classes.map((kartClass) => timerOf(setup, kartClass));
  const now = timers.map((timeAt, at) => timeAt(setup.settings.handicaps?.[classes[at]] ?? 0));
  if (!mayMove || areLevel(now, goal)) return now;
  const free = now.map((race, at) => race.handicap > 0 ? timers[at](0) : race);
  const most = Math.max(...free.map(({ time }) => time));
  if (most === Infinity) return now;
  const least = most / (1 + allowedShare(goal, most));
  return free.map((race, at) => slowed(race, timers[at], [least, most]));
}
