import { FUEL_COMPOUND } from "../../formats/track/items.ts";
import type { PitCall, PitDriver } from "../pits/pit-driver.ts";
import type { PitSite } from "./pit-sites.ts";
import { type Plan, QUARTERS, type Stop } from "./plan.ts";

/** The items to take for one stop. Its lap is that of the site's first item. */
export function callFor(sites: readonly PitSite[], { lap, compound, refuelQuarters }: Stop): PitCall {
  const itemFor = (id: number) => sites.find(({ items }) => items.has(id))?.items.get(id);
  return {
    changer: compound === undefined ? undefined : itemFor(compound),
    pump: refuelQuarters ? itemFor(FUEL_COMPOUND) : undefined,
    fuelShare: (refuelQuarters ?? 0) / QUARTERS,
    lap,
  };
}
