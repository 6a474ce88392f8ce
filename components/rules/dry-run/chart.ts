// Turns a dry run into what its lap chart draws. Along the chart, `laps` counts laps driven.
import { clamp, lerp } from "../../../lib/maths.ts";
import type { DryRun, DryRunResult } from "../../../sim/field/dry-run.ts";
import type { PaceCarPhase } from "../../../sim/policy/pace-car.ts";

export type Measure = "position" | "gap";

interface PaceCarSpan {
  phase: Exclude<PaceCarPhase, "racing">;
  /** On the race clock. */
  from: number;
  to: number;
}

/** The race clock at the start and at the end of each of a kart's laps. */
export function lapTimes({ laps }: DryRunResult): number[] {
  return [0, ...laps.map(({ endTime }) => endTime)];
}

/** The same for whoever was first over the line each time. */
export function leaderLapTimes({ results }: DryRun): number[] {
  const times = [0];
  for (const { laps, gaps } of results) {
    laps.forEach(({ endTime }, lap) => times[lap + 1] = endTime - gaps[lap]);
  }
  return times;
}

/** Reads between the whole laps of `values`. */
export function valueAt(values: readonly number[], laps: number): number {
  const place = clamp(laps, 0, values.length - 1);
  return lerp(values[Math.floor(place)], values[Math.ceil(place)], place % 1);
}

/** The inverse of `valueAt` for rising times. */
export function lapsAt(times: readonly number[], time: number): number {
  const lap = times.findLastIndex((start) => start <= time);
  if (lap < 0 || lap === times.length - 1) return Math.max(lap, 0);
  return lap + (time - times[lap]) / (times[lap + 1] - times[lap]);
}

/** A kart's position or gap on the grid and after each of its laps. */
export function traceOf(result: DryRunResult, measure: Measure): number[] {
  return measure === "gap"
    ? [0, ...result.gaps]
    : [result.index + 1, ...result.laps.map(({ position }) => position)];
}

export function paceCarSpans({ incidents, duration }: DryRun): PaceCarSpan[] {
  const changes = incidents.filter((incident) => incident.type === "pace-car");
  return changes.flatMap(({ phase, time }, at) =>
    phase === "racing" ? [] : [{ phase, from: time, to: changes[at + 1]?.time ?? duration }]
  );
}
