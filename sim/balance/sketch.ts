// A rough model of a race, a thousand times quicker than the lap model, for finding the changes
// that are worth a real look. Here the order of stints does not matter, every lap has the same
// rules, and fuel only makes the first few stops cheaper.
import { isCheat } from "../../formats/tuning/compounds.ts";
import { sum } from "../../lib/maths.ts";
import { Allocation } from "../kart/allocation.ts";
import { LOSS_PER_LIMITED_SECOND, type ModelBuilder } from "../strategy/build-model.ts";
import { paceBetween } from "../strategy/lap-model.ts";
import { pitTimeOf } from "../strategy/measurements.ts";
import type { Prediction } from "../strategy/predict.ts";
import type { Change, Lever } from "./changes.ts";
import { type Goal, Judge, mixOf, type Standing } from "./goal.ts";

/** A longer race is shared out between compounds in this many equal parts. */
const MOST_PARTS = 30;
const MOST_COMPOUNDS_IN_A_PLAN = 3;
/** Tables reach this many times as far as the race wears a set now. */
const WEAR_HEADROOM = 3;
/** The loss of a stop for a compound that has no changer. Sums of it still subtract. */
const NO_CHANGER = 1e7;
const LISTS_KEPT = 400;
/** In looks at one plan, as timed. */
const WORK = { ofJudging: 200, ofOutline: 100 };

export interface SketchedTyre {
  compound: number;
  isRacing: boolean;
  /** As allocated, or -1. */
  sets: number;
  /** As in the lap model, with half a tank. */
  elapsed: number[];
  stopLoss: number;
  /** The seconds in that loss that are the stop itself. Null without a changer. */
  stopTime: number | null;
}

/** Plain data, so that the rounds of a season can be compared in one place. */
export interface Sketch {
  laps: number;
  tyres: SketchedTyre[];
  wildcards: number;
  /** The rules' multiplier, over the whole race. */
  wear: number;
  launchWear: number;
  /** The rules set every stop's time, so those on the track do not count. */
  hasPitTime: boolean;
  /** The numbers of sets of one compound that are tried, from 0 to the most of a whole plan. */
  counts: number[];
  /** So many stops are made for fuel anyway, and new tyres at one cost `sharedSaving` less. */
  fuelStops: number;
  sharedSaving: number;
}

function countsUpTo(most: number): number[] {
  const counts = [0];
  for (let count = 1; count < most; count = Math.max(count + 1, Math.round(1.25 * count))) {
    counts.push(count);
  }
  return [...counts, most];
}

/** `winner` is the best plan as things stand, if there is one. */
export function sketchOf(builder: ModelBuilder, goal: Goal, winner?: Prediction): Sketch {
  const { setup: { settings, policy, planner }, measured: { sites, pace } } = builder;
  const { laps, legs } = builder.build();
  const stops = legs.flatMap(({ stop }) => stop ?? []);
  const worn = legs.at(-1)!.wearTo;
  const allocation = new Allocation(builder.stats.compounds, settings);
  const tyres = builder.compounds.map((compound, tyre): SketchedTyre => {
    const losses = stops.map(({ tyres }) => tyres[tyre]).filter(Number.isFinite);
    const item = sites.map(({ items }) => items.get(compound.id)).find((one) => one !== undefined);
    return {
      compound: compound.id,
      isRacing: !isCheat(compound),
      sets: allocation.left(compound.id),
      elapsed: builder.stintTables(compound, WEAR_HEADROOM * worn).elapsed[1],
      stopLoss: losses.length > 0 ? sum(losses) / losses.length : NO_CHANGER,
      stopTime: item === undefined
        ? null
        : pitTimeOf(policy.sections[0]) ?? Math.max(0, planner.items[item].stopTime ?? 0),
    };
  });
  const savings = stops.map(({ fuel, tyres, tyresAndFuel }) => fuel + tyres[0] - tyresAndFuel[0]);
  const mostSets = Math.max(winner?.stints.length ?? 0, goal.stops?.[0] ?? 0, laps / 5) + 3;
  return {
    laps,
    tyres,
    wildcards: settings.wildcards,
    wear: worn / laps,
    launchWear: pace.launchWear,
    hasPitTime: policy.sections.every((section) => pitTimeOf(section) !== null),
    counts: countsUpTo(Math.min(Math.round(mostSets), laps)),
    fuelStops: winner?.stops.filter(({ refuelQuarters }) => refuelQuarters).length ?? 0,
    sharedSaving: savings.find(Number.isFinite) ?? 0,
  };
}

/** The best way to race on so many sets of each compound. */
interface Outline {
  sets: number[];
  /** Without the stops. */
  time: number;
  mix: number;
  hasToken: boolean;
  stops: number;
}

/** Some of the compounds with their sets, and the least time on them for each number of parts. */
interface Opening {
  sets: number[];
  times: number[];
  /** For each number of parts, how many of them are on the last of these compounds. */
  onLast: number[];
  before: Opening | null;
}

/** The time for each number of parts of the race, on `sets` that share their laps evenly. */
function timesOn(stints: readonly number[], sets: number, parts: number): number[] {
  const times = [];
  for (let part = 0; part <= parts; part++) {
    const laps = Math.round(part * (stints.length - 1) / parts);
    const [each, longer] = [Math.floor(laps / sets), laps % sets];
    if (each === 0 || sets === 0) times.push(sets === 0 && laps === 0 ? 0 : Infinity);
    else times.push((sets - longer) * stints[each] + (longer && longer * stints[each + 1]));
  }
  return times;
}

function extended(before: Opening, sets: number, own: readonly number[], from: number): Opening {
  const times = own.map(() => Infinity);
  const onLast = own.map(() => 0);
  for (let total = from; total < own.length; total++) {
    for (let part = 0; part <= total; part++) {
      const time = before.times[total - part] + own[part];
      if (time >= times[total]) continue;
      times[total] = time;
      onLast[total] = part;
    }
  }
  return { sets: [...before.sets, sets], times, onLast, before };
}

function outlineOf(whole: Opening, parts: number): Outline {
  const partsOn: number[] = [];
  for (let step = whole, left = parts; step.before; step = step.before) {
    partsOn.unshift(step.onLast[left]);
    left -= partsOn[0];
  }
  const { sets, times } = whole;
  const mix = mixOf(partsOn, parts);
  const hasToken = sets.some((count, tyre) => count > 0 && !(mix & 1 << tyre));
  return { sets, time: times[parts], mix, hasToken, stops: sum(sets) - 1 };
}

/** `wears` are each compound's, in laps of ordinary wear for each lap. */
function outlinesOf(sketch: Sketch, laps: number, wears: readonly number[]): Outline[] {
  const { tyres, counts, launchWear } = sketch;
  const parts = Math.min(laps, MOST_PARTS);
  const nothing = timesOn([0, ...Array(laps).fill(Infinity)], 0, parts);
  let openings: Opening[] = [{ sets: [], times: nothing, onLast: [], before: null }];
  for (const [tyre, { elapsed }] of tyres.entries()) {
    const stints = Array.from(
      { length: laps + 1 },
      (_, run) =>
        run * paceBetween(elapsed, wears[tyre] * launchWear, wears[tyre] * (launchWear + run)),
    );
    const own = counts.map((sets) => timesOn(stints, sets, parts));
    const from = tyre === tyres.length - 1 ? parts : 0;
    openings = openings.flatMap((before) => {
      const isFull = before.sets.filter(Boolean).length === MOST_COMPOUNDS_IN_A_PLAN;
      const room = isFull ? 0 : counts.at(-1)! - sum(before.sets);
      return counts.filter((sets) => sets <= room)
        .map((sets, at) => extended(before, sets, own[at], from));
    });
  }
  return openings.filter(({ times }) => times[parts] < Infinity)
    .map((whole) => outlineOf(whole, parts));
}

/** Judges changes to one sketched race. */
export class Sketcher {
  /** Plans worked out or looked at so far: a measure of work that needs no clock. */
  work = 0;
  readonly #outlines = new Map<string, Outline[]>();

  constructor(readonly sketch: Sketch, readonly goal: Goal) {}

  standing(changes: readonly Change[]): Standing {
    const { tyres, wildcards, fuelStops, sharedSaving } = this.sketch;
    const moved = (wanted: Lever, id?: number): number | undefined =>
      changes.find(({ lever, compound }) => lever === wanted && compound === id)?.to;
    const wear = this.sketch.wear * (moved("wear") ?? 1);
    const outlines = this.#outlinesFor(
      moved("laps") ?? this.sketch.laps,
      tyres.map(({ compound }) => wear / (moved("life", compound) ?? 1)),
    );
    const isLimited = (moved("allocation") ?? wildcards) === 0;
    const limits = tyres.map(({ compound, sets }) => moved("allocation", compound) ?? sets)
      .map((sets) => sets >= 0 && isLimited ? sets : Infinity);
    const losses = tyres.map(({ compound, stopLoss, stopTime }) => {
      const seconds = moved("pit-time") ?? moved("stop-times", compound) ?? stopTime;
      return stopLoss + LOSS_PER_LIMITED_SECOND * ((seconds ?? 0) - (stopTime ?? 0));
    });
    const judge = new Judge(this.goal, tyres.map(({ isRacing }) => isRacing));
    for (const { sets, time, mix, hasToken, stops } of outlines) {
      // The race starts on the compound whose stop would cost most.
      let lost = 0, dearest = 0;
      for (let tyre = 0; tyre < sets.length; tyre++) {
        lost += sets[tyre] > limits[tyre] ? Infinity : sets[tyre] * losses[tyre];
        if (sets[tyre] > 0 && losses[tyre] > dearest) dearest = losses[tyre];
      }
      if (lost - dearest > NO_CHANGER / 2) continue;
      const saved = dearest + sharedSaving * Math.min(stops, fuelStops);
      judge.add(time + lost - saved, mix, hasToken, stops);
    }
    this.work += outlines.length + WORK.ofJudging;
    return judge.standing();
  }

  #outlinesFor(laps: number, wears: number[]): Outline[] {
    const key = `${laps} ${wears}`;
    if (!this.#outlines.has(key)) {
      if (this.#outlines.size >= LISTS_KEPT) this.#outlines.clear();
      this.#outlines.set(key, outlinesOf(this.sketch, laps, wears));
      this.work += WORK.ofOutline * this.#outlines.get(key)!.length;
    }
    return this.#outlines.get(key)!;
  }
}
