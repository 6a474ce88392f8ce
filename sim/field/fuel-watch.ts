import { sectionIndexAt } from "../../formats/policy/policy.ts";
import { hasRule, INPUT } from "../../formats/policy/vocabulary.ts";
import { FUEL_COMPOUND } from "../../formats/track/items.ts";
import { LIMITS } from "../../lib/limits.ts";
import { clamp } from "../../lib/maths.ts";
import { type Kart, lapsDriven } from "../kart/kart.ts";
import { FUEL_STEP } from "../kart/pit-stop.ts";
import { EMPTY_AT_LITRES, METRES_PER_KILOMETRE } from "../kart/tank.ts";
import type { PitDriver, Trip } from "../pits/pit-driver.ts";
import type { PitRoute } from "../pits/planner.ts";
import type { RaceState } from "../race/state.ts";
import { lapClock } from "../strategy/build-model.ts";

/** Traffic and detours can cost this much more than the race has so far. */
const RESERVE = 1.03;
/** Its own consumption is trusted after this many laps of it. */
const MEASURED_FROM = 0.5;
/** Whether to stop is decided this many metres before the earliest turn-off. */
const DECISION_DISTANCE = 60;
/** A kart that it has only just taken over can still turn off from this many metres past it. */
const LATE_DECISION = 10;
/** A tank that is fuller than this share gains nothing from a stop. */
const AS_GOOD_AS_FULL = 0.9;
/** A pace car can hold a kart, which then takes nothing, for this share of a lap. */
const PACE_CAR_SHARE = 0.5;
/** The most that the leader gains, in laps, before a kart gets to the line. */
const GAP_GROWTH = 0.1;

/** Positions are in laps driven, such as 2.4. */
interface Pump {
  item: number;
  /** On the lap on which a kart turns off for it: where it does so, and where it gets there. */
  turnOff: number;
  arrival: number;
}

/** Keeps a driver from running dry, by stopping sooner or taking more than its plan says. */
export class FuelWatch {
  /** Undefined until fuel has been short enough to look for one. */
  #pump: Pump | null | undefined;
  #burnBy: ((position: number) => number) | undefined;
  /** Where it began to watch, which need not be the start, and what had been burnt by then. */
  #first: { position: number; burnt: number } | undefined;
  #decidedLap = -Infinity;

  constructor(readonly pits: PitDriver) {}

  check(kart: Kart, race: RaceState): void {
    const { tank, body: { place } } = kart;
    if (tank.mode === "off" || !kart.takesChangers || kart.finished || !place) return;
    if (this.#pump === null) return;
    const position = lapsDriven(kart);
    this.#first ??= { position, burnt: tank.burnt };
    // Wherever the pump is, the chance after the next one comes before this.
    const horizon = openFrom(kart, race, Math.floor(position) + 2) + 1;
    if (!this.pits.inPits && this.#shortfall(kart, race, horizon) <= 0) return;
    const pump = this.#pump ??= this.#findPump(race);
    if (!pump) return;
    if (this.pits.inPits) return this.#chooseAmount(kart, race, pump);
    if (tank.litres > AS_GOOD_AS_FULL * tank.capacity) return;
    const { lapLength } = place.driveline;
    const lap = Math.ceil(position - pump.turnOff - LATE_DECISION / lapLength);
    const metres = (lap + pump.turnOff - position) * lapLength;
    if (metres > DECISION_DISTANCE || lap === this.#decidedLap) return;
    this.#decidedLap = lap;
    if (isClosed(kart, race, lap + pump.arrival) || lap + pump.arrival > race.finishLap) return;
    const nextChance = openFrom(kart, race, lap + 1 + pump.arrival);
    if (this.#shortfall(kart, race, nextChance) > 0) this.#callIn(pump, lap + 1);
  }

  /** The litres that it lacks to get to a position, or to the finish if that is sooner. */
  #shortfall(kart: Kart, race: RaceState, to: number): number {
    const { tank, body } = kart;
    const laps = lapsOf(race);
    const burnBy = this.#burnBy ??= lapClock(race.policy.policy, laps, (one) => one.fuelMultiplier);
    const soFar = burnBy(clamp(lapsDriven(kart), 0, laps));
    const watched = soFar - burnBy(clamp(this.#first!.position, 0, laps));
    const perLap = watched > MEASURED_FROM
      ? (tank.burnt - this.#first!.burnt) / watched
      : tank.stats.consumption * body.place!.driveline.lapLength / METRES_PER_KILOMETRE;
    return RESERVE * perLap * (burnBy(clamp(to, 0, laps)) - soFar) + EMPTY_AT_LITRES - tank.litres;
  }

  #chooseAmount(kart: Kart, race: RaceState, pump: Pump): void {
    const lapsToNext = (this.#nextRefuel()?.lap ?? Infinity) - 1;
    const next = Math.max(lapsToNext + pump.arrival, lapsDriven(kart) + 1);
    const share = this.#shortfall(kart, race, openFrom(kart, race, next)) / kart.tank.capacity;
    this.pits.leastFuelShare = Math.min(1, Math.ceil(share / FUEL_STEP) * FUEL_STEP) || 0;
  }

  /** Adds fuel to a stop that is due, or brings the next lap's forward, or else makes one more. */
  #callIn({ item: pump }: Pump, lap: number): void {
    const { pits } = this;
    const refuel = this.#nextRefuel();
    if (refuel && refuel.lap <= lap) return;
    const trip = pits.trips.find((trip) => trip.lap <= lap) ??
      (refuel?.lap === lap + 1 ? refuel : undefined);
    const changer = trip?.wanted.find((item) => !this.#isPump(item));
    if (trip) pits.cancel(trip);
    pits.call({ changer, pump, fuelShare: trip?.fuelShare || FUEL_STEP });
  }

  #nextRefuel(): Trip | undefined {
    let next: Trip | undefined;
    for (const trip of this.pits.trips) {
      if (trip.lap < (next?.lap ?? Infinity) && trip.wanted.some(this.#isPump)) next = trip;
    }
    return next;
  }

  readonly #isPump = (item: number): boolean =>
    this.pits.planner.items[item].compound === FUEL_COMPOUND;

  /** The one in its plan, or else the first that it can drive through. */
  #findPump({ pickups }: RaceState): Pump | null {
    const { planner } = this.pits;
    const planned = this.#nextRefuel()?.wanted ?? [];
    const onTrack = pickups.placed.filter(({ kind }) => kind === "tyre-change");
    for (const item of [...planned, ...onTrack.map(({ index }) => index)].filter(this.#isPump)) {
      const route = planner.route([item]);
      if (typeof route !== "string" && route.keepsLap) return this.#pumpOn(route);
    }
    return null;
  }

  #pumpOn({ items: [item], firstIndex, itemPoints: [point], line }: PitRoute): Pump {
    const { lap, course } = this.pits.planner;
    const { lapLength } = course.driveline!;
    const turnOff = lap!.at(firstIndex).lapDistance / lapLength;
    return { item, turnOff, arrival: turnOff + line.distanceTo(point) / lapLength };
  }
}

/** A drive without an end is taken for the longest race. */
function lapsOf({ finishLap }: RaceState): number {
  return Math.min(finishLap, LIMITS.laps);
}

/** The amount is chosen with the nitro key, and a kart behind the pace car takes nothing. */
function isClosed(kart: Kart, { policy: { policy }, order }: RaceState, position: number): boolean {
  const lap = Math.floor(position);
  if (policy.sections[sectionIndexAt(policy, lap)].forbiddenInputs & INPUT.nitro) return true;
  const lapsDown = Math.floor(lapsDriven(order[0]) - lapsDriven(kart) + GAP_GROWTH);
  return position - lap < PACE_CAR_SHARE &&
    policy.sections.some((section) =>
      hasRule(section, "paceCar") && section.startLap >= lap && section.startLap <= lap + lapsDown
    );
}

/** The first time, from a position on, that the pump there can be used. */
function openFrom(kart: Kart, race: RaceState, position: number): number {
  while (position < lapsOf(race) && isClosed(kart, race, position)) position++;
  return position;
}
