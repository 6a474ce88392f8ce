import { FUEL_COMPOUND } from "../../formats/track/items.ts";
import type { KartStats } from "../../formats/tuning/kart-stats.ts";
import type { ComputerDriver } from "../driver/driver.ts";
import { type PitCall, PitDriver } from "../pits/pit-driver.ts";
import type { PitPlanner } from "../pits/planner.ts";
import { findPitSites, type PitSite } from "./pit-sites.ts";
import { type Plan, QUARTERS, type Stop } from "./plan.ts";

/** What a stop takes at one site, or null if it takes nothing there. */
export function callAt(
  { items }: PitSite,
  { lap, compound, refuelQuarters }: Stop,
): PitCall | null {
  const changer = compound === undefined ? undefined : items.get(compound);
  const pump = refuelQuarters ? items.get(FUEL_COMPOUND) : undefined;
  const first = changer ?? pump;
  if (!first) return null;
  const fuelShare = (refuelQuarters ?? 0) / QUARTERS;
  return { changer: changer?.item, pump: pump?.item, fuelShare, lap: lap + Number(first.pastLine) };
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
  for (const stop of plan.stops) {
    for (const call of sites.flatMap((site) => callAt(site, stop) ?? [])) pitDriver.call(call);
  }
  return pitDriver;
}
