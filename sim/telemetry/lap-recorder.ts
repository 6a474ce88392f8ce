import type { ReplayFrame } from "../../formats/replay.ts";
import { indexAt, lerp } from "../../lib/maths.ts";
import type { Vec3 } from "../../lib/vec3.ts";
import type { Kart } from "../kart/kart.ts";
import type { LapRecord } from "../kart/logbook.ts";
import type { Lives } from "../kart/tyres.ts";
import { KartLook } from "./kart-look.ts";

/** Ten samples a second, as in the game's own replays. */
export const TICKS_PER_SAMPLE = 12;
/** Older laps keep only their line in the lap table, so that an endless drive stays small. */
const TRACES_KEPT = 60;

const SAMPLES_PER_STRETCH = 4;

/** Its time counts from the start of the lap. */
export interface LapSample extends ReplayFrame {
  /** The furthest that the kart has been along this lap, in metres from the line. */
  distance: number;
  tractionPercent: number;
  turningPercent: number;
  fuel: number;
}

export interface LapTrace {
  lap: number;
  /** Null while the lap is under way. */
  record: LapRecord | null;
  samples: LapSample[];
}

/** What one kart did along each of its laps. */
export class LapRecorder {
  /** Oldest first. The last is the lap under way. */
  readonly traces: LapTrace[] = [];
  readonly #look = new KartLook();
  /** The race distance at which the lap under way begins. */
  #origin = 0;

  constructor(readonly kart: Kart) {
    this.#beginLap();
  }

  get current(): LapTrace {
    return this.traces[this.traces.length - 1];
  }

  /** Metres from the line. Negative on the grid. */
  get distance(): number {
    return this.kart.body.raceDistance - this.#origin;
  }

  sample(lapTime: number): void {
    const { kart, current: { samples } } = this;
    this.#look.follow(kart, 1);
    samples.push({
      ...this.#look.toFrame(lapTime),
      distance: Math.max(this.distance, samples.at(-1)?.distance ?? -Infinity),
      tractionPercent: kart.tyres.tractionPercent,
      turningPercent: kart.tyres.turningPercent,
      fuel: kart.tank.litres,
    });
  }

  endLap(record: LapRecord): LapTrace {
    const trace = this.current;
    this.sample(record.time);
    trace.record = record;
    this.#beginLap();
    this.sample(0);
    return trace;
  }

  #beginLap(): void {
    const { body, lap } = this.kart;
    this.#origin = Math.max(0, body.laps.completed) * (body.course.driveline?.lapLength ?? 0);
    this.traces.push({ lap: lap + (body.laps.completed < 0 ? 2 : 1), record: null, samples: [] });
    if (this.traces.length > TRACES_KEPT) this.traces.shift();
  }
}

/** The lap time at which a lap had come so far. */
export function timeAtDistance({ samples }: LapTrace, distance: number): number {
  const index = indexAt(samples, "distance", distance);
  const from = samples[index];
  const to = samples[index + 1];
  if (!to || distance < from.distance) return from.time;
  return lerp(from.time, to.time, (distance - from.distance) / (to.distance - from.distance));
}

export type Life = keyof Lives;

interface WornStretch {
  points: Vec3[];
  /** Percent of the life lost in a second. */
  rate: number;
}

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
export function lifeLost(samples: readonly LapSample[], life: Life): number {
  return samples.slice(1)
    .reduce((lost, sample, before) => lost + Math.max(0, samples[before][life] - sample[life]), 0);
}
