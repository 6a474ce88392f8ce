import { clamp } from "../../lib/maths.ts";
import type { Body } from "../motion/body.ts";
import { TICK } from "../tick.ts";
import type { Load } from "./load.ts";
import type { PitStop } from "./pit-stop.ts";
import type { Tank } from "./tank.ts";
import type { Lives, Tyres } from "./tyres.ts";

export interface StopRecord {
  kind: "tyres" | "fuel" | "kart";
  /** The lap it was made on, as players count: from 1, and 0 before the line. */
  lap: number;
  /** Where it was made, in laps from the start line: 2.4. */
  at: number;
  /** On the race clock. */
  time: number;
  /** The compound that the kart left on. */
  compound: number;
  /** The length of the speed limit, pumping included. */
  seconds: number;
  /** What went into the tank. */
  litres: number;
  /** What the driver asked for, and waited for. */
  chosenLitres: number;
  /** Of the tyres that the kart came in on. */
  worn: Lives;
}

/** Sums over one lap. Times are in seconds. */
interface LapTally {
  /** Metres driven. */
  distance: number;
  topSpeed: number;
  skidTime: number;
  offroadTime: number;
  airTime: number;
  brakeTime: number;
  wallHits: number;
  rescues: number;
  itemsUsed: number;
  hitsTaken: number;
}

/** A finished lap. Lives, fuel and position are those at its end. */
export interface LapRecord extends LapTally {
  /** From 1. */
  lap: number;
  /** In seconds. From the grid, the first lap includes the run to the line. */
  time: number;
  /** The kart started part of the way round, so the time is not a lap's. */
  partial: boolean;
  /** On the race clock. */
  endTime: number;
  position: number;
  /** The one that it was on half-way round. */
  compound: number;
  /** In points. */
  traction: number;
  turning: number;
  tractionPercent: number;
  turningPercent: number;
  /** In litres. */
  fuel: number;
  fuelUsed: number;
  stops: StopRecord[];
}

export interface Stint {
  compound: number;
  laps: number;
}

/** Seconds after one stop's end within which a stop of another kind is part of the same visit. */
const SAME_VISIT_SECONDS = 10;

/** Visits to the pits: taking tyres and then fuel is one. */
export function visitsOf(stops: readonly StopRecord[]): StopRecord[][] {
  const visits: StopRecord[][] = [];
  for (const [at, stop] of stops.entries()) {
    const previous = stops[at - 1];
    const isNew = !previous || previous.kind === stop.kind ||
      stop.time > previous.time + previous.seconds + SAME_VISIT_SECONDS;
    if (isNew) visits.push([stop]);
    else visits.at(-1)!.push(stop);
  }
  return visits;
}

export function countVisits(stops: readonly StopRecord[]): number {
  return visitsOf(stops).length;
}

/** The sets of tyres over `laps` laps. A stint ends at the line nearest to its stop. */
export function stintsOf(
  start: { compound: number; at: number },
  changes: readonly { compound: number; at: number }[],
  laps: number,
): Stint[] {
  const lineOf = (at: number): number => clamp(Math.round(at), start.at, laps);
  return [start, ...changes].map(({ compound, at }, index) => ({
    compound,
    laps: lineOf(changes[index]?.at ?? laps) - lineOf(at),
  }));
}

function emptyTally(): LapTally {
  return {
    distance: 0,
    topSpeed: 0,
    skidTime: 0,
    offroadTime: 0,
    airTime: 0,
    brakeTime: 0,
    wallHits: 0,
    rescues: 0,
    itemsUsed: 0,
    hitsTaken: 0,
  };
}

/** What a logbook reads of its kart. */
interface Logged extends Record<"lap" | "position" | "speed", number> {
  load: Load;
  body: Body;
  tyres: Tyres;
  tank: Tank;
  pit: PitStop;
}

/** One kart's laps and stops. The records are plain data, fit to leave a worker. */
export class Logbook {
  readonly laps: LapRecord[] = [];
  readonly stops: StopRecord[] = [];
  /** Of the lap in progress. */
  tally = emptyTally();
  /** When the lap in progress began, on the race clock. */
  lapStart = 0;
  /** The lap in progress began part of the way round. */
  partial = false;
  best: LapRecord | null = null;
  readonly #kart: Logged;
  readonly #start: { compound: number; at: number };
  #stopsBefore = 0;
  #burntBefore = 0;

  constructor(kart: Logged) {
    this.#kart = kart;
    this.#start = { compound: kart.tyres.compound.id, at: kart.lap + 1 };
  }

  /** The sets of tyres over the laps finished so far. */
  get stints(): Stint[] {
    const changes = this.stops.filter(({ kind }) => kind === "tyres");
    return stintsOf(this.#start, changes, this.laps.at(-1)?.lap ?? this.#start.at);
  }

  /** Adds one tick to the tally. */
  count(): void {
    const { tally } = this;
    const { speed, load, body } = this.#kart;
    tally.distance += Math.abs(speed) * TICK;
    if (speed > tally.topSpeed) tally.topSpeed = speed;
    if (load.skidding) tally.skidTime += TICK;
    if (load.brakePressure > 0) tally.brakeTime += TICK;
    if (!load.grounded) tally.airTime += TICK;
    else if (body.surface !== null && body.surface.maxSpeed < 1) tally.offroadTime += TICK;
  }

  addStop(kind: StopRecord["kind"], time: number, worn: Lives): void {
    const { lap, tyres, pit: { secondsLeft: seconds }, body } = this.#kart;
    const lapLength = body.place?.driveline.lapLength ?? Infinity;
    const at = lap - body.laps.completed + body.raceDistance / lapLength;
    const compound = tyres.compound.id;
    this.stops.push({
      kind,
      lap: lap + 1,
      at,
      time,
      compound,
      seconds,
      litres: 0,
      chosenLitres: 0,
      worn,
    });
  }

  /** Completes the latest stop at a pump, once the amount is known. */
  addFuel(litres: number, chosenLitres: number, seconds: number): void {
    const stop = this.stops.findLast(({ kind }) => kind === "fuel");
    if (stop) Object.assign(stop, { litres, chosenLitres, seconds: stop.seconds + seconds });
  }

  endLap(endTime: number): LapRecord {
    const { lap, position, tyres, tank } = this.#kart;
    const fitted = this.stops.findLast(({ kind, at }) => kind === "tyres" && Math.round(at) < lap);
    const record: LapRecord = {
      lap,
      time: endTime - this.lapStart,
      partial: this.partial,
      endTime,
      position,
      compound: (fitted ?? this.#start).compound,
      traction: tyres.traction,
      turning: tyres.turning,
      tractionPercent: tyres.tractionPercent,
      turningPercent: tyres.turningPercent,
      fuel: tank.litres,
      fuelUsed: tank.burnt - this.#burntBefore,
      stops: this.stops.slice(this.#stopsBefore),
      ...this.tally,
    };
    this.laps.push(record);
    if (!this.partial && record.time < (this.best?.time ?? Infinity)) this.best = record;
    this.partial = false;
    this.lapStart = endTime;
    this.tally = emptyTally();
    this.#stopsBefore = this.stops.length;
    this.#burntBefore = tank.burnt;
    return record;
  }
}
