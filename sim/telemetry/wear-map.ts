import type { Vec3 } from "../../lib/vec3.ts";
import type { LapSample, LapTrace } from "./lap-recorder.ts";

export type Life = "tractionPercent" | "turningPercent";

interface WornStretch {
  points: Vec3[];
  /** Percent of the life lost in a second. */
  rate: number;
}

const SAMPLES_PER_STRETCH = 4;

/** A lap cut into short stretches, each with how fast it wore one life. */
export function wearAlong({ samples }: LapTrace, life: Life): WornStretch[] {
  const stretches: WornStretch[] = [];
  for (let start = 0; start < samples.length - 1; start += SAMPLES_PER_STRETCH) {
    const stretch = samples.slice(start, start + SAMPLES_PER_STRETCH + 1);
    const seconds = stretch.at(-1)!.time - stretch[0].time;
    const rate = seconds > 0 ? lifeLost(stretch, life) / seconds : 0;
    stretches.push({ points: stretch.map(({ position }) => position), rate });
  }
  return stretches;
}

/** New tyres are no negative wear. */
function lifeLost(samples: readonly LapSample[], life: Life): number {
  return samples.slice(1)
    .reduce((lost, sample, before) => lost + Math.max(0, samples[before][life] - sample[life]), 0);
}
