// Drives the full simulation for a handful of laps, each in one fixed state of tyres and fuel.
import type { Compound, KartStats } from "../../formats/tuning/kart-stats.ts";
import { InputError } from "../../lib/problem.ts";
import { createDriver } from "../driver/driver.ts";
import type { Kart } from "../kart/kart.ts";
import { Load } from "../kart/load.ts";
import { Tank } from "../kart/tank.ts";
import { MIN_WEARING_SPEED, Tyres } from "../kart/tyres.ts";
import type { OnProgress } from "../on-progress.ts";
import { createRace, type Race } from "../race/race.ts";
import { patienceFor } from "../race/solo.ts";
import { TICK } from "../tick.ts";
import {
  frozenPolicy,
  kartOf,
  middleCompound,
  racingCompounds,
  statsOf,
  type StrategySetup,
} from "./setup.ts";

/** Wear is added up on every so many ticks. Prime, so that it keeps no beat with the driver. */
const WEAR_STRIDE = 7;
/** Percent of life gone: for every compound, and for the middle one alone. */
export interface Round {
  worn: readonly number[];
  farWorn?: readonly number[];
}

export const ROUNDS = {
  first: { worn: [1, 8, 16, 27], farWorn: [45, 75] },
  finer: [{ worn: [3, 6, 12, 20] }, { worn: [2, 5, 10, 14] }, { worn: [0.5, 4, 7, 18] }],
  longStints: { worn: [22, 35, 48, 62] },
} as const;
/** Shares of the tank, taken in turn. */
const FUEL = [0.85, 0.1, 0.55, 0.3, 0.95, 0.2, 0.65];
const TYPICAL_WHEEL_ANGLE = 0.06;

/** What tyres and fuel leave of a kart, each as a share of its unworn value. */
export interface Condition {
  speed: number;
  force: number;
  steering: number;
  /** Fuel as a share of the kart's own mass. */
  load: number;
}

export interface SampleLap {
  condition: Condition;
  time: number;
  distance: number;
  litres: number;
  /** Wall hits and rescues, which make a lap a matter of luck. */
  wallHits: number;
  rescues: number;
  /** Points that each compound would have lost before any transfer, by its id - 1. */
  wear: { traction: number; turning: number }[];
}

export interface SampleLaps {
  /** From the grid. */
  first: SampleLap;
  flying: SampleLap[];
}

export function conditionOf(tyres: Tyres, tank: Tank, stats: KartStats): Condition {
  const { maxSpeed, power } = stats.engine;
  return {
    speed: tank.topSpeed(tyres.topSpeed(maxSpeed)) / maxSpeed,
    force: tyres.force(power) / power,
    steering: tank.steering(tyres.steering(TYPICAL_WHEEL_ANGLE)) / TYPICAL_WHEEL_ANGLE,
    load: tank.realMass / stats.mass.value,
  };
}

/** Adds up what a lap would take from every compound and from the tank. */
class WearMeter {
  readonly wear: SampleLap["wear"];
  readonly tank: Tank;
  readonly #load = new Load();
  readonly #tyres: Tyres[];

  constructor(readonly kart: Kart) {
    this.#tyres = kart.stats.compounds.map((compound) => new Tyres(compound));
    this.wear = this.#tyres.map(() => ({ traction: 0, turning: 0 }));
    this.tank = new Tank({ ...kart.stats.fuel, capacity: 1000 }, "weightless");
  }

  add(): void {
    const { load, stats, tank, tyres: { sampler } } = this.kart;
    if (!load.grounded || load.speed < MIN_WEARING_SPEED) return;
    const mass = stats.virtualmass.value + tank.virtualMass;
    const seconds = WEAR_STRIDE * TICK;
    for (let slot = 0; slot < this.#tyres.length; slot++) {
      const tyres = this.#tyres[slot];
      tyres.sampler.acceleration = sampler.acceleration;
      this.wear[slot].traction += seconds * tyres.tractionWear(load, mass, stats.engine.maxSpeed);
      this.wear[slot].turning += seconds * tyres.turningWear(load, mass);
    }
    this.#load.speed = load.speed;
    this.#load.throttle = load.throttle;
    this.#load.fuelMultiplier = WEAR_STRIDE;
    this.tank.burn(this.#load);
  }
}

/** Null if the driver could not get round. */
function driveLap(race: Race): SampleLap | null {
  const [kart] = race.karts;
  const { log, stats } = kart;
  const condition = conditionOf(kart.tyres, kart.tank, stats);
  const meter = new WearMeter(kart);
  const lapsBefore = log.laps.length;
  const deadline = race.clock + patienceFor(race.course);
  while (log.laps.length === lapsBefore) {
    if (race.clock > deadline) return null;
    race.step();
    if (race.tick % WEAR_STRIDE === 0) meter.add();
  }
  const { time, distance, wallHits, rescues } = log.laps[lapsBefore];
  return {
    condition,
    time,
    distance,
    wallHits,
    rescues,
    litres: meter.tank.burnt,
    wear: meter.wear,
  };
}

interface State {
  tyres: Tyres;
  tank: Tank;
}

/** The states that real stints pass through, fastest first so that each lap starts at speed. */
function statesToSample(
  kart: Kart,
  compounds: Compound[],
  first: SampleLap,
  round: Round,
): State[] {
  const middle = compounds[compounds.length >> 1];
  const wanted = [
    ...compounds.flatMap((compound) => round.worn.map((worn) => ({ compound, worn }))),
    ...(round.farWorn ?? []).map((worn) => ({ compound: middle, worn })),
  ];
  const states = wanted.map(({ compound, worn }, index) => {
    const tyres = new Tyres(compound);
    const { traction, turning } = first.wear[compound.id - 1];
    tyres.lose(traction, turning);
    const losses = [100 - tyres.tractionPercent, 100 - tyres.turningPercent];
    const [tractionLeft, turningLeft] = losses.map((loss) =>
      100 - worn * (loss / Math.max(...losses) || 1)
    );
    tyres.fit(compound, tractionLeft, turningLeft);
    const tank = new Tank(kart.stats.fuel, kart.tank.mode);
    tank.setLitres(tank.capacity * FUEL[(index + Math.round(round.worn[0])) % FUEL.length]);
    return { tyres, tank };
  });
  const speedOf = ({ tyres, tank }: State): number => conditionOf(tyres, tank, kart.stats).speed;
  return states.sort((a, b) => speedOf(b) - speedOf(a));
}

function frozenRace(setup: StrategySetup): Race {
  const { planner: { course }, tuning, settings, driver } = setup;
  const computer = createDriver(driver);
  computer.mainRoadOnly = true;
  return createRace({
    course,
    movingObjects: false,
    tuning,
    policy: frozenPolicy(setup.policy),
    settings: { ...settings, allocation: [] },
    entrants: [{ ...kartOf(driver, middleCompound(setup).id), driver: computer }],
    endless: true,
  });
}

/** From the grid, or null if the driver could not get round. */
export function driveFirstLap(setup: StrategySetup): SampleLap | null {
  return driveLap(frozenRace(setup));
}

/** The time of a lap with an empty tank, or null if the driver could not get round. */
export function driveDryLap(setup: StrategySetup): number | null {
  const race = frozenRace(setup);
  const [kart] = race.karts;
  kart.tank.setLitres(0);
  // The second, since a boost from the start or a skid would count for a lot at this speed.
  return (driveLap(race) && driveLap(race))?.time ?? null;
}

export function driveSampleLaps(
  setup: StrategySetup,
  round: Round,
  onProgress?: OnProgress,
): SampleLaps {
  const race = frozenRace(setup);
  const compounds = racingCompounds(statsOf(setup));
  const [kart] = race.karts;
  const first = driveLap(race);
  const states = first ? statesToSample(kart, compounds, first, round) : [];
  const flying: SampleLap[] = [];
  for (const { tyres, tank } of states) {
    kart.tyres.fit(tyres.compound, tyres.tractionPercent, tyres.turningPercent);
    kart.tank.setLitres(tank.litres);
    const lap = driveLap(race);
    // Those that follow are slower still.
    if (!lap) break;
    flying.push(lap);
    onProgress?.(flying.length / states.length);
  }
  if (first && flying.length > 0) return { first, flying };
  const message =
    "The computer driver could not finish a lap with this kart, so there is no pace to plan by.";
  throw new InputError({ file: race.course.track.info.quadsFile, message });
}
