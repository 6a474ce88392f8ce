// The search keeps one time for each fuel level. These move such a row over a leg or a stop,
// forwards as time spent so far, or backwards as time still to go.
import type { FuelModel, LapModel } from "./lap-model.ts";
import { QUARTERS } from "./plan.ts";

export type ByLevel = Float64Array;

/** The cost of what happens before a leg, without fuel and with it. */
export interface Visit {
  withoutFuel: number;
  withFuel: number;
}

const NO_VISIT: Visit = { withoutFuel: 0, withFuel: Infinity };

/** Before `leg`: fitting `tyre` if a stint starts there, and otherwise driving on. */
export function visitBefore(model: LapModel, leg: number, tyre: number, fits: boolean): Visit {
  if (leg === 0) {
    return model.tyres[tyre].canStart ? NO_VISIT : { ...NO_VISIT, withoutFuel: Infinity };
  }
  const stop = model.legs[leg - 1].stop!;
  return fits
    ? { withoutFuel: stop.tyres[tyre], withFuel: stop.tyresAndFuel[tyre] }
    : { withoutFuel: 0, withFuel: stop.fuel };
}

export function levelAfterPump(fuel: FuelModel, level: number, quarters: number): number {
  return Math.min(QUARTERS * fuel.levelsPerQuarter, level + quarters * fuel.levelsPerQuarter);
}

export function visitCost(fuel: FuelModel, visit: Visit, quarters: number): number {
  return quarters === 0 ? visit.withoutFuel : visit.withFuel + quarters * fuel.secondsPerQuarter;
}

export function mostQuarters(visit: Visit): number {
  return visit.withFuel < Infinity ? QUARTERS : 0;
}

/** Fills `after` with the least time spent at the leg's end. */
export function stepForwards(
  fuel: FuelModel,
  visit: Visit,
  burn: number,
  times: ByLevel,
  before: ByLevel,
  after: ByLevel,
): void {
  const full = before.length - 1;
  after.fill(Infinity);
  for (let quarters = mostQuarters(visit); quarters >= 0; quarters--) {
    const cost = visitCost(fuel, visit, quarters);
    const added = quarters * fuel.levelsPerQuarter;
    // More than it takes to fill the tank is never quicker.
    const highest = Math.min(full, full - added + Math.max(0, fuel.levelsPerQuarter - 1));
    for (let level = 0; level <= highest; level++) {
      const start = Math.min(full, level + added);
      const end = Math.max(0, start - burn);
      const total = before[level] + cost + times[start];
      if (total < after[end]) after[end] = total;
    }
  }
}

/** Fills `before` with the least time to go from the visit before the leg. */
export function stepBackwards(
  fuel: FuelModel,
  visit: Visit,
  burn: number,
  times: ByLevel,
  after: ByLevel,
  before: ByLevel,
): void {
  const full = before.length - 1;
  before.fill(Infinity);
  for (let quarters = mostQuarters(visit); quarters >= 0; quarters--) {
    const cost = visitCost(fuel, visit, quarters);
    const added = quarters * fuel.levelsPerQuarter;
    for (let level = 0; level <= full; level++) {
      const start = Math.min(full, level + added);
      const total = cost + times[start] + after[Math.max(0, start - burn)];
      if (total < before[level]) before[level] = total;
    }
  }
}
