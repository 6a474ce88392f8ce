// From a curve's values to what its chart shows, and on to pixels.
import { type Curve, curveAt } from "../../formats/tuning/curve.ts";
import type { Compound, KartStats } from "../../formats/tuning/kart-stats.ts";
import {
  CORNERING_SPEED,
  plainStat,
  responseLine,
  TUX_ANGLE_PER_CURVATURE,
} from "../../formats/tuning/response.ts";
import { NEW_PERCENT, type ResponseKind } from "../../formats/tuning/response-curves.ts";

export const REAL_STATS = {
  topspeed: {
    name: "top speed",
    about: "",
    unit: "m/s",
    decimals: 1,
    perUnit: 1,
    subtracted: "m/s",
  },
  traction: {
    name: "engine force",
    about: " of engine force",
    unit: "N",
    decimals: 0,
    perUnit: 1,
    subtracted: "N",
  },
  turning: {
    name: "steering",
    about: ` at full lock and ${CORNERING_SPEED} m/s`,
    unit: "°/s",
    decimals: 1,
    perUnit: CORNERING_SPEED / TUX_ANGLE_PER_CURVATURE * 180 / Math.PI,
    subtracted: "rad",
  },
} as const;

/** What is shown is `offset + slope × value`. */
export interface Reading {
  offset: number;
  slope: number;
  subtracts: boolean;
  /** The change of the curve's value that is about a whole factor: 1 when it multiplies. */
  magnitude: number;
}

/**
 * As a factor, a curve is drawn by what it leaves of the stat, so that compounds which subtract
 * can be compared with those which multiply.
 */
export function readingOf(
  stats: KartStats,
  compound: Compound,
  kind: ResponseKind,
  real: boolean,
): Reading {
  const { plain, offset, slope, subtracts } = responseLine(compound, kind, plainStat(stats, kind));
  const scale = real ? REAL_STATS[kind].perUnit : 1 / plain;
  const finite = (value: number): number => Number.isFinite(value) ? value : 0;
  const magnitude = 10 ** finite(Math.round(Math.log10(Math.abs(plain / slope))));
  return { offset: finite(offset * scale), slope: finite(slope * scale), subtracts, magnitude };
}

export function shownValue({ offset, slope }: Reading, value: number): number {
  return offset + slope * value;
}

/** The part of a curve from `leastLife` to new, as it is shown. */
export function shownCurve(curve: Curve, reading: Reading, leastLife: number): Curve {
  if (curve.length === 0) return [];
  const within = curve.filter(([life]) => life >= leastLife && life <= NEW_PERCENT);
  const ends = [leastLife, NEW_PERCENT].map((life) => [life, curveAt(curve, life)] as const);
  return [ends[0], ...within, ...within.at(-1)?.[0] === NEW_PERCENT ? [] : [ends[1]]]
    .map(([life, value]) => [life, shownValue(reading, value)]);
}

interface ValueRange {
  low: number;
  high: number;
  ticks: number[];
}

const HEADROOM = 0.08;

/** Round ends with room to drag past the highest point. */
export function rangeAround(
  curves: readonly Curve[],
  fromZero: boolean,
  tickCount: number,
): ValueRange {
  const values = curves.flat().map(([, value]) => value).filter(Number.isFinite);
  const least = values.reduce((a, b) => Math.min(a, b), fromZero ? 0 : values[0] ?? 0);
  const most = values.reduce((a, b) => Math.max(a, b), least);
  const span = Math.max(most - least, Math.abs(most) / 10) || 1;
  const power = 10 ** Math.floor(Math.log10(span / tickCount));
  const step = power * [1, 2, 2.5, 5, 10].find((one) => one * power * tickCount >= span * 0.999)!;
  const first = least === 0 ? 0 : Math.floor((least - span * HEADROOM) / step);
  const high = most + span * HEADROOM * 2;
  const ticks = Array.from(
    { length: Math.floor(high / step) - first + 1 },
    (_, at) => (first + at) * step,
  );
  return { low: first * step, high, ticks };
}

export const MARGIN = { left: 44, right: 14, top: 10, bottom: 24 };

/** A new tyre is at the left, so that a stint reads from left to right like the laps beside it. */
export class ChartScale {
  readonly right: number;
  readonly bottom: number;

  constructor(
    width: number,
    height: number,
    readonly leastLife: number,
    readonly range: ValueRange,
  ) {
    this.right = Math.max(MARGIN.left + 1, width - MARGIN.right);
    this.bottom = height - MARGIN.bottom;
  }

  get lifePerPixel(): number {
    return -(NEW_PERCENT - this.leastLife) / (this.right - MARGIN.left);
  }

  get shownPerPixel(): number {
    return -(this.range.high - this.range.low) / (this.bottom - MARGIN.top);
  }

  x(life: number): number {
    return MARGIN.left + (life - NEW_PERCENT) / this.lifePerPixel;
  }

  y(shown: number): number {
    return this.bottom + (shown - this.range.low) / this.shownPerPixel;
  }

  lifeAt(x: number): number {
    return NEW_PERCENT + (x - MARGIN.left) * this.lifePerPixel;
  }

  points(shown: Curve): string {
    return shown.map(([life, value]) => `${this.x(life).toFixed(1)},${this.y(value).toFixed(1)}`)
      .join(" ");
  }
}
