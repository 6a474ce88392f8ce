import { FUEL_COMPOUND } from "../../formats/track/items.ts";
import type { KartStats } from "../../formats/tuning/kart-stats.ts";
import type { ComputerDriver } from "../driver/driver.ts";
import { type PitCall, PitDriver } from "../pits/pit-driver.ts";
import type { PitPlanner } from "../pits/planner.ts";
import { findPitSites, type PitSite } from "./pit-sites.ts";
import { type Plan, QUARTERS, type Stop } from "./plan.ts";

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
