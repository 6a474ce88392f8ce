import {
  type CompoundInfo,
  compoundLabel,
  compoundWithId,
} from "../../formats/tuning/compounds.ts";
import { lerp } from "../../lib/maths.ts";
import { type Stint, stintsOf } from "../kart/logbook.ts";
import { levelAfterPump, visitBefore, visitCost } from "./fuel-steps.ts";
import { fullLevel, type Leg, lifeAt, paceBetween, stopLap } from "./lap-model.ts";
import type { LegTimer } from "./leg-timer.ts";
import type { Plan, Stop } from "./plan.ts";

/** Lives in percent and litres are those at the lap's end, and the compound that of its middle. */
export interface PredictedLap {
  time: number;
  compound: number;
  traction: number;
  turning: number;
  fuel: number;
}

export interface PredictedStop extends Stop {
  at: number;
  /** The litres chosen, some of which may overflow. */
  litres: number;
  /** Seconds lost against staying out. */
  loss: number;
}

export interface Prediction {
  plan: Plan;
  time: number;
  laps: PredictedLap[];
  stops: PredictedStop[];
  /** A stint's laps are counted to the line nearest its stop. */
  stints: Stint[];
  /** The first lap on which the tank may be empty. */
  runsDryOnLap: number | null;
}

/** Why the game would not let the plan be driven. */
export interface Impossible {
  cause: "not-offered" | "no-sets" | "no-changer" | "no-pump" | "no-such-lap" | "twice";
  compound?: number;
  lap?: number;
}

export function explain(
  { cause, compound, lap }: Impossible,
  compounds: readonly CompoundInfo[],
): string {
  const name = compound ? compoundLabel(compoundWithId(compounds, compound)) : "";
  return {
    "not-offered": `${name} is not one of this race's compounds.`,
    "no-sets": `The allocation does not have that many sets of ${name}.`,
    "no-changer": `The track has no ${name} changer that can be used.`,
    "no-pump": `No fuel can be taken on lap ${lap}.`,
    "no-such-lap": `The race is over before a stop on lap ${lap}.`,
    "twice":
      `Lap ${lap} has two such stops, and a kart passes the pits once a lap. Move or remove one.`,
  }[cause];
}

interface Action {
  tyre?: number;
  quarters: number;
}

/** What the plan does before each leg. Tyres and fuel of one stop may fall at different places. */
function actionsOf({ model }: LegTimer, plan: Plan): Action[] | Impossible {
  const { legs, tyres } = model;
  const actions: Action[] = legs.map(() => ({ quarters: 0 }));
  const legsByLap = Map.groupBy(legs.slice(0, -1).keys(), (leg) => stopLap(legs[leg]));
  const left = tyres.map(({ sets }) => sets);
  let lastChange = -1;
  for (
    const { lap, compound, refuelQuarters } of [
      { lap: 0, compound: plan.startCompound },
      ...plan.stops,
    ] as Stop[]
  ) {
    const after = (offers: (leg: Leg) => number): number | undefined =>
      legsByLap.get(lap)?.filter((leg) => offers(legs[leg]) < Infinity).map((leg) => leg + 1)[0];
    if (lap >= model.laps && !legsByLap.has(lap)) return { cause: "no-such-lap", lap };
    if (compound !== undefined) {
      const tyre = tyres.findIndex((known) => known.compound === compound);
      if (tyre < 0) return { cause: "not-offered", compound };
      if (--left[tyre] < 0 || (lap === 0 && !tyres[tyre].canStart)) {
        return { cause: "no-sets", compound };
      }
      const leg = lap === 0 ? 0 : after(({ stop }) => stop!.tyres[tyre]);
      if (leg === undefined) return { cause: "no-changer", compound, lap };
      if (leg <= lastChange) return { cause: "twice", lap };
      lastChange = leg;
      actions[leg].tyre = tyre;
    }
    if (!refuelQuarters) continue;
    const leg = after(({ stop }) => stop!.fuel);
    if (leg === undefined) return { cause: "no-pump", lap };
    if (actions[leg].quarters > 0) return { cause: "twice", lap };
    actions[leg].quarters = refuelQuarters;
  }
  return actions;
}

export function stintsBetween(compound: number, stops: PredictedStop[], laps: number): Stint[] {
  const changes = stops.flatMap(({ compound, at }) => compound ? { compound, at } : []);
  return stintsOf({ compound, at: 0 }, changes, laps);
}

/** Follows a plan through the lap model. */
export function predict(timer: LegTimer, plan: Plan): Prediction | Impossible {
  const actions = actionsOf(timer, plan);
  if (!Array.isArray(actions)) return actions;
  const { model } = timer;
  const { legs, fuel } = model;
  const laps: PredictedLap[] = [];
  const stops: PredictedStop[] = [];
  let [time, lapStart, level, tyre, firstLeg] = [model.startLoss, 0, fullLevel(model), 0, 0];
  let runsDryOnLap: number | null = null;
  for (const [index, leg] of legs.entries()) {
    const { tyre: fitted, quarters } = actions[index];
    if (fitted !== undefined) [tyre, firstLeg] = [fitted, index];
    const { compound, elapsed, traction, turning } = model.tyres[tyre];
    const loss = visitCost(fuel, visitBefore(model, index, tyre, fitted !== undefined), quarters);
    if (index > 0 && (fitted !== undefined || quarters > 0)) {
      stops.push({
        lap: stopLap(legs[index - 1]),
        compound: fitted === undefined ? undefined : compound,
        refuelQuarters: quarters || undefined,
        at: leg.from,
        litres: quarters * fuel.levelsPerQuarter * fuel.litresPerLevel,
        loss,
      });
    }
    time += loss;
    level = levelAfterPump(fuel, level, quarters);
    const legTime = timer.times(tyre, firstLeg, index, level, level)[level];
    const dry = timer.dryShare(tyre, firstLeg, index, level);
    if (dry > 0) runsDryOnLap ??= Math.floor(lerp(leg.to, leg.from, dry)) + 1;
    const wearFactor = timer.wearFactor(tyre, firstLeg, index, level);
    const wearAt = (share: number): number =>
      wearFactor * (lerp(leg.wearFrom, leg.wearTo, share) - legs[firstLeg].wearOfNewSet);
    const paceUpTo = (share: number): number => paceBetween(elapsed[1], wearAt(0), wearAt(share));
    while (leg.to >= laps.length + 1) {
      const share = (laps.length + 1 - leg.from) / (leg.to - leg.from);
      const dryPace = (leg.to - leg.from) * fuel.dryLapTime;
      const fuelled = Math.min(share, 1 - dry);
      const ofFuelledTime = dry < 1
        ? fuelled / (1 - dry) * paceUpTo(fuelled) / paceUpTo(1 - dry)
        : 0;
      const atLine = time + ofFuelledTime * (legTime - dry * dryPace) + (share - fuelled) * dryPace;
      laps.push({
        time: atLine - lapStart,
        compound,
        traction: lifeAt(traction, wearAt(share)),
        turning: lifeAt(turning, wearAt(share)),
        fuel: Math.max(0, level - leg.burn * share) * fuel.litresPerLevel,
      });
      lapStart = atLine;
    }
    time += legTime;
    level = Math.max(0, level - leg.burn);
  }
  const stints = stintsBetween(plan.startCompound, stops, model.laps);
  const byLap = stints.flatMap((stint) => Array<number>(stint.laps).fill(stint.compound));
  for (const [index, lap] of laps.entries()) lap.compound = byLap[index];
  return { plan, time, laps, stops, stints, runsDryOnLap };
}

/** The first and last lap for each stop that cost under `allowance` seconds, the others staying put. */
export function pitWindows(
  timer: LegTimer,
  { plan, time }: Prediction,
  allowance: number,
): [number, number][] {
  return plan.stops.map((stop, index) => {
    const reach = (step: number, limit: number): number => {
      for (let lap = stop.lap;; lap += step) {
        if ((limit - lap - step) * step <= 0) return lap;
        const stops = plan.stops.with(index, { ...stop, lap: lap + step });
        const moved = predict(timer, { ...plan, stops });
        if ("cause" in moved || moved.time > time + allowance) return lap;
      }
    };
    return [
      reach(-1, plan.stops[index - 1]?.lap ?? 0),
      reach(1, plan.stops[index + 1]?.lap ?? timer.model.laps + 1),
    ];
  });
}

export function lapsByCompound(stints: Prediction["stints"]): Map<number, number> {
  const sums = new Map<number, number>();
  for (const { compound, laps } of stints) sums.set(compound, (sums.get(compound) ?? 0) + laps);
  return sums;
}

/** The one that a plan drives most laps on. */
export function mainCompound(stints: Prediction["stints"]): number {
  return [...lapsByCompound(stints)].sort(([, a], [, b]) => b - a)[0][0];
}

/** The fewest laps that are more than half of a race. */
export function mostOf(laps: number): number {
  return Math.floor(laps / 2) + 1;
}

/** Whether more than half of a plan's laps are driven on a compound. */
export function isMostlyOn({ stints, laps }: Prediction, compound: number): boolean {
  return (lapsByCompound(stints).get(compound) ?? 0) >= mostOf(laps.length);
}
