// How the winner changes with the event, and what would bring another compound into play.
import type { Section } from "../../formats/policy/policy.ts";
import { FUEL_COMPOUND } from "../../formats/track/items.ts";
import type { OnProgress } from "../on-progress.ts";
import type { ModelBuilder, WhatIf } from "./build-model.ts";
import { LegTimer } from "./leg-timer.ts";
import { pitTimeOf } from "./measurements.ts";
import { mainCompound, predict, type Prediction } from "./predict.ts";
import { searchPlans } from "./search.ts";

const MAP_LAPS = [5, 10, 15, 20, 30, 40, 60];
const MAP_STOP_TIMES = [3, 6, 10, 15, 20, 30];
const LONGEST_MAPPED_RACE = 100;
const MOST_EXTRA_SECONDS = 60;
const LIFE_STEP = 0.01;
const LIFE_STEPS = { shorter: 90, longer: 400 };

type Stints = Prediction["stints"];

export interface WinnerMap {
  laps: number[];
  /** Of the changer in the middle. The others keep their distance from it. */
  stopTimes: number[];
  /** The row of the event as it is. Null on a track without changers, which has only that row. */
  currentStopTime: number | null;
  /** By stop time, then by laps. */
  winners: Stints[][];
  /** Compounds that are in no winner on the whole map. */
  neverUsed: number[];
}

export type Adjustment =
  | { kind: "stop-time"; compound: number; extraSeconds: number }
  | { kind: "life"; compound: number; factor: number };

export interface Proposal {
  adjustment: Adjustment;
  /** The best plan mainly on the compound that now wins, and the best mainly on another. */
  plans: [Stints, Stints];
  gap: number;
}

export interface Balancing {
  /** The compound that the winning plan drives most laps on, and its lead over any other's. */
  favourite: number;
  lead: number;
  proposals: Proposal[];
}

function bestPlans(builder: ModelBuilder, whatIf: WhatIf, bestOnly = false): Prediction[] {
  const timer = new LegTimer(builder.build(whatIf));
  return searchPlans(timer.model, { bestOnly }).plans
    .map(({ plan }) => predict(timer, plan) as Prediction);
}

function stopTimesOf({ setup, measured }: ModelBuilder): Map<number, number> {
  const changers = measured.sites.flatMap(({ items }) => [...items])
    .filter(([compound]) => compound !== FUEL_COMPOUND);
  return new Map(changers.map(([id, item]) => [id, setup.planner.items[item].stopTime ?? 0]));
}

function sortedSet(values: readonly number[]): number[] {
  return [...new Set(values)].sort((a, b) => a - b);
}

export function winnerMap(builder: ModelBuilder): WinnerMap {
  const { settings, policy } = builder.setup;
  const written = [...stopTimesOf(builder).values()].sort((a, b) => a - b);
  const current = written.length > 0
    ? pitTimeOf(policy.sections[0]) ?? written[written.length >> 1]
    : null;
  const laps = sortedSet([...MAP_LAPS, Math.min(settings.laps, LONGEST_MAPPED_RACE)]);
  const stopTimes = current === null ? [0] : sortedSet([...MAP_STOP_TIMES, current]);
  const winners = stopTimes.map((stopTime) => {
    const extraStopTime = (): number => stopTime - (current ?? 0);
    return laps.map((length) =>
      bestPlans(builder, { laps: length, extraStopTime }, true)[0]?.stints ?? []
    );
  });
  const used = new Set(winners.flat(2).map(({ compound }) => compound));
  const neverUsed = builder.compounds.map(({ id }) => id).filter((id) => !used.has(id));
  return { laps, stopTimes, currentStopTime: current, winners, neverUsed };
}

function whatIfOf(adjustment: Adjustment): WhatIf {
  const concerns = (compound: number): boolean => compound === adjustment.compound;
  if (adjustment.kind === "life") {
    return { lifeFactor: (id) => concerns(id) ? adjustment.factor : 1 };
  }
  const extraStopTime = (id: number, section: Section): number =>
    concerns(id) && pitTimeOf(section) === null ? adjustment.extraSeconds : 0;
  return { extraStopTime };
}

/** The best plans mainly on `favourite` and mainly on another, and how far the first is ahead. */
function duel(plans: Prediction[], favourite: number): { plans: [Stints, Stints]; lead: number } {
  const first = plans.find(({ stints }) => mainCompound(stints) === favourite);
  const rival = plans.find(({ stints }) => mainCompound(stints) !== favourite);
  const lead = (rival?.time ?? Infinity) - (first?.time ?? Infinity);
  return { plans: [first?.stints ?? [], rival?.stints ?? []], lead };
}

/** Ways to change the event, each in steps from the smallest change to the largest. */
function remedies(builder: ModelBuilder, favourite: number): Adjustment[][] {
  const steps = (count: number): number[] => Array.from({ length: count }, (_, step) => step + 1);
  const lives = (compound: number, count: number, direction: number): Adjustment[] =>
    steps(count).map((step): Adjustment => {
      const factor = Number((1 + direction * step * LIFE_STEP).toFixed(2));
      return { kind: "life", compound, factor };
    });
  const longerStops = steps(MOST_EXTRA_SECONDS)
    .map((extraSeconds): Adjustment => ({ kind: "stop-time", compound: favourite, extraSeconds }));
  return [
    ...stopTimesOf(builder).has(favourite) ? [longerStops] : [],
    lives(favourite, LIFE_STEPS.shorter, -1),
    ...builder.compounds.filter(({ id }) => id !== favourite)
      .map(({ id }) => lives(id, LIFE_STEPS.longer, 1)),
  ];
}

/** The smallest changes that bring plans on two different compounds within `gap` seconds. */
export function proposeBalance(
  builder: ModelBuilder,
  gap: number,
  onProgress?: OnProgress,
): Balancing | null {
  const now = bestPlans(builder, {});
  if (now.length === 0) return null;
  const favourite = mainCompound(now[0].stints);
  const { lead } = duel(now, favourite);
  const ways = lead <= gap ? [] : remedies(builder, favourite);
  const proposals = ways.flatMap((steps, way): Proposal[] => {
    onProgress?.(way / ways.length);
    const outcomeAt = (step: number): { plans: [Stints, Stints]; lead: number } =>
      duel(bestPlans(builder, whatIfOf(steps[step])), favourite);
    let [low, high] = [0, steps.length - 1];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (outcomeAt(middle).lead <= gap) high = middle;
      else low = middle + 1;
    }
    const { plans, lead } = outcomeAt(low);
    return Math.abs(lead) <= gap ? [{ adjustment: steps[low], plans, gap: Math.abs(lead) }] : [];
  });
  return { favourite, lead, proposals };
}
