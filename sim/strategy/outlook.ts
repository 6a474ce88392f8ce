// The answer to "which plan wins", as plain data.
import { hasRule, INPUT } from "../../formats/policy/vocabulary.ts";
import { FUEL_COMPOUND } from "../../formats/track/items.ts";
import { compoundLabel, isCheat } from "../../formats/tuning/compounds.ts";
import { clamp } from "../../lib/maths.ts";
import { formatTime } from "../../lib/numbers.ts";
import type { OnProgress } from "../on-progress.ts";
import type { ModelBuilder } from "./build-model.ts";
import { lifeAt, paceBetween } from "./lap-model.ts";
import { LegTimer } from "./leg-timer.ts";
import {
  isMostlyOn,
  lapsByCompound,
  mostOf,
  pitWindows,
  predict,
  type Prediction,
} from "./predict.ts";
import { planKey } from "./plan.ts";
import { searchPlans } from "./search.ts";
import { alwaysForbidden } from "./setup.ts";

export const PLANS_SHOWN = 6;
/** So many of the best estimates are driven, besides the plans shown. */
const LEADERS = 10;
const VARIATIONS_SHOWN = 3;
/** A compound that is driven for less of the race than this does not make a plan different. */
const TOKEN_SHARE = 0.15;
/** The error of a total, as a share of it. Single laps miss by more, but in both directions. */
const TOTAL_ERROR = { ofLapError: 0.5, least: { light: 0.003, laden: 0.005 }, most: 0.1 };
/** An erratic driver's misses are crashes, which only ever cost time and so add up. */
const OF_ERRATIC_LAP_ERROR = 2;
/** In lap errors. It holds every drive of the Game AI in bench/strategy-accuracy.ts. */
const ERRATIC_RANGE = { below: 2, above: 6 };
/** A stop's window is the laps on which it costs less than this many seconds more. */
export const WINDOW_SECONDS = 2;

/** Above this `lapError`, the driver is too erratic here for the usual accuracy. */
const ERRATIC_FROM = 0.025;

/** A plan's race, as estimated or as the full simulation drove it. */
export interface Outcome extends Prediction {
  /** Left out for an estimate. Otherwise the times, lives, fuel and stops are the drive's. */
  driven?: {
    estimate: number;
    /** For each stop, the seconds at the pit limit. */
    limited: number[];
    /** False if the driver missed a stop and made it later, or took an item by accident. */
    asPlanned: boolean;
  };
}

export interface RankedPlan extends Outcome {
  /** Seconds behind the best. */
  gap: number;
  /** No further behind than the model's error. */
  level: boolean;
  /** The first and last good lap for each of the plan's stops, by estimate. */
  windows: [number, number][];
}

/** One set driven from new for the whole race, with ordinary wear and half a tank. */
export interface CompoundOutlook {
  compound: number;
  /** Lives are in percent, at the lap's end. */
  laps: { time: number; traction: number; turning: number }[];
  /** Seconds that the best plan with more than half its laps on it is behind the winner, if any. */
  gap: number | null;
  /** Seconds lost by a stop for it. Null without a changer. */
  stopLoss: number | null;
}

export interface Outlook {
  laps: number;
  /** Best first. Empty if the allocation leaves no tyre to start on. */
  plans: RankedPlan[];
  /** The estimates of all plans that are worth driving: those, the leaders, and each compound's. */
  contenders: Prediction[];
  /** Plans and gaps are those of the full simulation. */
  driven: boolean;
  /** In seconds. */
  error: number;
  /** For an erratic driver, the factors on an estimate between which a drive will lie. */
  range: [number, number] | null;
  compounds: CompoundOutlook[];
  hasPump: boolean;
  burnsFuel: boolean;
  limitations: Limitation[];
}

/** A drive to the tenth, an estimate to the second, and an erratic driver's as a range. */
export function totalText({ time, driven }: Outcome, { range }: Outlook): string {
  if (driven) return formatTime(time, 1);
  return range?.map((factor) => formatTime(factor * time, 0)).join("–") ??
    `≈ ${formatTime(time, 0)}`;
}

function hasTokenCompound({ stints, laps }: Prediction): boolean {
  return [...lapsByCompound(stints).values()].some((driven) => driven < TOKEN_SHARE * laps.length);
}

/** A mix may have got its share of a compound only by fitting it again and again. */
function withoutPadding(timer: LegTimer, prediction: Prediction): Prediction {
  const { plan, stints } = prediction;
  const changes = plan.stops.filter(({ compound }) => compound !== undefined);
  for (const [at, change] of changes.entries()) {
    if (change.compound !== stints[at].compound) continue;
    const stops = plan.stops.flatMap((stop) =>
      stop !== change ? [stop] : stop.refuelQuarters ? [{ ...stop, compound: undefined }] : []
    );
    const leaner = predict(timer, { ...plan, stops }) as Prediction;
    if (leaner.time < prediction.time) return withoutPadding(timer, leaner);
  }
  return prediction;
}

/** The best plan on each compound and each real mix of them, then the winner's with other stops. */
function differentPlans(timer: LegTimer, ranked: readonly Prediction[]): Prediction[] {
  const real = ranked.filter((plan, rank) => rank === 0 || !hasTokenCompound(plan));
  const mixOf = ({ stints }: Prediction): string =>
    [...lapsByCompound(stints).keys()].sort().join();
  const mixes = [...Map.groupBy(real, mixOf).values()];
  const bests = mixes.map(([best]) => withoutPadding(timer, best));
  const pure = bests.filter(({ stints }) => lapsByCompound(stints).size === 1);
  const variations = Map.groupBy(mixes[0] ?? [], ({ stints }) => stints.length).values()
    .map(([best]) => best).take(VARIATIONS_SHOWN).toArray();
  return [...new Set([...variations.slice(0, 2), ...pure, ...bests, ...variations])]
    .slice(0, PLANS_SHOWN).sort((a, b) => a.time - b.time);
}

/** `ranked` is best first. */
export function gapOn(compound: number, ranked: readonly Prediction[]): number | null {
  const best = ranked.find((plan) => isMostlyOn(plan, compound));
  return best ? best.time - ranked[0].time : null;
}

/** The quickest first, and each plan once. */
export function byTime<Timed extends Prediction>(plans: readonly Timed[]): Timed[] {
  const kinds = Map.groupBy(plans, ({ plan }) => planKey(plan));
  return [...kinds.values()].map(([first]) => first).sort((a, b) => a.time - b.time);
}

function compoundOutlooks(
  builder: ModelBuilder,
  timer: LegTimer,
  contenders: Prediction[],
): CompoundOutlook[] {
  const { laps, legs } = timer.model;
  return builder.compounds.map((compound, tyre) => {
    const { elapsed, traction, turning } = builder.stintTables(compound, laps);
    const stopLoss = legs.map(({ stop }) => stop?.tyres[tyre] ?? Infinity).find(Number.isFinite);
    return {
      compound: compound.id,
      laps: Array.from({ length: laps }, (_, lap) => ({
        time: paceBetween(elapsed[1], lap, lap + 1),
        traction: lifeAt(traction, lap + 1),
        turning: lifeAt(turning, lap + 1),
      })),
      gap: gapOn(compound.id, contenders),
      stopLoss: stopLoss ?? null,
    };
  });
}

function errorShare({ measured, setup: { settings } }: ModelBuilder): number {
  const { ofLapError, least, most } = TOTAL_ERROR;
  const floor = settings.fuelMode === "on" ? least.laden : least.light;
  const { lapError } = measured.pace;
  const factor = lapError > ERRATIC_FROM ? OF_ERRATIC_LAP_ERROR : ofLapError;
  return clamp(factor * lapError, floor, most);
}

function rangeOf({ measured: { pace: { lapError } } }: ModelBuilder): Outlook["range"] {
  if (lapError <= ERRATIC_FROM) return null;
  return [1 / (1 + ERRATIC_RANGE.below * lapError), 1 + ERRATIC_RANGE.above * lapError];
}

export function outlookOf(builder: ModelBuilder, onProgress?: OnProgress): Outlook {
  const model = builder.build();
  const timer = new LegTimer(model);
  const search = searchPlans(model, { onProgress });
  const found = search.plans.map(({ plan }) => predict(timer, plan) as Prediction);
  const error = (found[0]?.time ?? 0) * errorShare(builder);
  const bestMostlyOn = model.tyres.flatMap(({ compound }, tyre) => {
    if (!found[0] || isMostlyOn(found[0], compound)) return [];
    const plan = search.bestWith(tyre, mostOf(model.laps));
    return plan ? predict(timer, plan) as Prediction : [];
  });
  const shown = differentPlans(timer, byTime([...found, ...bestMostlyOn]));
  const contenders = byTime([...found.slice(0, LEADERS), ...shown, ...bestMostlyOn]);
  const plans = shown.map((prediction): RankedPlan => {
    const gap = prediction.time - shown[0].time;
    const windows = pitWindows(timer, prediction, WINDOW_SECONDS);
    return { ...prediction, gap, level: gap <= error, windows };
  });
  return {
    laps: model.laps,
    plans,
    contenders,
    driven: false,
    error,
    range: rangeOf(builder),
    compounds: compoundOutlooks(builder, timer, contenders),
    hasPump: model.legs.some(({ stop }) => stop !== null && stop.fuel < Infinity),
    burnsFuel: model.fuel.levelsPerQuarter > 0,
    limitations: limitationsOf(builder, search.proven),
  };
}

export interface Limitation {
  /** `pits` are put right on the track page. */
  about: "pits" | "rules" | "model";
  message: string;
}

function pitLimitations(
  { setup, measured: { sites, unusable }, compounds }: ModelBuilder,
): string[] {
  const offers = (id: number): boolean => sites.some(({ items }) => items.has(id));
  if (sites.length === 0 && unusable.length === 0) {
    return ["This track has no pits, so these are the plans without a stop."];
  }
  const wanted = compounds.filter((tyre) => !isCheat(tyre)).map((tyre) => ({
    id: tyre.id,
    item: `${compoundLabel(tyre)} changer`,
    result: "that compound can only be started on",
  }));
  if (setup.settings.fuelMode !== "off") {
    wanted.push({
      id: FUEL_COMPOUND,
      item: "fuel pump",
      result: "one tank has to last, and times past its end are rougher",
    });
  }
  return wanted.filter(({ id }) => !offers(id)).map(({ id, item, result }) =>
    unusable.includes(id)
      ? `The computer driver finds no way through the ${item} that keeps the lap, so ${result}.`
      : `This track has no ${item}, so ${result}.`
  );
}

function ruleLimitations({ setup: { policy, settings }, compounds }: ModelBuilder): string[] {
  const sections = policy.sections.filter(({ startLap }) => startLap < settings.laps);
  const forbidden = sections.reduce((any, { forbiddenInputs }) => any | forbiddenInputs, 0);
  return [
    compounds.some(isCheat) &&
    "The CHEAT tyre is allowed, and never slows, so the plans include it. Ban it in the race settings.",
    sections.some((section) => hasRule(section, "paceCar")) &&
    "Time behind the pace car depends on the other karts, and is left out. Race day includes it.",
    forbidden & ~alwaysForbidden(policy) & (INPUT.skid | INPUT.brake) &&
    "Skidding or braking is forbidden for part of the race. The times assume that it is allowed throughout.",
    forbidden & INPUT.nitro && settings.fuelMode !== "off" &&
    "Fuel is chosen with the nitro key, so no plan refuels on laps where nitro is forbidden.",
  ].filter((message) => typeof message === "string");
}

/** What a reader must know before trusting the plans. */
function limitationsOf(builder: ModelBuilder, proven: boolean): Limitation[] {
  const model = [
    builder.measured.pace.lapError > ERRATIC_FROM &&
    "The driver's laps vary a lot here in this style, so an estimate is a wide range, and one drive is partly luck.",
    !proven &&
    "With this many laps and so tight an allocation, a slightly quicker plan may have been missed.",
  ].filter((message) => typeof message === "string");
  return [
    ...pitLimitations(builder).map((message): Limitation => ({ about: "pits", message })),
    ...ruleLimitations(builder).map((message): Limitation => ({ about: "rules", message })),
    ...model.map((message): Limitation => ({ about: "model", message })),
  ];
}
