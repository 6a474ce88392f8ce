import { RULE } from "../../formats/policy/vocabulary.ts";
import { FUEL_COMPOUND } from "../../formats/track/items.ts";
import type { KartStats } from "../../formats/tuning/kart-stats.ts";
import { type ComputerDriver, createDriver } from "../driver/driver.ts";
import type { LapRecord } from "../kart/logbook.ts";
import { type PitCall, PitDriver } from "../pits/pit-driver.ts";
import type { PitPlanner } from "../pits/planner.ts";
import { createRace } from "../race/race.ts";
import { driveAlone } from "../race/solo.ts";
import { findPitSites, type PitSite } from "./pit-sites.ts";
import { type Plan, QUARTERS, type Stop } from "./plan.ts";
import { kartOf, statsOf, type StrategySetup } from "./setup.ts";

/** What a stop takes at one site, or null if it takes nothing there. */
export function callAt({ items }: PitSite, stop: Omit<Stop, "lap">): PitCall | null {
  const { compound, refuelQuarters = 0 } = stop;
  const changer = compound === undefined ? undefined : items.get(compound);
  const pump = refuelQuarters > 0 ? items.get(FUEL_COMPOUND) : undefined;
  if (changer === undefined && pump === undefined) return null;
  return { changer, pump, fuelShare: refuelQuarters / QUARTERS };
}

/** The lap counter's reading at the item, which near the line is not always the stop's own lap. */
function lapAtItem(planner: PitPlanner, site: PitSite, call: PitCall, stopLap: number): number {
  const items = [call.changer, call.pump].filter((item) => item !== undefined);
  const [route] = planner.trips(items)!;
  const routeStart = planner.lap!.at(route.firstIndex).lapDistance /
    planner.course.driveline!.lapLength;
  return stopLap - Math.round(routeStart - site.at) +
    route.lapsLater[route.items.indexOf(items[0])];
}

export function callsOf(plan: Plan, sites: readonly PitSite[], planner: PitPlanner): PitCall[] {
  return plan.stops.flatMap((stop) =>
    sites.flatMap((site) => {
      const call = callAt(site, stop);
      return call ? [{ ...call, lap: lapAtItem(planner, site, call, stop.lap) }] : [];
    })
  );
}

/** `driver`, making the stops of a plan. Start its kart on `plan.startCompound`. */
export function planDriver(
  plan: Plan,
  driver: ComputerDriver,
  planner: PitPlanner,
  stats: KartStats,
): PitDriver {
  const wantsFuel = plan.stops.some(({ refuelQuarters }) => refuelQuarters);
  const sites = plan.stops.length > 0 ? findPitSites(planner, stats, wantsFuel).sites : [];
  // The lap model was measured on the main road.
  driver.mainRoadOnly = true;
  const pitDriver = new PitDriver(driver, planner);
  for (const call of callsOf(plan, sites, planner)) pitDriver.call(call);
  return pitDriver;
}

/**
 * The full simulation driving a plan, alone, without items or pace car, as the lap model assumes.
 * There are fewer laps than the race has if the driver could not finish.
 */
export function drivePlan(setup: StrategySetup, plan: Plan): LapRecord[] {
  const { planner, tuning, settings, driver: choice } = setup;
  const sections = setup.policy.sections.map((section) => ({
    ...section,
    rules: section.rules & RULE.pitTime,
  }));
  const driver = planDriver(plan, createDriver(choice), planner, statsOf(setup));
  return driveAlone(createRace({
    course: planner.course,
    movingObjects: false,
    items: planner.items,
    powerups: false,
    tuning,
    settings,
    policy: { sections },
    entrants: [{ ...kartOf(choice, plan.startCompound), driver }],
  }));
}
