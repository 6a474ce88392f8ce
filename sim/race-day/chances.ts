// Each plan's chance to win and its finishes, from quick races fitted to a few full ones.
import { sum, sumOf } from "../../lib/maths.ts";
import { Random } from "../random.ts";
import type { Lineup } from "./contestants.ts";
import { drawGrid, type Entry, type FieldRace } from "./field-race.ts";
import { LapTerms } from "./lap-terms.ts";
import { QuickRace, seenLaps } from "./quick-race.ts";

/** Quick races for the chances, and for each of the models that doubt them. */
const RACES = { main: 4000, doubting: 500, forStopCost: 600 };
const DOUBTS = 32;
/** Standard deviations on each side that hold 95%. */
const SURE = 1.96;
/** The usual range of finishes leaves out this share at each end. */
const UNUSUAL = 0.1;
/** A stop is cheap if it costs less than this share of its usual loss. */
const CHEAP = 0.7;

/** Shares run from 0 to 1. */
export interface Chance {
  /** That the winner is on this plan. */
  win: number;
  /** The true chance is within this of `win`, 19 times in 20. */
  margin: number;
  /** How often a kart on it finishes in each place. */
  places: number[];
  /** From 1: the best and the worst place of four races in five. */
  usualPlaces: [number, number];
}

/** What a stop just before a pace car lap has cost by the finish, against the other karts. */
export interface CheapStop {
  paceCarLap: number;
  stopLap: number;
  seconds: number;
  usualSeconds: number;
}

export interface Chances {
  /** In the order of the contestants. */
  plans: Chance[];
  /** Only where the pace car does make a stop cheap. */
  cheapStops: CheapStop[];
  fullRaces: number;
  quickRaces: number;
}

/** For each plan, how many of its karts finished in each place. */
export function countPlaces(
  plans: number,
  races: Iterable<{ grid: readonly Entry[]; times: readonly number[] }>,
): number[][] {
  const counts: number[][] = [];
  for (const { grid, times } of races) {
    while (counts.length < plans) counts.push(grid.map(() => 0));
    const order = [...grid.keys()].sort((a, b) => times[a] - times[b] || 0);
    for (const [place, kart] of order.entries()) counts[grid[kart].plan][place]++;
  }
  return counts;
}

/** The same seeds for every model, so that two differ by the models and not by their luck. */
function placesIn(model: QuickRace, karts: number, races: number): number[][] {
  const plans = model.terms.lineup.contestants.length;
  const random = new Random(1);
  return countPlaces(
    plans,
    Array.from({ length: races }, (_, race) => {
      const grid = drawGrid(karts, plans, race * karts, random);
      return { grid, times: model.run(grid, random) };
    }),
  );
}

function usualPlaces(places: readonly number[]): [number, number] {
  const placeAt = (share: number): number =>
    1 + places.findIndex((_, place) => sum(places.slice(0, place + 1)) >= share);
  return [placeAt(UNUSUAL), placeAt(1 - UNUSUAL)];
}

/** The same races with and without `seconds` lost by one kart on a lap, from 1. */
function costOfDelay(model: QuickRace, karts: number, lap: number, seconds: number): number {
  const plans = model.terms.lineup.contestants.length;
  const costs = Array.from({ length: RACES.forStopCost }, (_, race) => {
    const grid = drawGrid(karts, plans, race * karts, new Random(race));
    const kart = race % karts;
    const [delayed, plain] = [seconds, 0].map((seconds) => {
      const times = model.run(grid, new Random(~race), { kart, lap: lap - 1, seconds });
      return times[kart] - sum(times.toSpliced(kart, 1)) / (karts - 1);
    });
    return delayed - plain;
  }).filter(Number.isFinite);
  return sum(costs) / costs.length;
}

function cheapStopsIn(model: QuickRace, karts: number): CheapStop[] {
  const { paceCars, stopLoss: usualSeconds } = model.terms.lineup;
  return paceCars.flatMap(({ lap: paceCarLap, lastStopLap: stopLap }) => {
    if (stopLap === null || usualSeconds === null) return [];
    const seconds = Math.max(0, costOfDelay(model, karts, stopLap, usualSeconds));
    return seconds < CHEAP * usualSeconds ? { paceCarLap, stopLap, seconds, usualSeconds } : [];
  });
}

export function chancesOf(lineup: Lineup, races: readonly FieldRace[]): Chances {
  const karts = races[0].length;
  const terms = new LapTerms(lineup);
  const model = new QuickRace(terms, seenLaps(terms, races));
  const doubt = new Random(2);
  const doubted = Array.from(
    { length: DOUBTS },
    () => placesIn(model.doubted(doubt), karts, RACES.doubting),
  );
  const plans = placesIn(model, karts, RACES.main).map((counts, plan): Chance => {
    const win = counts[0] / RACES.main;
    const others = doubted.map((places) => places[plan][0] / RACES.doubting);
    const mean = sum(others) / DOUBTS;
    const variance = sumOf(others, (other) => (other - mean) ** 2) / (DOUBTS - 1) +
      win * (1 - win) / RACES.main;
    const places = counts.map((count) => count / sum(counts));
    return { win, margin: SURE * Math.sqrt(variance), places, usualPlaces: usualPlaces(places) };
  });
  const cheapStops = cheapStopsIn(model, karts);
  return { plans, cheapStops, fullRaces: races.length, quickRaces: RACES.main };
}
