// Whether the plan shown first wins when the ten best estimates are all driven: on every installed
// race track with suggested pits, in each direction and class, with fuel off and on.
import { resolveEvent } from "../event/event.ts";
import { DEFAULT_RACE_SETTINGS } from "../formats/race-settings.ts";
import type { LapRecord } from "../sim/kart/logbook.ts";
import { PitPlanner } from "../sim/pits/planner.ts";
import { ModelBuilder } from "../sim/strategy/build-model.ts";
import { rankDrives } from "../sim/strategy/driven.ts";
import { measure } from "../sim/strategy/measurements.ts";
import { outlookOf } from "../sim/strategy/outlook.ts";
import { drivePlan } from "../sim/strategy/plan-driver.ts";
import { type Plan, planKey } from "../sim/strategy/plan.ts";
import { searchPlans } from "../sim/strategy/search.ts";
import { DEFAULT_DRIVER, type StrategySetup } from "../sim/strategy/setup.ts";
import { RACE_TRACKS, record } from "./measure.ts";
import { withSuggestedPits } from "./suggested-pits.ts";

const LAPS = Number(Deno.env.get("PITWALL_LAPS") ?? 10);

/** Each in percent, against the best of the ten, apart from the count of wrong times. */
type Case = Record<"shownFirst" | "bestEstimate" | "estimateError" | "wrongTimes", number>;

function judge(setup: StrategySetup): Case {
  const drives = new Map<string, LapRecord[]>();
  const drive = (plan: Plan): LapRecord[] => {
    if (!drives.has(planKey(plan))) drives.set(planKey(plan), drivePlan(setup, plan));
    return drives.get(planKey(plan))!;
  };
  const timeOf = (plan: Plan): number => drive(plan)[LAPS - 1]?.endTime ?? Infinity;
  const builder = new ModelBuilder(setup, measure(setup));
  const estimated = outlookOf(builder);
  const { plans } = rankDrives(
    builder,
    estimated,
    estimated.contenders.map(({ plan }) => drive(plan)),
  );
  const topTen = searchPlans(builder.build()).plans.slice(0, 10);
  const best = Math.min(...topTen.map(({ plan }) => timeOf(plan)));
  // Driven once more, so that a drive which depended on those before it would show.
  const firstTime = drivePlan(setup, plans[0].plan)[LAPS - 1]?.endTime ?? Infinity;
  const isWrong = ({ plan, time, laps }: typeof plans[0]): boolean =>
    time !== timeOf(plan) || laps.some((lap, at) => lap.time !== drive(plan)[at].time);
  return {
    shownFirst: 100 * (firstTime / best - 1),
    bestEstimate: 100 * (timeOf(topTen[0].plan) / best - 1),
    estimateError: 100 * Math.abs(topTen[0].time / timeOf(topTen[0].plan) - 1),
    wrongTimes: plans.filter(isWrong).length + Number(firstTime !== plans[0].time),
  };
}

function worst(cases: readonly Case[], figure: keyof Case): number {
  return Math.max(...cases.map((one) => one[figure]));
}

const all: Case[] = [];
for (const ident of Deno.args.length > 0 ? Deno.args : RACE_TRACKS) {
  const track = await withSuggestedPits(ident);
  const cases = (track.info.allowsReverse ? [false, true] : [false]).flatMap((reverse) => {
    const settings = { ...DEFAULT_RACE_SETTINGS, laps: LAPS, reverse };
    const event = resolveEvent({ settings }, track);
    const planner = new PitPlanner(event.course, event.items);
    return ["light", "medium", "heavy"].flatMap((kartClass) =>
      (["off", "on"] as const).map((fuelMode) =>
        judge({
          ...event,
          planner,
          settings: { ...settings, fuelMode },
          driver: { ...DEFAULT_DRIVER, kartClass },
        })
      )
    );
  });
  all.push(...cases);
  const name = `${ident}, worst of ${cases.length}`;
  record(`${name}, plan shown first`, worst(cases, "shownFirst"), "%", { atMost: 0.3 });
  record(`${name}, best estimate`, worst(cases, "bestEstimate"), "%");
  record(`${name}, error of that estimate`, worst(cases, "estimateError"), "%");
  record(`${name}, times that are not the drive's`, worst(cases, "wrongTimes"), "", { atMost: 0 });
}
record(`plan shown first, worst of ${all.length}`, worst(all, "shownFirst"), "%", { atMost: 0.3 });
const misled = all.filter(({ bestEstimate }) => bestEstimate > 0.3);
record("cases in which the best estimate alone is over 0.3% behind", misled.length, "");
