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

/** Each amount of fuel is one quarter more than the last, so one pass over the levels covers all. */
let anyAmount = new Float64Array();

function anyAmountLike(row: ByLevel): ByLevel {
  if (anyAmount.length !== row.length) anyAmount = new Float64Array(row.length);
  return anyAmount;
}

/** Fills `after` with the least time spent at the leg's end. */
export function stepForwards(
  { levelsPerQuarter: quarter, secondsPerQuarter }: FuelModel,
  { withoutFuel, withFuel }: Visit,
  burn: number,
  times: ByLevel,
  before: ByLevel,
  after: ByLevel,
): void {
  const full = before.length - 1;
  const reached = anyAmountLike(before);
  let nearlyFull = Infinity;
  let emptied = Infinity;
  for (let start = 0; start <= full; start++) {
    // The last quarter may overflow.
    const below = start === full
      ? nearlyFull
      : start < quarter
      ? Infinity
      : reached[start - quarter];
    const pumped = below + secondsPerQuarter;
    reached[start] = Math.min(before[start], pumped);
    if (start >= full - quarter) nearlyFull = Math.min(nearlyFull, reached[start]);
    const total = Math.min(before[start] + withoutFuel, pumped + withFuel) + times[start];
    if (start > burn) after[start - burn] = total;
    else if (total < emptied) emptied = total;
  }
  after[0] = emptied;
  for (let end = Math.max(1, full - burn + 1); end <= full; end++) after[end] = Infinity;
}

/** Fills `before` with the least time to go from the visit before the leg. */
export function stepBackwards(
  { levelsPerQuarter: quarter, secondsPerQuarter }: FuelModel,
  { withoutFuel, withFuel }: Visit,
  burn: number,
  times: ByLevel,
  after: ByLevel,
  before: ByLevel,
): void {
  const full = before.length - 1;
  const toGo = anyAmountLike(before);
  for (let level = full; level >= 0; level--) {
    const driven = times[level] + after[Math.max(0, level - burn)];
    const above = level === full ? driven : toGo[Math.min(full, level + quarter)];
    const pumped = above + secondsPerQuarter;
    toGo[level] = Math.min(driven, pumped);
    before[level] = Math.min(withoutFuel + driven, withFuel + pumped);
  }
}
