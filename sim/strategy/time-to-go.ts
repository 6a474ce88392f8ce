import type { OnProgress } from "../on-progress.ts";
import { type ByLevel, stepBackwards, visitBefore } from "./fuel-steps.ts";
import type { LegTimer } from "./leg-timer.ts";

/**
 * The least time from fitting new tyres before each leg to the finish, by fuel level, if sets were
 * unlimited but each cost its `price` in seconds. The last row is the finish itself.
 */
export function timeToGo(
  timer: LegTimer,
  prices: readonly number[],
  onProgress?: OnProgress,
): ByLevel[] {
  const { model, levels } = timer;
  const { legs, fuel } = model;
  const toGo = Array.from(
    { length: legs.length + 1 },
    () => new Float64Array(levels).fill(Infinity),
  );
  toGo[legs.length].fill(0);
  const after = new Float64Array(levels);
  const before = new Float64Array(levels);
  for (let first = legs.length - 1; first >= 0; first--) {
    for (let tyre = 0; tyre < model.tyres.length; tyre++) {
      if (visitBefore(model, first, tyre, true).withoutFuel === Infinity) continue;
      before.fill(Infinity);
      for (let leg = legs.length - 1; leg >= first; leg--) {
        const changing = toGo[leg + 1];
        for (let level = 0; level < levels; level++) {
          after[level] = Math.min(before[level], changing[level]);
        }
        const visit = visitBefore(model, leg, tyre, leg === first);
        stepBackwards(fuel, visit, legs[leg].burn, timer.times(tyre, first, leg), after, before);
      }
      for (let level = 0; level < levels; level++) {
        toGo[first][level] = Math.min(toGo[first][level], before[level] + prices[tyre]);
      }
    }
    onProgress?.((1 - first / legs.length) ** 2);
  }
  return toGo;
}
