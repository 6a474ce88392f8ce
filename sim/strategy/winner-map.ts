// How the winner changes with the length of the race and of its stops.
import { FUEL_COMPOUND } from "../../formats/track/items.ts";
import type { ModelBuilder, WhatIf } from "./build-model.ts";
import { LegTimer } from "./leg-timer.ts";
import { pitTimeOf } from "./measurements.ts";
import { predict, type Prediction } from "./predict.ts";
import { searchPlans } from "./search.ts";

const MAP_LAPS = [5, 10, 15, 20, 30, 40, 60];
const MAP_STOP_TIMES = [3, 6, 10, 15, 20, 30];
const LONGEST_MAPPED_RACE = 100;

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

function winnerOf(builder: ModelBuilder, whatIf: WhatIf): Stints {
  const timer = new LegTimer(builder.build(whatIf));
  const [best] = searchPlans(timer.model, { bestOnly: true }).plans;
  return best ? (predict(timer, best.plan) as Prediction).stints : [];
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
    const extraStopTime = stopTime - (current ?? 0);
    return laps.map((length) => winnerOf(builder, { laps: length, extraStopTime }));
  });
  const used = new Set(winners.flat(2).map(({ compound }) => compound));
  const neverUsed = builder.compounds.map(({ id }) => id).filter((id) => !used.has(id));
  return { laps, stopTimes, currentStopTime: current, winners, neverUsed };
}
