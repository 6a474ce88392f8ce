// The answer to "which plan wins", as plain data.
import { clamp } from "../../formats/maths.ts";
import type { ModelBuilder } from "./build-model.ts";
import { type Caveat, caveatsOf } from "./caveats.ts";
import { LegTimer, lifeAt, paceBetween } from "./lap-model.ts";
import { pitWindows, predict, type Prediction } from "./predict.ts";
import { type FoundPlan, searchPlans } from "./search.ts";

const PLANS_SHOWN = 6;
/** The error of a total, as a share of it. Single laps miss by more, but in both directions. */
const TOTAL_ERROR = { ofLapError: 0.4, least: 0.003, most: 0.03 };
/** A stop's window is the laps on which it costs less than this many seconds more. */
export const WINDOW_SECONDS = 2;

export interface RankedPlan extends Prediction {
  /** Seconds behind the best. */
  gap: number;
  /** No further behind than the model's error. */
  level: boolean;
  /** The first and last good lap for each of the plan's stops. */
  windows: [number, number][];
}

/** One set driven from new for the whole race, with ordinary wear and half a tank. */
export interface CompoundOutlook {
  compound: number;
  /** Lives are in percent, at the lap's end. */
  laps: { time: number; traction: number; turning: number }[];
  /** Seconds that the best plan using it is behind the winner. Null if none can use it. */
  gap: number | null;
  /** Seconds lost by a stop for it. Null without a changer. */
  stopLoss: number | null;
}

export interface Outlook {
  laps: number;
  /** Best first. Empty if the allocation leaves no tyre to start on. */
  plans: RankedPlan[];
  /** In seconds. */
  error: number;
  compounds: CompoundOutlook[];
  hasPump: boolean;
  burnsFuel: boolean;
  caveats: Caveat[];
}

/** The best plan for each mix of compounds, and the winner's mix with another number of stops. */
function differentPlans(found: readonly FoundPlan[]): FoundPlan[] {
  const byMix = [...Map.groupBy(found, ({ used }) => used.map(Math.sign).join()).values()];
  const setsOf = ({ used }: FoundPlan) => used.reduce((sum, sets) => sum + sets);
  const otherCount = byMix[0]?.find((plan) => setsOf(plan) !== setsOf(found[0]));
  const pure = byMix.map(([best]) => best).filter(({ used }) => used.filter(Boolean).length === 1);
  const wanted = new Set([found[0], ...pure, otherCount, ...byMix.map(([best]) => best)]);
  return [...wanted].filter((plan) => plan !== undefined).slice(0, PLANS_SHOWN)
    .sort((a, b) => a.time - b.time);
}

function compoundOutlooks(
  builder: ModelBuilder,
  timer: LegTimer,
  found: FoundPlan[],
): CompoundOutlook[] {
  const { laps, legs } = timer.model;
  return builder.compounds.map((compound, tyre) => {
    const { elapsed, traction, turning } = builder.stintTables(compound, laps);
    const best = found.find(({ used }) => used[tyre] > 0);
    const stopLoss = legs.map(({ stop }) => stop?.tyres[tyre] ?? Infinity).find(Number.isFinite);
    return {
      compound: compound.id,
      laps: Array.from({ length: laps }, (_, lap) => ({
        time: paceBetween(elapsed[1], lap, lap + 1),
        traction: lifeAt(traction, lap + 1),
        turning: lifeAt(turning, lap + 1),
      })),
      gap: best ? best.time - found[0].time : null,
      stopLoss: stopLoss ?? null,
    };
  });
}

export function outlookOf(builder: ModelBuilder, onProgress?: (fraction: number) => void): Outlook {
  const model = builder.build();
  const timer = new LegTimer(model);
  const { plans: found, proven } = searchPlans(model, { onProgress });
  const { ofLapError, least, most } = TOTAL_ERROR;
  const error = (found[0]?.time ?? 0) *
    clamp(ofLapError * builder.measured.pace.lapError, least, most);
  const plans = differentPlans(found).map(({ plan, time }): RankedPlan => {
    const prediction = predict(timer, plan) as Prediction;
    const gap = time - found[0].time;
    const windows = pitWindows(timer, prediction, WINDOW_SECONDS);
    return { ...prediction, gap, level: gap <= error, windows };
  });
  return {
    laps: model.laps,
    plans,
    error,
    compounds: compoundOutlooks(builder, timer, found),
    hasPump: model.legs.some(({ stop }) => stop !== null && stop.fuel < Infinity),
    burnsFuel: model.fuel.levelsPerQuarter > 0,
    caveats: caveatsOf(builder, proven),
  };
}
